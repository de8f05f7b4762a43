"""Connect the modules of this folder to the events of a MkDocs build."""

import logging
import os
import site
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

# MkDocs loads this file as a script, and then puts sys.path back as it was.
sys.path.append(str(Path(__file__).parents[1]))

from _plugins import audit, blocks, citation, maths, npm, pdf, polish, theorems

# `PAGES="mean median" mkdocs serve --no-strict` is a preview with the other pages left blank.
PREVIEW = os.environ.get("PAGES", "").split()
WITH_PDF = os.environ.get("PDF") == "1"

log = logging.getLogger("mkdocs.hooks")
pages: list[Page] = []


def on_config(config: MkDocsConfig) -> None:
    npm.install()
    site.addsitedir(config.docs_dir)  # For the pages, which import `_plugins` too.
    config.markdown_extensions.append(blocks.TextbookBlocks())
    config.extra.update(release=citation.VERSION, pdf=WITH_PDF and pdf.FILE_NAME)

    # `mkdocs serve` rebuilds in one process, and would go on running the code it first imported.
    for name in list(sys.modules):
        if name.partition(".")[0] in ("reference_impl", "_plugins", "tests"):
            del sys.modules[name]


def on_files(files: Files, config: MkDocsConfig) -> None:
    for address, path in npm.assets().items():
        files.append(File.generated(config, address, abs_src_path=str(path)))


def on_nav(nav: Navigation, **_: object) -> None:
    pages[:] = nav.pages


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    return "Left out of this preview." if PREVIEW and page.file.name not in PREVIEW else markdown


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    for theorem_id in theorems.stated_in(html):
        config.plugins["autorefs"].register_anchor(page, theorem_id)  # type: ignore[attr-defined]
    html = polish.frame_tables(polish.hide_figures_from_search(html))
    html = polish.present_source(html, folded=page.meta.get("source") == "folded")
    return theorems.fill_footers(maths.typeset(html), page.url, _evidence().evidence_html)


def on_post_build(config: MkDocsConfig) -> None:
    if WITH_PDF:
        pdf.write(pages, config)
    for url, fault in audit.faults(Path(config.site_dir), [page.url for page in pages]):
        log.warning("Page /%s: %s", url, fault)

    stated = [name for page in pages for name in theorems.stated_in(page.content or "")]
    for theorem_id in theorems.repeated(stated):
        log.warning("Two theorems have the id %s", theorem_id)
    if not PREVIEW:
        try:
            _evidence().check(stated)
        except ValueError as error:
            raise PluginError(str(error)) from error


def _evidence() -> ModuleType:
    """Imported for each build anew, so that it checks the code as it is now."""
    return import_module("_plugins.evidence")
