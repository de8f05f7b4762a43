"""A label belongs to the statement and the code that were checked, and to no others."""

import re

import pytest

from _plugins.evidence import record
from _plugins.evidence.code import Code
from _plugins.evidence.labels import CHANGED
from tests.site.building import ROOT
from tests.site.project import CITING, Project

RECORD = record.read()
[MEDIAN] = re.findall(
    r"/// theorem [^\n]*\n    id: thm-median\n.*?///",
    (ROOT / "docs/median.md").read_text(encoding="utf-8"),
    re.DOTALL,
)
PROOFS = "reference_impl/proofs/losses/absolute.py"
EMPTY_PROOFS = """
from ..notation import IS_SAMPLE, n
from ..proof import proves
from ..statement import Statement

def n_is_not_negative():
    yield Statement(IS_SAMPLE, n >= 0)

odd_count, even_count, medians = (proves("thm-median", k)(n_is_not_negative) for k in (1, 2, 3))
"""


@pytest.fixture
def project(tmp_path):
    """It states the real theorem, and could not import a solver if it tried."""
    project, entry = Project(tmp_path), RECORD.theorems["thm-median"]
    project.write("docs/index.md", f"# Home\n\n{MEDIAN}\n")
    project.write("docs/citing.md", CITING + "[CLAIMS]\n")
    project.record({"thm-median": entry}, RECORD.code)
    for test in entry.tests:
        project.write(test.file, (ROOT / test.file).read_text(encoding="utf-8"))
    for solver in ("z3", "cvc5"):
        project.write(f"{solver}.py", "raise SystemExit('The build has asked for a solver.')")
    return project


def test_the_build_takes_the_label_from_the_record(project):
    project.replace("docs/index.md", "the only minimizer of", "the only\n   minimizer  of")
    project.replace(
        "reference_impl/losses/huber.py", "class Huber", "# Not the median's.\nclass Huber"
    )
    assert "Machine-proved for every sample, given" in project.built_home()


@pytest.mark.parametrize("edit", ["statement", "proofs"])
def test_an_edit_takes_the_label_away_and_stops_the_build(project, edit):
    if edit == "statement":
        project.replace("docs/index.md", "the middle value", "the largest value")
    else:
        project.write(PROOFS, EMPTY_PROOFS)
    result = project.build()
    assert result.returncode != 0
    what = "its statement" if edit == "statement" else PROOFS
    assert f"thm-median has changed since it was checked, in {what}." in result.stdout
    assert record.COMMAND in result.stdout
    for page in ("site/index.html", "site/citing/index.html"):
        assert CHANGED in project.read(page)
        assert "Machine-proved" not in project.read(page)


PACKAGE = {
    "proofs/one.py": "from ..losses import One\nfrom . import lemma\nimport z3",
    "proofs/two.py": "def argue():\n    from reference_impl.losses import ALL",
    "proofs/lemma.py": "import reference_impl.words",
    "proofs/all.py": "from importlib import import_module",
    "proofs/losses/one.py": "",
    "words.py": "",
    "losses/__init__.py": "from .one import One\nfrom .two import Two\nALL = One, Two",
    "losses/one.py": "",
    "losses/two.py": "",
    "solver.py": "",
}


@pytest.mark.parametrize("text", ["x = 1", "half (written", None], ids=["edited", "broken", "gone"])
@pytest.mark.parametrize(
    ("file", "touched"),
    [
        ("proofs/one.py", ["one"]),
        ("proofs/lemma.py", ["one"]),
        ("words.py", ["one"]),
        ("losses/__init__.py", ["one", "two"]),
        ("losses/one.py", ["one", "two"]),
        ("losses/two.py", ["two"]),
        ("proofs/losses/one.py", ["all"]),
        ("solver.py", []),
    ],
)
def test_a_file_changes_the_proofs_that_import_it(tmp_path, file, touched, text):
    for name, source in PACKAGE.items():
        (path := tmp_path / "reference_impl" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source)
    proofs = {name: f"reference_impl/proofs/{name}.py" for name in ("one", "two", "all")}
    recorded, path = Code(tmp_path).digests(proofs.values()), tmp_path / "reference_impl" / file
    path.write_text(text) if text else path.unlink()
    assert Code(tmp_path).changes(proofs.values(), recorded) == {
        proof: {f"reference_impl/{file}"} if name in touched else set()
        for name, proof in proofs.items()
    }


def test_the_ends_of_lines_are_no_change(tmp_path):
    (path := tmp_path / "proof.py").write_bytes(b"a = 1\nb = 2\n")
    recorded = Code(tmp_path).digests(["proof.py"])
    path.write_bytes(b"a = 1\r\nb = 2\r\n")
    assert Code(tmp_path).digests(["proof.py"]) == recorded
