"""What must stop a build, tried on a two-page copy of the project."""

import re

import pytest

from tests.site.project import HOME, THEOREM, Project, fence, printing


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Shared, so each test writes the home page that it needs."""
    return Project(tmp_path_factory.mktemp("project"))


def test_a_sound_site_builds_with_progress_and_no_banner(project):
    project.write("docs/index.md", HOME + "It costs &dollar;5, says `echo $PRICE`.")
    result = project.build()
    assert result.returncode == 0, result.stdout
    assert "Page 2 of 2: citing.md" in result.stdout
    assert [line for line in result.stdout.splitlines() if not line.startswith("INFO")] == []

    home = project.read("site/index.html")
    assert 'class="katex"' in home
    assert "pytest --theorem thm-sum" in home
    assert ".pdf" not in home
    assert 'rel="canonical"' not in home


@pytest.mark.slow
def test_citations_give_the_public_address(project):
    project.write("docs/index.md", HOME)
    home = project.built_home(SITE_URL="https://example.org/course")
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
    "printed dead anchor": (printing("""'<a href="../citing/#no">x</a>'"""), "link: ../citing/#no"),
    "link out of a sub-path": ('<a href="/citing/">x</a>', "dead link: /citing/"),
    "exception in an example": (printing("1 / 0"), "ZeroDivisionError"),
    "dead link to an equation": ("[x](citing.md#eq-none)", "dead link: ../citing/#eq-none"),
    "exit in an example": (fence("raise SystemExit(0)"), "SystemExit: 0"),
    "repeated theorem id": (THEOREM.format("thm-sum"), "Two theorems have the id thm-sum"),
    "theorem without evidence": (
        THEOREM.format("thm-unchecked"),
        "thm-unchecked has not been checked",
    ),
}


@pytest.mark.slow
def test_each_fault_stops_the_build(tmp_path):
    """One build serves, with a page for each. Any one warning stops a strict build."""
    project, pages = Project(tmp_path), {f"page{k}k": fault for k, fault in enumerate(FAULTS)}
    for page, fault in pages.items():
        project.write(f"docs/{page}.md", f"# A page\n\n{FAULTS[fault][0]}")
    project.replace(
        "mkdocs.yml", "citing.md", ", ".join(f"{name}.md" for name in ["citing", *pages])
    )
    for _ in range(2):  # The cache hides none of them.
        result = project.build()
        assert result.returncode != 0
        records = re.split("^(?=INFO|WARNING)", result.stdout, flags=re.MULTILINE)
        warnings = [record for record in records if record.startswith("WARNING")]
        for page, fault in pages.items():
            own = [each for each in warnings if page in each or not re.search(r"page\d+k", each)]
            assert any(FAULTS[fault][1] in warning for warning in own), fault


@pytest.mark.parametrize(
    ("settings", "advice"),
    [({"PATH": ""}, "Install Node.js"), ({"PDF": "1", "CHROMIUM": "absent"}, "set CHROMIUM")],
)
@pytest.mark.slow
def test_a_missing_program_is_named(project, settings, advice):
    project.write("docs/index.md", HOME + "No earlier build has typeset $z$.")
    result = project.build(**settings)
    assert result.returncode != 0
    assert advice in result.stdout
    assert "Traceback" not in result.stdout


@pytest.mark.slow
def test_an_example_that_kills_its_process_stops_the_build(project):
    project.write("docs/index.md", HOME + fence("import os; os._exit(0)"))
    result = project.build()
    assert result.returncode != 0
    assert "The process that ran the examples has died" in result.stdout
