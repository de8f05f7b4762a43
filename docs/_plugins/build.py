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
    doctests,
    downloads,
    evidence,
    examples,
    fences,
    latex,
    maths,
    npm,
    polish,
    runtime,
    search,
    sheets,
    theorems,
)
from _plugins.blocks import TextbookBlocks
from _plugins.claims import ClaimsTable
from _plugins.footers import Footers
from _plugins.inputs import ROOT
from _plugins.numbering import PERMANENT_ID, Chapter, Numbering, chapters

# `PAGES="mean median" mkdocs serve --no-strict` is a preview with the other pages left blank.
PREVIEW = os.environ.get("PAGES", "").split()
PDF_NAME = "risk-minimizers.pdf"
WITH_PDF = os.environ.get("PDF") == "1"
# What decides a merge, or goes out to readers, is computed afresh and may lack nothing.
FINAL = bool(WITH_PDF or os.environ.get("SITE_URL") or os.environ.get("CI"))

log = logging.getLogger("mkdocs.hooks")


class Build:
    def __init__(self, config: MkDocsConfig, fingerprint: str) -> None:
        self.config, self.site = config, Path(config.site_dir)
        self.runtime: runtime.Installation | None = None
        npm.install()
        if not FINAL:
            cache.use(ROOT / ".cache/build", fingerprint)
        markdown_exec.formatters["python"] = fences.format_python
        config.extra.update(
            release=citation.VERSION, source=downloads.SOURCE, pdf=WITH_PDF and PDF_NAME
        )

    def add_assets(self, files: Files) -> None:
        for address, path in npm.assets().items():
            files.append(File.generated(self.config, address, abs_src_path=str(path)))
        for address, source in npm.modules().items():
            files.append(File.generated(self.config, address, content=source))
        downloads.publish(self.site)

    def find_theorems(self, nav: Navigation, files: Files) -> None:
        self.pages, self.files = nav.pages, files.documentation_pages()
        nav_first = [*self.pages, *(file.page for file in self.files if file.page)]
        sources = {page.url: page.file.content_string for page in nav_first}
        tools = [part for part in nav if part.title in self.config.extra["tools"]]
        self.book = [page for page in self.pages if page.parent not in tools]
        self.chapters = chapters(self.book, self.config.extra["appendices"])
        self.theorems = theorems.find(sources, self.chapters)
        self.numbering = Numbering(sources.values())
        for page in self.pages:
            if page.url in self.chapters:
                page.title = f"{self.chapters[page.url].number}. {page.title}"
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
        folded = page.meta.get("source") == "folded"
        if folded:  # Elsewhere the source is shown in place of its docstring.
            html = examples.add_controls_to_doctests(html)
        if self.runtime is None and examples.any_in(html):
            self.runtime = runtime.Installation(self.site, required=FINAL)
        html = polish.frame_tables(polish.hide_figures_from_search(html))
        html = polish.present_source(html, folded=folded)
        html = maths.typeset(polish.number_listings(doctests.copied_as_scripts(html)))
        autorefs = self.config.plugins["autorefs"]
        for anchor in PERMANENT_ID.findall(html):
            autorefs.register_anchor(page, anchor)  # type: ignore[attr-defined]
        return self.numbering.number(html, self.chapters.get(page.url, Chapter()))

    def join_pages(self) -> None:
        """What has to wait until every page is rendered and numbered."""
        for page in self.pages:
            page.content = latex.fill_in_theorems(self.numbering.name_links(page.content or ""))
        exercises = list(sheets.exercises(self.pages))
        sheets.publish(self.site, exercises)
        for page in self.pages:
            html = sheets.with_offer(page.content or "")
            page.content = html.replace(sheets.LIST, sheets.tick_list(exercises))

    def leave_search(self, page: Page) -> None:
        page.content = search.without_index_text(page.content or "")

    def finish(self, *, is_served: bool) -> None:
        search.add_names(self.site, self.pages)
        if WITH_PDF:
            from _plugins import pdf  # Its libraries are slow to import.

            log.info("Printing the PDF")
            pdf.write(self.book, self.config, PDF_NAME)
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
