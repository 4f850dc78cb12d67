"""Files as they come in posts, and whether their mistakes are taken as the answer."""

import subprocess
import sys
from textwrap import indent

import pytest

from condor_triage.classifier.files import inspect_files
from condor_triage.corpus.question import Passage, Question
from condor_triage.responses.mistakes import aside, mistakes_reply
from condor_triage.responses.text import render_text

FAULTY = "executable = fit.sh\nrequest_memory = 4\n\n# results\noutput = fit.out\nqueue"
SOUND = FAULTY.replace("= 4", "= 4GB")


def inspected(*passages):
    return inspect_files(Question("", tuple(Passage(each) if isinstance(each, str) else each for each in passages)))


def rules_in(*passages):
    return [proof.rule for proof in inspected(*passages).proofs]


@pytest.mark.parametrize(
    "passage",
    [
        f"What is wrong?\n{FAULTY}\nThanks, Sam",
        f"What is wrong?\n\n```\n{FAULTY}\n```",
        f"What is wrong?\n\n{indent(FAULTY, '    ')}",
        f"[sam@ap ~]$ cat fit.sub\n{FAULTY}\n[sam@ap ~]$ condor_submit fit.sub",
        FAULTY.replace("\n", "\n\n"),
        FAULTY.upper().replace(" = ", "\t=\t"),
        "The relevant line:\n\nrequest_memory=4\n\nAnything wrong with it?",
        "I have `request_memory = 4` there.",
        "I have request_memory = 4 in my file.",
        Passage(FAULTY, "fit.sub"),
        Passage(FAULTY, "submit.txt"),
    ],
)
def test_a_file_is_found_however_it_is_pasted(passage):
    assert rules_in(passage) == ["submit/memory-without-unit"]


@pytest.mark.parametrize(
    "text",
    [
        'ClusterId = 7\nCmd = "/a b"\nArguments = "x | y"\nRequestMemory = 4\nJobStatus = 1',
        "$ condor_q -l 7.0 | grep Request\nRequestMemory = 4",
        "$ condor_config_val -dump DAEMON\nDAEMON_LIST = SCHEDD",
        "NUM_CPUS = 4 # half\n # at: /etc/condor/condor_config.local, line 2",
        "ERROR: Parse error in expression:\n\trequest_memory = 4GiB",
        "output = run(x) # the result\nerror = None\nlog = output",
        '#!/bin/bash\nexecutable=$1\narguments="$2" "$3"',
        'import htcondor\nexecutable = "/bin/sleep"\nrequest_memory = "4GB"',
        "universe = singularity gives me an error, and I thought that it was one.",
        "It was `request_memory = 4` and now it is `request_memory = 4GB`.",
    ],
)
def test_listings_programs_and_sentences_are_not_files(text):
    assert rules_in(text) == []


def test_a_line_that_the_mailer_wrapped_is_no_mistake():
    wrapped = 'requirements = (OpSysAndVer == "AlmaLinux9") && (TARGET.HasDocker =?= true) &&\n(Arch == "X86_64")'
    assert inspected(f"Anything wrong?\n{wrapped}\n{SOUND}").sound == ("submit file",)
    assert rules_in(f"requirements = HasJava &&\nHasDocker\n{SOUND}") == ["submit/backslash-missing"]


def test_a_value_cut_off_by_an_empty_line_is_one_mistake():
    start = 'START = (Owner == "ana") || \\ \n\n'
    assert rules_in(f'{start}  (Owner == "sam")\nRANK = 0') == ["config/blank-after-backslash"]
    assert "config/blank-after-backslash" not in rules_in(f"{start}That is the line that I added.")


@pytest.mark.parametrize(("missing", "explains"), [("in_.txt", True), ("other.txt", False)])
def test_a_misspelt_macro_explains_a_hold_for_the_name_that_it_spoils(missing, explains):
    hold = f"Transfer input files failure: reading from file /home/sam/{missing}: (errno 2) No such file or directory"
    (proof,) = inspected(f"transfer_input_files = other.txt, in_$(Proces).txt\n{SOUND}\n\n{hold}").proofs
    assert proof.explains_complaint == explains


def test_64_megabytes_may_be_meant():
    hold = "Job was held. Job has gone over cgroup memory limit of 64 megabytes."
    assert rules_in(f"{FAULTY.replace('= 4', '= 64')}\n\n{hold}") == []


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("queue name form list.txt", "queue name from list.txt"),
        ("Queue 2 name, size fromm list.txt", "Queue 2 name, size from list.txt"),
        ("queue name matchng *.dat", "queue name matching *.dat"),
        ("queue name list.txt", "queue name from list.txt"),
        ("queue name data/*.dat", "queue name matching data/*.dat"),
    ],
)
def test_a_queue_statement_with_a_wrong_keyword_is_mended_and_not_called_missing(written, mended):
    (proof,) = inspected(f"$ cat fit.sub\nexecutable = fit.sh\narguments = $(name)\n\n{written}").proofs
    assert (proof.rule, proof.values["mended"]) == ("submit/queue-invalid", mended)


@pytest.mark.parametrize(
    ("written", "corrected"),
    [
        ("transfer_input_files data.tar.gz, model.py", "transfer_input_files = data.tar.gz, model.py"),
        ("arguments --epochs 10", "arguments = --epochs 10"),
        ("output: fit.out", "output = fit.out"),
        ("should-transfer-files = YES", "should_transfer_files = YES"),
    ],
)
def test_a_command_without_its_equals_sign_is_part_of_the_file(written, corrected):
    (proof,) = inspected(f"What is wrong?\nexecutable = fit.sh\n{written}\nqueue").proofs
    assert (proof.rule, proof.lines) == ("submit/not-an-assignment", (written,))
    assert corrected in render_text(mistakes_reply([proof], None))


