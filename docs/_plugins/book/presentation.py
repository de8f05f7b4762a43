"""Small changes to the HTML that Markdown and mkdocstrings write."""

from bs4 import Tag

from _plugins.book import dom


def frame_tables(page: Tag) -> None:
    """Let a wide table scroll in a frame that takes focus. Its class keeps the theme's away."""
    for table in page.find_all("table"):
        if not table.attrs:
            table["class"] = "ruled"
            table.wrap(dom.element('<div class="table" tabindex="0"></div>'))


def unfold_source(page: Tag) -> None:
    """Show the source that mkdocstrings folds."""
    for source in page.find_all("details", class_="mkdocstrings-source"):
        source.get_attribute_list("class").append("shown")
        source["open"] = ""


def identify_listings(page: Tag) -> None:
    """The theme's copy button finds its code by the nearest id, which could be a theorem's."""
    for number, listing in enumerate(page.find_all("pre"), 1):
        listing["id"] = f"code-{number}"
