"""What every cause's reply has in common, tried on a cause that is written here."""

import pytest

from condor_triage.classifier.findings import finding_for
from condor_triage.classifier.matching.signatures import Observer
from condor_triage.classifier.thread.history import NO_HISTORY
from condor_triage.corpus.knowledge.catalog import Catalog
from condor_triage.corpus.knowledge.cause_format import parse_cause
from condor_triage.corpus.labelled.examples import question_from
from condor_triage.responses.addressing import to_administrator
from condor_triage.responses.explaining import _for_next_time, finding_reply
from tests.classifier.posts import event, hold_table

ERROR = "ERROR: widget /srv/a is jammed"
CAUSE = {
    "format": 1,
    "title": "A widget is jammed",
    "explanation": "The widget {{ path }} is jammed by its own lock.{{ ' The job is held.' if held }}",
    "fix": "The administrator can set WIDGET_LOCK = False.",
    "if_no_help": "It is read only at start-up.",
    "for_admin": True,
    "codes": ["hold 6", "shadow-exit 108"],
    "checks": [{"on": "execute", "run": "ls /srv"}],
    "signatures": [
        {"pattern": r"widget (?P<path>\S+) is jammed|jammed widget at (?P<path>\S+)", "strength": "decisive"},
        {"pattern": "giving up", "strength": "strong"},
        {"pattern": r"lock held by (?P<holder>\w+)", "strength": "strong"},
        {"pattern": "Widget +State", "strength": "strong"},
    ],
    "questions": [{"asked": "lock", "answer": "Its own lock jammed the widget.", "example": "The lock?"}],
}


def reply_to(text, **keys):
    cause = parse_cause("site.widget", CAUSE | keys)
    observation = Observer(Catalog({cause.id: cause}, ())).observe(question_from("", text))
    return finding_reply(finding_for(cause, observation), (), NO_HISTORY)


def quotes(text):
    return [quote.line for quote in reply_to(text).quotes]


def held_with(code):
    return event(12, "7.0", "Job was held.", ERROR, f"Code {code} Subcode 2")


def test_a_group_has_its_value_from_either_alternative():
    assert "/srv/a" in reply_to(ERROR).lead and "/srv/b" in reply_to("ERROR: jammed widget at /srv/b").lead


def test_a_second_line_is_quoted_only_for_its_value():
    assert quotes(f"{ERROR}\nERROR: giving up") == [ERROR]
    assert quotes(f"{ERROR}\nERROR: lock held by cron") == [ERROR, "ERROR: lock held by cron"]


def test_a_hold_reason_is_quoted_without_the_rest_of_its_row():
    assert quotes(hold_table({"7.0": "widget /srv/a is jammed"})) == ["widget /srv/a is jammed"]


def test_a_tables_header_is_not_quoted():
    assert quotes("$ widgets\nWidget    State    Owner\na         up       u") == []


def test_messages_that_look_wrapped_are_quoted_apart():
    lines = [f"/var/lib/condor/execute/dir_194/run.sh: line {n}: widget /srv/{n} is jammed" for n in (1, 2)]
    assert quotes("\n".join(lines)) == lines[:1]


def test_the_causes_own_hold_code_is_only_named():
    assert list(map(str, reply_to(held_with(6)).codes)) == ["Hold code 6 (FailedToCreateProcess)."]
    assert "Subcode 2" in str(reply_to(held_with(7)).codes[0])


def test_a_code_that_is_asked_about_opens_the_reply():
    reply = reply_to(f"What does code 6 mean?\n\n{held_with(6)}")
    assert reply.lead.startswith("Hold code 6 (FailedToCreateProcess): ") and not reply.codes


@pytest.mark.parametrize(("status", "explained"), [(108, [108]), (107, [])])
def test_only_the_causes_own_exit_code_is_explained(status, explained):
    log = f"03/04/26 10:12:44 (7.0) (88): **** condor_shadow (condor_SHADOW) pid 88 EXITING WITH STATUS {status}"
    assert [code.value for code in reply_to(f"{ERROR}\n\n{log}").codes] == explained


def test_an_answer_that_the_explanation_gives_is_left_out():
    assert reply_to(f"Is it the lock?\n\n{ERROR}").lead == "The widget /srv/a is jammed by its own lock."


@pytest.mark.parametrize(
    ("prose", "has_tried"),
    [
        ("I already set WIDGET_LOCK, with no effect.", True),
        ("Should I set WIDGET_LOCK?", False),
        ("I tried NFS.", False),
    ],
)
def test_a_fix_that_was_tried_comes_with_why_it_fails(prose, has_tried):
    assert ("only at start-up" in reply_to(f"{prose}\n\n{ERROR}").fix) == has_tried


