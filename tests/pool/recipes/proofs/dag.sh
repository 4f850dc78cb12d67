#: dag.dependencies
node prepare; node analyse; node merge; part 1 > work.dag; run 2; dag_ended 0; is "$(trace)" 'prepare analyse merge'

#: dag.cleanup-node
node work 'exit 1'; node cleanup; dag 0; is "$(trace)" cleanup

#: dag.edit-running limit=2
node wait 'exec sleep 600'; printf 'JOB %s wait.sub\n' a b c > work.dag
echo 'DAGMAN_QUEUE_UPDATE_INTERVAL = 5' > soon.config; echo 'CONFIG soon.config' >> work.dag
JOB=$(condor_submit_dag -maxjobs 1 work.dag | grep -oP 'to cluster \K\d+')
nodes() { condor_q -constraint "DAGManJobId == $JOB" -af ProcId | wc -l; }
eventually 'is "$(nodes)" 1'; run 1; eventually 'is "$(nodes)" 2'; condor_rm "$JOB"

#: dag.nest
node prepare; node last; echo 'JOB last last.sub' > inner.dag; dag 0; is "$(trace)" 'prepare last'

#: dag.rerun
node good; node bad 'exit 1'; printf 'JOB good good.sub\nJOB bad bad.sub\n' > work.dag
condor_submit_dag work.dag; dag_ended 1; node bad; run 1; dag_ended 0; is "$(trace)" 'good bad'

#: dag.retry times=1
node analyse "echo try >> $TRACE; exit 1"; dag 1; is "$(trace)" 'try try'

#: dag.scripts
node analyse 'exit 3'; program 'echo pre > steps' setup.sh; program 'echo post "$1" >> steps' check.sh
dag 0; is "$(xargs < steps)" 'pre post 3'

#: dag.stop-early
node try '[ "$1" = try1 ] || exec sleep 600' 'arguments = $(JOB)'; program 'exit 124' enough.sh; dag 0

#: dag.throttle
node fetch "echo in >> $TRACE; sleep 5; echo out >> $TRACE"; part 2 > work.dag; run 1; dag_ended 0; is "$(trace)" 'in out in out'

#: dag.vars
node analyse "echo \$1 >> $TRACE" "$(part 2)"; dag 0; is "$(sort "$TRACE" | xargs)" 'liver.csv lung.csv'

#: dag.progress
node analyse; dag 0; has 'NodesDone = 1' work.status

#: dag.pause
node first "touch $TRACE; until [ -e $TRACE.go ]; do sleep 1; done"; node second
printf 'JOB first first.sub\nJOB second second.sub\nPARENT first CHILD second\n' > work.dag
JOB=$(condor_submit_dag work.dag | grep -oP 'to cluster \K\d+'); eventually 'ls $TRACE'
eval "$(part 1 | head -n 1)"; sleep 3; touch "$TRACE.go"; eventually 'has "Job terminated" work.dag.nodes.log'; sleep 15
is "$(trace)" ''; eval "$(part 1 | tail -n 1)"; dag_ended 0; is "$(trace)" second

#: dag.draw
node prepare; node analyse; dag 0; has '"prepare" -> "analyse"' work.dot

#: dag.email alone
#@ ap
keep_mail /shared/mail; condor_reconfig; sleep 4
#@ user1@ap
node analyse; printf 'JOB %s analyse.sub\n' a b > work.dag; run 1; dag_ended 0
eventually 'has user1@example.org /shared/mail'; is "$(grep -c user1@example.org /shared/mail)" 1

#: dag.priority
node plain; node urgent; part 1 > work.dag; condor_submit_dag -maxjobs 1 work.dag; dag_ended 0; is "$(trace)" 'urgent plain'

#: dag.ignore-failure
node optional 'exit 1'; node merge; dag 0; is "$(trace)" merge

#: dag.abort-on-failure
node first 'exec sleep 600'; node second 'exit 1'; dag 1; eventually 'has "Job was aborted" work.dag.nodes.log'

#: dag.node-directory
mkdir liver lung; program 'touch made'; printf '%s\n' 'executable = ../run.sh' 'request_disk = 1MB' queue > analyse.sub
dag 0; ls liver/made lung/made

#: dag.skip-node
node prepare; node analyse; dag 0; is "$(trace)" analyse
