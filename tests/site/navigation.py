"""Opening a page and moving within it, for the tests of the site's interactive parts."""

from contextlib import contextmanager

# Firefox reports this of a formula that it lays out before the rest of it has arrived.
# test_formulas.py checks that each one is whole in the end.
HALF_LOADED_FORMULA = "Invalid markup: Incorrect number of children"


@contextmanager
def watched_tab(browser, **options):
    """Open a tab, and fail afterwards if a script in it threw."""
    errors = []
    with browser.new_page(**options) as page:
        page.on("pageerror", lambda error: errors.append(f"{error.message}\n{error.stack}"))
        yield page
    errors = [error for error in errors if HALF_LOADED_FORMULA not in error]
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
