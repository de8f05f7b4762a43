"""One build of the site: the order in which MkDocs is given the other modules' work."""

import logging
import os
from pathlib import Path

import markdown_exec
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from _plugins import cache, finishing, npm, stylesheet
from _plugins.book import (
    algorithms,
    audit,
    bibliography,
    citation,
    footers,
    numbering,
    search,
    theorems,
)
from _plugins.book.blocks import TextbookBlocks
from _plugins.book.numbering import Chapter
from _plugins.evidence import claims, labels, record
from _plugins.evidence.panel import evidence_html
from _plugins.export import downloads, sheets
from _plugins.finishing import Draft
from _plugins.inputs import ROOT
from _plugins.losses import explored, lists
from _plugins.renderings import Renderings
from _plugins.run import buttons, runtime
from _plugins.run.fences import Fences
from _plugins.workers import Workers

LEFT_OUT = "Left out of this preview."
ON_ITS_WAY = "This page is still being built. It will appear here by itself."
# The cache holds this key once the whole site has been built.
WHOLE_SITE = "whole site"
PDF_NAME = "risk-minimizers.pdf"
WITH_PDF = os.environ.get("PDF") == "1"
# What decides a merge, or goes out to readers, is computed afresh and may lack nothing.
FINAL = bool(WITH_PDF or os.environ.get("SITE_URL") or os.environ.get("CI"))
# `PAGES="mean median" mkdocs serve` is a preview with the other pages left blank.
PREVIEW = [] if FINAL else os.environ.get("PAGES", "").split()

log = logging.getLogger("mkdocs.hooks")


