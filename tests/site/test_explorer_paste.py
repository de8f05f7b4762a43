"""What the page does with a paste. tests/javascript holds the ways to read one."""

import pytest

from tests.site.explorer_page import open_explorer


@pytest.fixture(scope="module")
def explorer(browser, site_url):
    with open_explorer(browser, f"{site_url}explorer/") as explorer:
        yield explorer


def test_numbers_are_read_and_reported(explorer):
    report = explorer.paste("price\n$1,200.50\n-$900")
    assert (
        report
        == "Read 2 numbers. Took “$1,200.50” as 1200.5. Left out the unit “$”. Left out “price”."
    )
    assert explorer.data == explorer.linked_data == [1200.5, -900]


def test_the_reader_chooses_where_there_is_doubt(explorer):
    explorer.paste("4 6")
    assert "Line 2: “1,5” is ambiguous" in explorer.paste("2\n1,5\n3")
    assert explorer.text("minimizers") == "Minimizers: all of [4, 6]"
    assert explorer.choose("Commas within numbers").startswith("Read 3 numbers")
    assert explorer.data == explorer.linked_data == [2, 1.5, 3]


def test_the_columns_stay_on_offer_until_the_text_or_the_data_change(explorer):
    explorer.paste("id,age,town\n1,30,A\n3,,B\n4,x,C")
    assert explorer.choices == ["Column “id”", "Column “age”"]
    assert explorer.choose("Column “age”") == "Line 4: “x” is not a number."
    assert "Used column “id”" in explorer.choose("Column “id”")
    assert len(explorer.choices) == 2
    explorer.press("Add point")
    assert explorer.choices == []

    explorer.paste("a,b\n1,30\n3,\n4,22")
    assert "Left out 1 empty cell" in explorer.choose("Column “b”")
    explorer.part("numbers").press("5")
    assert (explorer.choices, explorer.text("report")) == ([], "")


def test_unusable_text_is_refused_with_its_cause(explorer):
    explorer.paste("4 6")
    assert "Line 2: “two” is not a number" in explorer.paste("1\ntwo\n3")
    assert explorer.text("minimizers") == "Minimizers: all of [4, 6]"


def test_ten_thousand_numbers_are_taken(explorer):
    assert explorer.paste(" ".join(map(str, range(10_000)))) == "Read 10,000 numbers."
    assert explorer.text("minimizers") == "Minimizers: all of [4999, 5000]"


TIMED = """async ([piece, count, end]) => {
    const { readPaste } = await import("../assets/explorer/paste/paste.js");
    const [text, start] = [piece.repeat(count) + end, performance.now()];
    try { readPaste(text) } catch ({ message }) { return [message, performance.now() - start] }
}"""


@pytest.mark.parametrize(
    ("piece", "count", "end", "cause"),
    [
        ("1", 1_000_001, "", "at most 1,000,000 characters"),
        ("1 ", 500_000, "", "at most 10,000"),
        ("1\n", 500_000, "", "at most 10,000"),
        ("[", 999_999, "]", "at most 10,000"),
        ("1", 1_000_000, "", "not a number"),
        ("-", 900_000, "x", "not a number"),
        (" ", 999_999, "x", "not a number"),
    ],
)
def test_a_huge_text_is_refused_quickly(explorer, piece, count, end, cause):
    message, milliseconds = explorer.page.evaluate(TIMED, [piece, count, end])
    assert cause in message
    assert milliseconds < 5000  # work that grew with the square of the length would take minutes


def test_a_paste_past_the_limit_never_enters_the_box(explorer):
    explorer.paste("4 6")
    entered = explorer.part("numbers").evaluate(
        """(box) => box.dispatchEvent(Object.assign(
            new Event("paste", { cancelable: true }),
            { clipboardData: { getData: () => "1".repeat(1_000_001) } },
        ))"""
    )
    assert not entered
    assert "at most 1,000,000 characters" in explorer.text("report")


def test_a_value_outside_the_domain_is_named(browser, site_url):
    with open_explorer(browser, f"{site_url}explorer/#y=1,4&loss=fractional") as explorer:
        report = explorer.paste("3 −2 5")
        assert report == "The fractional loss needs numbers above 0, but the data hold −2."
        assert explorer.text("minimizers") == "One minimizer: θ = 2"


@pytest.mark.parametrize("text", ["<b>bold</b>\n1\n2", "1\n<b>bold</b>"])
def test_pasted_text_stays_text(explorer, text):
    assert "<b>bold</b>" in explorer.paste(text)
    assert explorer.page.locator(".explorer b").count() == 0


def test_the_name_of_a_column_stays_text(explorer):
    explorer.paste("<b>a</b>,c\n1,2\n3,4")
    assert explorer.choices == ["Column “<b>a</b>”", "Column “c”"]
