"""The search finds the answer."""

import json

import pytest
from playwright.sync_api import expect

from _plugins import npm
from _plugins.book import dom, maths
from _plugins.book.search import reduce_to_text
from reference_impl.losses import LOSSES

COMMON_NAMES = {
    "mean/": "mean, average, square, squared, quadratic, L2, ℓ₂, MSE, mean squared, least squares",
    "median/": "median, medians, absolute, L1, MAE, Mean absolute, LAD, least absolute deviations",
    "quantile/": "quantile, percentile, pinball, Pin-ball, check, tilted",
    "fractional-middle/": "fractional, fractional middle",
    "percentage/": "MAPE, percentage, mean absolute percentage",
    "expectile/": "expectile, asymmetric least squares",
    "huber/": "Huber, Huber’s, smooth L1",
    "bregman/": "Poisson, gamma, Bregman",
    "transformed/": "geometric mean, MSLE",
    "mode/": "mode, 0-1, 0/1, zero one, misclassification",
    "probabilities/": "log, Cross entropy, cross-entropy, crossentropy, Brier",
    "margins/": "hinge, logistic, exponential, log odds",
    "foundations/": "minimizer, minimiser, empirical risk minimisation",
}


@pytest.fixture(scope="module")
def site_url(searchable_url):
    return searchable_url


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_page() as tab:
        yield tab


@pytest.fixture
def search(tab, site_url):
    """Types a query on the home page, and gives the link of the first result."""
    tab.set_viewport_size({"width": 1280, "height": 900})
    if tab.url != site_url:
        tab.goto(site_url)
        expect(tab.get_by_text("Type to start searching")).to_be_attached(timeout=30_000)
    box, links = tab.get_by_role("textbox", name="Search"), tab.locator(".md-search-result__link")

    def first_result(query):
        box.fill("")
        box.press("End")  # The search starts when a key is released.
        expect(links).to_have_count(0)
        box.fill(query)
        box.press("End")
        return links.first

    return first_result


@pytest.fixture(scope="module")
def index(site):
    return json.loads((site / "search/search_index.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", COMMON_NAMES)
def test_a_common_name_puts_its_page_first(search, site_url, page):
    for name in COMMON_NAMES[page].split(", "):
        for query in (name, f"{name} loss", f"{name} error"):
            expect(search(query), query).to_have_attribute("href", site_url + page)


def test_no_listed_name_is_taken_by_another_page(search, site_url, index):
    for name, place in index["config"]["names"]:
        expect(search(name), name).to_have_attribute("href", site_url + place.partition("#")[0])


def test_each_name_leads_to_a_heading_and_each_loss_has_one(index):
    assert {place for _, place in index["config"]["names"]} <= {
        entry["location"] for entry in index["docs"]
    }
    names = {name.lower() for name, _ in index["config"]["names"]}
    assert {loss.__name__.lower().removesuffix("loss") for loss in LOSSES} <= names


@pytest.mark.parametrize(
    ("query", "place"), [("pinball loss", "quantile/"), ("hinge loss", "margins/#the-hinge-loss")]
)
def test_enter_opens_the_answer(search, tab, site_url, query, place):
    expect(search(query)).to_be_visible()
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(site_url + place)


@pytest.mark.parametrize(
    "query", ["RMSE", "R²", "R2", "WAPE", "MASE", "sMAPE", "RMSLE", "Tweedie", "coverage"]
)
def test_the_name_of_a_metric_lands_on_its_row(search, tab, site_url, query):
    expect(first := search(query)).to_have_attribute("href", site_url + "scoring/")
    first.click()
    expect(tab.locator("article td:first-child", has_text=query)).to_be_in_viewport()


def test_the_answer_has_a_preview_and_no_page_follows_for_the_word_loss_alone(search, tab):
    expect(search("pinball loss")).to_contain_text("guessing too low")
    expect(tab.locator(".md-search-result__terms")).to_have_count(0)


def test_other_words_are_found_in_the_text_in_either_spelling(search, site_url):
    expect(search("regulariser")).to_have_attribute(
        "href", search("regularizer").get_attribute("href")
    )
    expect(search("depot")).to_have_attribute("href", f"{site_url}median/")


def test_on_a_phone_a_result_on_the_open_page_is_scrolled_to(tab, site_url):
    tab.set_viewport_size({"width": 375, "height": 740})
    for start in (0, 300):
        tab.goto(f"{site_url}median/?start={start}")
        tab.evaluate(f"scrollTo(0, {start})")
        tab.locator("label.md-header__button[for=__search]").click()
        expect(tab.locator("body")).to_have_attribute("data-md-scrolllock", "")
        tab.get_by_role("textbox", name="Search").press_sequentially("depot")
        tab.locator(".md-search-result__link[href$='#exercises']").first.click()
        expect(tab.locator("body")).not_to_have_attribute("data-md-scrolllock", "")
        expect(tab.locator("#exercises")).to_be_in_viewport()


def test_the_index_holds_formulas_as_plain_text_and_the_pages_do_not(index, site):
    text = "".join(entry["text"] for entry in index["docs"])
    assert "For a level 0 ≤ τ ≤ 1 it is" in text
    assert r"\theta" not in text
    assert "@misc{risk-minimizers:thm" not in text
    assert "0 ≤ τ ≤ 1 it is" not in (site / "quantile/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"L'_-(\theta) = \frac{2 n_-}{n} - 1", "L′₋(θ) = (2n₋)/n − 1"),
        (r"\frac{a + b}{c - d} \le -1", "(a + b)/(c − d) ≤ −1"),
        (r"\frac{1}{2n}", "1/(2n)"),
        (r"\sqrt{ab}", "√(ab)"),
        (r"(\theta - y_i)^2", "(θ − yᵢ)²"),
        (r"e^{-m}", "e^(−m)"),
    ],
)
def test_a_formula_reads_as(tex, text):
    npm.install()
    page = dom.parse(f'<span class="arithmatex">\\({tex}\\)</span>')
    maths.lay_out(page)
    assert maths.typeset(page) == []
    assert dom.parse(reduce_to_text(page)).get_text() == text
