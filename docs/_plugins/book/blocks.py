"""The Markdown blocks of a textbook: theorem, proof, example, exercise and solution."""

from collections.abc import Iterable
from typing import Any, ClassVar
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block, type_html_identifier


class Titled(Block):  # type: ignore[misc]
    """A block that opens with its kind and, if it has one, its title."""

    ARGUMENT: bool | None = None
    TAG, TITLE_TAG = "section", "p"

    def on_create(self, parent: Element) -> Element:
        block = SubElement(parent, self.TAG, {"class": self.NAME})
        heading = SubElement(block, self.TITLE_TAG, {"class": "block-title"})
        kind = SubElement(heading, "span", {"class": "block-kind"})
        kind.text, kind.tail = self.NAME.title(), f" {self.argument or ''}"
        return block

    def on_markdown(self) -> str:
        return "block"


class Citable(Titled):
    """A block with a title and a permanent id, which starts with its `PREFIX`."""

    PREFIX: ClassVar[str]
    ARGUMENT = True
    OPTIONS: ClassVar[dict[str, Any]] = {"id": ("", type_html_identifier)}

    def on_validate(self, parent: Element) -> bool:
        return bool(self.options["id"].startswith(self.PREFIX))

    def on_create(self, parent: Element) -> Element:
        block = super().on_create(parent)
        block.set("id", self.options["id"])
        return block


class Theorem(Citable):
    """`footers.py` adds its footer."""

    NAME, PREFIX = "theorem", "thm-"


class Proof(Titled):
    NAME = "proof"


class Example(Titled):
    NAME = "example"


class Exercise(Citable):
    NAME, PREFIX = "exercise", "ex-"


class Solution(Titled):
    NAME = "solution"
    TAG, TITLE_TAG = "details", "summary"


class TextbookBlocks(BlocksExtension):  # type: ignore[misc]
    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:
        for block in (Theorem, Proof, Example, Exercise, Solution):
            block_mgr.register(block, {})


def theorems_in(page: Element) -> list[Element]:
    return page.findall(".//section[@class='theorem']")


def title_of(block: Element) -> str:
    """As it was typed, provided that inline Markdown has not been rendered yet."""
    kind = block[0][0]
    return (kind.tail or "").strip()


def statement_of(block: Element) -> tuple[str, tuple[str, ...]]:
    """What stands around its numbered list, and the items of that list, as they were typed.

    A theorem without such a list is all one part.
    """
    around = _typed(child for child in block[1:] if child.tag != "ol")
    items = tuple(_typed([item]) for item in block.findall("ol/li"))
    return (around, items) if items else ("", (around,))


def _typed(elements: Iterable[Element]) -> str:
    """On one line, so that to wrap the text anew is no change."""
    return " ".join(word for each in elements for text in each.itertext() for word in text.split())
