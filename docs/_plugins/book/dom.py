"""Read a page's HTML into a tree, add to it, and write it out again."""

from collections.abc import Iterable
from html import escape
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.dammit import EntitySubstitution
from bs4.element import PreformattedString
from bs4.formatter import HTMLFormatter


class Verbatim(PreformattedString):
    """HTML that is written out as it is. Formulas and listings would take long to parse."""

    def output_ready(self, formatter: Any = None) -> str:
        return str(self)


class _AsTyped(HTMLFormatter):
    """Attributes keep their order and their double quotes."""

    def attributes(self, tag: Tag) -> Iterable[tuple[str, Any]]:
        return [(name, value or None) for name, value in tag.attrs.items()]

    def attribute_value(self, value: str) -> str:
        return escape(value)


_FORMATTER = _AsTyped(EntitySubstitution.substitute_xml, void_element_close_prefix="")


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def element(html: str) -> Tag:
    """The one element that `html` consists of."""
    [only] = parse(html).contents
    assert isinstance(only, Tag)
    return only.extract()


def write(tree: Tag) -> str:
    return tree.decode(formatter=_FORMATTER)
