import re

import pytest

from condor_triage.classifier.evidence.job_ids import could_be_same_job
from condor_triage.classifier.matching.symptoms import is_held
from condor_triage.classifier.model.features import FEATURE_NAMES
from condor_triage.corpus.labelled.captures import bundled_captures
from condor_triage.corpus.labelled.examples import question_from, thread_examples
from tests.classifier.posts import INPUT, MEMORY, OUTPUT, ended, held, hold_table, released, running

JOB_IN_COMMAND = re.compile(r"\bcondor_(?:q|qedit|release|rm|history|prio)(?: -[\w:-]+)* (\d+\.\d+)\b")


@pytest.fixture
def ask(triage):
    return lambda text: triage.answer(question_from("", text)).record()


def found(record):
    return {(finding["cause"], finding["job"]) for finding in record["findings"]}


@pytest.mark.parametrize(
    "text",
    [
        hold_table({"41.0": MEMORY, "52.3": OUTPUT}),
        held("41.0", MEMORY) + running("52.3") + held("52.3", OUTPUT),
        f"$ condor_q 41.0 -af HoldReason\n{MEMORY}\n$ condor_q 52.3 -af HoldReason\n{OUTPUT}",
    ],
    ids=["table", "event log", "commands"],
)
def test_two_faults_give_two_findings_and_one_reply(text, ask):
    record = ask(text)
    assert found(record) == {("hold.memory-exceeded", "41.0"), ("transfer.output-missing", "52.3")}
    assert [each["cause"] for each in record["candidates"][:2]] == [each["cause"] for each in record["findings"]]
    assert "condor_release 41.0" in record["reply"] and "transfer_output_files" in record["reply"]


def test_two_holds_without_job_ids_are_two_faults(ask):
    record = ask(f"Half of my jobs are held with\n\n{MEMORY}\n\nand the others with\n\n{INPUT}")
    assert found(record) == {("hold.memory-exceeded", None), ("transfer.input-missing", None)}


def test_many_jobs_with_one_fault_give_one_finding(ask):
    record = ask(hold_table(dict.fromkeys(["9.0", "9.1", "9.4"], MEMORY)))
    assert found(record) == {("hold.memory-exceeded", "9.0")}
    assert "9.1 and 9.4" in " ".join(record["reply"].split())


def test_a_finding_has_its_own_jobs_host_and_lines(ask):
    log = running("7.0") + running("7.1") + running("7.2") + held("7.1", MEMORY) + ended("7.2", 0)
    (finding,) = ask(log)["findings"]
    assert (finding["job"], finding["host"], finding["lines"]) == ("7.1", "ep4.example.org", [MEMORY])


def test_a_released_hold_gives_way_to_the_next(ask):
    record = ask(held("7.0", MEMORY) + released("7.0") + running("7.0") + held("7.0", OUTPUT))
    assert found(record) == {("transfer.output-missing", "7.0")}


@pytest.mark.parametrize(
    ("printed", "root"),
    [
        ("terminate called after throwing an instance of 'std::bad_alloc'", "allocation-failed"),
        ('Exception in thread "main" java.lang.OutOfMemoryError: Java heap space', "allocation-failed"),
        ("Error: cannot allocate vector of size 7.5 Gb", "allocation-failed"),
        ("terminate called after throwing an instance of 'std::out_of_range'", "job-failed"),
        ("run.sh: line 4: 2210 Aborted (core dumped) ./fit", "job-failed"),
    ],
)
def test_a_missing_output_is_put_down_to_the_crash_that_the_post_shows(printed, root, ask):
    record = ask(f"{hold_table({'7.0': OUTPUT})}\n\nIts error file ends with\n\n{printed}")
    assert [(each["cause"], each["root"]) for each in record["findings"]] == [("transfer.output-missing", root)]
    assert "tail -n" not in record["reply"]
    assert ("-Xmx" in record["reply"]) == ("java" in printed)


def test_one_jobs_release_leaves_anothers_hold_open(ask):
    assert found(ask(held("7.0", MEMORY) + held("7.1", INPUT) + released("7.1"))) == {("hold.memory-exceeded", "7.0")}


def test_a_hold_that_was_released_is_over(ask):
    record = ask(held("7.0", MEMORY) + released("7.0") + running("7.0") + ended("7.0", 0))
    assert (record["cause"], record["findings"]) == ("hold.memory-exceeded", [])
    assert "is over" in record["reply"] and not re.search(r"^    condor_(release|qedit)", record["reply"], re.MULTILINE)


