import pytest

from condor_triage.classifier.evidence import extract_evidence
from condor_triage.classifier.evidence.extract import question_lines
from condor_triage.classifier.evidence.lines import logical_lines
from condor_triage.classifier.evidence.runs import runs_in
from condor_triage.classifier.evidence.shown_values import shown_values
from condor_triage.classifier.matching.spelling import is_same_command
from condor_triage.corpus.knowledge.filters import FILTERS
from condor_triage.corpus.labelled.captures import bundled_captures
from condor_triage.corpus.question import Passage, Question
from tests.classifier.posts import MEMORY, held


def test_a_command_is_never_joined_to_its_output():
    command = "$ condor_q 73.0 -af HoldReasonCode HoldReasonSubCode HoldReason"
    lines = list(logical_lines(f"{command}\n21 102 Error from slot1_1@ep2: memory usage exceeded request_memory"))
    assert [(line.text[:8], line.is_printed, line.job) for line in lines] == [
        ("$ condor", False, "73.0"),
        ("21 102 E", True, "73.0"),
    ]


def test_an_unevenly_wrapped_log_line_is_rejoined():
    first = (
        "03/09/26 08:01:12 PERMISSION DENIED to condor@example.org from host 198.51.100.27 for command 0 (UPDATE_AD),"
    )
    rest = "access level ADVERTISE_STARTD: reason: no matching ALLOW entry"
    assert [line.text for line in logical_lines(f"{first}\n{rest}\nAny idea what I did wrong?")] == [
        f"{first} {rest}",
        "Any idea what I did wrong?",
    ]


def test_a_fact_knows_its_turn_job_and_host():
    later = Passage(
        f"[u@ap7 ~]$ cat job.log\n{held('12.3', MEMORY + chr(10) + chr(9) + 'Code 34 Subcode 102')}", turn=2
    )
    (fact,) = extract_evidence(question_lines(Question("", (Passage("It is held."), later)))).of_kind("hold")
    assert (fact.value, fact.line.block.turn, fact.line.job, fact.line.block.host) == ("34/102", 2, "12.3", "ap7")


@pytest.mark.parametrize(
    "line",
    [
        "Mar 04 10:12:44 ap1.example.org condor_master[1234]: Starting up",
        "Mar  4 10:12:44 ap1 systemd[1]: condor_master exited",
        "2026-03-04T10:12:44+0000 ap1 condor_master[77]: Started",
        "$ ps -C condor_master\n  811 ?  00:00:01 condor_master",
    ],
)
def test_what_lists_no_processes_shows_no_daemon_to_be_absent(line):
    assert not extract_evidence(list(logical_lines(line))).of_kind("daemon-absent")


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("[root@cm ~]# condor_config_val DAEMON_LIST\nMASTER COLLECTOR\n\nIs that right?", ["MASTER COLLECTOR"]),
        ("C:\\condor\\bin>condor_config_val DAEMON_LIST\nMASTER COLLECTOR", ["MASTER COLLECTOR"]),
        ("condor_config_val DAEMON_LIST\nMASTER COLLECTOR", ["MASTER COLLECTOR"]),
        ("`condor_config_val DAEMON_LIST` says:\n\n```\nMASTER COLLECTOR\n```", ["MASTER COLLECTOR"]),
        ("condor_config_val DAEMON_LIST prints nothing.", []),
    ],
)
def test_a_commands_output_is_found_however_it_was_pasted(text, output):
    (run,) = runs_in(logical_lines(text))
    assert (run.command.text, [line.text for line in run.output]) == ("condor_config_val DAEMON_LIST", output)


def test_an_analysis_is_one_commands_output_to_its_end():
    capture = next(each for each in bundled_captures() if each.scenario == "match/no-negotiator-listed")
    (run,) = runs_in(logical_lines(next(view for view in capture.views if "-better" in view.command).pasted()))
    assert run.output[-1].text == "1 are able to run your job"


def test_bare_output_belongs_to_the_one_command_that_was_asked_for():
    turns = (Passage("It fails."), Passage("Here it is:\n\nMASTER STARTD", turn=2))
    question = Question("", turns, ("Please run\n\n    condor_config_val DAEMON_LIST",), answer_turns=(1,))
    assert shown_values(question_lines(question)) == {"shown.daemon_list": "MASTER STARTD"}


