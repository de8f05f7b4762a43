"""Opening a page and moving within it, for the tests of the site's interactive parts."""

from contextlib import contextmanager

from bs4 import BeautifulSoup, SoupStrainer

from _plugins.book import dom

# Firefox reports this of a formula that it lays out before the rest of it has arrived.
# test_formulas.py checks that each one is whole in the end.
HALF_LOADED_FORMULA = "Invalid markup: Incorrect number of children"


@contextmanager
def watching(page):
    """Fail afterwards if a script in the page threw."""
    errors = []

    def note(error):
        errors.append(f"{error.message}\n{error.stack}")

    page.on("pageerror", note)
    yield page
    page.remove_listener("pageerror", note)
    errors = [error for error in errors if HALF_LOADED_FORMULA not in error]
    assert errors == [], errors


@contextmanager
def watched_tab(browser, **options):
    with browser.new_page(**options) as page, watching(page):
        yield page


def parts_of(html, name):
    """The HTML of each element of this class."""
    found = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer(class_=name))
    return [dom.write(part) for part in found.find_all(recursive=False)]


def gather(page, site, parts):
    """The path of a page that will hold these parts of other pages, so that one load serves."""
    html = (site / "notation/index.html").read_text(encoding="utf-8")
    body = html.replace("</article>", f"{''.join(parts)}</article>")
    kind = "text/html; charset=utf-8"
    page.route("**/gathered/", lambda route: route.fulfill(body=body, content_type=kind))
    return "gathered/"


def follow(page, address):
    """Follow a link within the page, and wait until its scripts have heard of it."""
    page.evaluate(
        """(address) => new Promise((done) => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = address;
        })""",
        address,
    )
