"""The examples of the pages, run in the browser."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from _plugins.export import downloads
from _plugins.run import buttons
from tests.site.building import PAGES
from tests.site.first_visit import PHONE, SCROLLS_SIDEWAYS
from tests.site.navigation import gather, parts_of, watched_tab
from tests.site.run_page import PATIENCE, PRINTED, Example, visit

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
FINDINGS = """async (part) => (await axe.run(part)).violations
    .flatMap(rule => rule.nodes.map(node => [node.html.slice(0, 200), node.failureSummary]))"""

# In the page, since Playwright takes longer over a press than Python does over an example.
RUN_EACH = """(examples) => void (async () => {
    const results = [];
    for (const example of examples) {
        const run = example.querySelector("[data-part=run]");
        if (run.checkVisibility()) {
            run.click();
            await new Promise((end) => new MutationObserver(end).observe(run, {childList: true}));
        }
        const text = (part) => example.querySelector(part).textContent;
        results.push([text("[role=status]"), text(".run-output")]);
    }
    window.results = results;
})()"""


@pytest.fixture(scope="module")
def open_home(shared_tab, site_url):
    return visit(shared_tab, site_url)


@pytest.fixture
def page(open_home):
    """The home page, whose Python is kept from test to test."""
    yield open_home
    if (reset := Example.first_on(open_home).button("Reset")).is_visible():
        reset.click()


def test_every_example_prints_what_its_page_shows(used_tab, site, site_url):
    """They are gathered on one page, since Python takes seconds to start on each."""
    pages = {path: (site / path / "index.html").read_text(encoding="utf-8") for path in PAGES}
    found = {
        (path, number): example
        for path, html in pages.items()
        if buttons.any_in(html)
        for number, example in enumerate(parts_of(html, "runnable"))
    }
    assert {"", "median/", "own-loss/", "api/", "scratchpad/"} <= {path for path, _ in found}
    assert len(found) == sum(html.count(" data-fences=") for html in pages.values())
    visit(used_tab, site_url + gather(used_tab, site, found.values()))
    examples = used_tab.locator(".runnable")
    shown = [["Finished.", text] for text in examples.evaluate_all(f"all => all.map({PRINTED})")]
    examples.evaluate_all(RUN_EACH)
    results = used_tab.wait_for_function("() => window.results", timeout=3 * PATIENCE).json_value()
    assert dict(zip(found, results, strict=True)) == dict(zip(found, shown, strict=True))


def test_nothing_is_downloaded_until_the_first_press_which_says_how_much(browser, site, site_url):
    runtime = [*(site / "assets/python").iterdir(), site / downloads.WHEEL]
    size = sum(file.stat().st_size for file in runtime if file.name != "files.json")
    requests, held = [], []
    with browser.new_page() as page:
        page.on("request", lambda request: requests.append(request.url))
        page.route("**/python_stdlib.zip?*", lambda route: held.append(route))
        visit(page, site_url)
        example = Example.first_on(page)
        example.press("Edit")
        assert [url for url in requests if re.search("/python/|/downloads/", url)] == []

        example.press("Run")
        example.wait_for(f"Downloading Python: {size / 1e6:.0f} MB")
        arrived = size - (site / "assets/python/python_stdlib.zip").stat().st_size
        progress = example.root.get_by_role("progressbar")
        expect(progress).to_have_js_property("value", arrived, timeout=PATIENCE)
        expect(progress).to_have_js_property("max", size)
        held.pop().continue_()
        assert example.result() == ("Finished.", example.printed)
        expect(progress).to_be_hidden()

    assert any(url.startswith(site_url + downloads.WHEEL) for url in requests)
    assert [url for url in requests if not url.startswith((site_url, "blob:", "data:"))] == []


def test_a_download_that_is_stopped_or_fails_says_so_and_can_be_tried_again(used_tab, site_url):
    failures = [
        ("**/files.json", {"status": 404}, "this copy of the site was built without it"),
        ("**/numpy*", {"status": 404}, ".whl is missing"),
        ("**/numpy*", {"body": "Please log in"}, ".whl arrived damaged"),
        ("**/numpy*", None, "the connection failed"),
    ]
    page = visit(used_tab, site_url)
    example = Example.first_on(page)
    page.route("**/numpy*", lambda route: None)
    example.press("Run")
    example.wait_for("Downloading")
    example.press("Stop")
    assert example.result() == ("Stopped.", "")
    for files, answer, cause in failures:
        page.unroute_all()
        page.route(files, lambda route, _, a=answer: route.fulfill(**a) if a else route.abort())
        assert cause in example.run()[0]
    page.unroute_all()
    assert example.run() == ("Finished.", example.printed)


def test_an_example_builds_on_the_earlier_ones_as_the_reader_left_them(used_tab, site_url):
    page = visit(used_tab, f"{site_url}own-loss/")
    cost, best = (Example(page.locator(".runnable").nth(number)) for number in (0, 1))
    cost.press("Edit")
    cost.editor.fill("import reference_impl as ri\nprint('unseen')\ncost = ri.Absolute()")
    best.wait_for("An earlier example has changed")
    page.reload()
    expect(cost.editor).to_have_value(re.compile("unseen"))
    best.wait_for("An earlier example has changed")
    assert best.run() == ("Finished.", "[23, 24] at a cost of 4.875")
    cost.editor.fill("1 / 0")
    assert 'File "earlier_example_1.py", line 1' in best.run()[1]
    cost.press("Reset")
    best.wait_for("An earlier example has changed")
    assert best.run() == ("Finished.", best.printed)


def test_the_keyboard_alone_edits_runs_and_resets(page):
    example, keyboard = Example.first_on(page), page.keyboard
    example.button("Run").focus()
    for key in ("n", "Tab", "Enter", "ControlOrMeta+a"):  # The theme's n is the next page.
        keyboard.press(key)
    keyboard.type("for n in 1, 2:\nprint(n)\nprint(-n)")
    keyboard.press("Control+Enter")
    assert example.result() == ("Finished.", "1\n-1\n2\n-2")
    for key in ("Tab", "Tab", "Enter"):
        keyboard.press(key)
    expect(example.root.locator(".language-python")).to_contain_text("import reference_impl")
    expect(example.editor).to_be_hidden()
    expect(example.output).to_be_hidden()
    expect(example.root.locator(".language-text")).to_be_visible()


def test_a_finger_edits_and_runs_on_a_tablet(browser, site_url):
    with watched_tab(browser, **TABLET) as page:
        example = Example.first_on(visit(page, site_url))
        example.button("Edit").tap()
        expect(example.editor).to_have_css("font-size", "16px")
        example.editor.fill("print(6 * 7)")
        assert example.button("Run").bounding_box()["height"] >= 40
        example.button("Run").tap()
        assert example.result() == ("Finished.", "42")


def assert_the_controls_suit_a_phone(page):
    example, screen = Example.first_on(page), page.viewport_size
    page.set_viewport_size(PHONE)
    example.run(f"for n in range(99): print('{'wide' * 50}')")
    example.editor.press("#")
    page.evaluate(Axe().axe_script)
    for other in ("dark", "light"):
        assert not page.evaluate(SCROLLS_SIDEWAYS)
        assert page.evaluate(FINDINGS, ".runnable, .scratchpad") == []
        page.get_by_title(f"Switch to the {other} theme").click()
        page.wait_for_function("document.getAnimations().length === 0")
    page.set_viewport_size(screen)


def test_the_controls_fit_a_phone_and_have_no_axe_findings(page):
    Example.first_on(page).press("Edit")
    assert_the_controls_suit_a_phone(page)


@pytest.mark.parametrize(("path", "count"), [("", 1), ("scratchpad/", 3)])
def test_without_javascript_an_example_is_a_listing_and_its_output(browser, site_url, path, count):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(site_url + path)
        assert page.locator(".runnable code:visible").count() == 2 * count
        assert page.locator(".runnable button:visible").count() == 0


def test_paper_has_no_controls_and_no_output_of_other_code(page):
    def on_paper():
        page.emulate_media(media="print")
        assert example.root.locator("button:visible, textarea:visible").count() == 0
        text = example.root.inner_text()
        page.emulate_media(media="screen")
        return text.strip()

    example = Example.first_on(page)
    assert on_paper().endswith(example.printed)
    example.press("Edit")
    example.editor.fill("print(6 * 7)")
    assert on_paper() == "print(6 * 7)"
    example.run()
    assert on_paper().split() == ["print(6", "*", "7)", "42"]
