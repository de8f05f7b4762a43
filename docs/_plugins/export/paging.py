"""Lay the book out on sheets, so that no chapter spills a few lines onto a sheet of their own."""

from io import BytesIO

from playwright.sync_api import ElementHandle, Page
from pypdf import PageObject, PdfReader

# A change of size this slight goes unnoticed. The first that fills the last sheet is kept.
SCALES = (1, 0.97, 0.94, 1.03, 1.06, 0.91, 1.09)
LEAST_FILL = 0.35
FOOTER = 0.06
# CSS cannot forbid a break after a line, so make a block of each paragraph of code.
SPLIT_LISTINGS = r"""listings => listings.forEach(code => {
    code.innerHTML = code.innerHTML.split(/(?<=\n\n)/).map(lines => `<div>${lines}</div>`).join("");
    for (const lines of code.children) {
        const isOpening = /(\bimport .*|Examples:)$/.test(lines.textContent.trim());
        lines.classList.toggle("opening", isOpening);
    }
})"""
SHOW = "parts => { document.body.replaceChildren(...parts); document.body.hidden = false }"


def printed(tab: Page) -> PdfReader:
    return PdfReader(BytesIO(tab.pdf(prefer_css_page_size=True, print_background=True)))


def first_sheets(tab: Page) -> dict[str, int]:
    """Fit each part of the book, and give the number of the sheet where it starts, by its id."""
    tab.locator("pre > code").evaluate_all(SPLIT_LISTINGS)
    parts = tab.query_selector_all(".book > *")
    numbers, next_sheet = {}, 1
    for part in parts:
        numbers[part.get_attribute("id") or ""] = next_sheet
        next_sheet += _fit(tab, part)
    tab.evaluate(SHOW, parts)
    return numbers


def _fit(tab: Page, part: ElementHandle) -> int:
    """Scale a part, and count its sheets."""
    tab.evaluate(SHOW, [part])
    for scale in SCALES:
        part.evaluate("(part, scale) => { part.style.zoom = scale }", scale)
        sheets = printed(tab).pages
        if len(sheets) == 1 or _fill(sheets[-1]) >= LEAST_FILL:
            break
    return len(sheets)


def _fill(sheet: PageObject) -> float:
    """How far down the text reaches, as a share of the sheet's height."""
    heights = [1.0]

    def note_height(text: str, outer: list[float], inner: list[float], *_: object) -> None:
        if text.strip():
            heights.append((inner[5] * outer[3] + outer[5]) / sheet.mediabox.height)

    sheet.extract_text(visitor_text=note_height)
    return 1 - min(height for height in heights if height > FOOTER)
