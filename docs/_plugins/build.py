"""One build of the site: the order in which MkDocs is given the other modules' work."""

import logging
import os
from pathlib import Path

import markdown_exec
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from _plugins import (
    audit,
    cache,
    citation,
    downloads,
    evidence,
    examples,
    fences,
    maths,
    npm,
    polish,
    runtime,
    theorems,
)
from _plugins.blocks import TextbookBlocks
from _plugins.claims import ClaimsTable
from _plugins.footers import Footers
from _plugins.inputs import ROOT

# `PAGES="mean median" mkdocs serve --no-strict` is a preview with the other pages left blank.
PREVIEW = os.environ.get("PAGES", "").split()
PDF_NAME = "risk-minimizers.pdf"
WITH_PDF = os.environ.get("PDF") == "1"
# What decides a merge, or goes out to readers, is computed afresh and may lack nothing.
FINAL = bool(WITH_PDF or os.environ.get("SITE_URL") or os.environ.get("CI"))

log = logging.getLogger("mkdocs.hooks")


class Build:
    def __init__(self, config: MkDocsConfig, fingerprint: str) -> None:
        self.config = config
        self.site = Path(config.site_dir)
        self.runtime: runtime.Installation | None = None
        npm.install()
        if not FINAL:
            cache.use(ROOT / ".cache/build", fingerprint)
        markdown_exec.formatters["python"] = fences.format_python
        config.extra.update(release=citation.VERSION, pdf=WITH_PDF and PDF_NAME)

    def add_assets(self, files: Files) -> None:
        for address, path in npm.assets().items():
            files.append(File.generated(self.config, address, abs_src_path=str(path)))
        downloads.publish(self.site)

    def find_theorems(self, nav: Navigation, files: Files) -> None:
        self.pages, self.files = nav.pages, files.documentation_pages()
        nav_first = [*self.pages, *(file.page for file in self.files if file.page)]
        self.theorems = theorems.find({page.url: page.file.content_string for page in nav_first})
        self.config.markdown_extensions.extend(
            [TextbookBlocks(), Footers(self.theorems), ClaimsTable(self.theorems)]
        )

    def start_page(self, page: Page, markdown: str) -> str:
        if PREVIEW and page.file.name not in PREVIEW:
            return "Left out of this preview."
        number = self.files.index(page.file) + 1
        log.info("Page %d of %d: %s", number, len(self.files), page.file.src_uri)
        return markdown

    def finish_page(self, page: Page, html: str) -> str:
        autorefs = self.config.plugins["autorefs"]
        for theorem in self.theorems:
            if theorem.page_url == page.url:
                autorefs.register_anchor(page, theorem.id)  # type: ignore[attr-defined]
        folded = page.meta.get("source") == "folded"
        if folded:  # Elsewhere the source is shown in place of its docstring.
            html = examples.add_controls_to_doctests(html)
        if self.runtime is None and examples.any_in(html):
            self.runtime = runtime.Installation(self.site, required=FINAL)
        html = polish.frame_tables(polish.hide_figures_from_search(html))
        html = polish.present_source(html, folded=folded)
        return maths.typeset(polish.number_listings(html))

    def finish(self, *, is_served: bool) -> None:
        if WITH_PDF:
            from _plugins import pdf  # Its libraries are slow to import.

            log.info("Printing the PDF")
            pdf.write(self.pages, self.config, PDF_NAME)
        log.info("Checking the links and the evidence")
        urls = [page.url for page in self.pages]
        for url, fault in audit.faults(self.site, urls):
            log.warning("Page /%s: %s", url, fault)
        for theorem_id in theorems.repeated_ids(self.theorems):
            log.warning("Two theorems have the id %s", theorem_id)
        if not PREVIEW:
            try:
                evidence.check(self.theorems)
            except ValueError as error:
                raise PluginError(str(error)) from error
        if self.runtime:
            self.runtime.finish(in_a_hurry=is_served)