@pytest.mark.parametrize("remark", ["I raised request_memory and that fixed it, but now I get:", "Fixed that. Now:"])
def test_a_fault_that_the_asker_has_mended_is_not_explained_again(remark, ask):
    record = ask(f"Yesterday my job was held with\n\n{MEMORY}\n\n{remark}\n\n{INPUT}")
    assert found(record) == {("transfer.input-missing", None)}


def test_a_job_that_no_line_points_to_is_not_guessed(ask):
    record = ask(f"I submitted job 5.0 and job 6.0. One of them says\n\n{MEMORY}")
    assert not JOB_IN_COMMAND.search(record["reply"])


def test_no_command_names_another_job_than_its_findings(triage):
    questions = [each.question for each in thread_examples(scoring=False) if each.origin == "pool-post"]
    questions += [question_from("", each.session()) for each in bundled_captures() if not each.reserved]
    named = 0
    for result in triage.answer_all([("", question) for question in questions]):
        reply, findings = result.reply, result.diagnosis.findings
        advice = "\n".join([reply.fix, *(check.command for check in reply.checks)])
        for job in JOB_IN_COMMAND.findall(advice) if findings else ():
            assert any(could_be_same_job(job, each.job) and each.job for each in findings), result.text
            named += 1
    assert named > 50


def test_an_unknown_error_is_quoted_and_admitted(ask):
    error = "03/04/26 10:00:02 Error: route table has 3 rows too many, keeping the first"
    record = ask(f"Our HTCondor pool logs this:\n\n{error}")
    assert record["cause"] is None and error in record["reply"] and "I don't know this error" in record["reply"]


def test_every_weight_has_a_name(triage):
    weights = triage.model.weights_by_name
    assert len(weights) == len(FEATURE_NAMES) == len(triage.model.weights)
    assert weights["decisive_signature"] > weights["strong_signature"] > weights["hints_only"]


def test_a_strong_signatures_own_example_is_enough_by_itself(triage):
    examples = [(cause, text) for cause in triage.catalog for text in cause.must_match]
    results = triage.answer_all([("", question_from("", text)) for _, text in examples])
    stated = [
        bool(result.diagnosis.cause)
        for (cause, _), result in zip(examples, results, strict=True)
        if cause.id in result.diagnosis.observation.strong_causes
    ]
    assert sum(stated) >= 0.975 * len(stated)
    assert triage.answer(question_from("", "ERROR: Can't find address of local schedd")).diagnosis.confidence > 0.9


@pytest.mark.parametrize(("printed", "expected"), [(MEMORY, True), ("undefined", False)])
def test_a_printed_hold_reason_shows_that_the_job_is_held(printed, expected, triage):
    observation = triage.observer.observe(question_from("", f"$ condor_q 7.0 -af HoldReason\n{printed}"))
    assert is_held(observation) == expected


@pytest.mark.parametrize(("remark", "is_leftover"), [("I see old", True), ("I made sure there are no old", False)])
def test_a_denied_mention_picks_no_root(remark, is_leftover, ask):
    log = "03/04/26 09:03:59 Sock::bind failed: errno = 98 Address already in use"
    record = ask(f"HTCondor won't start.\n\n{log}\n\n{remark} condor processes.")
    assert record["cause"] == "network.address-in-use" and (record["findings"][0]["root"] == "leftover") == is_leftover


@pytest.mark.parametrize(("slot", "root"), [("1st slot of type 2", "all-taken"), ("3rd slot of type 1", "too-much")])
def test_an_earlier_slot_type_is_blamed_only_if_there_is_one(slot, root, ask):
    sizes = "\tRequesting: Cpus: 4.000000, Memory: 8192\n\tAvailable:  Cpus: 0, Memory: 0"
    assert ask(f"03/04/26 09:00:02 ERROR: Can't allocate {slot}\n{sizes}")["findings"][0]["root"] == root


def test_a_fix_to_a_setting_is_not_followed_by_a_recipe_that_replaces_it(ask):
    log = "03/04/26 09:03:58   err 18:self-signed certificate\nAUTHENTICATE:1004:Failed to authenticate using SSL"
    record = ask(f"We want SSL with HTCondor, but get\n\n{log}\n\nHow do we set up SSL certificates on the clients?")
    assert record["cause"] == "security.ssl-certificate" and record["guide"] is None
