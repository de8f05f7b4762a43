"""Pages on paper."""

import pytest

from tests.site.building import PAGES

# A4 less the margins of print.css. US Letter is wider.
COLUMN = {"width": round((210 - 2 * 22) / 25.4 * 96), "height": 970}

CLIPPED = """elements => elements
    .filter(element => element.checkVisibility() && element.scrollWidth > element.clientWidth + 1)
    .map(element => element.textContent.slice(0, 200))"""
HIDDEN = "elements => elements.filter(element => !element.checkVisibility()).length"


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for all the pages, since an earlier visit does not change how a page prints."""
    with browser.new_page(viewport=COLUMN, color_scheme="dark") as tab:
        yield tab


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.strip("/") or "home")
def test_a_page_prints_whole_and_in_dark_ink(tab, site_url, page):
    tab.emulate_media(media="screen")
    tab.goto(site_url + page)
    tab.emulate_media(media="print")
    tab.evaluate("document.fonts.ready")

    assert tab.locator("html, .equation, .table, article pre > code").evaluate_all(CLIPPED) == []
    assert tab.locator(".proof > p, .solution > p, figure.plot").evaluate_all(HIDDEN) == 0
    ink = tab.evaluate("getComputedStyle(document.querySelector('article')).color.match(/\\d+/g)")
    assert max(map(int, ink[:3])) < 64
