"""Pass the events of MkDocs to a `Build`. No logic belongs here."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

if TYPE_CHECKING:
    from _plugins.build import Build

# MkDocs loads this file as a script, and then puts sys.path back as it was.
sys.path.insert(0, str(Path(__file__).parents[1]))

from _plugins import inputs
from _plugins.head_start import RestOfTheSite

build: "Build"
imported = ""  # the fingerprint of the code that is loaded
is_served = may_start_small = False
rest_of_the_site: RestOfTheSite | None = None


def on_startup(command: str, **_: object) -> None:
    global is_served, may_start_small
    is_served = command == "serve"
    may_start_small = is_served and click.get_current_context().params["livereload"]


def on_config(config: MkDocsConfig) -> None:
    global build, imported
    fingerprint = inputs.fingerprint()  # First, so that it is never newer than the imported code.
    if fingerprint != imported:
        inputs.import_afresh()
        imported = fingerprint
    from _plugins.build import Build

    build = Build(config, fingerprint, is_served=is_served, may_start_small=may_start_small)


def on_files(files: Files, **_: object) -> None:
    build.prepare(files)


def on_nav(nav: Navigation, files: Files, **_: object) -> None:
    build.read_the_book(nav, files)


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    return build.start_page(page, markdown)


def on_page_content(html: str, page: Page, **_: object) -> str:
    return build.end_page(page, html)


@event_priority(-100)  # After autorefs has made its links.
def on_env(_: object, **__: object) -> None:
    build.finish_pages()


@event_priority(-100)  # After the search has read the page.
def on_page_context(_: object, page: Page, **__: object) -> None:
    build.leave_search(page)


def on_post_page(output: str, page: Page, **_: object) -> None:
    build.note_output(page, output)


def on_post_build(**_: object) -> None:
    build.finish()


def on_serve(server: LiveReloadServer, config: MkDocsConfig, **_: object) -> None:
    global may_start_small, rest_of_the_site
    may_start_small = False
    if build.is_head_start:
        rest_of_the_site = RestOfTheSite(server, config.config_file_path)


def on_shutdown() -> None:
    if rest_of_the_site:
        rest_of_the_site.stop()


def on_build_error(**_: object) -> None:
    if "build" in globals():
        build.workers.close()
