"""Join the built pages into one document, and print it to a PDF with Chromium."""

import re
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from playwright.sync_api import Browser
from pypdf import PdfReader

from _plugins import audit, chromium, citation

FILE_NAME = "risk-minimizers.pdf"


def write(pages: list[Page], config: MkDocsConfig) -> None:
    executable = chromium.find()
    if executable is None:
        raise PluginError(f"The PDF needs a browser. {chromium.MISSING}")
    site = Path(config.site_dir)
    template = config.theme.get_env().get_template("book.html")
    theme_css = next(site.glob("assets/stylesheets/main.*.css")).relative_to(site).as_posix()
    book = {
        "config": config,
        "citation": citation,
        "stylesheets": [theme_css, *config.extra_css, "assets/book.css"],
        "chapters": [(page, _chapter_id(page.url), _chapter(page, pages)) for page in pages],
    }

    with chromium.serve(site) as url, chromium.launch(executable) as browser:

        def print_book(page_numbers: dict[str, int]) -> bytes:
            return _print(template.render(book, page_numbers=page_numbers), url, browser)

        # Chromium cannot write page numbers into the contents, so read them off a first printing.
        (site / FILE_NAME).write_bytes(print_book(_page_numbers(print_book({}))))


def _chapter_id(page_url: str) -> str:
    return page_url.strip("/") or "home"


def _chapter(page: Page, pages: list[Page]) -> str:
    """The page's HTML, with ids that no other chapter has and links that stay in the book."""
    page_urls = {other.url for other in pages}

    def own_id(match: re.Match[str]) -> str:
        return f"{match[1]}{_chapter_id(page.url)}--"

    def link_in_book(match: re.Match[str]) -> str:
        if urlsplit(match[1]).scheme:
            return match[0]
        target = urlsplit(urljoin(f"/{page.url}", match[1]))
        path, anchor = target.path[1:], target.fragment
        if path not in page_urls:
            address = citation.public_address(path)
            return f' href="{address}"' if address else ""
        if not anchor or audit.is_explorer_state(anchor):
            return f' href="#{_chapter_id(path)}"'
        return f' href="#{_chapter_id(path)}--{anchor}"'

    def rewrite(tag: re.Match[str]) -> str:
        return re.sub(r' href="([^"]*)"', link_in_book, re.sub(r'( id="|url\(#)', own_id, tag[0]))

    return re.sub(r"<[a-z][^>]*>", rewrite, page.content or "")


def _print(book: str, site_url: str, browser: Browser) -> bytes:
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.emulate_media(media="print")
        tab.route(site_url, lambda route: route.fulfill(body=book, content_type="text/html"))
        tab.goto(site_url, wait_until="networkidle", timeout=0)
        return tab.pdf(prefer_css_page_size=True, print_background=True, outline=True, tagged=True)


def _page_numbers(pdf: bytes) -> dict[str, int]:
    reader = PdfReader(BytesIO(pdf))
    return {
        name.lstrip("/"): (reader.get_destination_page_number(destination) or 0) + 1
        for name, destination in reader.named_destinations.items()
    }
