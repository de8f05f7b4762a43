"""Spare `mkdocs serve` the Markdown of the pages that an edit has not touched."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler

from _plugins import cache

log = logging.getLogger("mkdocs")

# What rendering sets on a page, besides its content.
ATTRIBUTES = ("title", "toc", "present_anchor_ids")
# It has read the package's source already. This module is loaded again when that changes.
_first_handler: dict[str, Any] = {}
Call = tuple[tuple[Any, ...], dict[str, Any]]


@dataclass(frozen=True)
class Rendering:
    html: str
    attributes: dict[str, Any]
    anchors: list[Call]  # as autorefs was told of them


class Renderings:
    """Call `start` before MkDocs renders a page, and `end` after it."""

    def __init__(self, config: MkDocsConfig, files: Files, *, reuse: bool) -> None:
        """Without `reuse` they are only kept: a reused page is missing from objects.inv."""
        self._reuse = reuse
        # A link is rendered differently if its file is missing.
        self._site = Path(config.config_file_path).read_bytes(), sorted(files.src_uris)
        self._anchors: list[Call] = []
        self._warnings = CountHandler(level=logging.WARNING)
        plugins: Any = config.plugins
        self._register = plugins["autorefs"].register_anchor
        plugins["autorefs"].register_anchor = self._note_anchor
        # Asking for the handler also has its styles published, though no page may need it now.
        handler = plugins["mkdocstrings"].get_handler("python")
        reader = _first_handler.setdefault("python", handler)
        handler.collect, handler.get_aliases = reader.collect, reader.get_aliases

    def start(self, page: Page, markdown: str, footers: list[str]) -> str:
        """The Markdown that is left to render."""
        self._key = "rendering", self._site, page.url, markdown, footers
        self._known: Rendering | None = cache.recall(self._key) if self._reuse else None
        self._anchors = []
        self._warnings.counts.clear()
        log.addHandler(self._warnings)
        return "" if self._known else markdown

    def end(self, page: Page, html: str) -> str:
        log.removeHandler(self._warnings)
        if self._known:
            for name, value in self._known.attributes.items():
                setattr(page, name, value)
            for arguments, options in self._known.anchors:
                self._register(page, *arguments, **options)
            return self._known.html
        if not self._warnings.get_counts():  # or else the next build must warn again
            attributes = {name: getattr(page, name) for name in ATTRIBUTES}
            cache.keep(self._key, Rendering(html, attributes, self._anchors))
        return html

    def _note_anchor(self, page: Page, *arguments: Any, **options: Any) -> None:
        self._anchors.append((arguments, options))
        self._register(page, *arguments, **options)
