"""Pass the events of MkDocs to a `Build`. No logic belongs here."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

if TYPE_CHECKING:
    from _plugins.build import Build

# MkDocs loads this file as a script, and then puts sys.path back as it was.
sys.path.insert(0, str(Path(__file__).parents[1]))

from _plugins import inputs

build: "Build"
is_served = False


def on_startup(command: str, **_: object) -> None:
    global is_served
    is_served = command == "serve"


def on_config(config: MkDocsConfig) -> None:
    global build
    fingerprint = inputs.fingerprint()  # First, so that it is never newer than the imported code.
    inputs.import_afresh()
    from _plugins.build import Build

    build = Build(config, fingerprint)


def on_files(files: Files, **_: object) -> None:
    build.add_assets(files)


def on_nav(nav: Navigation, files: Files, **_: object) -> None:
    build.find_theorems(nav, files)


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    return build.start_page(page, markdown)


def on_page_content(html: str, page: Page, **_: object) -> str:
    return build.finish_page(page, html)


@event_priority(-100)  # After autorefs has made its links.
def on_env(_: object, **__: object) -> None:
    build.join_pages()


@event_priority(-100)  # After the search has read the page.
def on_page_context(_: object, page: Page, **__: object) -> None:
    build.leave_search(page)


def on_post_build(**_: object) -> None:
    build.finish(is_served=is_served)
