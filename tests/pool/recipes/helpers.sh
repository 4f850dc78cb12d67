# What a proof is written in. It runs under `set -e`, in a directory of its own.
set -E
trap 'echo "failed: $BASH_COMMAND"; tail -n 4 job.out job.err job.log 2> /dev/null' ERR

part() { printf '%s\n' "${PARTS[$1]}"; }
run() { eval "${PARTS[$1]}"; }
program() { printf '#!/bin/bash\n%s\n' "$1" > "${2:-run.sh}"; chmod +x "${2:-run.sh}"; }
has() { grep -Eq -- "$1" "${@:2}"; }
is() { [ "$1" = "$2" ] || { echo "'$1' is not '$2'"; false; }; }
fails() { if "$@"; then false; fi; }

describe() {
  [ -e run.sh ] || program 'echo "$@"'
  printf '%s\n' 'executable = run.sh' "log = $PWD/job.log" 'output = job.out' 'error = job.err' 'request_disk = 1MB' "$@"
  printf '%s\n' "$@" | grep -q '^queue' || echo queue
}
submit() { describe "$@" > job.sub; JOB=$(condor_submit -terse job.sub); JOB=${JOB%% *}; CLUSTER=${JOB%.*}; }
sleeper() { program 'echo started; exec sleep 600'; submit "$@"; }
ad() { condor_q "$JOB" -af "$@"; }
slot() { condor_status -direct ep.example.org -constraint 'PartitionableSlot' -af "$@"; }

eventually() { for _ in $(seq 60); do eval "$1" > /dev/null 2>&1 && return; sleep 2; done; echo "never: $1"; false; }
finished() { condor_wait -wait 150 job.log > /dev/null; }
running() { eventually 'has "Job executing" job.log && is "$(ad JobStatus)" 2'; }
held() { eventually 'has "Job was held" job.log && is "$(ad JobStatus)" 5'; }
unmatched() { eventually 'ad LastRejMatchReason | grep -v undefined'; is "$(ad JobStatus)" 1; }
starts() { grep -c 'Job executing' job.log; }

# Each node's program appends its name to /shared/GUIDE, or runs the command given.
TRACE=/shared/${PWD##*/}
node() { program "${2:-echo $1 >> $TRACE}" "$1.sh"; printf '%s\n' "executable = $1.sh" 'request_disk = 1MB' "${3:-}" queue > "$1.sub"; }
dag_ended() { condor_wait -wait 300 work.dag.dagman.log > /dev/null; has "EXITING WITH STATUS $1" <(tail -n 1 work.dag.dagman.out); }
dag() { part 1 > work.dag; condor_submit_dag work.dag; dag_ended "$1"; }
trace() { xargs < "$TRACE"; }

# As root. After a reconfig, the arguments of each mail that this host sends are appended to the file given.
keep_mail() {
  program "echo \"\$@\" >> $1; cat > /dev/null" /usr/local/bin/keep-mail
  echo 'MAIL = /usr/local/bin/keep-mail' > /etc/condor/config.d/90-recipe-mail.config
}

accepts_submit() {
  text=$(cat); mkdir -p data run{0..9}; touch data/a.csv common.sub; echo 'a, 1' > params.txt
  describe "$text" > job.sub
  for name in openmpiscript first.sh second.sh; do program true $name; done
  condor_submit -disable -dry-run /dev/null job.sub > said 2>&1 || { cat said; false; }
  fails grep 'unused by condor_submit' said
}
accepts_config() { cat > part.config; CONDOR_CONFIG=$PWD/part.config condor_config_val -summary > /dev/null; }
accepts_python() { python3 -c 'import ast, sys; ast.parse(sys.stdin.read())'; }
