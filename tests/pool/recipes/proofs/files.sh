#: files.send-input
mkdir data tables; echo a > data/input.csv; echo b > settings.json; echo c > tables/t
program 'cat input.csv settings.json tables/t'; submit "$(part 1)"; finished; is "$(xargs < job.out)" 'a b c'

#: files.choose-output
program 'mkdir results; touch summary.txt results/a junk'; submit "$(part 1)"; finished
ls summary.txt results/a; fails ls junk

#: files.keep-paths
mkdir -p data/a; echo kept > data/a/input.csv; program 'cat data/a/input.csv'; submit "$(part 1)"; finished; has kept job.out

#: files.on-eviction
program 'echo half > partial; exec sleep 600'; submit "$(part 1)" 'requirements = NumJobStarts == 0'; running; sleep 4
condor_vacate_job "$JOB"; eventually 'has evicted job.log'; run 2; has half "$JOB/partial"

#: files.output-location
mkdir results; program 'echo "$1" > result.dat'; submit "$(part 1)" 'arguments = $(Process)' 'queue 2'; finished
is "$(cat results/result.{0,1}.dat | xargs)" '0 1'

#: files.url-transfer
mkdir served; echo ACGT > served/genome.tar.gz; timeout 200 python3 -m http.server -d served 8080 > /dev/null 2>&1 &
program 'cat genome.tar.gz'; submit "$(part 1 | sed 's|https://data.example.org|http://ap.example.org:8080|')"; finished
has ACGT job.out; run 2 | has https

#: files.stdin
echo yes > answers.txt; program cat; submit "$(part 1)"; finished; has yes job.out

#: files.skip-done
program 'echo new > result.dat'; touch -d '1 hour ago' input.csv run.sh; echo old > result.dat; touch job.out job.err
submit "$(part 1)"; finished; has old result.dat

#: job.checkpoint
program 'if [ -e state.dat ]; then cat state.dat; else echo resumed > state.dat; exit 85; fi'
submit "$(part 1)"; finished; has resumed job.out

#: job.chirp
program "$(part 2); exec sleep 600"; submit "$(part 1)"; eventually 'run 3 | has "^$JOB 50"'; condor_rm "$JOB"

#: job.kill-signal
program "trap 'echo warned > $TRACE; exit' USR1; touch $TRACE; sleep 600 & wait"; submit "$(part 1)"
eventually 'ls $TRACE'; condor_rm "$JOB"; eventually 'has warned $TRACE'

#: job.know-own-resources
program "$(part 1)"$'\n''echo $cores $memory_mb $cluster $OMP_NUM_THREADS'
submit 'request_cpus = 2' 'request_memory = 256'; finished; is "$(cat job.out)" "2 256 $CLUSTER 2"

#: files.merge-streams
program 'echo one; echo two >&2; echo three'; submit "$(part 1)"; finished; is "$(xargs < "job.$JOB.out")" 'one two three'

#: files.only-on-success
program 'echo partial > result.dat; exit 1'; submit "$(part 1)"; finished; fails ls result.dat; is "$(starts)" 1
program 'exit 1'; submit "$(part 1)"; finished; fails has 'was held' job.log
program 'echo whole > result.dat'; submit "$(part 1)"; finished; has whole result.dat

#: files.no-transfer alone
#@ ap
echo 'FILESYSTEM_DOMAIN = ep.example.org' > /etc/condor/config.d/90-recipe-domain.config
#@ user1@ap
mkdir /shared/in-place; cd /shared/in-place; program pwd; submit "$(part 1)"; finished; has '^/shared/in-place$' job.out
