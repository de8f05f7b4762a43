"""What the theme's search cannot know: the names of a page's subject, and how its formulas read."""

import json
from collections.abc import Iterable
from pathlib import Path

from bs4 import Tag
from mkdocs.structure.pages import Page

from _plugins.book import dom
from _plugins.book.plain_maths import plain


def reduce_to_text(page: Tag) -> str:
    """What the search should read of a typeset page. The page is of no use afterwards."""
    for part in page.find_all(_is_unread):
        part.extract()
    for formula in page.find_all("tex-math"):
        text = plain(str(formula.string))
        formula.replace_with(f" {text} " if formula.find_parent(class_="equation") else text)
    # The search takes long over tags, and has no use for those of highlighted code.
    for code in page.find_all("code"):
        code.string = code.get_text()
    return dom.write(page)


def _is_unread(part: Tag) -> bool:
    # An excluded heading stays, since it tells the search to leave out its section.
    is_excluded = part.has_attr("data-search-exclude") and not part.name.startswith("h")
    is_source = "mkdocstrings-source" in part.get_attribute_list("class")
    return is_excluded or is_source or part.name == "figure"


def add_names(site: Path, pages: Iterable[Page]) -> None:
    """Put the `names` of each page's front matter into the index, for assets/search/worker.js."""
    file = site / "search/search_index.json"
    index = json.loads(file.read_text(encoding="utf-8"))
    # The theme hands a worker nothing but the `config` and the `docs`.
    index["config"]["names"] = [
        [name.strip(), page.url if place == "page" else f"{page.url}#{place}"]
        for page in pages
        for place, names in page.meta.get("names", {}).items()
        for name in names.split(",")
    ]
    file.write_text(json.dumps(index, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")
