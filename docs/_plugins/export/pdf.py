"""Join the built pages into one document, and print it to a PDF with Chromium."""

from collections.abc import Collection, Mapping
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from bs4 import Tag
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from pypdf import PdfWriter

from _plugins.book import audit, citation, dom
from _plugins.export import chromium, paging

LOAD_FONTS = "Promise.all([...document.fonts].map(font => font.load()))"
FILL_IN_CONTENTS = """(entries, numbers) => {
    for (const entry of entries) entry.lastChild.textContent = numbers[entry.hash.slice(1)];
}"""


def write(
    pages: list[Page], trees: Mapping[str, Tag], config: MkDocsConfig, file_name: str
) -> None:
    """`trees` holds the typeset content of each page, by its address."""
    executable = chromium.find()
    if executable is None:
        raise PluginError(f"The PDF needs a browser. {chromium.MISSING}")
    site = Path(config.site_dir)
    book = _book(pages, trees, config)

    with chromium.serve(site) as url, chromium.launch(executable) as browser:
        tab = browser.new_page(java_script_enabled=False)
        tab.emulate_media(media="print")
        tab.route(url, lambda route: route.fulfill(body=book, content_type="text/html"))
        tab.goto(url, timeout=0)
        tab.evaluate(LOAD_FONTS)

        # Chromium cannot write page numbers into the contents, so count the sheets first.
        numbers = paging.first_sheets(tab)
        tab.locator(".contents a").evaluate_all(FILL_IN_CONTENTS, numbers)
        pdf = PdfWriter(clone_from=paging.printed(tab))

    for page in pages:
        pdf.add_outline_item(str(page.title), numbers[_chapter_id(page.url)] - 1)
    pdf.write(site / file_name)


def _book(pages: list[Page], trees: Mapping[str, Tag], config: MkDocsConfig) -> str:
    site = Path(config.site_dir)
    theme_css = next(site.glob("assets/stylesheets/main.*.css")).relative_to(site).as_posix()
    template = config.theme.get_env().get_template("book.html")
    return template.render(
        config=config,
        citation=citation,
        stylesheets=[theme_css, *config.extra_css, "assets/book.css"],
        chapters=[(page, _chapter_id(page.url), _chapter(page.url, trees)) for page in pages],
    )


def _chapter_id(page_url: str) -> str:
    return page_url.strip("/") or "home"


def _chapter(url: str, trees: Mapping[str, Tag]) -> str:
    """The page's HTML, with ids that no other chapter has and links that stay in the book."""
    prefix = f"{_chapter_id(url)}--"
    for part in trees[url].find_all():
        if part.has_attr("id"):
            part["id"] = f"{prefix}{part['id']}"
        if part.has_attr("clip-path"):
            part["clip-path"] = str(part["clip-path"]).replace("url(#", f"url(#{prefix}")
        if link := part.has_attr("href") and _in_book(str(part.attrs.pop("href")), url, trees):
            part["href"] = link
    return dom.write(trees[url])


def _in_book(link: str, page_url: str, page_urls: Collection[str]) -> str | None:
    """Where a link leads on paper, if anywhere."""
    if urlsplit(link).scheme:
        return link
    target = urlsplit(urljoin(f"/{page_url}", link))
    path, anchor = target.path[1:], target.fragment
    if path not in page_urls:
        return citation.public_address(target.geturl()[1:])
    if not anchor or audit.holds_a_choice(anchor):
        return f"#{_chapter_id(path)}"
    return f"#{_chapter_id(path)}--{anchor}"
