"""What must stop a build, tried on a two-page copy of the project."""

import shutil
import socket
import subprocess
from urllib.request import urlopen

import pytest

from _plugins import npm
from tests.site.building import MKDOCS, ROOT, build, environment

CONFIG = "INHERIT: real.yml\nnav: [index.md, citing.md]\nwatch: [reference_impl]"
THEOREM = "/// theorem | Sums & means\n    id: {}\n\nThe mean is $\\bar y$.\n///\n\n"
HOME = "# Home\n\n" + THEOREM.format("thm-sum") + "See [the theorem][thm-sum].\n\n"

# The real module runs the proofs, and knows only the real theorems.
EVIDENCE = """
def evidence_html(theorem_id):
    return f"Evidence for {theorem_id}"

def check(stated_ids):
    if "thm-unchecked" in stated_ids:
        raise ValueError("nothing checks thm-unchecked")
"""


def printing(expression):
    return f'```python exec="1" html="1"\nimport reference_impl\nprint({expression})\n```\n'


@pytest.fixture
def project(tmp_path):
    npm.install()
    ignore = shutil.ignore_patterns("node_modules", "__pycache__", "*.md")
    for folder in ("docs", "reference_impl"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignore)
    shutil.copytree(npm.MODULES, tmp_path / "docs/_plugins/node_modules")
    for name in ("pyproject.toml", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copy(ROOT / "mkdocs.yml", tmp_path / "real.yml")
    files = {
        "mkdocs.yml": CONFIG,
        "docs/_plugins/evidence.py": EVIDENCE,
        "docs/index.md": HOME,
        "docs/citing.md": "# Citing",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def built_home(project, **settings):
    result = build(project, **settings)
    assert result.returncode == 0, result.stdout
    return (project / "site/index.html").read_text(encoding="utf-8")


def test_a_sound_site_builds(project):
    (project / "docs/index.md").write_text(HOME + "It costs &dollar;5, says `echo $PRICE`.")
    home = built_home(project)
    assert 'class="katex"' in home
    assert "Evidence for thm-sum" in home
    assert ".pdf" not in home
    assert 'rel="canonical"' not in home


def test_citations_give_the_public_address(project):
    home = built_home(project, SITE_URL="https://example.org/course")
    assert "url = {https://example.org/course/#thm-sum}" in home
    assert r"title = {{Sums \&amp; means}}" in home


FAULTS = {
    "unknown command": (r"$\fraq{1}{2}$", r"Undefined control sequence: \fraq"),
    "unbalanced brace": ("$$\n\\frac{1}{2\n$$", "TeX error"),
    "spaces inside dollars": ("So $ x $ is least.", "raw TeX"),
    "unclosed dollar": ("So $x is least.", "raw TeX"),
    "display inside a paragraph": ("So\n$$x$$\nis least.", "raw TeX"),
    "maths in a heading": ("## The case $n = 1$", "raw TeX"),
    "misspelt block": ("/// prof\nDone.\n///", "raw block syntax"),
    "theorem without an id": ("/// theorem | Title\nTrue.\n///", "raw block syntax"),
    "unclosed block": ("/// proof\nDone.\n\n## Next", "a proof block is not closed"),
    "dead link": ("[x](nowhere.md)", "nowhere.md"),
    "dead anchor": ("[x](citing.md#nowhere)", "#nowhere"),
    "unknown theorem": ("[x][thm-nowhere]", "thm-nowhere"),
    "printed dead anchor": (printing("""'<a href="citing/#no">x</a>'"""), "dead link: citing/#no"),
    "link out of a sub-path": ('<a href="/citing/">x</a>', "dead link: /citing/"),
    "exception in an example": (printing("1 / 0"), "ZeroDivisionError"),
    "repeated theorem id": (THEOREM.format("thm-sum"), "Two theorems have the id thm-sum"),
    "theorem without evidence": (THEOREM.format("thm-unchecked"), "nothing checks thm-unchecked"),
}


@pytest.mark.parametrize(("markdown", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_stops_the_build(project, markdown, message):
    (project / "docs/index.md").write_text(HOME + markdown)
    result = build(project)
    assert result.returncode != 0
    assert message in result.stdout


@pytest.mark.parametrize(
    ("settings", "advice"),
    [({"PATH": ""}, "Install Node.js"), ({"PDF": "1", "CHROMIUM": "absent"}, "set CHROMIUM")],
)
def test_a_missing_program_is_named(project, settings, advice):
    result = build(project, **settings)
    assert result.returncode != 0
    assert advice in result.stdout
    assert "Traceback" not in result.stdout


def test_serve_shows_new_numbers_when_the_package_changes(project):
    package = project / "reference_impl/__init__.py"
    package.write_text("ANSWER = 1")
    (project / "docs/index.md").write_text(HOME + printing("'Answer', reference_impl.ANSWER"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    command = [*MKDOCS, "serve", "--dev-addr", address]
    with subprocess.Popen(
        command, cwd=project, env=environment(), stderr=subprocess.PIPE, encoding="utf-8"
    ) as server:

        def logs(*messages):
            """The first of these messages to be logged."""
            return next(m for line in server.stderr for m in messages if m in line)

        def home():
            with urlopen(f"http://{address}/") as response:
                return response.read().decode()

        try:
            assert logs("Watching paths", "Serving on") == "Watching paths"
            logs("Serving on")
            assert "Answer 1" in home()
            package.write_text("ANSWER = 200")
            logs("Documentation built")
            assert "Answer 200" in home()
        finally:
            server.terminate()
