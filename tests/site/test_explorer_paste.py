"""What the page does with a paste. tests/javascript holds the ways to read one."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.site.explorer_page import visit
from tests.site.first_visit import PHONE, SCROLLS_SIDEWAYS
from tests.site.test_run_examples import FINDINGS


@pytest.fixture(scope="module")
def explorer(shared_tab, site_url):
    return visit(shared_tab, f"{site_url}explorer/")


SALES = "Month\tSales\nJan\t1850\nFeb\t2310\nMar\t1720\n\t5880"


def test_plain_numbers_apply_at_once(explorer):
    assert explorer.paste("price\n1200.5\n-900") == "Read 2 numbers. Left out “price”."
    assert explorer.data == explorer.linked_data == [1200.5, -900]
    expect(explorer.part("preview")).to_be_hidden()


def test_a_table_waits_for_the_reader_who_needs_only_keys(explorer):
    explorer.paste("4 6")
    assert explorer.paste(SALES).startswith("Check how this is read")
    assert explorer.ticked == ["1850", "2310", "1720"]
    assert explorer.text("tally") == "3 rows ticked. Left out “Month Sales”, “5880”."
    assert explorer.linked_data == [4, 6]
    explorer.page.get_by_label("Use line 2").focus()
    for key in ("Space", "Tab", "Tab", "Tab", "7", *["Tab"] * 5, "Enter"):
        explorer.page.keyboard.press(key)
    assert explorer.data == explorer.linked_data == [7, 1720]
    assert "“Jan 1850”" in explorer.text("report")
    expect(explorer.part("read")).to_be_focused()


def test_the_column_the_mark_and_the_separator_can_be_changed(explorer):
    explorer.paste("id,age\n1.200,30\n950,22")
    assert explorer.ticked == ["30", "22"]
    explorer.part("column").select_option(label="1: “id”")
    assert explorer.ticked == ["1.200", "950"]
    explorer.part("mark").select_option("comma")
    explorer.press("Use these")
    assert explorer.ticked == ["1200", "950"]
    explorer.part("separator").select_option("line ends")
    assert explorer.ticked == ["1200.30", "950.22"]
    explorer.part("numbers").press("5")
    expect(explorer.part("preview")).to_be_hidden()


def test_ten_thousand_rows_are_paged_and_a_fault_is_brought_into_view(explorer):
    rows = [f"row\t{'n/a' if n == 7000 else n}" for n in range(10_000)]
    explorer.paste("\n".join(rows))
    assert len(explorer.ticked) == 20
    assert explorer.text("tally") == "9,999 rows ticked. Left out “row n/a”."
    explorer.part("page").select_option(label="1 to 1 of 1 left out")
    explorer.page.get_by_label("Value of line 7001").fill("x")
    explorer.part("page").select_option("0")
    assert explorer.confirm() == "Line 7001: “x” is not a number."
    explorer.page.get_by_label("Value of line 7001").fill("7000")
    assert explorer.confirm() == "Read 10,000 numbers."


def test_the_table_fits_a_phone_and_has_no_axe_findings(used_tab, site_url):
    used_tab.set_viewport_size(PHONE)
    explorer = visit(used_tab, f"{site_url}explorer/")
    explorer.paste(SALES.replace("Jan", "January, and much more besides" * 3))
    assert not explorer.page.evaluate(SCROLLS_SIDEWAYS)
    explorer.page.evaluate(Axe().axe_script)
    assert explorer.page.evaluate(FINDINGS, ".explorer-message") == []


def test_text_that_waits_is_marked_and_outlasts_everything_but_discarding_it(used_tab, site_url):
    explorer = visit(used_tab, f"{site_url}explorer/")
    box = explorer.part("numbers")
    mark = explorer.page.get_by_text("This text is not in use yet")
    expect(mark).to_be_hidden()
    box.fill("1e999")
    explorer.press("Use these")
    explorer.press("Square")
    assert "out of range" in explorer.text("report")
    for button in ("Add point", "An outlier"):
        explorer.press(button)
    explorer.reload()
    expect(box).to_have_value("1e999")
    expect(mark).to_be_visible()
    explorer.press("Discard it")
    explorer.reload()
    assert explorer.data == explorer.linked_data
    expect(mark).to_be_hidden()


def test_numbers_that_one_loss_refused_come_along_to_the_next(used_tab, site_url):
    explorer = visit(used_tab, f"{site_url}explorer/#y=1,4&loss=fractional")
    report = explorer.paste("0 1 1 1")
    assert report == "The fractional loss needs numbers above 0, but the data hold 0."
    explorer.press("Log")
    assert explorer.text("minimizers") == "One minimizer: θ = 0.75"
    assert explorer.text("report") == "Read 4 numbers."


def test_a_paste_replaces_the_listed_data_and_joins_what_was_typed(explorer):
    explorer.paste("4 6")
    box = explorer.part("numbers")
    for key in ("ControlOrMeta+a", "ControlOrMeta+c", "End", "ControlOrMeta+v"):
        box.press(key)
    expect(box).to_have_value("4, 6")
    for key in (",", "ControlOrMeta+v"):
        box.press(key)
    expect(box).to_have_value("4, 6,4, 6")


def test_ten_thousand_numbers_are_taken(explorer):
    assert explorer.paste(" ".join(map(str, range(10_000)))) == "Read 10,000 numbers."
    assert explorer.text("minimizers") == "Minimizers: all of [4999, 5000]"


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


def test_pasted_text_stays_text(explorer):
    explorer.paste("<b>a</b>,c\n1,2\n3,4")
    for part in ("column", "rows", "tally"):
        assert "<b>a</b>" in explorer.text(part)
    assert "<b>a</b>" in explorer.confirm()
    assert explorer.page.locator(".explorer b").count() == 0
