"""Every page on a desktop, and what a reader takes from it. One visit serves, in this order."""

import re
from xml.etree import ElementTree

import pytest

from _plugins.book import citation
from tests.site.building import PAGES, PUBLISHED, THEOREMS
from tests.site.first_visit import DESKTOP, first_visit, page_id
from tests.site.test_taking_away import saved

# A4 less the margins of print.css. US Letter is wider.
COLUMN = {"width": round((210 - 2 * 22) / 25.4 * 96), "height": 970}

CLIPPED = """elements => elements
    .filter(element => element.checkVisibility() && element.scrollWidth > element.clientWidth + 1)
    .map(element => element.textContent.slice(0, 200))"""
HIDDEN = "elements => elements.filter(element => !element.checkVisibility()).length"


@pytest.fixture(scope="module", params=PAGES, ids=page_id)
def page(request):
    return request.param


@pytest.fixture(scope="module")
def visit(browser, site_url, page):
    with first_visit(browser, site_url, page, DESKTOP, "dark") as visit:
        yield visit


@pytest.fixture
def tab(visit):
    yield visit.tab
    visit.tab.emulate_media(media="screen")
    visit.tab.set_viewport_size(DESKTOP)


def test_a_first_visit_is_light_and_steady(visit, site):
    visit.assert_light_and_steady(site)


def test_a_page_prints_whole_and_in_dark_ink(tab):
    tab.emulate_media(media="print")
    tab.set_viewport_size(COLUMN)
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
    tab, page, site_url, public_url
):
    names = [address.partition("#")[2] for address in THEOREMS if address.startswith(f"{page}#")]
    assert tab.locator(".theorem").count() == len(names)
    for name in names:
        theorem, address = tab.locator(f"#{name}"), f"{public_url or site_url}{page}#{name}"
        theorem.get_by_text("Cite", exact=True).click()
        text, entry = theorem.locator("[open] .citation > code").all_inner_texts()
        assert text.endswith(f"version {citation.VERSION}. {address}")
        assert f"url = {{{address}}}" in entry
        assert entry.isascii(), "BibTeX needs TeX for this title: see citation.py"
        theorem.locator(".permalink").click()
        assert tab.url.endswith(f"#{name}")


def test_a_page_is_sound_in_both_themes(visit):
    visit.assert_sound_in_both_themes()
