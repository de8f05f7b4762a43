"""A second build skips what cannot have changed, and never shows a stale number."""

import inspect
import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest

import reference_impl as ri
from tests.site.building import MKDOCS, ROOT, environment
from tests.site.project import CITING, HOME, TEST, THEOREM, Project, fence, printing

SQUARE = Path(inspect.getsourcefile(ri.Square)).relative_to(ROOT)
FORMULA = "return (theta - y) ** 2"
LOSS = printing("f'Loss {ri.Square()(5, 3):g}.'")
CLAIMS = fence("from _plugins.claims import claims_table\nprint(claims_table())")

# Whatever runs this line leaves a mark in a file.
MARK = "import pathlib; pathlib.Path('ran.txt').open('a', encoding='utf-8').write('{} ')\n"
PROOF = f"""
import z3

import reference_impl as ri
from reference_impl.proofs.proof import proves
from reference_impl.proofs.statement import Statement

@proves("thm-sum", part=1)
def worked_value():
    {MARK.format("proof")}
    yield Statement(z3.BoolVal(True), z3.IntVal(int(ri.Square()(5, 3))) == 4)
"""


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def marked(project):
    """The project after a first build, in which a fence, a proof and a collection left marks."""
    project.write("docs/index.md", HOME + LOSS + fence(MARK.format("fence")))
    project.write("reference_impl/proofs/losses/worked.py", PROOF)
    project.write("tests/theorems/test_sum.py", TEST + MARK.format("collection"))
    assert "Loss 4." in project.built_home()
    assert what_ran(project) == {"fence", "proof", "collection"}
    return project


def what_ran(project):
    marks = set(project.read("ran.txt").split())
    project.write("ran.txt", "")
    return marks


def test_editing_a_page_runs_only_its_changed_fences(marked):
    marked.replace("docs/index.md", "The mean is", "The average is")
    marked.write("docs/citing.md", CITING + fence(MARK.format("new")))
    home = marked.built_home()
    assert what_ran(marked) == {"new"}
    for text in ("The average is", "Loss 4.", "Machine-proved · Tested on examples"):
        assert text in home


def test_editing_a_loss_changes_the_page_and_fails_its_proof(marked):
    marked.replace(SQUARE, FORMULA, f"{FORMULA} + 1")
    for _ in range(2):
        assert "The proof of thm-sum fails" in marked.build().stdout
        assert "Loss 5." in marked.read("site/index.html")
        assert "Machine-proved" not in marked.read("site/index.html")


def test_ci_and_publishing_compute_everything_afresh(marked):
    publishing = [{"SITE_URL": "https://example.org/"}, {"PDF": "1", "CHROMIUM": "absent"}]
    for settings in [{"CI": "true"}, *publishing]:
        marked.build(**settings)
        assert what_ran(marked) == {"fence", "proof", "collection"}, settings


def test_the_table_of_claims_follows_the_other_pages(project):
    project.write("docs/index.md", "# Home\n\n" + CLAIMS)
    project.write("docs/citing.md", CITING + THEOREM.format("thm-sum"))
    link = re.compile(r'href="citing/#thm-sum"[^>]*>([^<]*)</a>')
    assert link.findall(project.built_home()) == ["Sums &amp; means"]
    project.replace("docs/citing.md", "Sums & means", "Totals")
    assert link.findall(project.built_home()) == ["Totals"]


@contextmanager
def serving(project):
    """Yield a function that waits for the next build, and returns the home page."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    # Bytecode written beside the sources would set off rebuilds of its own.
    settings = environment(CI="", PYTHONDONTWRITEBYTECODE="1")
    with subprocess.Popen(
        [*MKDOCS, "serve", "--no-strict", "--dev-addr", address],
        cwd=project.root,
        env=settings,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:

        def next_home():
            ends = ("Serving on", "Reloading browsers", "An error happened")
            last_line = next(line for line in server.stderr if any(end in line for end in ends))
            assert "error" not in last_line
            with urlopen(f"http://{address}/") as response:
                return response.read().decode()

        try:
            yield next_home
        finally:
            server.terminate()


def test_serve_shows_each_kind_of_edit(project):
    in_session = fence("x = 7", 'session="a"') + fence("print(f'Seven {x}.')", 'session="a"')
    project.write("docs/index.md", HOME + LOSS + in_session)
    edits = [
        (SQUARE, FORMULA, f"{FORMULA} + 1", "Loss 5."),
        ("tests/theorems/test_sum.py", "test_sum()", "test_total()", "test_total"),
        ("docs/_plugins/footers.py", ">Cite<", ">Quote<", ">Quote<"),
        ("docs/index.md", "x = 7", "x = 8", "Seven 8."),
        ("docs/index.md", "x = 8", "z = 8", "NameError"),
    ]
    with serving(project) as next_home:
        home = next_home()
        assert "Loss 4." in home
        for file, old, new, shown in edits:
            assert shown not in home
            project.replace(file, old, new)
            home = next_home()
            assert shown in home
