"""The book reads in order, and what it numbers has an address."""

import re

import yaml

from tests.site.building import ROOT

NAV = yaml.load((ROOT / "mkdocs.yml").read_text("utf-8"), yaml.BaseLoader)["nav"]
PARTS = {title: pages for part in NAV[1:] for title, pages in part.items()}
CHAPTERS = [
    file.removesuffix(".md")
    for title, pages in PARTS.items()
    for page in pages
    for file in page.values()
    if title not in ("Guides", "Tools", "Reference")
]


def source(page):
    return (ROOT / f"docs/{page}.md").read_text("utf-8")


def built(site, page):
    return (site / page / "index.html").read_text("utf-8")


def test_no_statement_or_proof_rests_on_a_later_theorem():
    stated = set()
    for page in CHAPTERS:
        for block in re.findall(
            r"^/// (?:theorem|proof).*?^///$", source(page), re.DOTALL | re.MULTILINE
        ):
            stated.update(re.findall(r"id: (thm-\S+)", block))
            assert set(re.findall(r"\]\[(thm-[\w-]+)\]", block)) <= stated, page
    assert len(stated) > 30


def test_each_kind_is_numbered_from_one_in_each_chapter(site):
    for chapter, page in enumerate(CHAPTERS, 1):
        html = built(site, page)
        assert re.search(f'<h1[^>]* data-chapter="Chapter {chapter}"', html)
        for prefix, form in {"thm": "Theorem {}", "ex": "Exercise {}", "fig": "Figure {}"}.items():
            ids = re.findall(rf' id="({prefix}-[^"]+)"', html)
            expected = [(id, form.format(f"{chapter}.{place}")) for place, id in enumerate(ids, 1)]
            assert re.findall(rf'class="number" href="#({prefix}-[^"]+)">([^<]+)', html) == expected


def test_a_citation_gives_the_number_that_the_page_shows(site):
    for page in CHAPTERS:
        html = built(site, page)
        for id, label in re.findall(r'class="number" href="#(thm-[^"]+)">([^<]+)', html):
            assert f"{label} (permanent id {id})" in html


def test_every_displayed_equation_has_an_id():
    for file in (ROOT / "docs").glob("*.md"):
        for equation in re.findall(r"\$\$(.*?)\$\$", file.read_text("utf-8"), re.DOTALL):
            assert r"\label{" in equation, f"{file.name}: {equation}"


def test_an_equation_is_cited_by_the_number_beside_it(site):
    pages = "".join(built(site, page) for page in CHAPTERS)
    beside = set(re.findall(r'class="number" href="#(eq-[^"]+)">(\([^<]+)', pages))
    cited = set(re.findall(r'class="autorefs[^>]*#(eq-[^"]+)">(\([^<]+)', pages))
    assert cited == beside != set()
