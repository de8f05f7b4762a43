"""Every page on a phone, with and without JavaScript."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from _plugins.export import chromium
from tests.site.building import PAGES
from tests.site.first_visit import (
    PHONE,
    SCROLLS_SIDEWAYS,
    THEOREM_PAGES,
    UNFOLD,
    first_visit,
    page_id,
)

TOO_WIDE = """(boxes, slack) => boxes.filter(box => box.scrollWidth > box.clientWidth + slack)
    .map(box => box.id || box.textContent.slice(0, 100))"""

every_page = pytest.mark.parametrize("page", PAGES, ids=page_id)


@every_page
def test_a_first_visit_is_light_steady_and_sound_in_both_themes(browser, site, site_url, page):
    with first_visit(browser, site_url, page, PHONE, "light") as visit:
        visit.assert_light_and_steady(site)
        visit.assert_sound_in_both_themes()


@pytest.fixture(scope="module")
def tab_without_javascript(browser):
    with browser.new_page(java_script_enabled=False, viewport=PHONE) as tab:
        yield tab


@every_page
def test_a_page_reads_on_a_phone_without_javascript(tab_without_javascript, site_url, page):
    tab = tab_without_javascript
    tab.goto(site_url + page)
    if page in THEOREM_PAGES:
        expect(tab.locator(".theorem .katex-html").first).to_be_visible()
        expect(tab.locator(".proof .katex-html").first).to_be_visible()
        tab.locator(".cite > summary").first.click()
        expect(tab.locator(".citation").first).to_be_visible()
        assert not tab.evaluate(SCROLLS_SIDEWAYS)
    tab.evaluate(UNFOLD)
    tab.evaluate("document.fonts.ready")
    # No equation scrolls, though a machine statement under the line of evidence may.
    displayed = tab.locator(".equation:not(.statement *), .costs .table")
    assert displayed.evaluate_all(TOO_WIDE, 1) == []
    # KaTeX ends a subscript with an empty cell, 2 px wide, that sticks out of the formula.
    assert tab.locator(".formula:not(.statement *)").evaluate_all(TOO_WIDE, 2) == []


def test_a_wrong_address_offers_the_search_and_the_contents(site, public_url, tab, tmp_path):
    """The page stands in at any depth, so its links start from the top of the host."""
    path = urlsplit(public_url).path[1:]
    shutil.copytree(site, tmp_path / path, dirs_exist_ok=True)
    with chromium.serve(tmp_path) as host:
        url = host + path
        tab.set_viewport_size(PHONE)
        tab.goto(f"{url}404.html")
        contents = tab.get_by_role("navigation", name="Contents").get_by_role("link")
        paths = contents.evaluate_all("links => links.map(link => link.pathname.slice(1))")
        assert sorted(paths) == sorted(path + page for page in PAGES)
        tab.get_by_role("button", name="Search the book").click()
        tab.keyboard.type("pinball")
        first = tab.locator(".md-search-result__link").first
        expect(first).to_have_attribute("href", f"{url}quantile/", timeout=30_000)
        expect(first).to_be_in_viewport()
