"""The markup of an example that can be run. The modules in docs/assets/run bring it to life."""

import json
from html import escape

from _plugins import doctests, trial

OPENING = '<div class="runnable"'
# The controls are in the page from the start, so nothing moves when the script arrives.
CONTROLS = (
    '<div class="run-controls" data-search-exclude>'
    '<button data-part="run" disabled>Run</button>'
    '<button data-part="edit" disabled>Edit</button>'
    '<span data-part="status" role="status"></span>'
    "</div>"
)


def with_controls(html: str, fences: list[str]) -> str:
    """`html` is the last of the fences, highlighted, and then its output if it has any."""
    if not fences:
        return html
    code, end, output = str(html).partition("</div>")
    listed = escape(json.dumps(fences, ensure_ascii=False))
    return f'{OPENING} data-fences="{listed}">{code}{end}{CONTROLS}{output}</div>'


def any_in(html: str) -> bool:
    return OPENING in html


def add_controls_to_doctests(html: str) -> str:
    return doctests.HIGHLIGHTED.sub(lambda block: _doctest_with_controls(block[0]), html)


def _doctest_with_controls(html: str) -> str:
    shown = "".join(step.want for step in doctests.steps(html))
    return with_controls(html, trial.runnable([doctests.script(html)], shown))
