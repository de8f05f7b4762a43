"""Join the built pages into one document, and print it to a PDF with Chromium."""

import re
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from pypdf import PdfWriter

from _plugins import audit, chromium, citation, paging

FILL_IN_CONTENTS = """(entries, numbers) => {
    for (const entry of entries) entry.lastChild.textContent = numbers[entry.hash.slice(1)];
}"""


def write(pages: list[Page], config: MkDocsConfig, file_name: str) -> None:
    executable = chromium.find()
    if executable is None:
        raise PluginError(f"The PDF needs a browser. {chromium.MISSING}")
    site = Path(config.site_dir)
    book = _book(pages, config)

    with chromium.serve(site) as url, chromium.launch(executable) as browser:
        tab = browser.new_page(java_script_enabled=False)
        tab.emulate_media(media="print")
        tab.route(url, lambda route: route.fulfill(body=book, content_type="text/html"))
        tab.goto(url, timeout=0)
        tab.evaluate("document.fonts.ready")

        # Chromium cannot write page numbers into the contents, so count the sheets first.
        numbers = paging.first_sheets(tab)
        tab.locator(".contents a").evaluate_all(FILL_IN_CONTENTS, numbers)
        pdf = PdfWriter(clone_from=paging.printed(tab))

    for page in pages:
        pdf.add_outline_item(str(page.title), numbers[_chapter_id(page.url)] - 1)
    pdf.write(site / file_name)


def _book(pages: list[Page], config: MkDocsConfig) -> str:
    site = Path(config.site_dir)
    theme_css = next(site.glob("assets/stylesheets/main.*.css")).relative_to(site).as_posix()
    template = config.theme.get_env().get_template("book.html")
    return template.render(
        config=config,
        citation=citation,
        stylesheets=[theme_css, *config.extra_css, "assets/book.css"],
        chapters=[(page, _chapter_id(page.url), _chapter(page, pages)) for page in pages],
    )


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
            address = citation.public_address(target.geturl()[1:])
            return f' href="{address}"' if address else ""
        if not anchor or audit.holds_a_choice(anchor):
            return f' href="#{_chapter_id(path)}"'
        return f' href="#{_chapter_id(path)}--{anchor}"'

    def rewrite(tag: re.Match[str]) -> str:
        return re.sub(r' href="([^"]*)"', link_in_book, re.sub(r'( id="|url\(#)', own_id, tag[0]))

    return re.sub(r"<[a-z][^>]*>", rewrite, page.content or "")
