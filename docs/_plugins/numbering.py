"""Number the chapters, and their theorems, exercises, figures and cited equations.

A number follows the order of the pages, and may change. An id never does.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import count
from string import ascii_uppercase

from mkdocs.structure.pages import Page

PERMANENT_ID = re.compile(r' id="((?:thm|ex|fig|eq)-[^"]+)"')
_BLOCK = re.compile(
    r'(<section class="(?:theorem|exercise)" id="([^"]+)">.*?<span class="block-kind">)(\w+)',
    re.DOTALL,
)
_FIGURE = re.compile(r'(<figure[^>]* id="(fig-[^"]+)".*?<figcaption>)', re.DOTALL)
_EQUATION = re.compile(r'(<div class="equation" id="([^"]+)"[^>]*>)')
_LINK = re.compile(r'<a ([^>]*href="[^"#]*#((?:thm|ex|fig|eq)-[^"]+)"[^>]*)>(.*?)</a>', re.DOTALL)


@dataclass(frozen=True)
class Chapter:
    """A page of the book. One outside every part, as the home page is, has no number."""

    kind: str = ""
    number: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"

    def item(self, place: int) -> str:
        return f"{self.number}.{place}".lstrip(".")


def chapters(pages: Iterable[Page], appendices: Collection[str]) -> dict[str, Chapter]:
    """By the address of each page. The pages of the parts in `appendices` have letters."""
    numbers, letters = count(1), iter(ascii_uppercase)
    return {
        page.url: Chapter("Appendix", next(letters))
        if page.parent.title in appendices
        else Chapter("Chapter", str(next(numbers)))
        for page in pages
        if page.parent
    }


class Numbering:
    """It numbers each page as it is rendered, and at the end the links between them."""

    def __init__(self, sources: Iterable[str]) -> None:
        self.labels: dict[str, str] = {}
        self._cited = {id for text in sources for id in re.findall(r"\]\[(eq-[\w-]+)\]", text)}

    def number(self, html: str, chapter: Chapter) -> str:
        seen: Counter[str] = Counter()

        def link(id: str, kind: str, form: str) -> str:
            seen[kind] += 1
            self.labels[id] = form.format(chapter.item(seen[kind]))
            return f'<a class="number" href="#{id}">{self.labels[id]}</a>'

        def equation(match: re.Match[str]) -> str:
            start, id = match.groups()
            if id in self._cited:
                return start + link(id, "equation", "({})")
            name = "Link to this equation"
            return f'{start}<a class="headerlink" href="#{id}" title="{name}" tabindex="-1">#</a>'

        html = _BLOCK.sub(lambda m: m[1] + link(m[2], m[3], f"{m[3]} {{}}"), html)
        html = _FIGURE.sub(lambda m: f"{m[1]}{link(m[2], 'figure', 'Figure {}')} ", html)
        html = _EQUATION.sub(equation, html)
        # Not an element: after one, the search takes the heading for a section's, not the page's.
        return html.replace("<h1", f'<h1 data-chapter="{chapter}"', 1) if chapter.number else html

    def name_links(self, html: str) -> str:
        """`[#][id]` reads as the number. A link in words carries it, for print."""

        def named(match: re.Match[str]) -> str:
            attributes, id, words = match.groups()
            if id not in self.labels or "autorefs" not in attributes:
                return match[0]
            label = self.labels[id].replace(" ", "\N{NO-BREAK SPACE}")
            if words == "#":
                return f"<a {attributes}>{label}</a>"
            return f'<a {attributes} data-number="{label.strip("()")}">{words}</a>'

        return _LINK.sub(named, html)
