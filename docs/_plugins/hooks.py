"""Connect the modules of this folder to the events of a MkDocs build."""

import os
import re
import sys
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

# MkDocs loads this file as a script. It and the pages import the rest as `_plugins`.
sys.path.append(str(Path(__file__).parents[1]))

from _plugins import blocks, maths, npm

# `PAGES="mean median" mkdocs serve --no-strict` is a preview with the other pages left blank.
PREVIEW = os.environ.get("PAGES", "").split()


def on_config(config: MkDocsConfig) -> None:
    npm.install()
    config.markdown_extensions.append(blocks.TextbookBlocks())


def on_files(files: Files, config: MkDocsConfig) -> None:
    for address, path in npm.assets().items():
        files.append(File.generated(config, address, abs_src_path=str(path)))


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    return "Left out of this preview." if PREVIEW and page.file.name not in PREVIEW else markdown


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    for theorem in re.findall('<footer data-id="(.*?)"', html):
        config.plugins["autorefs"].register_anchor(page, theorem)
    return maths.typeset(html)
