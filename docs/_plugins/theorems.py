"""Find the theorems that the pages state. Every other part of the build reads this list."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from markdown import Markdown

from _plugins import blocks
from _plugins.numbering import Chapter


@dataclass(frozen=True)
class Theorem:
    id: str
    title: str
    page_url: str
    parts: int = 1
    number: str = ""


def find(sources: Mapping[str, str], chapters: Mapping[str, Chapter] = {}) -> list[Theorem]:
    """The theorems in reading order, given the Markdown of each page by its address."""
    return [
        Theorem(
            block.attrib["id"],
            blocks.title_of(block),
            page_url,
            blocks.parts_of(block),
            chapters.get(page_url, Chapter()).item(place),
        )
        for page_url, source in sources.items()
        for place, block in enumerate(blocks.theorems_in(_outline(source)), 1)
    ]


def repeated_ids(theorems: Iterable[Theorem]) -> list[str]:
    uses = Counter(theorem.id for theorem in theorems)
    return [theorem_id for theorem_id, count in uses.items() if count > 1]


def _outline(source: str) -> Element:
    """The blocks of a page, as the parser that renders them sees them. No example is run."""
    md = Markdown(
        extensions=[
            "md_in_html",
            "pymdownx.highlight",
            "pymdownx.superfences",
            blocks.TextbookBlocks(),
        ],
        extension_configs={
            "pymdownx.highlight": {"use_pygments": False},
            "pymdownx.superfences": {"relaxed_headers": True},
        },
    )
    lines = source.split("\n")
    for preprocessor in md.preprocessors:
        lines = preprocessor.run(lines)
    root: Element = md.parser.parseDocument(lines).getroot()
    return root
