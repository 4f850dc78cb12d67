"""Submits that are refused."""

from ..lab import (
    USER,
    Configure,
    JobDone,
    Log,
    Logged,
    Reconfig,
    Run,
    Scenario,
    Signal,
    Start,
    Stop,
    Submit,
    Until,
    View,
    Write,
)

ECHO = "executable = /bin/echo\n"
SUBMIT = "condor_submit job.sub"
SUBMIT_FAILS = Until(USER, f"! {SUBMIT}")
SUBMIT_WORKS = Until(USER, SUBMIT, "submitted to cluster")
JOB_FILE = Write(USER, "job.sub", ECHO + "queue")


def refused(name, cause, text, fix, *, views=(), **rest):
    """A submit file that is refused. `fix` is the corrected text, or the steps that let the same file through."""
    return Scenario(
        name=name,
        cause=f"submit.{cause}",
        fault=[Write(USER, "job.sub", f"log = job.log\n{text}")],
        symptom=SUBMIT_FAILS,
        views=[View(USER, "cat job.sub"), View(USER, SUBMIT, telling=True), *views],
        fix=[Submit(fix)] if isinstance(fix, str) else [*fix, SUBMIT_WORKS],
        recovered=Until(USER, "cat job.log run1/job.log", r"return value 0"),
        **rest,
    )


