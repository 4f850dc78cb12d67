#: queue.all-users
#@ user2@ap
submit 'hold = true'
#@ user1@ap
fails has '^user2' <(condor_q); is "$(run 1 | grep -c '^user2')" 2

#: queue.edit-job memory_mb=512
submit 'request_memory = 1000GB'; unmatched; run 1; finished

#: queue.force-remove
submit 'hold = true' 'leave_in_queue = true'; condor_rm "$JOB"; sleep 3; is "$(ad JobStatus)" 3; run 1; eventually 'is "$(ad JobStatus)" ""'

#: queue.history
program 'exit 7'; submit; finished; eventually 'run 1 | has "^ *$JOB +7 "'

#: queue.hold-reason
submit 'hold = true'; run 1 | has "^$JOB 15 .*submitted on hold"

#: queue.hold-release
sleeper; running; eval "$(part 1 | head -n 1)"; held; eval "$(part 1 | tail -n 1)"; eventually 'is "$(starts)" 2'; condor_rm "$JOB"

#: queue.job-ids
submit 'hold = true' 'queue 5'; eval "$(part 1 | sed "s/123/$CLUSTER/")" > said
is "$(grep -c "^ *$CLUSTER\.4 " said) $(grep -c "^ *$CLUSTER\.0 " said)" '2 1'

#: queue.my-priority
submit; finished; run 1 | has '^user1@example.org +[0-9.]+'

#: queue.order-my-jobs alone
big='request_cpus = 20'; program "echo \$1 >> $TRACE"
submit "$big" 'hold = true' 'arguments = plain'; submit "$big" 'hold = true' 'arguments = urgent' "$(part 1)"
submit "$big" 'hold = true' 'arguments = raised'; run 2; condor_release user1; finished; is "$(trace)" 'raised urgent plain'

#: queue.peek-output
sleeper; running; eventually 'run 1 | has started'; fails has started job.out; condor_rm "$JOB"
sleeper "$(part 2)"; eventually 'has started job.out'; is "$(ad JobStatus)" 2; condor_rm "$JOB"

#: queue.remove alone
submit 'requirements = false' 'queue 2'; submit 'hold = true' 'queue 2'
for step in 1:3 2:2 3:0; do
  eval "$(part 1 | sed -n "${step%:*}p")"; eventually 'is "$(condor_q -af ProcId | wc -l)" "${step#*:}"'
done

#: queue.restart-job
sleeper; running; run 1; eventually 'is "$(starts)" 2'; condor_rm "$JOB"

#: queue.status
sleeper 'request_memory = 321'; running; run 1 | has "^ *$JOB +321 "; condor_rm "$JOB"

#: queue.suspend
program "while sleep 1; do echo >> $TRACE; done"; submit; eventually 'ls $TRACE'
eval "$(part 1 | head -n 1)"; eventually 'has suspended job.log'; sleep 2; before=$(wc -l < "$TRACE"); sleep 4
is "$(wc -l < "$TRACE")" "$before"; eval "$(part 1 | tail -n 1)"
eventually '[ "$(wc -l < $TRACE)" -gt "$before" ]'; is "$(starts)" 1; condor_rm "$JOB"

#: queue.wait
program 'sleep 3; echo done'; describe > job.sub; run 1; has done job.out

#: queue.where-running
sleeper; running; run 1 | has '^slot1_[0-9]+@ep.example.org'; condor_rm "$JOB"

#: queue.why-idle
submit 'request_memory = 1000GB'; run 1 | has '\] +0 +TARGET.Memory >= RequestMemory'

#: pool.list-machines
run 1 | has '^ep.example.org +32.0 +65536 +2'

#: python.submit
program 'echo "$1" >> '"$TRACE"; part 1 | python3; finished; is "$(sort "$TRACE" | xargs)" 'liver lung'

#: python.query
program 'exit 9'; submit; finished; ended=$CLUSTER; sleeper; running
part 1 | sed 's/match=10/match=1000/' | python3 > said; has "^$CLUSTER 0" said; has "^$ended 9" said; condor_rm "$JOB"

#: python.spool
program 'echo spooled'
wait='import time
while schedd.query(f"ClusterId == {result.cluster()} && JobStatus != 4", ["ProcId"]): time.sleep(2)'
printf '%s\n' "$(part 1)" "$wait" "$(part 2)" | python3; has spooled job.out

#: python.act
submit 'hold = true' 'leave_in_queue = true'; part 1 | sed "s/\$JOB/$JOB/" | python3; is "$(ad JobStatus RequestMemory)" '3 4096'
condor_rm -forcex "$JOB"

#: classad.test-expression
run 1 > said; has '^true' said; has 'ep.example.org (true|false)' said

#: classad.undefined
is "$(run 1 | tail -n 3 | xargs)" 'undefined false 0'

#: config.inspect
run 1 > said; has 'at: /etc/condor/config.d/01-pool.config, line' said; has '^NEGOTIATOR_INTERVAL = 4' said

#: config.own-file
echo 'COLLECTOR_HOST = ap.example.org:1' > ~/other-pool.config
fails eval "$(part 1 | head -n 1)"; eval "$(part 1 | tail -n 1)" | has ep.example.org

#: queue.running-usage
sleeper; running; eventually 'run 1 | has "^ *$JOB +[0-9]+ +[0-9]+ +[0-9.E-]+ +[0-9]+"'; condor_rm "$JOB"

#: queue.show-job
submit 'hold = true'; run 1 > said; has '^Cmd = ".*/run.sh"' said; has '"JobStatus": 5' said

#: queue.keep-finished seconds=25
submit "$(part 1)"; finished; sleep 8; is "$(ad JobStatus)" 4; eventually 'is "$(ad JobStatus)" ""'

#: queue.failed-jobs
program 'case $1 in 1) exit 7;; 2) kill -9 $$;; esac'; submit 'arguments = $(Process)' 'queue 3'; finished
eventually 'is "$(run 1 | grep -c "^ *$CLUSTER\.[12] ")" 2'; fails has "^ *$CLUSTER\.0 " <(run 1)

#: queue.count alone
sleeper 'queue 2'; eventually 'is "$(run 2)" 2'; run 1 | has ' 2 running'

#: queue.on-machine
sleeper; running; eventually 'run 1 | has " $JOB +user1@example.org"'; condor_rm "$JOB"

#: pool.version
is "$(run 1 | grep -c 'CondorVersion: [0-9]')" 4

#: pool.find-hosts
run 1 > said; has '^cm.example.org' said; has '^ap.example.org' said

#: python.dag
node analyse; echo 'JOB analyse analyse.sub' > work.dag; part 1 | python3; dag_ended 0; is "$(trace)" analyse

#: python.wait
program 'sleep 3; exit 9'; submit; is "$(part 1 | python3)" "$CLUSTER 0 9"

#: python.machines
part 1 | python3 | has '^slot1@ep.example.org [0-9]+ [0-9]+'
