"""Find the theorems that the pages state. Every other part of the build reads this list."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from markdown.util import HTML_PLACEHOLDER_RE

from _plugins.book import blocks
from _plugins.book.numbering import Chapter
from _plugins.book.preprocessing import preprocessed
from _plugins.cache import kept
from _plugins.inputs import ROOT


@dataclass(frozen=True)
class Theorem:
    id: str
    title: str
    setting: str  # what its numbered parts share
    parts: tuple[str, ...]
    page_url: str = ""
    number: str = ""


def find(sources: Mapping[str, str], chapters: Mapping[str, Chapter] = {}) -> list[Theorem]:
    """The theorems in reading order, given the Markdown of each page by its address."""
    return [
        replace(theorem, page_url=page_url, number=chapters.get(page_url, Chapter()).item(place))
        for page_url, source in sources.items()
        for place, theorem in enumerate(_stated_in(source), 1)
    ]


def in_the_docs() -> list[Theorem]:
    """Without their addresses and numbers, which only a build knows."""
    pages = sorted((ROOT / "docs").rglob("*.md"))
    sources = (page.read_text("utf-8-sig") for page in pages if "_plugins" not in page.parts)
    return [theorem for source in sources for theorem in _stated_in(source)]


def repeated_ids(theorems: Iterable[Theorem]) -> list[str]:
    uses = Counter(theorem.id for theorem in theorems)
    return [theorem_id for theorem_id, count in uses.items() if count > 1]


@kept
def _stated_in(source: str) -> list[Theorem]:
    return [
        Theorem(block.attrib["id"], blocks.title_of(block), *blocks.statement_of(block))
        for block in blocks.theorems_in(_outline(source))
    ]


def _outline(source: str) -> Element:
    """The blocks of a page, as the parser that renders them sees them. No example is run."""
    md, lines = preprocessed(source, ["md_in_html", blocks.TextbookBlocks()], relaxed_headers=True)
    root: Element = md.parser.parseDocument(lines).getroot()
    # The parser sets listings and raw HTML aside, but they are part of a statement too.
    aside = md.htmlStash.rawHtmlBlocks
    for each in root.iter():
        each.text = HTML_PLACEHOLDER_RE.sub(lambda mark: str(aside[int(mark[1])]), each.text or "")
    return root
