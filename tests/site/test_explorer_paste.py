"""Pasted numbers are read rightly, or refused with the cause."""

import pytest

from tests.site.explorer_page import open_explorer


@pytest.fixture(scope="module")
def explorer(browser, site_url):
    with open_explorer(browser, f"{site_url}explorer/") as explorer:
        yield explorer


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("1, 2.5, 30", [1, 2.5, 30]),
        ("1,2,3", [1, 2, 3]),
        ("1.5,2.5", [1.5, 2.5]),
        ("10,20,300", [10, 20, 300]),
        ("100 200 300", [100, 200, 300]),
        ("1;2\t3  4,\u00a05", [1, 2, 3, 4, 5]),
        ("\ufeff1\r\n2\r3\n\n\n4\u20285\x856\n", [1, 2, 3, 4, 5, 6]),
        ("[1,5]", [1, 5]),
        ("[100,200,300]", [100, 200, 300]),
        ("[[1.],\n [2.]]", [1, 2]),
        ("(1, 2) {3}", [1, 2, 3]),
        ("4 5\n6 7\n8 9", [4, 5, 6, 7, 8, 9]),
        ('"1","2"', [1, 2]),
        ("−3.3, +4, -0, .5", [-3.3, 4, 0, 0.5]),
        ("1e3 2.5E−2 1e+21", [1000, 0.025, 1e21]),
        ("1.200\n3.400", [1.2, 3.4]),
    ],
)
def test_numbers_are_read_and_counted(explorer, text, y):
    assert explorer.paste(text) == f"Read {len(y)} numbers."
    assert explorer.data == explorer.linked_data == y


@pytest.mark.parametrize("heading", ["duration", "Length of strike (days)", "x1", "Größe, cm"])
def test_a_heading_is_skipped_and_named(explorer, heading):
    report = explorer.paste(f"\n{heading}\n7\n9\n")
    assert report == f"Read 2 numbers, and skipped the heading “{heading}”."
    assert explorer.data == [7, 9]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2\n1,5\n3", "Line 2: “1,5” is ambiguous: it may hold a decimal comma"),
        ("1,5", "decimal comma"),
        ("1,5; 2,5", "decimal comma"),
        ("[1,5; 2,5]", "decimal comma"),
        ("−1,5e3 2", "decimal comma"),
        ("2\n,5", "decimal comma"),
        ("1.234,5\n7", "decimal comma"),
        ("900\n1,200", "Line 2: “1,200” is ambiguous: its comma may mark thousands"),
        ("1,234,567.5", "may mark thousands"),
        ('"1,200","7"', "may mark thousands"),
        ("12,34,567\n8", "may mark thousands"),
        ("900\n1 200", "its space may mark thousands"),
        ("1\u202f200", "its space may mark thousands"),
        ("1 000", "its space may mark thousands"),
        ("7\n(9.5)", "brackets make a number negative"),
        ("[1] 4 7 8", "row number"),
        ("year\tsales\n2020\t4\n2021\n2022\t5", "table with named columns"),
        ("sales\n0  4.5\n1  3.2\n2  7.0", "table with row numbers"),
        ("1\ntwo\n3", "Line 2: “two” is not a number"),
        ("1, x\n3", "Line 1: “x” is not a number"),
        ("NaN\n1\n2", "“NaN” is not a number"),
        ("-inf\n1\n2", "“-inf” is not a number"),
        ("#DIV/0!\n1\n2", "“#DIV/0!” is not a number"),
        ("12kg\n1\n2", "“12kg” is not a number"),
        ("0x10 1", "“0x10” is not a number"),
        ("1 - 5", "“-” is not a number"),
        ("2024-01-05", "is not a number"),
        ("1e999", "out of range"),
        ("1e-999", "out of range"),
        (" \n[]", "at least one number"),
        pytest.param("1 " * 10_001, "at most 10,000", id="10,001 numbers"),
        pytest.param(
            "1 " * 10_001 + "word", "at most 10,000", id="refused before the rest is read"
        ),
    ],
)
def test_doubtful_text_is_refused_with_its_cause(explorer, text, cause):
    explorer.paste("4 6")
    assert cause in explorer.paste(text)
    assert explorer.text("minimizers") == "Minimizers: all of [4, 6]"


def test_ten_thousand_numbers_are_taken(explorer):
    assert explorer.paste(" ".join(map(str, range(10_000)))) == "Read 10,000 numbers."
    assert explorer.text("minimizers") == "Minimizers: all of [4999, 5000]"


def test_a_value_outside_the_domain_is_named(browser, site_url):
    with open_explorer(browser, f"{site_url}explorer/#y=1,4&loss=fractional") as explorer:
        report = explorer.paste("3 −2 5")
        assert report == "The fractional loss needs numbers above 0, but the data hold −2."
        assert explorer.text("minimizers") == "One minimizer: θ = 2"


@pytest.mark.parametrize("text", ["<b>bold</b>\n1\n2", "1\n<b>bold</b>"])
def test_pasted_text_stays_text(explorer, text):
    assert "<b>bold</b>" in explorer.paste(text)
    assert explorer.page.locator(".explorer b").count() == 0
