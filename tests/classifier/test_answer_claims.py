"""A shared answer may claim a necessity, an impossibility or an innocence only where it is true of the root."""

import re
from dataclasses import replace

import pytest

from condor_triage.classifier.matching.answers import Stated, answers_for
from condor_triage.corpus.knowledge.catalog import bundled_catalog
from condor_triage.corpus.knowledge.cause import GENERAL_ROOT
from condor_triage.corpus.knowledge.templates import plainly_filled

RESUBMIT, RESTART = "Do I have to resubmit?", "Do I need to restart the daemons?"
MUST_RESUBMIT = "You do have to submit it again"
EVERY_ROOT = [
    f"{cause.id}/{name}" for cause in bundled_catalog() for name in (GENERAL_ROOT, *(each.name for each in cause.roots))
]


def stated(name, held):
    cause_id, root_name = name.split("/")
    cause = replace(bundled_catalog().causes[cause_id], questions=())
    fix = plainly_filled(cause.part("fix", cause.root_named(root_name)), {"held": "yes" if held else ""})
    return Stated(cause, root_name, "It is broken.", fix, held)


def answer(question, name, held=False):
    assert name in EVERY_ROOT
    return " ".join(answers_for(question, stated(name, held)))


def roots_told(claim, question, held=False):
    return {name for name in EVERY_ROOT if claim in answer(question, name, held)}


def test_resubmitting_is_a_necessity_only_if_no_queued_job_can_be_mended():
    """A script is sent at each start, and condor_qedit changes what a submit file set."""
    told = roots_told(MUST_RESUBMIT, RESUBMIT) | roots_told(MUST_RESUBMIT, RESUBMIT, held=True)
    assert "exec.crlf-script/spooled" in told
    assert {name for name in told if not re.search(r"^submit\.|/(?:removed|spooled)$", name)} == set()


def test_resubmitting_is_waived_for_a_held_job_only_if_the_fix_releases_it():
    told = roots_told("You needn't submit it again.", RESUBMIT, held=True)
    assert "exec.crlf-script/general" in told
    assert {name for name in told if "condor_release" not in stated(name, held=True).fix} == set()


def test_a_held_job_that_is_mended_in_its_script_is_released():
    told = roots_told("needn't submit it again, unless it was spooled", RESUBMIT, held=True)
    others = {name for name in told if not name.startswith("exec.environment-missing/")}
    assert (len(told - others), len(others)) == (9, 6)
    for name in told:
        assert "condor_release" in stated(name, held=True).fix and "submit again" not in stated(name, held=True).fix
        assert "submit again" in stated(name, held=False).fix and "condor_release" not in stated(name, held=False).fix


@pytest.mark.parametrize(
    ("name", "says", "never_says"),
    [
        ("match.no-slots/unlisted", "condor_reconfig", "restart"),
        ("match.negotiator-down/unlisted", "condor_reconfig", "restart"),
        ("submit.no-local-schedd/unlisted", "condor_reconfig", "restart"),
        ("security.credd/two-credds", "condor_reconfig", "restart"),
        ("hold.runtime-exceeded/ce", "raise ROUTED_JOB_MAX_TIME, and", "or raise ROUTED_JOB_MAX_TIME"),
        ("grid.ce-policy/walltime", "Raise ROUTED_JOB_MAX_TIME", "Set default_maxWallTime"),
        ("submit.rejected-by-policy/getenv", "getenv = PATH", "HOME"),
        ("exec.environment-missing/home", "export HOME=", "environment ="),
        ("hold.policy-expression/release-loop", "NumHolds", "NumJobStarts"),
        ("security.identity-unmapped/nobody", "TRUST_DOMAIN follows UID_DOMAIN", "TRUST_UID_DOMAIN"),
    ],
)
def test_a_fix_uses_what_takes_effect(name, says, never_says):
    assert name in EVERY_ROOT
    assert says in stated(name, held=False).fix and never_says not in stated(name, held=False).fix


def test_a_restart_is_no_necessity_for_settings_that_a_reconfig_applies():
    told = roots_told("does have to be restarted", RESTART)
    applied = re.compile(r"DAEMON_LIST|use ROLE|CONDOR_HOST|COLLECTOR_HOST|CCB_ADDRESS")
    assert "daemon.slot-config/too-much" in told
    assert {name for name in told if applied.search(stated(name, held=False).fix)} == set()


def test_a_restart_is_not_called_useless_where_it_may_be_the_whole_fix():
    needless = roots_told("A restart alone", "Should we just restart the schedd?")
    assert "daemon.slot-config/too-much" in needless
    assert {name for name in needless if name.endswith(("/not-restarted", "/no-effect"))} == set()


@pytest.mark.parametrize(
    ("question", "claim", "true_of", "doubtful_of"),
    [
        ("Can I just release them?", "held again", "exec.crlf-script/general", "exec.illegal-instruction/general"),
        ("Can I just release them?", "held again", "transfer.no-space/quota", "transfer.no-space/one-worker"),
        ("Are my jobs lost?", "still in the queue", "hold.by-user/held", "hold.policy-expression/held-too-long"),
        ("Will it ever run?", "won't help", "match.resources-too-large/cpus", "match.resources-too-large/general"),
        ("Will it start if I wait?", "by itself", "match.pool-busy/own", "match.pool-busy/high-factor"),
        ("Is it temporary?", "won't clear", "dagman.files-exist/general", "dagman.files-exist/second-copy"),
        ("Is it temporary?", "won't clear", "security.ssl-certificate/expired", "security.ssl-certificate/clock"),
        ("Did I do something wrong?", "Nothing is wrong", "runtime.evicted/rank", "runtime.evicted/signal-not-passed"),
        ("Can I ignore this?", "need mending", "daemon.slot-config/too-much", "daemon.slot-config/hyperthreads"),
        (RESTART, "No restart", "match.gpu-unavailable/too-many", "match.gpu-unavailable/driver-late"),
        ("Should I just retry?", "any machine", "transfer.input-missing/wildcard", "transfer.not-requested/not-shared"),
        ("Is it the network?", "It isn't", "security.not-authorized/owner", "security.not-authorized/new-network"),
        ("Is it the network?", "It isn't", "exec.iwd-inaccessible/moved", "exec.iwd-inaccessible/not-shared"),
        ("Is it DNS?", "It isn't", "daemon.condor-user-missing/general", "daemon.condor-user-missing/too-early"),
        ("Is it my token?", "It isn't", "daemon.slot-config/general", "daemon.config-mistake/general"),
        ("Is it memory?", "It isn't", "transfer.not-requested/output", "transfer.not-requested/stopped-early"),
        ("Am I banned?", "It isn't", "security.token-invalid/expired", "security.not-authorized/deny-list"),
        ("Did an admin kill it?", "No person", "hold.memory-exceeded/general", "hold.memory-exceeded/killed"),
        ("Was it preempted?", "It isn't", "hold.by-user/held", "hold.by-user/at-site"),
        ("Is my script at fault?", "never started", "match.no-slots/general", "hold.spooling-input/python"),
        (
            "Would more workers help?",
            "wouldn't help",
            "match.negotiator-down/general",
            "match.claim-refused/no-starter",
        ),
    ],
)
def test_a_claim_is_made_where_it_is_true_and_not_where_it_is_in_doubt(question, claim, true_of, doubtful_of):
    assert claim in answer(question, true_of, held=True)
    assert claim not in answer(question, doubtful_of, held=True)
