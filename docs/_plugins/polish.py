"""Small changes to the HTML that Markdown and mkdocstrings write."""

import re
from itertools import count


def frame_tables(html: str) -> str:
    """Let a wide table scroll in a frame that takes focus. Its class keeps the theme's away."""
    frame = r'<div class="table" tabindex="0"><table class="ruled">\1</table></div>'
    return re.sub(r"<table>(.*?)</table>", frame, html, flags=re.DOTALL)


def hide_figures_from_search(html: str) -> str:
    return html.replace("<figure", "<figure data-search-exclude")


def present_source(html: str, *, folded: bool) -> str:
    """Show the source that mkdocstrings folds, and keep it out of the search results."""
    source = '<details class="mkdocstrings-source"'
    shown = '<details class="mkdocstrings-source shown" open'
    return html.replace(source, f"{source if folded else shown} data-search-exclude")


def number_listings(html: str) -> str:
    """The theme's copy button finds its code by the nearest id, which could be a theorem's."""
    numbers = count(1)
    return re.sub("<pre", lambda _: f'<pre id="code-{next(numbers)}"', html)
