from dataclasses import replace

import pytest

from condor_triage.classifier.matching.answers import Stated, answers_for, asks, blames
from condor_triage.classifier.matching.doubts import Mood, clauses_of
from condor_triage.corpus.knowledge.catalog import bundled_catalog
from condor_triage.corpus.knowledge.cause import GENERAL_ROOT, CommonQuestion
from condor_triage.corpus.knowledge.shared_questions import bundled_questions, bundled_suspicions, cause_set


def answers(prose, cause_id, root=GENERAL_ROOT, *, own=(), fix="Mend it.", held=False, **more):
    cause = replace(bundled_catalog().causes[cause_id], questions=tuple(CommonQuestion(*each, "") for each in own))
    return list(answers_for(prose, Stated(cause, root, "It is broken.", fix, held, **more)))


@pytest.mark.parametrize("suspicion", bundled_suspicions(), ids=lambda each: each.subject or each.answer)
def test_a_suspicion_is_found_in_its_examples(suspicion):
    assert suspicion.examples and bool(suspicion.subject) != bool(suspicion.answer)
    for example in suspicion.examples:
        assert any(blames(clause, suspicion) for clause in clauses_of(example)), example


@pytest.mark.parametrize("question", bundled_questions(), ids=lambda each: each.examples[0])
def test_a_shared_question_is_found_in_its_examples(question):
    for example in question.examples:
        assert any(asks(clause, question) for clause in clauses_of(example)), example


@pytest.mark.parametrize("plea", ["Any ideas?", "Thoughts?", "Does anyone have any suggestions?", "Help, anyone?"])
def test_a_plea_for_help_asks_nothing_in_particular(plea):
    assert [clause.wants_answer for clause in clauses_of(f"{plea} Any idea if it is DNS?")] == [False, True]


def test_shared_answers_name_real_causes_and_roots():
    sets = [each.innocent_in for each in bundled_suspicions()]
    sets += [answer.causes for each in bundled_questions() for answer in each.answers if answer.causes]
    known = {
        name
        for cause in bundled_catalog()
        for root in (GENERAL_ROOT, *(each.name for each in cause.roots))
        for name in (cause.id, f"{cause.family}.*", f"{cause.id}/{root}")
    }
    assert {name for each in sets for name in each.names} - known == set()


def test_a_set_leaves_out_what_has_a_minus_sign():
    causes = cause_set(("hold.*", "@cannot-start", "-@outgrew-request", "-exec.not-found/wrapper"))
    assert causes.has("hold.by-user", "held") and causes.has("exec.not-found", GENERAL_ROOT)
    assert not causes.has("hold.disk-exceeded", GENERAL_ROOT) and not causes.has("exec.not-found", "wrapper")


@pytest.mark.parametrize(
    ("prose", "moods"),
    [
        ("The job is held.", [Mood.TELLS]),
        ("DNS is fine, so could it be the firewall?", [Mood.CLEARS, Mood.SUSPECTS]),
        ("Is it DNS, or the firewall?", [Mood.SUSPECTS, Mood.SUSPECTS]),
        ("I don't think it is the network.", [Mood.CLEARS]),
        ("My colleague blames the switch.", [Mood.WONDERS]),
        ("At first I blamed the switch.", [Mood.TELLS]),
        ("Is disk really in kilobytes, like memory?", [Mood.ASKS]),
        ("How much memory did it use?", [Mood.ASKS]),
        ("Can I see its disk use?", [Mood.ASKS]),
        ("I doubled request_memory, but it still dies.", [Mood.TRIED, Mood.TELLS]),
    ],
)
def test_each_clause_has_its_mood(prose, moods):
    assert [clause.mood for clause in clauses_of(prose)] == moods


def test_two_suspects_share_a_sentence():
    assert answers("Is it DNS, or the firewall?", "exec.crlf-script") == ["It isn't a firewall, or DNS."]


@pytest.mark.parametrize(
    "prose", ["I checked the firewall. What is wrong?", "The firewall is off, so why?", "How do I list firewall rules?"]
)
def test_a_mention_is_no_suspicion(prose):
    assert answers(prose, "exec.crlf-script") == []


def test_a_possible_culprit_is_not_cleared():
    assert answers("Is it the firewall?", "network.collector-unreachable") == []
    assert answers("Is it the firewall?", "exec.crlf-script", fix="Open the firewall.") == []
    assert answers("Is it the firewall?", "exec.crlf-script", is_only_fault=False) == []


def test_a_causes_own_answer_replaces_the_shared_one_for_its_clause_alone():
    own = [("firewall", "It got through.")]
    prose = "Is it the firewall, or do I need more memory?"
    assert answers(prose, "exec.crlf-script", own=own) == ["It got through.", "It isn't a matter of memory."]


def test_a_question_is_answered_before_a_remark():
    own = [("Notepad", "Notepad does that."), ("bash", "Bash is there.")]
    assert answers("I use Notepad. Is bash missing?", "exec.crlf-script", own=own)[0] == "Bash is there."


def test_what_they_have_cleared_is_not_denied_again():
    own = [("DNS", "It isn't DNS.")]
    assert answers("DNS works both ways, so I am lost.", "submit.no-local-schedd", own=own) == []
    assert answers("DNS works, but it finds no address.", "submit.no-local-schedd", own=own) == ["It isn't DNS."]


@pytest.mark.parametrize(
    ("fix", "held", "expected"),
    [
        ("Then run `condor_release 4.0`.", True, ["You needn't submit it again."]),
        ("Correct it and submit again.", True, []),
        ("Release the job, or else submit again.", True, []),
    ],
)
def test_the_answer_on_resubmitting_agrees_with_the_fix(fix, held, expected):
    assert answers("Do I have to resubmit?", "transfer.input-missing", fix=fix, held=held) == expected


def test_a_harmless_line_that_is_blamed_is_called_harmless():
    line = "SharedPortEndpoint: failed to open /var/lock/condor/shared_port_ad: No such file or directory"
    prose = "Is the shared_port_ad message the reason?"
    assert answers(prose, "daemon.crashed", harmless=(line,)) == ["The shared_port_ad message is harmless."]
    assert answers(prose, "daemon.crashed", harmless=(line,) * 5) == []


def test_who_can_mend_it_agrees_with_the_cause():
    def who(cause_id, for_admin):
        cause = replace(bundled_catalog().causes[cause_id], questions=(), for_admin=for_admin)
        return answers_for("Do I need an admin?", Stated(cause, GENERAL_ROOT, "It is broken.", "Mend it.", False))

    assert who("exec.crlf-script", False) == ("This needs no administrator.",)
    assert who("daemon.disk-full", True) == ("Only an administrator can mend this.",)
    assert who("exec.crlf-script", True) == who("daemon.disk-full", False) == ()


def test_the_same_words_are_answered_once():
    own = [("condor kill", "HTCondor didn't kill it."), ("kill", "Nothing stopped it.")]
    assert answers("Did condor kill it?", "exec.job-failed", own=own) == ["HTCondor didn't kill it."]