class Build:
    def __init__(
        self, config: MkDocsConfig, fingerprint: str, *, is_served: bool, may_start_small: bool
    ) -> None:
        self.config, self.site, self.is_served = config, Path(config.site_dir), is_served
        self.workers = Workers()
        self.runtime: runtime.Installation | None = None
        self.labels: dict[str, str] = {}
        self.to_audit: dict[str, str] = {}
        if not FINAL:
            cache.use(ROOT / ".cache/build", fingerprint)
        self.is_head_start = may_start_small and not (FINAL or PREVIEW or cache.recall(WHOLE_SITE))
        self.shown: list[str] = config.extra["first_pages"] if self.is_head_start else PREVIEW
        config.extra.update(
            release=citation.VERSION, source=downloads.SOURCE, pdf=WITH_PDF and PDF_NAME
        )

    def prepare(self, files: Files) -> None:
        """The examples start first, since they take longest."""
        self.fences = {
            file.src_uri: Fences(algorithms.filled_in(file.content_string), self.workers)
            for file in files.documentation_pages()
            if not self.shown or file.name in self.shown
        }
        if self.shown:
            self.config.validation.links.anchors = logging.DEBUG  # The audit knows better.
        npm.install()
        for address, path in npm.assets().items():
            files.append(File.generated(self.config, address, abs_src_path=str(path)))
        for address, source in (npm.modules() | explored.modules()).items():
            files.append(File.generated(self.config, address, content=source))
        stylesheet.join(files)
        downloads.publish(self.site)
        self.renderings = Renderings(self.config, files, reuse=self.is_served)

    def read_the_book(self, nav: Navigation, files: Files) -> None:
        """What every page must know of the others."""
        nav_first = [*nav.pages, *(file.page for file in files if file.page)]
        self.pages = {page.url: page for page in nav_first}
        self.sources = sources = {url: page.file.content_string for url, page in self.pages.items()}
        tools = [part for part in nav if part.title in self.config.extra["tools"]]
        self.book = [page for page in nav.pages if page.parent not in tools]
        self.chapters = numbering.chapters(self.book, self.config.extra["appendices"])
        self.cited = numbering.cited_equations(sources.values())
        for url, chapter in self.chapters.items():
            self.pages[url].title = f"{chapter.number}. {self.pages[url].title}"

        self.theorems = theorems.find(sources, self.chapters)
        self.record = record.read()
        self.evidence = labels.weigh(self.theorems, self.record)
        self.footers = {
            each.theorem.id: footers.footer(each.theorem, evidence_html(each))
            for each in self.evidence
        }
        self.config.markdown_extensions.extend([TextbookBlocks(), footers.Footers(self.footers)])

    def start_page(self, page: Page, markdown: str) -> str:
        if page.file.src_uri in self.fences:
            number = [*self.fences].index(page.file.src_uri) + 1
            log.info("Page %d of %d: %s", number, len(self.fences), page.file.src_uri)
            markdown_exec.formatters["python"] = self.fences[page.file.src_uri].format_next
            markdown = claims.filled_in(algorithms.filled_in(markdown), self.evidence)
            markdown = lists.filled_in(bibliography.filled_in(markdown), self.sources.values())
        else:
            markdown = f"# {page.title}\n\n{ON_ITS_WAY if self.is_head_start else LEFT_OUT}"
        own = [self.footers[each.id] for each in self.theorems if each.page_url == page.url]
        return self.renderings.start(page, markdown, own)

    def end_page(self, page: Page, html: str) -> str:
        html = self.renderings.end(page, html)
        ids = numbering.permanent_ids(html)
        self.labels |= numbering.labels(ids, self.chapters.get(page.url, Chapter()), self.cited)
        for anchor in ids:
            self.config.plugins["autorefs"].register_anchor(page, anchor)  # type: ignore[attr-defined]
        self._fetch_python_for(html)
        # What a blank page would hold cannot be linked to.
        return html.replace("<autoref ", "<autoref optional ") if self.shown else html

    def finish_pages(self) -> None:
        """What has to wait until every page is rendered, and its links are made."""
        log.info("Typesetting the pages")
        self.drafts = {url: self._draft(page) for url, page in self.pages.items()}
        results = self.workers.map(finishing.finish, [*self.drafts.values()])
        self.finished = dict(zip(self.drafts, results, strict=True))
        for url, done in self.finished.items():
            self.pages[url].content = done.searchable.html
            self._fetch_python_for(done.html)
        exercises = {
            str(self.pages[url].title): done.exercises for url, done in self.finished.items()
        }
        self.tick_list = sheets.tick_list(exercises)
        sheets.publish(self.site, (each for found in exercises.values() for each in found))

    def leave_search(self, page: Page) -> None:
        html = self.finished[page.url].html
        page.content = html.replace(sheets.LIST, self.tick_list)

    def note_output(self, page: Page, output: str) -> None:
        self.to_audit[page.url] = output.replace(page.content or "", self.drafts[page.url].html)

    def finish(self) -> None:
        self.workers.close()
        searchable = {url: done.searchable for url, done in self.finished.items()}
        search.add_names(self.site, self.pages.values(), searchable)
        if WITH_PDF:
            from _plugins.export import pdf  # Its libraries are slow to import.

            log.info("Printing the PDF")
            trees = {page.url: finishing.as_tree(self.drafts[page.url]) for page in self.book}
            pdf.write(self.book, trees, self.config, PDF_NAME)
        log.info("Checking the links and the evidence")
        self._report_faults()
        if not self.shown:
            cache.keep(WHOLE_SITE, True)
        if self.runtime:
            self.runtime.finish(in_a_hurry=self.is_served)

    def _report_faults(self) -> None:
        errors = [(url, error) for url, done in self.finished.items() for error in done.errors]
        blank = [url for url, page in self.pages.items() if page.file.src_uri not in self.fences]
        for url, fault in [*errors, *audit.faults(self.site, self.to_audit, blank)]:
            log.warning("Page /%s: %s", url, fault)
        for theorem_id in theorems.repeated_ids(self.theorems):
            log.warning("Two theorems have the id %s", theorem_id)
        for fault in labels.unsupported(self.evidence):
            log.warning(fault)
        # A warning would stop the server at the very edit that its author wants to see.
        for change in labels.outdated(self.evidence, self.record):
            log.log(logging.INFO if self.is_served else logging.WARNING, change)

    def _draft(self, page: Page) -> Draft:
        html = page.content or ""
        # Only the labels that it may need, so that a new figure elsewhere leaves it as it was.
        named = numbering.ids_named_in(html)
        return Draft(
            page.url,
            html,
            self.chapters.get(page.url, Chapter()),
            {id: label for id, label in self.labels.items() if id in named},
            folds_source=page.meta.get("source") == "folded",
        )

    def _fetch_python_for(self, html: str) -> None:
        if self.runtime is None and buttons.any_in(html):
            self.runtime = runtime.Installation(self.site, required=FINAL)
