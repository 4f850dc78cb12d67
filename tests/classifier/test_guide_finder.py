"""Finding a guide, and wording it. The fault's signs are given, so that no model is needed."""

import subprocess
import sys

import pytest

from condor_triage.bot.guide_models import current_finder
from condor_triage.classifier.guides import FaultSigns, GuideFinder
from condor_triage.classifier.guides.index import fit_index
from condor_triage.classifier.guides.numbers import numbers_in
from condor_triage.classifier.verdict import Verdict
from condor_triage.corpus.knowledge.guides import load_guides
from condor_triage.corpus.labelled.examples import Example, Origin, question_from
from condor_triage.corpus.question import Passage, Question
from condor_triage.responses.guides import guide_reply

NO_FAULT = FaultSigns(Verdict.OUT_OF_SCOPE)
SHOWN_FAULT = FaultSigns(Verdict.DIAGNOSED, "transfer.url-plugin", 0.99, strong_signature=True, has_output=True)
TAPE = (
    'format = 1\ntitle = "Archive to tape"\nanswer = "Run tapectl."\nphrasings = ["How do I archive results to tape?"]'
)


@pytest.fixture(scope="module")
def finder():
    guides = load_guides()
    return GuideFinder(guides, fit_index(guides))


def ask(finder, body, signs=NO_FAULT):
    return finder.find(question_from("", body), signs)


def write_guide(home, name, text):
    path = home.guides / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_a_goal_finds_its_guide_without_the_term(finder):
    assert ask(finder, "can I see what it has printed so far?").guide == "queue.peek-output"


def test_each_guides_plainest_phrasing_finds_it(finder):
    asked = {guide.id: next(each for each in guide.phrasings if "?" in each) for guide in finder.guides.values()}
    found = {guide_id: ask(finder, text) for guide_id, text in asked.items()}
    assert [asked[guide_id] for guide_id, how_to in found.items() if not how_to or how_to.guide != guide_id] == []


def test_no_guide_takes_a_question_that_another_lists(finder):
    asked = [(guide, text) for guide in finder.guides.values() for text in guide.phrasings if text.startswith("How ")]
    assert [text for guide, text in asked if guide not in ask(finder, text).guides] == []


def test_the_askers_numbers_fill_the_recipe(finder):
    reply = guide_reply(ask(finder, "How do I have my job killed if it runs longer than 3 hours?"), None)
    assert "    allowed_execute_duration = 10800\n" in reply.lead


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("retry up to five times, half an hour apart", {"times": "5", "seconds": "1800"}),
        ("10,000 jobs but only 50 at a time", {"jobs": "10000", "limit": "50"}),
        ("1.5 GB of RAM, 20GB of disk and 8 cores", {"memory_mb": "1536", "disk_gb": "20", "cores": "8"}),
        ("job 88.3, every day at 6 pm", {"job_id": "88.3", "hour": "18"}),
        ("it asks for 2 GB of memory and needs 8 GB of memory", {"memory_mb": None}),
        ("it takes 20 minutes, so stop it after 2 hours", {"seconds": None}),
        ("our cluster 23.0.4 broke 3 days ago", {"job_id": None, "seconds": None}),
    ],
)
def test_numbers_are_read_only_when_they_are_unambiguous(text, numbers):
    assert {name: numbers_in(text).get(name) for name in numbers} == numbers


def test_a_how_to_that_was_taken_for_a_fault_replaces_it(finder):
    signs = FaultSigns(Verdict.DIAGNOSED, "network.collector-unreachable", 0.9)
    how_to = ask(finder, "Can we have a standby central manager?", signs)
    assert (how_to.guide, how_to.replaces_fault) == ("cm.high-availability", True)


def test_a_fault_and_a_how_to_both_stand(finder):
    how_to = ask(finder, "It is held with a 503; how do I release it automatically?", SHOWN_FAULT)
    assert (how_to.guide, how_to.replaces_fault) == ("policy.release-held", False)


@pytest.mark.parametrize("asked", ["How do I fix this?", "Why is that?", "Any ideas?", "Could it be the firewall?", ""])
def test_a_request_for_a_diagnosis_is_no_how_to(finder, asked):
    assert ask(finder, f"My job is held because it went over its memory limit. {asked}", SHOWN_FAULT) is None


def test_only_the_newest_turn_is_read(finder):
    turns = (Passage("How do I request a GPU?"), Passage("Thanks. And how do I cancel all of my jobs?", turn=2))
    assert finder.find(Question("Requesting a GPU", turns), NO_FAULT).guide == "queue.remove"


def test_another_subject_gets_nothing(finder):
    signs = FaultSigns(Verdict.OUT_OF_SCOPE, on_topic=False)
    assert ask(finder, "How do I change the font size of the axis labels in my plot?", signs) is None


def test_a_guide_about_dags_yields_when_no_dag_is_mentioned(finder):
    assert ask(finder, "Can a failed job be tried again automatically?").guide == "policy.retry"
    assert ask(finder, "Can a failed node be tried again automatically?").guide == "dag.retry"


@pytest.mark.parametrize(
    ("asked", "guide_id"),
    [
        ("How do I limit a DAG to 20 jobs at a time?", "dag.throttle"),
        ("My DAG is already running. How do I lower the job limit to 20?", "dag.edit-running"),
        ("Is there a way to get an email when the whole DAG finishes?", "dag.email"),
        ("Is there a way to get an email when my job finishes?", "submit.email"),
    ],
)
def test_a_guide_on_two_subjects_needs_both(finder, asked, guide_id):
    assert ask(finder, asked).guide == guide_id


