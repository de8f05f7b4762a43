"""Number the chapters, and their theorems, exercises, figures and cited equations.

A number follows the order of the pages, and may change. An id never does.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from string import ascii_uppercase

from bs4 import Tag
from mkdocs.structure.pages import Page

from _plugins.book import dom, maths

FORMS = {"thm": "Theorem {}", "ex": "Exercise {}", "fig": "Figure {}", "eq": "({})"}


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


def permanent_ids(html: str) -> list[str]:
    """Those of a page that Markdown has just rendered. Each kind is in the order of the page."""
    return re.findall(r' id="((?:thm|ex|fig)-[^"]+)"', html) + maths.LABEL.findall(html)


def ids_named_in(html: str) -> set[str]:
    """The permanent ids that a page holds or links to, and perhaps some other words."""
    return set(re.findall(r"(?:thm|ex|fig|eq)-[\w-]+", html))


def cited_equations(sources: Iterable[str]) -> set[str]:
    return {id for markdown in sources for id in re.findall(r"\]\[(eq-[\w-]+)\]", markdown)}


def labels(ids: Iterable[str], chapter: Chapter, cited: Collection[str]) -> dict[str, str]:
    """Such as "Theorem 3.2", by the id. An equation has one only if it is cited."""
    seen: Counter[str] = Counter()
    found = {}
    for id in ids:
        kind = id.partition("-")[0]
        if kind != "eq" or id in cited:
            seen[kind] += 1
            found[id] = FORMS[kind].format(chapter.item(seen[kind]))
    return found


def number(page: Tag, chapter: Chapter, labels: Mapping[str, str]) -> None:
    """Write the labels beside what they name."""
    for part in page.find_all(["section", "figure", "div"], id=True):
        id = str(part["id"])
        if id in labels:
            _place(dom.element(f'<a class="number" href="#{id}">{labels[id]}</a>'), part)
        elif id.startswith("eq-"):
            name = "Link to this equation"
            link = f'<a class="headerlink" href="#{id}" title="{name}" tabindex="-1">#</a>'
            part.insert(0, dom.element(link))
    if page.h1 and chapter.number:
        # Not an element: after one, the search takes the heading for a section's, not the page's.
        page.h1["data-chapter"] = str(chapter)


def _place(label: Tag, part: Tag) -> None:
    if kind := part.find(class_="block-kind"):
        kind.clear()
        kind.append(label)
    elif part.figcaption:
        part.figcaption.insert(0, label, " ")
    else:
        part.insert(0, label)


def name_links(page: Tag, labels: Mapping[str, str]) -> None:
    """`[#][id]` reads as the number. A link in words carries it, for print."""
    for link in page.find_all("a", class_="autorefs"):
        if label := labels.get(str(link["href"]).partition("#")[2]):
            unbroken = label.replace(" ", "\N{NO-BREAK SPACE}")
            if link.string == "#":
                link.string = unbroken
            else:
                link["data-number"] = unbroken.strip("()")
