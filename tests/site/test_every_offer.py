"""What a reader takes from each page: its citations, its figures and a print. One visit serves."""

import re
from xml.etree import ElementTree

import pytest

from _plugins.book import citation
from tests.site.building import PAGES, PUBLISHED, THEOREMS
from tests.site.test_citing import PAPER
from tests.site.test_taking_away import saved

# A4 less the margins of print.css. US Letter is wider.
COLUMN = {"width": round((210 - 2 * 22) / 25.4 * 96), "height": 970}

CLIPPED = """elements => elements
    .filter(element => element.checkVisibility() && element.scrollWidth > element.clientWidth + 1)
    .map(element => element.textContent.slice(0, 200))"""
HIDDEN = "elements => elements.filter(element => !element.checkVisibility()).length"


@pytest.fixture(scope="module")
def shared_tab(browser):
    with browser.new_page(viewport=COLUMN, color_scheme="dark", reduced_motion="reduce") as tab:
        yield tab


@pytest.fixture(scope="module", params=PAGES, ids=lambda page: page.strip("/") or "home")
def page(request, shared_tab, site_url):
    shared_tab.goto(f"{site_url}{request.param}?from=syllabus")
    return request.param


@pytest.fixture
def tab(shared_tab, page):
    yield shared_tab
    shared_tab.emulate_media(media="screen")


def test_a_page_prints_whole_and_in_dark_ink(tab):
    tab.emulate_media(media="print")
    tab.evaluate("document.fonts.ready")
    assert tab.locator("html, .equation, .table, article pre > code").evaluate_all(CLIPPED) == []
    assert tab.locator(".proof > p, .solution > p, figure.plot").evaluate_all(HIDDEN) == 0
    ink = tab.evaluate("getComputedStyle(document.querySelector('article')).color.match(/\\d+/g)")
    assert max(map(int, ink[:3])) < 64


def test_a_saved_figure_needs_nothing_from_the_site(tab, page):
    figures = tab.locator("figure[id]").all()
    assert len(figures) == sum(address.startswith(f"{page}#fig-") for address in PUBLISHED)
    for figure in figures:
        svg = saved(tab, figure, "SVG").decode()
        assert not re.search(r"var\(|currentcolor|(fill|stroke): ?[;\"]", svg, re.IGNORECASE)
        parts = list(ElementTree.fromstring(svg).iter())
        ids = {part.get("id") for part in parts}
        assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) <= ids
        assert len({part.get("data-step") for part in parts} - {None}) <= 1


def test_each_theorem_is_cited_at_the_public_address_or_else_the_readers(
    tab, page, site_url, public_url, latex
):
    names = [address.partition("#")[2] for address in THEOREMS if address.startswith(f"{page}#")]
    assert tab.locator(".theorem").count() == len(names)
    entries = {}
    for name in names:
        theorem, address = tab.locator(f"#{name}"), f"{public_url or site_url}{page}#{name}"
        theorem.get_by_text("Cite", exact=True).click()
        text, entries[address] = theorem.locator("[open] .citation > code").all_inner_texts()
        assert text.endswith(f"version {citation.VERSION}. {address}")
        assert f"url = {{{address}}}" in entries[address]
        assert entries[address].isascii(), "BibTeX needs TeX for this title: see citation.py"
        theorem.locator(".permalink").click()
        assert tab.url.endswith(f"#{name}")
    if entries:
        printed = "".join(latex(PAPER, "\n".join(entries.values())).split())
        assert [address for address in entries if address not in printed] == []