def test_someone_who_speaks_of_their_own_job_is_not_given_an_admins_guide(finder):
    assert ask(finder, "How do I get a GPU for my job?").guide == "submit.gpu"
    assert (
        ask(finder, "How do I get the GPUs of our nodes to show up, so that my jobs can use them?").guide == "ep.gpus"
    )


@pytest.mark.parametrize(
    ("asked", "neighbour"),
    [("How do I clear the history file?", "ap.history-size"), ("How do I get a Slack notification?", "submit.email")],
)
def test_a_short_question_with_a_word_that_the_guide_lacks_gets_it_only_as_the_nearest(finder, asked, neighbour):
    how_to = ask(finder, asked)
    assert (how_to.answers, how_to.nearest_guide.id) == (False, neighbour)
    lead = guide_reply(how_to, None).lead
    assert lead.startswith("I have no recipe for exactly that.")
    assert how_to.nearest_guide.title in lead and how_to.nearest_guide.recipe[0].text not in lead


def test_a_short_question_gets_two_close_guides_without_naming_htcondor(finder):
    retry = finder.guides["policy.retry"]
    guides = {**finder.guides, "site.retry": retry._replace(id="site.retry")}
    signs = FaultSigns(Verdict.OUT_OF_SCOPE, on_topic=False)
    how_to = ask(GuideFinder(guides, fit_index(guides)), retry.phrasings[0], signs)
    assert {guide.id for guide in how_to.guides} == {"policy.retry", "site.retry"}


def test_two_close_guides_are_both_named(finder):
    retry = finder.guides["policy.retry"]
    guides = {**finder.guides, "site.retry": retry._replace(id="site.retry", answer="Ask for `site_retries`.")}
    how_to = ask(GuideFinder(guides, fit_index(guides)), "Can a failed job be tried again automatically?")
    assert (how_to.guide, {guide.id for guide in how_to.guides}) == (None, {"policy.retry", "site.retry"})
    assert all(word in guide_reply(how_to, None).lead for word in ("max_retries", "site_retries"))


def test_a_question_that_no_guide_fits_is_told_so(finder):
    how_to = ask(finder, "How do I cite HTCondor in a journal paper, and which DOI is right?")
    assert not how_to.answers
    assert "no recipe" in guide_reply(how_to, None).lead
    (link,) = guide_reply(ask(finder, "How do I run a VM universe job under KVM?"), None).citations
    assert link.url.endswith("vm-universe")
    (link,) = guide_reply(ask(finder, "How do I set up Kerberos authentication for the pool?"), None).citations
    assert link.url.endswith("#kerberos-authentication")


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("What does JOB_START_DELAY do?", ["whole number", "`0`", "#JOB_START_DELAY"]),
        ("what's the default of max_jobs_per_owner?", ["`100000`", "caps one user's jobs"]),
        ("What does JOB_START_DELYA do?", ["Did you mean JOB_START_DELAY"]),
    ],
)
def test_a_name_in_a_post_is_explained(finder, asked, expected):
    reply = guide_reply(ask(finder, asked), None)
    text = " ".join([reply.lead, *(link.url for link in reply.citations)])
    assert [part for part in expected if part not in text] == []


def test_a_reply_fits_the_askers_release(finder):
    how_to = ask(finder, "How do I stop jobs from filling the execute disk?")
    assert "LVM_USE_THIN_PROVISIONING" in guide_reply(how_to, (24, 0)).lead
    assert "LVM_USE_THIN_PROVISIONING" not in guide_reply(how_to, (23, 0, 4)).lead
    how_to = ask(finder, "How do I set a time limit on my job?")
    assert "8.8.17, is too old for allowed_execute_duration" in guide_reply(how_to, (8, 8, 17)).lead


def test_a_sites_labelled_threads_teach_the_finder(finder):
    jargon = "How do I get a job onto the zorblax boxes?"
    thread = Example("1", question_from("", jargon), "submit.gpu", Origin.SITE, "1")
    taught = GuideFinder(finder.guides, fit_index(finder.guides, [thread] * 3))
    assert ask(finder, jargon).guide != "submit.gpu"
    assert ask(taught, jargon).guide == "submit.gpu"


def test_a_sites_new_and_muted_guides_take_effect_despite_the_cache(private_home):
    tape, gpu = "Can I archive my job's results to tape?", "How do I request a GPU?"
    assert ask(current_finder(private_home), gpu).guide == "submit.gpu"
    write_guide(private_home, "site/tape", TAPE)
    write_guide(private_home, "submit/gpu", "format = 1\nmuted = true")
    finder = current_finder(private_home)
    assert (ask(finder, tape).guide, ask(finder, gpu)) == ("site.tape", None)


def test_a_cached_index_parses_no_guide_and_a_damaged_one_is_fitted_again(private_home):
    current_finder(private_home)
    script = (
        "import sys, tomllib; tomllib.loads = None\n"
        "from condor_triage.bot.guide_models import Home, current_finder\n"
        "current_finder(Home.find()); assert 'sklearn' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    (cached,) = private_home.cache.glob("guides-*.npz")
    cached.write_bytes(cached.read_bytes()[:100])
    assert ask(current_finder(private_home), "How do I request a GPU?").guide == "submit.gpu"
