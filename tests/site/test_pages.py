"""Every page, in a real browser."""

import gzip

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from _plugins.export import chromium
from tests.site.building import PAGES, THEOREMS

PHONE, DESKTOP = {"width": 375, "height": 740}, {"width": 1280, "height": 800}
PAPER = {"light": "rgb(253, 252, 249)", "dark": "rgb(26, 29, 34)"}
THEOREM_PAGES = sorted({address.partition("#")[0] for address in THEOREMS})

# The median's page has every kind of block, so it stands for the others in a quick run.
every_page = pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[] if page == "median/" else pytest.mark.slow) for page in PAGES],
    ids=lambda page: page.strip("/") or "home",
)
both_screens = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])

UNFOLD = "document.querySelectorAll('article details').forEach(block => block.open = true)"
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
TOO_WIDE = """(boxes, slack) => boxes.filter(box => box.scrollWidth > box.clientWidth + slack)
    .map(box => box.id || box.textContent.slice(0, 100))"""
LAYOUT_SHIFT = """() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({type: "layout-shift", buffered: true});
    return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
}"""
# Formulas and highlighted code are thousands of like spans, which would take axe a minute a page.
# A formula keeps its box and colour, and code keeps one token of each kind on each background.
THIN_OUT = """() => {
    const parts = [...document.querySelectorAll(".katex-base")];
    const widths = parts.map(part => part.offsetWidth);
    parts.forEach((part, i) => { part.textContent = "x"; part.style.width = `${widths[i]}px`; });
    document.querySelectorAll("math").forEach(formula => formula.textContent = "x");

    const seen = new Set();
    for (const token of document.querySelectorAll("pre > code span[class]")) {
        const kind = `${token.className} ${Boolean(token.closest(".theorem"))}`;
        if (seen.has(kind)) token.replaceWith(token.textContent);
        seen.add(kind);
    }
    document.body.normalize();
}"""
SERIOUS_FINDINGS = """async () => {
    const {violations} = await axe.run({resultTypes: ["violations"], selectors: false});
    return violations.flatMap(rule => rule.nodes)
        .filter(node => ["serious", "critical"].includes(node.impact))
        .map(node => [node.html.slice(0, 200), node.failureSummary]);
}"""


@pytest.mark.parametrize(
    ("screen", "schemes"),
    [(PHONE, ["dark", "light"]), (DESKTOP, ["light", "dark"])],
    ids=["phone", "desktop"],
)
@every_page
def test_a_page_is_sound_in_both_themes(tab, site_url, page, screen, schemes):
    errors, requests = [], []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on("console", lambda message: message.type == "error" and errors.append(message))
    tab.context.on("request", lambda request: requests.append(request.url))
    tab.set_viewport_size(screen)
    tab.emulate_media(color_scheme=schemes[0], reduced_motion="reduce")
    tab.goto(site_url + page, wait_until="networkidle")
    tab.evaluate(UNFOLD)
    assert not tab.evaluate(SCROLLS_SIDEWAYS)

    tab.evaluate(THIN_OUT)
    tab.evaluate(Axe().axe_script)
    for scheme, other in (schemes, schemes[::-1]):
        expect(tab.locator("body")).to_have_css("background-color", PAPER[scheme])
        assert not tab.evaluate(SCROLLS_SIDEWAYS)
        assert tab.evaluate(SERIOUS_FINDINGS) == [], f"in the {scheme} theme"
        tab.get_by_title(f"Switch to the {other} theme").click()

    assert errors == []
    assert [url for url in requests if not url.startswith(site_url)] == []


@pytest.fixture(scope="module")
def tab_without_javascript(browser):
    with browser.new_page(java_script_enabled=False, viewport=PHONE) as tab:
        yield tab


@pytest.mark.parametrize("page", THEOREM_PAGES)
def test_a_theorem_page_reads_without_javascript(tab_without_javascript, site_url, page):
    tab = tab_without_javascript
    tab.goto(site_url + page)
    expect(tab.locator(".theorem .katex-html").first).to_be_visible()
    expect(tab.locator(".proof .katex-html").first).to_be_visible()
    tab.locator(".cite > summary").first.click()
    expect(tab.locator(".citation").first).to_be_visible()
    assert not tab.evaluate(SCROLLS_SIDEWAYS)


@both_screens
@pytest.mark.parametrize("page", THEOREM_PAGES)
def test_a_first_visit_is_light_and_steady(tab, site, site_url, page, screen):
    requests = set()
    tab.context.on("request", lambda request: requests.add(request.url.removeprefix(site_url)))
    tab.set_viewport_size(screen)
    tab.goto(site_url + page, wait_until="networkidle")

    paths = {request.partition("?")[0] for request in requests}
    files = paths - {page, "search/search_index.json"} | {f"{page}index.html"}
    assert any(file.endswith(".woff2") for file in files)
    assert sum(len(gzip.compress((site / file).read_bytes(), 6)) for file in files) <= 400_000
    assert tab.evaluate(LAYOUT_SHIFT) <= 0.05


@every_page
def test_no_equation_scrolls_on_a_phone(tab_without_javascript, site_url, page):
    tab = tab_without_javascript
    tab.goto(site_url + page)
    tab.evaluate(UNFOLD)
    tab.evaluate("document.fonts.ready")
    # A machine statement, under the line of evidence, may.
    displayed = tab.locator(".equation:not(.statement *), .costs .table")
    assert displayed.evaluate_all(TOO_WIDE, 1) == []
    # KaTeX ends a subscript with an empty cell, 2 px wide, that sticks out of the formula.
    assert tab.locator(".formula:not(.statement *)").evaluate_all(TOO_WIDE, 2) == []


def test_a_wrong_address_offers_the_search_and_the_contents(chromium_path, site, tab):
    with chromium.serve(site) as url:
        tab.set_viewport_size(PHONE)
        tab.goto(f"{url}404.html")
        contents = tab.get_by_role("navigation", name="Contents").get_by_role("link")
        paths = contents.evaluate_all("links => links.map(link => link.pathname.slice(1))")
        assert sorted(paths) == sorted(PAGES)
        tab.get_by_role("button", name="Search the book").click()
        tab.keyboard.type("pinball")
        first = tab.locator(".md-search-result__link").first
        expect(first).to_have_attribute("href", f"{url}quantile/", timeout=30_000)
        expect(first).to_be_in_viewport()
