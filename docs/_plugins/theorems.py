"""Give each theorem its permalink, its evidence and its citation."""

import re
from collections import Counter
from collections.abc import Callable
from html import unescape
from itertools import count

from _plugins import citation

# What `blocks.Theorem` leaves at the end of a theorem.
FOOTER = re.compile(r'<footer data-id="([^"]*)"(?: data-title="([^"]*)"></footer>)?')


def stated_in(html: str) -> list[str]:
    return [match[1] for match in FOOTER.finditer(html)]


def repeated(theorem_ids: list[str]) -> list[str]:
    return [theorem_id for theorem_id, uses in Counter(theorem_ids).items() if uses > 1]


def fill_footers(html: str, page_url: str, evidence: Callable[[str], str]) -> str:
    def footer(match: re.Match[str]) -> str:
        theorem_id, title = match[1], unescape(match[2])
        return (
            f'<footer data-id="{theorem_id}" data-search-exclude>{evidence(theorem_id)}'
            '<details class="cite"><summary>Cite</summary>'
            f"{citation.of_theorem(theorem_id, title, page_url)}</details>"
            f'<a class="permalink" href="#{theorem_id}" title="Permanent link to this theorem">'
            f"#{theorem_id}</a></footer>"
        )

    # The theme's copy button finds its code by the nearest id, which would be the theorem's.
    numbers = count(1)
    return re.sub("<pre", lambda _: f'<pre id="code-{next(numbers)}"', FOOTER.sub(footer, html))
