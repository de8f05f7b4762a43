"""The evidence under a theorem is found, never typed, and a mismatch fails the build."""

from html import unescape
from re import sub

import pytest
import z3

from _plugins import evidence
from _plugins.listings import excerpt
from _plugins.suite import FOLDERS, MarkedTest, marked_tests
from reference_impl.proofs.lemmas import theorem
from reference_impl.proofs.proof import proves
from reference_impl.proofs.registry import all_proofs

PROOFS = {proof.theorem_id: proof for proof in all_proofs()}
THIS_FILE = "tests/site/test_evidence.py"


@proves("thm-median", "every n")
def false_proof():
    yield theorem(z3.BoolVal(True), z3.Real("a") > 0)


def marked(theorem_id, is_property=True):
    return MarkedTest(theorem_id, THIS_FILE, "marked", is_property)


@pytest.fixture
def project(monkeypatch):
    def with_checks(proofs=(), tests=(), paper_only=None):
        monkeypatch.setattr(evidence, "all_proofs", lambda: proofs)
        monkeypatch.setattr(evidence, "suite", lambda: tests)
        monkeypatch.setattr(evidence, "PAPER_ONLY", paper_only or {})
        monkeypatch.setattr(evidence, "evidence_for", evidence.evidence_for.__wrapped__)

    return with_checks


def line(theorem_id):
    return evidence.evidence_html(theorem_id).split("<summary>")[1].split("</summary>")[0]


def test_matching_theorems_and_checks_pass(project):
    project([PROOFS["thm-median"]], [marked("thm-a")], {"thm-b": "It needs measure theory."})
    assert evidence.check(["thm-median", "thm-a", "thm-b"]) is None


@pytest.mark.parametrize(
    ("checks", "stated", "fault"),
    [
        ({}, ["thm-a"], "thm-a has no check"),
        ({"paper_only": {"thm-a": " "}}, ["thm-a"], "thm-a has no check"),
        ({"tests": [marked("thm-a")]}, [], "thm-a, which no page states"),
        ({"proofs": [PROOFS["thm-mean"]]}, [], "thm-mean, which no page states"),
        ({"paper_only": {"thm-a": "Hard."}}, [], "thm-a, which no page states"),
        ({"proofs": [false_proof]}, ["thm-median"], "The proof of thm-median fails"),
        ({"tests": [marked("thm-a")], "paper_only": {"thm-a": "Hard."}}, ["thm-a"], "has a check"),
    ],
)
def test_the_build_fails(project, checks, stated, fault):
    project(**checks)
    with pytest.raises(ValueError, match=fault):
        evidence.check(stated)


def test_a_failing_proof_is_not_shown_as_evidence(project):
    project([false_proof], [marked("thm-median", is_property=False)])
    assert line("thm-median") == "Tested on examples"


def test_a_partial_proof_gives_its_scope_and_what_it_leaves(project):
    project([PROOFS["thm-true-mean"]], [marked("thm-true-mean")])
    assert (
        line("thm-true-mean") == "Machine-proved in part (finite distributions) · Property-tested"
    )
    assert "infinitely many values" in evidence.evidence_html("thm-true-mean")


def test_a_paper_only_theorem_gives_its_reason_as_text(project):
    project(paper_only={"thm-a": "It needs a < b."})
    assert line("thm-a") == "Proved on paper only"
    assert "It needs a &lt; b." in evidence.evidence_html("thm-a")


def test_the_line_opens_to_the_source_and_the_command(project):
    project([PROOFS["thm-median"]], [marked("thm-median")])
    text = unescape(sub("<[^>]+>", "", evidence.evidence_html("thm-median")))
    for part in ("uv run pytest --theorem thm-median", "def median()", "def marked("):
        assert part in text
    assert "def false_proof" not in text


def test_every_test_that_is_counted_is_shown():
    tests = evidence.suite()
    assert tests
    for theorem_id in {test.theorem_id for test in tests}:
        text = sub("<[^>]+>", "", evidence.evidence_html(theorem_id))
        assert all(f"def {test.name}(" in text for test in tests if test.theorem_id == theorem_id)


def test_an_excerpt_holds_what_its_functions_use():
    source = "import a\nN = 1\nM = 2\ndef helper(): return N\n@mark\ndef test(): helper()\n"
    assert (
        excerpt(source, ["test"])
        == "N = 1\n\ndef helper(): return N\n\n@mark\ndef test(): helper()"
    )


SUITE = """
import pytest
from hypothesis import given, strategies as st

pytestmark = pytest.mark.theorem("thm-a")

@given(st.integers())
def test_property(x): ...

@pytest.mark.parametrize("x", [1, 2, pytest.param(3, marks=pytest.mark.theorem("thm-b"))])
def test_example(x): ...

@pytest.mark.skip
def test_skipped(): ...

@pytest.mark.skipif(True, reason="")
def test_skipped_here(): ...

@pytest.mark.xfail
def test_expected_to_fail(): ...

def test_skipped_within():
    pytest.skip()

@given(st.integers())
def test_property_skipped_within(x):
    pytest.importorskip("no_such_module")
"""


@pytest.fixture
def root(tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\nmarkers = theorem")
    for folder in (*FOLDERS, "tests/proofs"):
        (tmp_path / folder).mkdir(parents=True)
    return tmp_path


def test_tests_are_found_by_their_markers_and_count_only_if_they_run(root):
    file = "tests/theorems/test_a.py"
    (root / file).write_text(SUITE)
    (root / "tests/proofs/test_b.py").write_text(SUITE)
    assert marked_tests(root) == [
        MarkedTest("thm-a", file, "test_property", is_property=True),
        MarkedTest("thm-a", file, "test_example", is_property=False),
        MarkedTest("thm-b", file, "test_example", is_property=False),
    ]


def test_a_suite_that_cannot_be_collected_is_an_error(root):
    (root / "tests/theorems/test_a.py").write_text("import no_such_module")
    with pytest.raises(ValueError, match="no_such_module"):
        marked_tests(root)
