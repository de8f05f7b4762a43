"""Moves within a page, for the tests of everything that keeps its state in the address."""


def follow(page, address):
    """Follow a link within the page, and wait until its scripts have heard of it."""
    page.evaluate(
        """(address) => new Promise((done) => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = address;
        })""",
        address,
    )
