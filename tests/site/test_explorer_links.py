"""The address holds the explorer's state. Its format is promised for good."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import reference_impl as ri
from _plugins.figures.explorer import address
from tests.site.explorer_page import DEFAULT_DATA, open_explorer, visit

# Published links look like these. Add to the list, but never edit a line.
PUBLISHED = {
    "y=1,2,6&loss=square&theta=2": "θ = 3",
    "y=-3.3,-1.7,0.4,4.9&loss=absolute&theta=-2.5": "[−1.7, 0.4]",
    "y=4,7,7,8,9&loss=tilted&tau=0.2&theta=6": "[4, 7]",
    "y=1,2,24&loss=fractional&theta=8": "θ = 4",
    "y=1e-7,3e21&loss=percentage&theta=1e21": "θ = 1e−7",
    "y=0,10&loss=expectile&tau=0.9&theta=1": "θ = 9",
    "y=0,10&loss=huber&delta=1&theta=40": "[1, 9]",
    "y=0,1,8&loss=poisson&theta=2": "θ = 3",
    "y=1,2,12&loss=gamma&theta=20": "θ = 5",
    "y=1,1,1,0&loss=logloss&theta=0.5": "θ = 0.75",
    "y=1,-1&loss=hinge&theta=2": "[−1, 1]",
    "y=1,1,1,-1&loss=logistic&theta=0": "θ ≈ 1.09861",
    "y=1,1,1,-1&loss=exponential&theta=0": "θ ≈ 0.549306",
}


@pytest.fixture(scope="module")
def explorer(shared_tab, site_url):
    return visit(shared_tab, f"{site_url}explorer/")


@pytest.mark.parametrize(("link", "answer"), PUBLISHED.items())
def test_a_published_link_opens_and_is_written_back_unchanged(explorer, site_url, link, answer):
    explorer.follow(link)
    assert explorer.text("minimizers").endswith(answer)
    explorer.press("Copy link")
    assert explorer.page.evaluate("navigator.clipboard.readText()") == f"{site_url}explorer/#{link}"


def test_the_documented_link_is_a_published_one():
    manual = (Path(__file__).parents[2] / "docs/explorer.md").read_text(encoding="utf-8")
    [link] = re.findall(r"^#(y=.*)", manual, flags=re.MULTILINE)
    assert link in PUBLISHED


def test_a_link_may_be_reordered_and_escaped_and_may_leave_out_theta(explorer):
    explorer.follow("tau=0.5&loss=tilted&y=1e+1%2C%2020")
    assert explorer.text("minimizers") == "Minimizers: all of [10, 20]"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("y=4,7,7", "It has no “loss”"),
        ("y=4,7&loss=til", "No loss is called “til”"),
        ("y=4,7&loss=constructor", "No loss is called"),
        ("y=4,7&loss=tilted", "It has no “tau”"),
        ("y=4,7&loss=tilted&tau=90", "τ must be from 0 to 1, not 90"),
        ("y=4,7&loss=expectile&tau=1", "strictly between 0 and 1"),
        ("y=4,7&loss=huber&delta=0", "δ must be above 0"),
        ("y=4,7&loss=square&tau=0.5", "“tau” does not belong"),
        ("y=4&y=7&loss=square", "more than one “y”"),
        ("y=4,,7&loss=square", "A number is missing"),
        ("y=4,7&loss=square&theta=", "A number is missing"),
        ("y=4,<i>7</i>&loss=square", "“<i>7</i>” is not a number"),
        ("y=%E0%A4%A&loss=square", "is not a number"),
        ("y%3D4%26loss%3Dsquare", "It has no “y”"),
        ("y=0,7&loss=percentage", "the data hold 0"),
        ("y=4,7&loss=fractional&theta=-1", "θ is −1"),
        ("y=-1,7&loss=poisson", "needs numbers of at least 0, but the data hold −1"),
        ("y=0,0.5&loss=logloss", "The log loss needs the numbers 0 and 1 alone"),
        ("y=0,1&loss=logloss&theta=1", "above 0 and below 1, but θ is 1"),
        ("y=0,1&loss=hinge", "the numbers −1 and 1 alone"),
        ("y=1,-1&loss=exponential&theta=800", "the explorer takes numbers of at least −100"),
        ("y=$4,7&loss=square", "“$4” is not a number"),
    ],
)
def test_a_damaged_link_gets_a_message_and_the_default_data(explorer, link, cause):
    explorer.follow("y=1&loss=square")
    assert explorer.text("notice") == ""
    explorer.follow(link)
    assert explorer.text("notice").startswith("This link is damaged")
    assert cause in explorer.text("notice")
    assert explorer.data == DEFAULT_DATA


def test_changes_survive_a_reload_and_add_nothing_to_the_history(browser, site_url):
    with open_explorer(browser, f"{site_url}explorer/") as explorer:
        entries = explorer.page.evaluate("history.length")
        assert explorer.address == ""
        explorer.press("Pinball")
        explorer.enter("parameter", "0.4")
        explorer.enter("theta", "−1")
        assert explorer.address == "y=2,3,5,8,14&loss=tilted&tau=0.4&theta=-1"
        assert explorer.page.evaluate("history.length") == entries
        explorer.reload()
        assert explorer.theta == -1
        assert explorer.text("minimizers") == "Minimizers: all of [3, 5]"


def test_examples_and_theorem_anchors_share_a_page(used_tab, site_url):
    explorer = visit(used_tab, f"{site_url}median/#y=1,9&loss=absolute")
    assert 0 <= explorer.part("minimizers").bounding_box()["y"] < 1100
    explorer.follow("thm-median")
    assert explorer.address == "thm-median"
    assert explorer.text("notice") == ""
    assert explorer.data == [1, 9]


def test_an_example_survives_a_jump_within_the_page(used_tab, site_url):
    explorer = visit(used_tab, f"{site_url}explorer/")
    explorer.paste("1 9")
    for _ in range(2):
        explorer.page.locator("#controls .headerlink").evaluate("(link) => link.click()")
    explorer.reload()
    assert (explorer.address, explorer.data) == ("controls", [1, 9])

    # With this the page is not kept alive in memory, and Back must build it again.
    explorer.page.evaluate("addEventListener('unload', () => {})")
    explorer.page.goto(f"{site_url}mean/")
    explorer.page.go_back()
    explorer.page.wait_for_selector(".explorer-ready")
    assert explorer.data == [1, 9]


@pytest.mark.parametrize("anchor", [None, "controls"])
def test_back_returns_from_a_preset_to_the_example_before_it(used_tab, site_url, anchor):
    explorer = visit(used_tab, f"{site_url}explorer/")
    explorer.press("An outlier")
    explorer.travel(-1)
    assert explorer.data == DEFAULT_DATA

    explorer.paste("1 9")
    explorer.enter("theta", "3")
    if anchor:
        explorer.follow(anchor)
    explorer.press("An outlier")
    explorer.travel(-1)
    assert (explorer.data, explorer.theta) == ([1, 9], 3)
    explorer.travel(1)
    assert explorer.text("minimizers") == "One minimizer: θ = 10"


def test_a_copied_link_holds_what_was_typed_or_is_not_copied(explorer):
    explorer.follow("y=1&loss=square")
    explorer.part("numbers").fill("7 8 9")
    explorer.press("Copy link")
    link = explorer.page.evaluate("navigator.clipboard.readText()")
    assert "#y=7,8,9&loss=square" in link

    for text, cause in [("7, 1e99", "out of range"), ("1 2\n3 4", "Check how this is read")]:
        explorer.part("numbers").fill(text)
        explorer.press("Copy link")
        assert explorer.text("report").startswith("No link was copied.")
        assert cause in explorer.text("report")
        assert explorer.page.evaluate("navigator.clipboard.readText()") == link
    explorer.press("Discard it")


def test_the_build_refuses_a_level_that_no_address_can_hold():
    with pytest.raises(ValueError, match="1/3"):
        address(ri.Tilted(Fraction(1, 3)), [4, 7, 9])
