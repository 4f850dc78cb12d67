#: submit.first-job
program 'echo hello'; part 1 > job.sub; run 2; finished; has hello job.out

#: submit.arguments
program 'printf "[%s]" "$@"'; submit "$(part 1)"; finished
is "$(cat job.out)" '[--title][two words][--size][10]'

#: submit.batch-name
submit "$(part 1)" 'hold = true'; condor_q "$CLUSTER" | has alignment-run3
describe 'hold = true' > job.sub; run 2
is "$(condor_q -constraint 'JobBatchName == "alignment-run3"' -af ClusterId | wc -l)" 2

#: submit.choose-machines
system=$(run 2 | cut -d' ' -f2)
submit "$(part 1 | sed "s/AlmaLinux9/$system/")"; finished
submit "$(part 1 | sed "s/AlmaLinux9/$system/; s/node07/ep/")"; unmatched

#: submit.command-line
describe "$(part 1)" > job.sub; run 2 > said; has 'Args="liver"' said; finished
has liver job.out; has 'Memory \(MB\).* 2048' job.log; is "$(starts)" 1

#: submit.custom-attribute
submit "$(part 1)" 'hold = true'; is "$(run 2)" "$JOB run3"

#: submit.environment
program 'echo "$MODE/$TITLE/$LD_LIBRARY_PATH/$OTHER"'; export LD_LIBRARY_PATH=/opt/lib OTHER=1
submit "$(part 1)"; finished; is "$(cat job.out)" 'fast/two words//opt/lib/'

#: submit.from-slurm
program 'echo "$1 $OMP_NUM_THREADS"'; part 1 > job.sub; condor_submit job.sub
condor_wait -wait 250 run.log; is "$(cat run.*.9.out)" '9 4'

#: submit.gpu
program 'grep ^AssignedGPUs "$_CONDOR_MACHINE_AD"'; submit "$(part 1)"; finished; has '"GPU-2"' job.out

#: submit.prefer-gpu alone
sleeper "$(part 1)" 'queue 3'; eventually 'is "$(starts)" 3'
is "$(condor_status -direct ep.example.org -constraint 'DynamicSlot && Activity == "Busy"' -af 'GPUs ?: 0' | sort | xargs)" '0 1 1'

#: submit.job-directory jobs=2
mkdir run0 run1; echo a > run0/input.dat; echo b > run1/input.dat
program 'cat input.dat'; submit "$(part 1)"; finished; is "$(cat run?/out.txt | xargs)" 'a b'

#: submit.job-per-file
mkdir data; echo a > data/x.csv; echo b > data/y.csv
program 'cat "$1"'; submit "$(part 1)"; finished; is "$(cat x.out y.out | xargs)" 'a b'

#: submit.low-priority
submit "$(part 1)"; finished; condor_userprio -allusers -af Name PriorityFactor | has '^nice-user.user1.* 10000000000'

#: submit.macro-arithmetic
submit 'output = $(Process).out' "$(part 1)"; finished; is "$(cat 0.out 2.out | xargs)" '1 input_001.dat 3 input_003.dat'

#: submit.many-jobs-from-list
printf 'liver, 0.5\nlung, 2\n' > params.txt; submit "$(part 1)"; finished
is "$(cat liver_0.5.out lung_2.out | xargs)" 'liver 0.5 lung 2'

#: submit.multicore cores=3
program 'grep "^Cpus " "$_CONDOR_MACHINE_AD"'; submit "$(part 1)"; finished; has 'Cpus = 3' job.out

#: submit.n-copies jobs=3
submit "$(part 1)"; finished; is "$(cat job.?.out | xargs)" '0 1 2'

#: submit.preinstalled-program
echo 'import sys; print(sys.executable)' > analyse.py; submit "$(part 1)"; finished; is "$(cat job.out)" /usr/bin/python3

#: submit.remote
program 'echo far away'; describe > job.sub
JOB=$(eval "$(part 1 | head -n 1) -terse"); JOB=${JOB%% *}; eventually 'is "$(ad JobStatus)" 4'
fails has 'far away' job.out; eval "$(part 1 | tail -n 2)"; has 'far away' job.out

#: submit.request-resources memory_mb=1024 disk_gb=1 cores=2
program 'grep -E "^(Cpus|Memory) " "$_CONDOR_MACHINE_AD"'; submit "$(part 1)"; finished
has 'Cpus = 2' job.out; has 'Memory = 1024' job.out; has 'Disk \(KB\).* 1048576' job.log

#: submit.schedule
submit "$(part 1)"; eventually 'ad DeferralTime | grep "^[0-9]"'; is "$(date -d "@$(ad DeferralTime)" +%H:%M)" 02:00

#: submit.several-platforms
program 'echo the Linux build' "prog.$(condor_config_val OPSYS).$(condor_config_val ARCH)"
submit "$(part 1)"; finished; has 'the Linux build' job.out

#: submit.throttle limit=2
program 'sleep 3'; submit "$(part 1)" 'queue 4'
until is "$(grep -c 'Job terminated' job.log)" 4 > /dev/null; do [ "$(condor_q "$CLUSTER" -af ProcId | wc -l)" -le 2 ]; sleep 2; done

#: submit.unique-output-names
mkdir logs; submit "$(part 1)" 'arguments = $(Process)' 'queue 2'; condor_wait -wait 150 "logs/job.$CLUSTER.log"
is "$(cat "logs/job.$CLUSTER".?.out | xargs)" '0 1'

#: submit.shared-settings
echo 'arguments = common' > common.sub; submit "$(part 1)"; finished; has common job.out

#: submit.on-submit-host
program hostname; submit "$(part 1)"; finished; has '^ap' job.out

#: submit.start-held
submit "$(part 1)"; is "$(ad JobStatus)" 5; run 2; finished

#: submit.get-job-id
describe 'hold = true' '+Wanted = true' > job.sub; run 1; is "$(condor_q "$cluster" -af Wanted)" true

#: submit.several-commands
part 1 > run.sh; chmod +x run.sh; program 'echo "$@"' analyse; submit "$(part 2)" 'arguments = hello'; finished; is "$(zcat result.txt.gz)" hello

#: submit.several-programs
program 'echo 1' first.sh; program 'echo 2' second.sh; submit "$(part 1)"; finished; is "$(cat first.sh.out second.sh.out | xargs)" '1 2'

#: submit.conditionals
submit 'hold = true' "$(part 1)"; is "$(ad RequestMemory)" 1024; JOB=$(run 2 | grep -oP 'to cluster \K\d+'); is "$(ad RequestMemory)" 8192

#: submit.read-environment
submit 'hold = true' "$(part 1)"; is "$(ad UserLog)" "$HOME/job.log"

#: submit.date-in-name
submit "$(part 1)"; finished; ls "job.$(date +%F).$JOB.out"
