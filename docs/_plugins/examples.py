"""The markup of an example that can be run. The modules in docs/assets/run bring it to life."""

import ast
import doctest
import json
import re
from html import escape, unescape

from _plugins import trial

OPENING = '<div class="runnable"'
# The controls are in the page from the start, so nothing moves when the script arrives.
CONTROLS = (
    '<div class="run-controls" data-search-exclude>'
    '<button data-part="run" disabled>Run</button>'
    '<button data-part="edit" disabled>Edit</button>'
    '<span data-part="status" role="status"></span>'
    "</div>"
)
DOCTEST = re.compile(r'<div class="language-pycon highlight">.*?</div>', re.DOTALL)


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
    return DOCTEST.sub(lambda block: _doctest_with_controls(block[0]), html)


def _doctest_with_controls(html: str) -> str:
    steps = doctest.DocTestParser().get_examples(unescape(re.sub("<[^>]*>", "", html)))
    script = "\n".join(map(_as_statement, steps))
    return with_controls(html, trial.runnable([script], "".join(step.want for step in steps)))


def _as_statement(step: doctest.Example) -> str:
    """What makes a script print the same as this step at Python's prompt."""
    source = step.source.rstrip()
    match ast.parse(source).body:
        case [ast.Expr(ast.Call(ast.Name("print")))]:
            return source
        case [ast.Expr(value)] if step.want:
            shown = ast.get_source_segment(source, value)
            return f"print(repr({shown}))"
    return source
