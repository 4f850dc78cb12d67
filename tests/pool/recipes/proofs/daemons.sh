#: ap.stop-submissions
submit 'hold = true'
#@ configure 1
fails condor_submit job.sub 2> said; has MAX_JOBS_SUBMITTED said; condor_release user1; finished

#: ap.move-spool
submit 'hold = true'; echo "$JOB" > id
#@ ap
condor_off -daemon schedd; eventually '! pidof condor_schedd'; run 1; mv /var/spool/condor/job_queue.log /root
#@ configure 2
JOB=$(cat id); eventually 'is "$(ad JobStatus)" 5'; condor_release "$JOB"; finished
#@ ap
cp -a /srv/condor-spool/. /var/spool/condor

#: cm.reset-usage alone
program 'sleep 15'; submit; finished
#@ cm
of_user() { condor_userprio -allusers -af Name Priority AccumulatedUsage | grep '^user1@' | cut -d' ' -f2-; }
eventually 'of_user | has " [1-9]"'; eventually 'is "$(condor_status -claimed -af Name)" ""'; sleep 10
condor_userprio -setprio user1@example.org 40; eval "$(part 1 | head -n 1)"; eventually 'of_user | has "^(39|40)[0-9]{3}.* 0(\.0)?$"'
eval "$(part 1 | tail -n 1)"; eventually 'of_user | has "^500(\.0)? 0"'

#: config.admin-mail
#@ cm
keep_mail /shared/admin-mail
#@ configure 1
#@ cm
kill -SEGV "$(pidof condor_negotiator)"; eventually 'has condor-admins@example.org /shared/admin-mail'; eventually 'pidof condor_negotiator'

#: ep.cancel-drain alone
#@ cm
condor_drain ep.example.org; eventually 'is "$(slot State)" Drained'; run 1
#@ user1@ap
submit; finished

#: ep.limit-runtime seconds=5
#@ configure 1
sleeper; held; ad HoldReason | has 'runtime exceeded'

#: ep.hide-gpu
#@ configure 1
#@ ep
sed -i 's/GPU-1a2b3c4d/GPU-1/' /etc/condor/config.d/90-recipe-1.config; condor_reconfig; sleep 6
#@ user1@ap
sleeper 'request_gpus = 1' 'queue 2'; running; sleep 12; is "$(starts)" 1; is "$(ad AssignedGPUs)" GPU-2

#: ep.nice-jobs
#@ configure 1
program nice; submit; finished; is "$(cat job.out)" 19

#: install.stop-pool alone
program "until [ -e $TRACE ]; do sleep 1; done"; submit; running
#@ cm
run 1; sleep 8; touch "$TRACE"; chmod 644 "$TRACE"
#@ user1@ap
finished; is "$(starts)" 1; eventually 'is "$(condor_status -af Name)" ""'
#@ cm
run 2
#@ ep
eventually 'pidof condor_startd'

#: logs.rotation
#@ configure 1
#@ ap
# 100 MB would take too long to fill.
sed -i 's/100 Mb/1 Kb/' /etc/condor/config.d/90-recipe-1.config
eventually 'condor_reconfig; is "$(ls /var/log/condor/SchedLog.2* | wc -l)" 5'

#: security.list-tokens
condor_token_fetch -lifetime 600 -token mine; run 1 > said; rm ~/.condor/tokens.d/mine; has '"exp".*"sub":"user1@example.org".*tokens.d/mine' said

#: security.revoke-token
#@ cm
condor_token_create -identity user1@example.org > /shared/user1.token; chmod 644 /shared/user1.token
#@ user1@ap
mkdir -m 700 tokens; install -m 600 /shared/user1.token tokens/
echo '_CONDOR_SEC_TOKEN_DIRECTORY=$PWD/tokens _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS=IDTOKENS condor_ping -verbose WRITE' > ping.sh
sh ping.sh | has 'Authorized: +TRUE'
#@ configure 1
fails has 'Authorized: +TRUE' <(sh ping.sh 2>&1)