@pytest.mark.parametrize(
    "prose", ["I only have access to the submit host.", "Our admin sent me this.", "I'm not the administrator."]
)
def test_a_user_is_not_sent_to_the_worker(prose):
    reply = reply_to(f"{prose}\n\n{ERROR}")
    assert not reply.checks and reply.fix.startswith("This needs your administrator") and "    ls /srv" in reply.fix


@pytest.mark.parametrize(
    "prose",
    ["It runs as condor, not root.", "The export has no root squash.", "Our admin sent me this about my home PC."],
)
def test_a_word_about_root_is_not_a_lack_of_it(prose):
    assert reply_to(f"{prose}\n\n{ERROR}").checks


@pytest.mark.parametrize("prose", ["I manage a small pool.", "One of our users gets this.", "We upgraded the workers."])
def test_an_administrator_is_addressed_as_one(prose):
    assert reply_to(f"{prose}\n\n{ERROR}").fix.startswith("You can set")


def test_only_advice_for_the_administrator_is_readdressed():
    assert to_administrator("Ask the administrator to install it.") == "Install it."
    for text in ("Only the administrator can change it.", "An administrator put it on hold."):
        assert to_administrator(text) == text


def test_the_askers_own_sentence_is_not_quoted_back():
    assert quotes("I think that my widget /srv/a is jammed again today.") == []


@pytest.mark.parametrize(
    ("fix", "left_over"),
    [
        ("Run `condor_release {{ job_id }}`.", "7.1 and 70.0"),
        ("Run `condor_release {{ job_id }}`, or for all `condor_release {{ cluster_id }}`.", "70.0"),
        ("Remove them with `condor_rm -forcex {{ cluster_id }}`.", "70.0"),
        ("Run:\n\n    condor_qedit {{ job_id }} Widget 1\n    condor_release {{ cluster_id }}", "7.1 and 70.0"),
        ("Use `condor_release`.", "7.1 and 70.0"),
        ("Run:\n\n    condor_qedit {{ user }} Widget 1", ""),
        ("Run:\n\n    condor_release -constraint 'HoldReasonCode == 6'", ""),
    ],
)
def test_only_jobs_that_the_commands_leave_out_are_named(fix, left_over):
    reply = reply_to(hold_table(dict.fromkeys(["7.0", "7.1", "70.0"], ERROR)), fix=fix)
    assert reply.fix.partition("Do the same for ")[2].partition(".\n")[0].rstrip(".") == left_over


def test_a_template_knows_whether_the_job_is_held():
    assert "is held" in reply_to(hold_table({"7.0": ERROR})).lead and "is held" not in reply_to(ERROR).lead


@pytest.mark.parametrize(
    ("prose", "is_told"), [("My job won't run.", True), ("My job won't run on my own pool.", False)]
)
def test_one_who_seems_a_user_is_told_whose_task_it_is(prose, is_told):
    assert ("administrator" in reply_to(f"{prose}\n\n{ERROR}", fix="Unlock it.").fix) == is_told


def test_a_user_is_not_asked_for_a_check_that_takes_root():
    checks = [{"on": "submit", "run": "ls /srv", "means": "Run it as root."}]
    assert not reply_to(f"I have no root.\n\n{ERROR}", checks=checks).checks


def test_a_sentence_that_only_hints_is_not_quoted():
    hint = [{"pattern": "widget", "strength": "hint"}]
    assert reply_to("The widget has been slow since Monday.", signatures=hint).quotes == ()


def test_a_listings_row_is_quoted_alone():
    rows = [f"-rw-r--r-- 1 {owner} condor 0 Mar  4 07:51 SharedPort.{owner}.jammed" for owner in ("root", "condor")]
    signature = [{"pattern": r"condor\.jammed", "strength": "strong"}]
    (quote,) = reply_to("\n".join(["$ ls -l", *rows]), signatures=signature).quotes
    assert quote.line.split() == rows[1].split()


def test_a_question_straight_under_a_paste_is_answered():
    question = [{"asked": "cron", "answer": "Cron plays no part.", "example": "Cron?"}]
    paste = f"$ widgets\n{ERROR}, and will stay so until it is freed\nCould it be cron?"
    assert reply_to(paste, questions=question).lead.startswith("Cron plays no part.")


@pytest.mark.parametrize(
    "for_the_held_job", ["Then run `condor_release 7.0`.", "Then release it:\n\n    condor_release 7.0"]
)
def test_the_fix_for_a_hold_that_is_over_loses_only_its_commands(for_the_held_job):
    assert _for_next_time(f"Create /srv/out first. {for_the_held_job}") == "Create /srv/out first."
