"""A first visit to a page, with an empty cache, and what must hold of it on any screen."""

import gzip
import json
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.site.building import THEOREMS

PHONE, DESKTOP = {"width": 375, "height": 740}, {"width": 1280, "height": 800}
PAPER = {"light": "rgb(253, 252, 249)", "dark": "rgb(26, 29, 34)"}
THEOREM_PAGES = sorted({address.partition("#")[0] for address in THEOREMS})

UNFOLD = "document.querySelectorAll('article details').forEach(block => block.open = true)"
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
LAYOUT_SHIFT = """() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({type: "layout-shift", buffered: true});
    return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
}"""
THIN_OUT = (
    (Path(__file__).parent / "thin_out.mjs")
    .read_text("utf-8")
    .partition("export default")[2]
    .strip(" ;\n")
)
EVERY_RULE, COLOUR_RULES = {}, {"runOnly": ["color-contrast", "link-in-text-block"]}
SERIOUS_FINDINGS = """async (rules) => {
    const {violations} = await axe.run({resultTypes: ["violations"], selectors: false, ...rules});
    return violations.flatMap(rule => rule.nodes)
        .filter(node => ["serious", "critical"].includes(node.impact))
        .map(node => [node.html.slice(0, 200), node.failureSummary]);
}"""
# The kinds of element that axe has passed, by the width of the screen.
SOUND_KINDS = defaultdict(list)


def page_id(page):
    return page.strip("/") or "home"


def thin_out(tab, known):
    # As one string, since Playwright is slow to pass a long list.
    return tab.evaluate(f"(known) => ({THIN_OUT})(JSON.parse(known))", json.dumps(known))


@cache
def compressed_size(file):
    return len(gzip.compress(file.read_bytes(), 6))


@contextmanager
def first_visit(browser, site_url, page, screen, scheme):
    options = {"viewport": screen, "color_scheme": scheme, "reduced_motion": "reduce"}
    with browser.new_context(**options) as context:
        yield Visit(context.new_page(), site_url, page, scheme)


class Visit:
    def __init__(self, tab, site_url, page, scheme):
        self.tab, self.site_url, self.page, self.scheme = tab, site_url, page, scheme
        self.errors, self.requests = [], []
        tab.on("pageerror", lambda error: self.errors.append(error))
        tab.on("console", lambda message: message.type == "error" and self.errors.append(message))
        tab.context.on("request", lambda request: self.requests.append(request.url))
        # The query must not get into a citation.
        tab.goto(f"{site_url}{page}?from=syllabus", wait_until="networkidle")
        expect(tab.locator(".run-controls :disabled")).to_have_count(0, timeout=60_000)
        self.loaded = {url.removeprefix(site_url).partition("?")[0] for url in self.requests}
        self.layout_shift = tab.evaluate(LAYOUT_SHIFT)

    def assert_light_and_steady(self, site):
        """The bytes are compressed as a server would, and leave out the search's index."""
        files = self.loaded - {self.page, "search/search_index.json"} | {f"{self.page}index.html"}
        assert any(file.endswith(".woff2") for file in files)
        if self.page in THEOREM_PAGES:
            assert sum(compressed_size(site / file) for file in files) <= 400_000
            assert self.layout_shift <= 0.05

    def assert_sound_in_both_themes(self):
        """This thins the page out, so it ends the visit."""
        tab, known = self.tab, SOUND_KINDS[self.tab.viewport_size["width"]]
        tab.evaluate(UNFOLD)
        assert not tab.evaluate(SCROLLS_SIDEWAYS)

        new_kinds = thin_out(tab, known)
        tab.evaluate(Axe().axe_script)
        [other] = PAPER.keys() - {self.scheme}
        for scheme, rules in [(self.scheme, EVERY_RULE), (other, COLOUR_RULES)]:
            if scheme == other:
                tab.get_by_title(f"Switch to the {scheme} theme").click()
            expect(tab.locator("body")).to_have_css("background-color", PAPER[scheme])
            assert not tab.evaluate(SCROLLS_SIDEWAYS)
            assert tab.evaluate(SERIOUS_FINDINGS, rules) == [], f"in the {scheme} theme"
        known += new_kinds

        assert self.errors == []
        assert [url for url in self.requests if not url.startswith(self.site_url)] == []
