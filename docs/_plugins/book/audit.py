"""Read the built pages for the faults that Markdown and MkDocs let through without a word."""

import re
from collections.abc import Collection, Iterator, Mapping
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from _plugins.book import maths
from _plugins.cache import kept

LEFTOVERS = {
    "raw TeX (for a dollar sign, write &dollar;)": re.compile(r"\$|\\[a-zA-Z(\[]"),
    "raw block syntax": re.compile(r"^\s*(///|:::|!!!|```|\|\s*:?---)", re.MULTILINE),
}
VERBATIM = {"code", "pre", "script", "style", "tex-math", "textarea"}
BLOCKS = {"theorem", "proof", "example", "exercise"}


class BuiltPage(HTMLParser):
    """The ids and links of one page, and the faults in its text."""

    def __init__(self, html: str) -> None:
        super().__init__(convert_charrefs=False)
        self.ids: set[str] = set()
        self.links: set[str] = set()
        self.faults: list[str] = []
        self._verbatim_depth = 0
        self._in_formula = False
        self._block: str | None = None
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value for name, value in attrs if value}
        self.ids.add(values.get("id", ""))
        self.links.update(values[name] for name in ("href", "src") if name in values)
        self._verbatim_depth += tag in VERBATIM
        self._in_formula = values.get("class") == "arithmatex"

        opens_block = tag == "section" and values.get("class") in BLOCKS
        if self._block and (opens_block or tag == "h2"):
            self.faults.append(f"a {self._block} block is not closed")
        if opens_block:
            self._block = values["class"]

    def handle_endtag(self, tag: str) -> None:
        self._verbatim_depth -= tag in VERBATIM
        self._in_formula = False
        if tag == "section":
            self._block = None

    def handle_data(self, data: str) -> None:
        if self._in_formula:
            self.ids.update(maths.LABEL.findall(data))
        elif not self._verbatim_depth:
            found = (fault for fault, pattern in LEFTOVERS.items() if pattern.search(data))
            self.faults.extend(f"{fault}: {data.strip()!r}" for fault in found)


def faults(
    site: Path, html: Mapping[str, str], blank: Collection[str] = ()
) -> Iterator[tuple[str, str]]:
    """Each fault with the address of its page. Unlike MkDocs, this sees links that code wrote.

    It reads the `html` of each page before its formulas are typeset, which is far shorter.
    A link into one of the `blank` pages of a preview may name any anchor.
    """
    pages = {url: _parsed(page) for url, page in html.items()}
    ids = {url: None if url in blank else page.ids for url, page in pages.items()}
    for url, page in pages.items():
        yield from ((url, fault) for fault in page.faults)
        for link in sorted(page.links):
            if not urlsplit(link).scheme and not _leads_somewhere(link, url, site, ids):
                yield url, f"dead link: {link}"


@kept
def _parsed(html: str) -> BuiltPage:
    return BuiltPage(html)


def _leads_somewhere(link: str, page_url: str, site: Path, ids: dict[str, set[str] | None]) -> bool:
    # Resolve under a sub-path, where a link that leaves the site's folder would break.
    target = urlsplit(urljoin(f"/site/{page_url}", link))
    if not target.path.startswith("/site/"):
        return False
    path, anchor = unquote(target.path.removeprefix("/site/")), unquote(target.fragment)
    if path not in ids:
        return (site / path).is_file()
    held = ids[path]
    return held is None or not anchor or holds_a_choice(anchor) or anchor in held


def holds_a_choice(anchor: str) -> bool:
    """As the link to an example of the explorer does, or to a problem sheet."""
    return "=" in anchor
