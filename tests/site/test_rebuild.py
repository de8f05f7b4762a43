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
from _plugins.evidence.labels import CHANGED
from tests.site.building import MKDOCS, ROOT, environment
from tests.site.project import CITING, HOME, TEST, Project, fence, printing

SQUARE = Path(inspect.getsourcefile(ri.Square)).relative_to(ROOT)
FORMULA = "return (theta - y) ** 2"
LOSS = printing("f'Loss {ri.Square()(5, 3):g}.'")

# Whatever runs this line leaves a mark in a file.
MARK = "import pathlib; pathlib.Path('ran.txt').open('a', encoding='utf-8').write('{} ')\n"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def marked(project):
    """The project after a first build, in which a fence left its mark."""
    project.write("docs/index.md", HOME + LOSS + fence(MARK.format("fence")))
    assert "Loss 4." in project.built_home()
    assert what_ran(project) == {"fence"}
    return project


def what_ran(project):
    marks = set(project.read("ran.txt").split())
    project.write("ran.txt", "")
    return marks


@pytest.mark.slow
def test_editing_a_page_or_a_test_runs_only_the_changed_fences(marked):
    marked.replace("docs/index.md", "See [the", "Read [the")
    marked.replace(TEST.file, "...", "assert sum([]) == 0")
    marked.write("docs/citing.md", CITING + fence(MARK.format("new")))
    home = marked.built_home()
    assert what_ran(marked) == {"new"}
    for text in ("Read <a", "Loss 4.", "Tested on examples", ">sum<"):
        assert text in home


@pytest.mark.slow
def test_ci_and_publishing_compute_everything_afresh(marked):
    publishing = [{"SITE_URL": "https://example.org/"}, {"PDF": "1", "CHROMIUM": "absent"}]
    for settings in [{"CI": "true"}, *publishing]:
        marked.build(**settings)
        assert what_ran(marked) == {"fence"}, settings


@contextmanager
def serving(project, *options):
    """Yield a function that waits for the next build, and one that reads a page."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    # Bytecode written beside the sources would set off rebuilds of its own.
    settings = environment(CI="", PYTHONDONTWRITEBYTECODE="1")
    with subprocess.Popen(
        [*MKDOCS, "serve", *options, "--dev-addr", address],
        cwd=project.root,
        env=settings,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:

        def next_build():
            ends = ("Serving on", "Reloading browsers", "An error happened")
            last_line = next(line for line in server.stderr if any(end in line for end in ends))
            assert "error" not in last_line

        def read(page=""):
            with urlopen(f"http://{address}/{page}") as response:
                return response.read().decode()

        try:
            yield next_build, read
        finally:
            server.terminate()


@pytest.mark.slow
def test_serve_shows_the_first_pages_and_then_the_rest(project):
    project.write("docs/index.md", HOME + "See [the trust][trusted] and [more](citing.md#reading).")
    project.write("docs/citing.md", CITING + "[CLAIMS]\n\n::: reference_impl.Square\n")
    files = ("", "citing/", "search/search_index.json", "assets/_mkdocstrings.css")
    with serving(project) as (next_build, read):
        next_build()
        assert "Tested on examples" in read()
        assert "[the trust]" not in read()
        assert "still being built" in read("citing/")
        next_build()
        assert 'href="citing/#trusted">the trust</a>' in read()
        assert "Sums &amp; means" in read("citing/")
        reused = [content(read(file)) for file in files]

        # The server is strict, and still shows a theorem that is being reworded.
        project.replace("docs/index.md", "Sums & means", "Totals")
        next_build()
        assert CHANGED in read()
        assert re.search(f">Totals</a></td>\\s*<td><strong>{CHANGED}", read("citing/"))

    project.replace("docs/index.md", "Totals", "Sums & means")
    project.built_home(CI="true")
    afresh = [
        project.read(f"site/{file if '.' in file else file + 'index.html'}") for file in files
    ]
    assert reused == [*map(content, afresh)]


def content(text):
    """Of a page, its contents and its article. The rest names the server."""
    return re.findall("<main.*</main>", text, re.DOTALL) or text


@pytest.mark.slow
def test_a_server_that_never_builds_again_shows_every_page_at_once(project):
    with serving(project, "--no-livereload") as (next_build, read):
        next_build()
        assert "Assumed" in read("citing/")


@pytest.mark.slow
def test_serve_shows_each_kind_of_edit(project):
    in_session = fence("x = 7", 'session="a"') + fence("print(f'Seven {x}.')", 'session="a"')
    project.write("docs/index.md", HOME + LOSS + in_session)
    project.built_home()
    edits = [
        (SQUARE, FORMULA, f"{FORMULA} + 1", "Loss 5."),
        (TEST.file, "...", "assert total", "total"),
        ("docs/_plugins/book/footers.py", ">Cite<", ">Quote<", ">Quote<"),
        ("docs/index.md", "x = 7", "x = 8", "Seven 8."),
        ("docs/index.md", "x = 8", "z = 8", "NameError"),
    ]
    with serving(project, "--no-strict") as (next_build, read):
        next_build()
        assert "Loss 4." in read()
        for file, old, new, shown in edits:
            assert shown not in read()
            project.replace(file, old, new)
            next_build()
            assert shown in read()