def test_a_setting_without_its_equals_sign_is_part_of_the_file():
    assert rules_in("What is wrong?\nCONDOR_HOST = cm\nNUM_CPUS 4\nMEMORY = 2048") == ["config/not-an-assignment"]


@pytest.mark.parametrize(
    "between",
    [
        "output is empty, and then:",
        "ERROR: Failed to parse command file",
        "error: invalid value for option",
        "log file",
    ],
)
def test_words_between_two_parts_of_a_file_are_no_line_of_it(between):
    assert rules_in(f"executable = fit.sh\n{between}\nrequest_memory = 4GB") == []


def test_a_sentence_about_the_queue_is_no_queue_statement():
    assert rules_in(f"{SOUND}\nQueue times form the bulk of my day.") == []


def test_a_later_version_replaces_an_earlier_one():
    assert rules_in(Passage(FAULTY), Passage(f"It still fails:\n{SOUND}", turn=2)) == []
    assert rules_in(Passage(FAULTY), Passage("Now I have\nrequest_memory = 4GB", turn=2)) == []
    assert rules_in(Passage(FAULTY), Passage("I added\nrequest_cpus = 2", turn=2)) == ["submit/memory-without-unit"]
    assert rules_in(Passage(FAULTY, "a.sub"), Passage(SOUND, "b.sub", turn=2)) == ["submit/memory-without-unit"]


def test_a_dag_defines_the_macros_of_its_submit_file():
    post = 'Why?\n\nJOB A fit.sub\nVARS A {}="x"\n\nfit.sub:\nexecutable = fit.sh\narguments = $(sample)\nqueue'
    assert rules_in(post.format("sample")) == []
    assert rules_in(post.format("dataset")) == ["submit/undefined-macro"]


def test_config_val_shows_which_file_overrides():
    post = """No effect.
$ cat /etc/condor/config.d/20-policy.conf
START = False
$ condor_config_val -v START
START = True
 # at: /etc/condor/config.d/{}.conf, line 4"""
    assert rules_in(post.format("99-site")) == ["config/overridden-by-later-file"]
    assert rules_in(post.format("00-site")) == []


@pytest.mark.parametrize(
    ("complaint", "lines", "explains"),
    [
        ("What's wrong with this?", "request_memory = 4", True),
        ("They get killed after a few seconds.", "request_memory = 4", True),
        ("7.0 sam 3/4 10:11 Job has gone over cgroup memory limit of 128 megabytes", "request_memory = 4", True),
        ("They stay idle, though I ask for little memory.", "request_memory = 4", False),
        ("How do I ask for a GPU?", "request_memory = 4", False),
        ("ERROR: Failed to connect to local queue manager", "request_memory = 4", False),
        ("I get the output of only one job.", "output = a.out\nqueue 5", True),
        ("Only one of them runs at a time.", "output = a.out\nqueue 5", False),
        ("Could you check this? It needs a GPU.", "output = a.out\nqueue 5", True),
        ("I removed them, and they are still listed.", "arguments = a > b", False),
        ("They all crash.", "output = a.out\nqueue 5", False),
        ("Half of them died on node7 again.", 'requirements = Machine != "node7" || Machine != "node9"', True),
        ("FileNotFoundError: No such file or directory: 'b.txt'", "transfer_input_file = b.txt", True),
        ("FileNotFoundError: No such file or directory: 'c.txt'", "transfer_input_file = b.txt", False),
        ("They aren't booked to our project.", "+ProjectName = imaging", True),
        ("They don't see the GPU.", "+ProjectName = imaging", False),
    ],
)
def test_a_mistake_explains_only_the_complaints_that_it_can_cause(complaint, lines, explains):
    (proof,) = inspected(f"{complaint}\n\nlog = a.log\ngetenv = false\n{lines}").proofs
    assert proof.explains_complaint == explains


def test_a_refusal_is_dropped_when_the_jobs_exist():
    assert rules_in(f"My jobs are idle.\nrequirements = (HasJava\n{SOUND}") == []


def test_the_reply_quotes_the_line_corrects_it_and_mends_the_queued_job():
    proofs = inspected(f"Job 88.3 is held for its memory.\n\nrequest_disk = 100\n{FAULTY}").proofs
    text = render_text(mistakes_reply(proofs, (24, 0, 1)))
    assert text.startswith("Without a unit, request_memory is in megabytes")
    assert "\n    request_memory = 4\n" in text
    assert "\n    request_memory = 4GB\n" in text
    assert "\n    condor_qedit 88.3 RequestMemory 4096\n" in text
    assert "/en/24.0/man-pages/condor_submit.html#request_memory" in text
    assert "request_disk" not in text
    assert "`request_disk = 100MB`" in aside(proofs)


def test_a_post_without_a_file_loads_no_parser():
    code = """import sys
from condor_triage.classifier.files import inspect_files
from condor_triage.corpus.question import Passage, Question
inspect_files(Question("held", (Passage("My job is held.\\nJob was held with code 34"),)))
print([name for name in sys.modules if "classifier.files." in name])"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize(
    ("told", "size"),
    [
        ("It needs roughly 150 MB.", "300MB"),
        ("It needs a 150 MB input.", "4GB"),
        ("It needs 150 MB at first, and later 3 GB.", "4GB"),
    ],
)
def test_a_request_without_a_unit_is_corrected_to_what_the_asker_says_is_needed(told, size):
    (proof,) = inspected(f"Held for memory. {told}\n{FAULTY}").proofs
    assert proof.values["size"] == size
