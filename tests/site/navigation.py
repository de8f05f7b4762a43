"""Opening a page and moving within it, for the tests of the site's interactive parts."""

from contextlib import contextmanager


@contextmanager
def watched_tab(browser, *, harmless=(), **options):
    """Open a tab, and fail afterwards if a script in it threw."""
    errors = []
    with browser.new_page(**options) as page:
        page.on("pageerror", lambda error: errors.append(f"{error.message}\n{error.stack}"))
        yield page
    errors = [error for error in errors if not any(text in error for text in harmless)]
    assert errors == [], errors


def follow(page, address):
    """Follow a link within the page, and wait until its scripts have heard of it."""
    page.evaluate(
        """(address) => new Promise((done) => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = address;
        })""",
        address,
    )
