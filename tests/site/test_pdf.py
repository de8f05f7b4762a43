"""The PDF of the whole site."""

import re

import pytest
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from tests.site.building import PAGES, ROOT, THEOREMS

pytestmark = pytest.mark.usefixtures("pdf")
TOOLS = {"explorer/", "scratchpad/", "sheets/"}
OPENS_AN_EXAMPLE = re.compile(r" *(>>> )?(import |from \S+ import |Examples:)")


@pytest.fixture(scope="module")
def pdf(chromium_path, site):
    return PdfReader(site / "risk-minimizers.pdf")


@pytest.fixture(scope="module")
def sheets(chromium_path, site):
    """The text of each sheet, by its number. PDFium reads it many times faster than pypdf."""
    with PdfDocument(site / "risk-minimizers.pdf") as document:
        texts = [sheet.get_textpage().get_text_range() for sheet in document]
    return {number: text.replace("\r\n", "\n") for number, text in enumerate(texts, start=1)}


@pytest.fixture(scope="module")
def destinations(pdf):
    return {
        name[1:]: pdf.get_destination_page_number(destination) + 1
        for name, destination in pdf.named_destinations.items()
    }


def links(sheet):
    return [annotation.get_object() for annotation in sheet.get("/Annots", [])]


def test_the_site_offers_the_pdf(tab, site_url):
    tab.goto(f"{site_url}median/")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download the whole reference").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_the_contents_give_the_sheet_on_which_each_page_starts(pdf, sheets, destinations):
    chapters = [link["/Dest"][1:] for link in links(pdf.pages[1])]
    assert sorted(chapters) == sorted(page.strip("/") or "home" for page in set(PAGES) - TOOLS)
    entries = re.findall(r"^(.+) (\d+)$", sheets[2], re.MULTILINE)
    for chapter, (title, number), bookmark in zip(chapters, entries, pdf.outline, strict=True):
        assert int(number) == destinations[chapter] == pdf.get_destination_page_number(bookmark) + 1
        assert title in sheets[int(number)]
        assert title not in sheets[int(number) - 1].splitlines()[0]


def test_each_sheet_after_the_cover_is_numbered(sheets):
    for number in range(2, len(sheets) + 1):
        running_head = sheets[number].splitlines()[0]
        assert running_head.split()[-1] == str(number)


def test_no_sheet_after_the_cover_is_nearly_empty(sheets):
    lengths = {number: len("".join(text.split())) for number, text in sheets.items() if number > 1}
    assert [number for number, length in lengths.items() if length < 300] == []


def test_no_sheet_ends_on_what_only_opens_an_example(sheets):
    ends = {number: text.splitlines()[-1] for number, text in sheets.items()}
    assert {number: end for number, end in ends.items() if OPENS_AN_EXAMPLE.match(end)} == {}


def test_a_link_to_a_theorem_leads_to_its_sheet(sheets, destinations):
    for address in THEOREMS:
        page, name = address.split("/#")
        assert f"#{name}" in sheets[destinations[f"{page}--{name}"]]


def test_no_link_is_dead_or_leads_to_the_machine_that_built_the_pdf(pdf, destinations):
    every_link = [link for sheet in pdf.pages for link in links(sheet)]
    assert {link["/Dest"][1:] for link in every_link if "/Dest" in link} <= set(destinations)
    assert not [link for link in every_link if "/A" in link and "127.0.0.1" in link["/A"]["/URI"]]


def test_the_trusted_files_are_printed_and_instructions_for_the_screen_are_not(sheets):
    text = "".join("".join(sheets.values()).split())
    for name in ("core/rules", "core/analysis", "notation", "proof"):
        source = (ROOT / f"reference_impl/proofs/{name}.py").read_text(encoding="utf-8")
        assert "".join(re.findall(r"def \w+\(", source)[-1].split()) in text
    assert not re.findall("Tryit|Dragthe|DownloadSVG|Makeaproblemsheet", text)