SCENARIOS = [
    refused(
        "schedd-not-listed",
        "no-local-schedd",
        ECHO + "queue",
        [Configure("ap", "DAEMON_LIST = $(DAEMON_LIST) SCHEDD"), Run("ap", "condor_reconfig")],
        hosts={"ap": "MASTER"},
        views=[View(USER, "condor_q", telling=True), View(USER, "ps -ef | grep condor_")],
        root="unlisted",
    ),
    refused(
        "condor-not-started",
        "no-local-schedd",
        ECHO + "queue",
        [Start("ap")],
        hosts={"ap": ""},
        root="stopped",
        reserved=True,
        config={"ap": "DAEMON_LIST = MASTER, SCHEDD"},
    ),
    Scenario(
        name="wrong-schedd-name",
        cause="submit.no-local-schedd",
        fault=[JOB_FILE],
        symptom=Until(USER, "! condor_submit -name ep.example.org job.sub"),
        views=[
            View(USER, "condor_submit -name ep.example.org job.sub", telling=True),
            View(USER, "condor_q -name ep.example.org", telling=True),
        ],
        fix=[Run(USER, "condor_submit -name ap.example.org -append log=job.log job.sub")],
        recovered=JobDone(),
        root="named",
    ),
    Scenario(
        name="schedd-stalled",
        cause="submit.schedd-unresponsive",
        config={"ap": "Q_QUERY_TIMEOUT = 3"},
        fault=[Signal("ap", "schedd", "STOP")],
        symptom=Until(USER, "! condor_q"),
        views=[View(USER, "condor_q", telling=True), View(USER, "condor_status -schedd")],
        fix=[Signal("ap", "schedd", "CONT")],
        recovered=Until(USER, "condor_q"),
        root="suspended",
    ),
    Scenario(
        name="daemons-killed",
        cause="submit.schedd-unresponsive",
        also=["submit.no-local-schedd"],
        fault=[JOB_FILE, Signal("ap", "master"), Signal("ap", "schedd"), Signal("ap", "shared_port")],
        symptom=Until(USER, "! condor_q"),
        views=[View(USER, "condor_q", telling=True), View(USER, SUBMIT, telling=True)],
        fix=[Stop("ap"), Start("ap")],
        recovered=Until(USER, "condor_q"),
        root="down",
    ),
    refused("missing-equals", "syntax-error", ECHO + "request_memory 2GB\nqueue", ECHO + "request_memory = 2GB"),
    refused(
        "unquoted-attribute",
        "syntax-error",
        ECHO + "+ProjectName = my project\nqueue",
        ECHO + '+ProjectName = "my project"',
        root="expression",
    ),
    refused("no-queue", "syntax-error", ECHO, ECHO + "queue", root="no-queue", reserved=True),
    refused(
        "shell-quotes",
        "arguments-quoting",
        ECHO + 'arguments = --title "two words"\nqueue',
        ECHO + 'arguments = "-n 3 \'two words\' ""quoted"" last"',
    ),
    refused(
        "environment-with-space",
        "arguments-quoting",
        ECHO + 'environment = "MODE=fast TITLE=two words"\nqueue',
        ECHO + "environment = \"MODE=fast TITLE='two words'\"",
        root="environment",
    ),
    refused(
        "unclosed-single-quote",
        "arguments-quoting",
        ECHO + 'arguments = "don\'t stop"\nqueue',
        ECHO + "arguments = \"'don''t' stop\"",
        root="unclosed",
        reserved=True,
    ),
    refused(
        "executable-on-path",
        "executable-missing",
        "executable = hostname\nqueue",
        "executable = /bin/hostname",
        root="on-path",
    ),
    refused("executable-misspelt", "executable-missing", "executible = /bin/echo\nqueue", ECHO, root="not-given"),
    refused(
        "arguments-in-executable",
        "executable-missing",
        "executable = /bin/echo hello\nqueue",
        ECHO + "arguments = hello",
        root="with-arguments",
        reserved=True,
    ),
    refused(
        "no-initialdir",
        "path-unusable",
        ECHO + "initialdir = run1\nqueue",
        [Run(USER, "mkdir -p run1")],
        root="initialdir",
    ),
    refused(
        "no-output-folder",
        "path-unusable",
        ECHO + "output = logs/job.out\nqueue",
        [Run(USER, "mkdir -p logs")],
        config={"ap": "SUBMIT_SKIP_FILECHECKS = false"},
        root="folder",
    ),
    refused(
        "no-item-list",
        "path-unusable",
        ECHO + "arguments = $(sample)\nqueue sample from samples.txt",
        [Write(USER, "samples.txt", "first")],
        root="list",
        reserved=True,
    ),
    Scenario(
        name="as-root",
        cause="submit.as-root",
        fault=[Write("ap", "job.sub", ECHO + "queue")],
        symptom=Until("ap", f"! {SUBMIT}"),
        views=[
            View("ap", "id"),
            View("ap", SUBMIT, telling=True),
            Log("ap", "SchedLog", around="User record", lines=6, telling=True),
        ],
        fix=[Submit()],
        recovered=JobDone(),
        root="privileged",
    ),
    refused(
        "project-required",
        "rejected-by-policy",
        ECHO + "queue",
        ECHO + '+ProjectName = "survey"',
        config={
            "ap": """
                SUBMIT_REQUIREMENT_NAMES = Project
                SUBMIT_REQUIREMENT_Project = ProjectName isnt undefined
                SUBMIT_REQUIREMENT_Project_REASON = "Jobs must set +ProjectName."
                """
        },
        root="site-message",
    ),
    refused(
        "getenv-forbidden",
        "rejected-by-policy",
        ECHO + "getenv = true\nqueue",
        ECHO + "getenv = PATH, PYTHONPATH",
        config={"ap": "SUBMIT_ALLOW_GETENV = false"},
        root="getenv",
    ),
    refused(
        "memory-capped",
        "rejected-by-policy",
        ECHO + "request_memory = 12GB\nqueue",
        ECHO + "request_memory = 2GB",
        config={"ap": "SUBMIT_REQUIREMENT_NAMES = MaxMemory\nSUBMIT_REQUIREMENT_MaxMemory = RequestMemory <= 8192"},
        root="rule-shown",
        reserved=True,
    ),
    refused(
        "jobs-per-owner",
        "queue-limit",
        ECHO + "queue 8",
        ECHO + "max_materialize = 2\nqueue 8",
        config={"ap": "MAX_JOBS_PER_OWNER = 5"},
        views=[Log("ap", "SchedLog", around="MAX_JOBS", lines=4, telling=True)],
        root="owner",
    ),
    refused(
        "jobs-per-submission",
        "queue-limit",
        ECHO + "queue 8",
        ECHO + "max_materialize = 2\nqueue 8",
        config={"ap": "MAX_JOBS_PER_SUBMISSION = 5"},
        root="submission",
    ),
    refused(
        "jobs-in-schedd",
        "queue-limit",
        ECHO + "queue 8",
        [Configure("ap", "MAX_JOBS_SUBMITTED = 100"), Reconfig("ap")],
        config={"ap": "MAX_JOBS_SUBMITTED = 5"},
        root="schedd",
        reserved=True,
    ),
    refused(
        "standard-universe",
        "universe-unsupported",
        ECHO + "universe = standard\nqueue",
        ECHO + "universe = vanilla",
        root="standard",
    ),
    refused(
        "universe-misspelt", "universe-unsupported", ECHO + "universe = vanila\nqueue", ECHO + "universe = vanilla"
    ),
    Scenario(
        name="no-dedicated-slots",
        cause="submit.parallel-idle",
        root="none-dedicated",
        fault=[Submit(ECHO + "universe = parallel\nmachine_count = 1\nshould_transfer_files = YES")],
        symptom=Logged("ap", "SchedLog", "Found 0 potential dedicated"),
        views=[
            View(USER, "cat job.sub", telling=True),
            View(USER, "condor_q"),
            Log("ap", "SchedLog", around="potential dedicated", lines=4, telling=True),
        ],
        fix=[
            Configure(
                "ep",
                """
                DedicatedScheduler = "DedicatedScheduler@ap.example.org"
                STARTD_ATTRS = $(STARTD_ATTRS) DedicatedScheduler
                """,
            ),
            Reconfig("ep"),
            Until(USER, "condor_status -af DedicatedScheduler", "DedicatedScheduler@"),
            Run(USER, "condor_reschedule"),
        ],
        recovered=JobDone(),
    ),
]