@pytest.mark.parametrize(
    "text",
    [
        "$ condor_q 5.0 -af RequestMemory MemoryUsage\n100 220",
        "$ condor_q 5.0 -af:h RequestMemory MemoryUsage\nRequestMemory MemoryUsage\n100           220",
        "$ condor_q 5.0 -af:l RequestMemory MemoryUsage\nRequestMemory = 100 MemoryUsage = 220",
        "RequestCpus RequestDisk DiskUsage JobStatus RequestMemory MemoryUsage\n1 1024 10 5 100 220",
        "$ condor_q -l 5.0\nMemoryUsage = 220\nRequestMemory = 100",
        "\t   Memory (MB)          :      220      100       128",
    ],
)
def test_a_value_is_read_in_any_format(text):
    values = shown_values(logical_lines(text), "5.0")
    assert (values["shown.requestmemory"], values["shown.memoryusage"]) == ("100", "220")


@pytest.mark.parametrize(
    ("names", "row", "expected"),
    [
        ("HoldReason HoldReasonCode", "Job is too big 34", {"HoldReason": "Job is too big", "HoldReasonCode": "34"}),
        ("HoldReasonCode HoldReason", "34 Job is too big", {"HoldReasonCode": "34", "HoldReason": "Job is too big"}),
        ("ProcId args ExitCode", "0 -n 5 a.txt 1", {"ProcId": "0", "Args": "-n 5 a.txt", "ExitCode": "1"}),
        ("ProcId Args ExitCode", "0  1", {"ProcId": "0", "ExitCode": "1"}),
        ("RemoveReason ExitCode", "undefined 1", {"ExitCode": "1"}),
        ("HoldReason NumHolds", "Error from ep: no 2", {"HoldReason": "Error from ep: no", "NumHolds": "2"}),
        ("ProcId Cmd JobStatus Args ExitCode", "0 /my dir/a 4 -n 5 1", {"ProcId": "0", "ExitCode": "1"}),
        ("HoldReason LastHoldReason", "too big too slow", {}),
        ("ProcId SiteNote", "0 ask the admins", {"ProcId": "0", "SiteNote": "ask the admins"}),
        ("HoldReason HoldReasonCode", "Error: Can't find address for schedd ap", {}),
        ("ProcId Args JobStatus ExitCode", "Segmentation fault", {}),
    ],
)
def test_a_column_of_text_shifts_no_other_column(names, row, expected):
    values = shown_values(logical_lines(f"$ condor_q 5.0 -af {names}\n{row}"), "5.0")
    assert values == {f"shown.{name.lower()}": value for name, value in expected.items()}


def test_another_jobs_value_is_not_taken():
    assert shown_values(logical_lines("$ condor_q 6.0 -af RequestMemory\n100"), "5.0") == {}


@pytest.mark.parametrize(
    ("typed", "suggested", "is_same"),
    [
        ("condor_q 5 -better", "condor_q -better-analyze 5.0", True),
        ("condor_q -better-analyze 5.0 -reverse", "condor_q -better-analyze 5.0", False),
        ("sudo less /var/log/condor/StartLog", 'tail -n 30 "$(condor_config_val STARTD_LOG)"', True),
        ("tail /var/log/condor/StarterLog.slot1", 'tail -n 30 "$(condor_config_val STARTD_LOG)"', False),
        ("ps aux | grep condor", "pgrep -a condor_", True),
        ("cat run.err", 'tail -n 20 "$(condor_q 5.0 -af Err)"', True),
        ("condor_config_val CONDOR_HOST", "condor_config_val -v DAEMON_LIST", False),
        ("condor_status", "condor_status -negotiator", False),
        ("ls -l in/a.bam", "ls -lL /home/u/in/a.bam", True),
        ("ls -l other.txt", "ls -lL /home/u/in/a.bam", False),
    ],
)
def test_spellings_of_a_command(typed, suggested, is_same):
    assert is_same_command(typed, suggested) is is_same


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("megabytes", ["8 Gigs"], 8192),
        ("megabytes", ["2048", "K"], 2),
        ("megabytes", ["plenty"], "plenty"),
        ("size", ["8192"], "8 GB"),
        ("size", ["2100"], "2100 MB"),
        ("submit_size", ["1536"], "1536MB"),
        ("with_headroom", ["8GB"], 12288),
        ("duration", ["7200"], "2 hours"),
        ("basename", ["C:\\jobs\\my run.bat"], "my run.bat"),
        ("respelt", ["analyse.sub", "prepare.sub", "analyze.sub"], "analyze.sub"),
        ("respelt", ["step1.sub", "step2.sub"], "step1.sub"),
        ("submit_command", ["transfer_input_file"], "transfer_input_files"),
        ("submit_command", ["Memory"], "request_memory"),
        ("submit_command", ["input2"], "input2"),
        ("submit_command", ["Sample"], "Sample"),
    ],
)
def test_filters(name, arguments, expected):
    assert FILTERS[name](*arguments) == expected
