"""How to cite the site or one of its theorems, as plain text and as BibTeX."""

import os
import re
import tomllib
from html import escape

from _plugins.book.theorems import Theorem
from _plugins.export import latex
from _plugins.inputs import ROOT

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

TITLE = "Risk Minimizers"
AUTHOR: str = _PROJECT["authors"][0]["name"]
VERSION: str = _PROJECT["version"]
YEAR: str = re.findall(r"\d{4}", (ROOT / "LICENSE").read_text(encoding="utf-8"))[-1]


def public_address(path: str) -> str | None:
    """The full address of a path in the site, if SITE_URL says where the site is published."""
    site_url = os.environ.get("SITE_URL")
    return f"{site_url.rstrip('/')}/{path}" if site_url else None


def of_site() -> str:
    return _citation("risk-minimizers", TITLE, f"Version {VERSION}", path="")


def of_theorem(theorem: Theorem) -> str:
    source = f"Theorem {theorem.number} (permanent id {theorem.id}) in {TITLE}, version {VERSION}"
    path = f"{theorem.page_url}#{theorem.id}"
    return _citation(f"risk-minimizers:{theorem.id}", theorem.title, source, path)


def _citation(key: str, title: str, source: str, path: str) -> str:
    root = public_address("") or ""
    address = (escape(root) or _readers_root("text")) + path
    # The standard styles drop `url`, and a paper need not load the package that defines \url.
    printed = escape(latex.text(root)) or _readers_root("tex")
    printed += "".join(
        rf"\allowbreak{{}}{step}" for step in re.findall("[^/]+/?", latex.text(path))
    )
    text = f"{escape(f'{AUTHOR} ({YEAR}). {title}. {source}.')} {address}"
    fields = {
        "author": "{" + escape(AUTHOR) + "}",
        "title": "{" + escape(latex.text(title)) + "}",
        "howpublished": source,
        "year": YEAR,
        "note": rf"\texttt{{{printed}}}",
        "url": address,
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    bibtex = f"@misc{{{key},\n{lines}}}"
    return "".join(f'<pre class="citation"><code>{form}</code></pre>' for form in (text, bibtex))


def _readers_root(form: str) -> str:
    """Without SITE_URL, assets/cite.js fills in the address that the reader is on."""
    return f'<span data-cited-root="{form}">…/</span>'
