"""What is cached of the causes follows their files, and spares a command from reading them all."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from condor_triage.bot import cause_index
from condor_triage.bot.cause_index import current_index
from condor_triage.bot.models import model_path
from condor_triage.classifier.matching.signatures import Observer
from condor_triage.corpus.knowledge.catalog import load_catalog
from condor_triage.corpus.labelled.examples import question_from

EXAMPLE = Path(__file__).parents[2] / "examples" / "held-job.txt"
CAUSE = """format = 1
title = "A widget is jammed"
explanation = "It is jammed."
fix = "{fix}"
signatures = [{{ pattern = "{pattern}", strength = "decisive" }}]
"""


def write_cause(home, pattern="widget jammed", fix="Oil it."):
    (home.causes / "site").mkdir(parents=True, exist_ok=True)
    (home.causes / "site" / "widget.toml").write_text(CAUSE.format(pattern=pattern, fix=fix))


def shown_by(home, text):
    """As a new process would find them."""
    cause_index._index.cache_clear()
    observer = Observer(load_catalog(home.causes), current_index(home).patterns)
    return observer.observe(question_from("", text)).strong_causes


def test_an_edited_signature_takes_effect_despite_the_cache(private_home):
    write_cause(private_home)
    assert shown_by(private_home, "widget jammed") == shown_by(private_home, "widget jammed") == ["site.widget"]
    write_cause(private_home, pattern="gadget jammed")
    assert (shown_by(private_home, "widget jammed"), shown_by(private_home, "gadget jammed")) == ([], ["site.widget"])


def test_only_an_edit_that_the_model_learns_from_needs_another_model(private_home):
    paths = []
    for edit in ({}, {"fix": "Kick it."}, {"pattern": "gadget jammed"}):
        write_cause(private_home, **edit)
        paths.append(model_path(private_home, ""))
    assert paths[0] == paths[1] != paths[2]


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda _: b"\xff\0", lambda _: b"7"])
def test_a_damaged_index_is_made_again(damage, private_home):
    write_cause(private_home)
    current_index(private_home)
    cached = private_home.cache / "causes.json"
    whole = cached.read_bytes()
    cached.write_bytes(damage(whole))
    assert shown_by(private_home, "widget jammed") == ["site.widget"]
    assert cached.read_bytes() == whole


def test_a_cached_diagnose_reads_few_causes_and_imports_nothing_heavy(home):
    script = """
import json, sys
from condor_triage.corpus.knowledge import catalog
parse, parsed = catalog.parse_cause, []
catalog.parse_cause = lambda cause_id, *rest, **options: parsed.append(cause_id) or parse(cause_id, *rest, **options)
from condor_triage.bot.cli import main
main(["diagnose", sys.argv[1]], standalone_mode=False)
print(json.dumps([parsed, list(sys.modules)]))
"""
    printed = subprocess.run([sys.executable, "-c", script, EXAMPLE], capture_output=True, text=True, check=True).stdout
    parsed, modules = json.loads(printed.splitlines()[-1])
    assert "transfer.input-missing" in parsed and len(parsed) < 20
    assert {"sklearn", "scipy", "mailparser", "rich", "htcondor2"}.isdisjoint(modules)
