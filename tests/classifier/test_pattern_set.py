import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from condor_triage.classifier.evidence.lines import Line, logical_lines
from condor_triage.classifier.evidence.needed_words import needed_words
from condor_triage.classifier.evidence.pattern_set import PatternSet
from condor_triage.classifier.evidence.scanner import SearchableLines
from condor_triage.classifier.matching.pattern_index import index_of
from condor_triage.corpus.knowledge.catalog import bundled_catalog
from condor_triage.corpus.knowledge.patterns import matches, pattern_problem

PIECES = st.sampled_from(
    ["job", "JOB ", "held", "s", r"\w", r"\(", "[a-z|)]", "[:=]", ".", "!", r"\|", "(?i:held)", "é", r"\x6aob", "{,2}"]
)
REPEATS = st.sampled_from(["", "", "?", "*", "+", "??", "*?", "+?", "{0,2}", "{0,2}?", "{2}", "{0}", "{1,}"])
SEQUENCES = st.recursive(
    st.tuples(PIECES, REPEATS).map("".join),
    lambda inner: (
        st.lists(inner, min_size=2, max_size=3).map("".join)
        | st.tuples(st.lists(inner, min_size=1, max_size=3).map("|".join), REPEATS).map("(?:{0[0]}){0[1]}".format)
    ),
    max_leaves=5,
)
TEXTS = st.lists(
    st.sampled_from(["job", "Job ", "HELD", "jo", "hel", "s", "(", "|", "!", "É", "jobb", "ſ", ":"]), max_size=5
).map("".join)


def post_of(*lines):
    return SearchableLines([Line(line, line, "", False) for line in lines])


@settings(max_examples=400)
@given(SEQUENCES, st.lists(TEXTS, min_size=10, max_size=10))
def test_no_pattern_that_matches_is_passed_over(pattern, texts):
    assume(not pattern_problem(pattern))
    patterns = PatternSet([pattern])
    assert [bool(patterns.matching(post_of(text))) for text in texts] == [matches(pattern, text) for text in texts]


@pytest.mark.parametrize(
    ("pattern", "needs"),
    [
        ("Job was held", [[["job was held"]]]),
        ("(?:held|idle) jobs?", [[[" job"], ["held", "idle"]]]),
        (r"Code \d+ (?P<rest>Subcode)", [[["subcode"], ["code "]]]),
        (r"errno ?[:=]|(?:not )?found\.", [[["errno"]], [["found."]]]),
        (r"^\d+ \w+$", [[]]),
    ],
)
def test_the_words_that_a_pattern_needs(pattern, needs):
    assert needed_words(pattern) == needs


def test_the_bundled_patterns_match_together_as_they_do_one_by_one():
    needs = index_of(bundled_catalog()).needs
    patterns = PatternSet(needs)
    for cause in bundled_catalog():
        post = SearchableLines(list(logical_lines("\n\n".join(cause.must_match))))
        assert patterns.matching(post) == [pattern for pattern in needs if pattern in post], cause.id


def test_a_match_is_found_wherever_it_lies_in_a_long_text():
    patterns = PatternSet(["^job .* held$"])
    for position in range(100):
        lines = ["the job is running, and not held back"] * 100
        assert not patterns.matching(post_of(*lines))
        lines[position] = "Job 7.0 was held"
        assert patterns.matching(post_of(*lines))
