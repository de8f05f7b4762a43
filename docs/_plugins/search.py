"""What the theme's search cannot know: the names of a page's subject, and how its formulas read."""

import json
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from mkdocs.structure.pages import Page


def for_the_index(text: str) -> str:
    """Text that the search reads, and that `without_index_text` then takes out of the page."""
    return f"<index-text>{escape(text)}</index-text>"


def without_index_text(html: str) -> str:
    return re.sub("<index-text>[^<]*</index-text>", "", html)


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
