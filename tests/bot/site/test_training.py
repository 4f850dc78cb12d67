"""The mechanics of `train`, on a small part of the bundled corpus so that each training takes a moment."""

from dataclasses import replace
from functools import cache

import pytest

from condor_triage.bot.guide_models import current_finder
from condor_triage.bot.site import retraining
from condor_triage.bot.triage import LiveTriage, Triage
from condor_triage.corpus.knowledge import catalog
from condor_triage.corpus.knowledge.cause import NO_CAUSE
from condor_triage.corpus.labelled import bundled
from condor_triage.corpus.labelled.examples import question_from
from tests.bot.site.jargon import CAUSE, SIXTH, THREADS

KEPT = (CAUSE, "hold.memory-exceeded", "transfer.input-missing", "submit.no-local-schedd", "match.pool-busy")


@cache
def small_training_set():
    return [each for each in bundled.training_examples() if each.cause in (*KEPT, NO_CAUSE)][::3]


@pytest.fixture(autouse=True)
def small_corpus(monkeypatch):
    whole = catalog.bundled_catalog()
    small = catalog.Catalog({name: whole.causes[name] for name in sorted(KEPT)}, whole.harmless)
    examples = small_training_set()
    monkeypatch.setattr(catalog, "bundled_catalog", lambda: small)
    for module in (bundled, retraining):
        monkeypatch.setattr(module, "training_examples", lambda: examples[::2])
        monkeypatch.setattr(module, "scoring_examples", lambda: examples[1::2])


def diagnosis(triage):
    return triage.answer(question_from("", SIXTH)).diagnosis


def test_a_running_server_follows_training_and_rollback(private_home, run, rows_file):
    server = LiveTriage(private_home)
    untrained = diagnosis(server.current()).candidates
    run("import", rows_file(THREADS))
    assert diagnosis(server.current()).candidates == untrained
    assert "5 confirmed" in run("train").stdout
    trained = diagnosis(server.current())
    assert trained.candidates[0].cause == CAUSE and trained.candidates != untrained
    assert trained.similar[0][0].url.startswith("https://lists.example.org/")
    run("train", "--rollback")
    assert diagnosis(server.current()).candidates == untrained
    assert "no training" in run("train", "--rollback", exit_code=2).stderr


def test_threads_imported_without_citing_are_learnt_but_never_cited(private_home, run, rows_file):
    run("import", "--no-cite", rows_file(THREADS))
    run("train")
    found = diagnosis(Triage.load(private_home))
    assert found.candidates[0].cause == CAUSE and not [past for past, _ in found.similar if past.from_site]


def test_answers_are_not_trained_on_and_a_forgotten_thread_leaves_the_model(private_home, run, rows_file):
    run("import", rows_file(THREADS))
    run("train")
    model = Triage.load(private_home).model
    assert "zebedia" not in " ".join(model.vocabulary.terms) and "gondol" in " ".join(model.vocabulary.terms)
    run("forget", THREADS[0]["id"])
    assert {past.id for past in Triage.load(private_home).model.past_threads if past.from_site} == {
        row["id"] for row in THREADS[1:]
    }


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: b"junk" * 99])
def test_a_damaged_cache_is_rebuilt_with_the_sites_labels(damage, private_home, run, rows_file):
    run("import", rows_file(THREADS))
    run("train")
    for path in private_home.cache.glob("*.npz"):
        path.write_bytes(damage(path.read_bytes()))
    assert sum(past.from_site for past in Triage.load(private_home).model.past_threads) == len(THREADS)


def test_a_running_server_outlives_its_cached_model(private_home):
    Triage.load(private_home)
    server = LiveTriage(private_home)
    before = diagnosis(server.current()).candidates
    (cached,) = private_home.cache.glob("model-*")
    with cached.open("r+b") as file:
        file.write(bytes(cached.stat().st_size))
    assert diagnosis(server.current()).candidates == before


def test_a_training_that_dies_leaves_the_old_model(private_home, run, rows_file, monkeypatch):
    run("import", rows_file(THREADS))
    before = diagnosis(Triage.load(private_home)).candidates
    monkeypatch.setattr(retraining, "record_training", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run("train")
    assert diagnosis(Triage.load(private_home)).candidates == before


def test_a_clearly_worse_model_needs_force(private_home, run, rows_file):
    texts = [each.question.passages[0].text for each in small_training_set() if each.scorable and each.is_fault]
    mislabelled = [{"id": f"{n}", "body": text, "cause": "match.pool-busy"} for n, text in enumerate(texts * 3)]
    run("import", rows_file(mislabelled))
    refused = run("train", exit_code=1).stdout
    assert all(part in refused for part in ("before", "after", "cross-validated", "old one stays"))
    assert not [past for past in Triage.load(private_home).model.past_threads if past.from_site]
    assert f"{len(mislabelled)} confirmed" in run("train", "--force").stdout


def test_evaluate_scores_a_file_without_training_on_it(private_home, run, rows_file):
    file = rows_file([*THREADS, {"id": "weak", "body": "b", "cause": CAUSE, "inferred": True}])
    before = run("evaluate", file)
    assert "Not scored: 1" in before.stderr and "signatures alone" in before.stdout
    run("import", file)
    run("train")
    assert run("evaluate", file).stdout == before.stdout
    assert "no row has" in run("evaluate", rows_file([{"body": "b"}], "bare.jsonl"), exit_code=2).stderr


def test_a_thread_made_private_after_training_is_no_longer_cited(private_home, run, rows_file):
    run("import", rows_file(THREADS))
    run("train")
    server = Triage.load(private_home)
    first, *others = [past.id for past, _ in diagnosis(server).similar]
    run("import", "--no-cite", rows_file([row for row in THREADS if row["id"] == first]))
    assert others and [past.id for past, _ in diagnosis(server).similar] == others
    private_home.store.write_bytes(b"damaged" * 99)
    assert diagnosis(server).similar == ()


def test_a_subject_that_a_cached_model_holds_is_masked_when_cited(private_home, run, rows_file):
    run("import", rows_file(THREADS))
    run("train")
    triage = Triage.load(private_home)
    unmasked = tuple(past._replace(subject="echo swordfish | kinit") for past in triage.model.past_threads)
    triage.model = replace(triage.model, past_threads=unmasked)
    assert diagnosis(triage).similar[0][0].subject == "echo [masked] | kinit"


def test_threads_labelled_with_a_guide_teach_the_guides_index(private_home, run, rows_file):
    def best_guide():
        index = current_finder(private_home).index
        return index.ids[index.scores("can I snoop the gondola?").argmax()]

    rows = [{"id": f"g{n}", "body": f"How do I snoop gondola {n}?", "cause": "queue.peek-output"} for n in range(3)]
    assert "no known" not in run("import", rows_file(rows)).stderr
    assert best_guide() != "queue.peek-output"
    trained = run("train")
    assert "3 confirmed" in trained.stdout and "Left out" not in trained.stderr
    assert best_guide() == "queue.peek-output"
    for row in rows:
        run("forget", row["id"])
    assert not any(b"gondola" in path.read_bytes() for path in private_home.cache.glob("guides-*"))
