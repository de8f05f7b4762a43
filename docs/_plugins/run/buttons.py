"""The markup of an example that can be run. The modules in docs/assets/run bring it to life."""

import json

from bs4 import Tag

from _plugins.book import dom
from _plugins.run import doctests, portability

# The controls are in the page from the start, so nothing moves when the script arrives.
CONTROLS = (
    '<div class="run-controls" data-search-exclude>'
    '<button data-part="run" disabled>Run</button>'
    '<button data-part="edit" disabled>Edit</button>'
    '<button data-part="undo" hidden>Undo reset</button>'
    '<span data-part="status" role="status"></span>'
    "</div>"
)


def with_controls(html: str, fences: list[str]) -> str:
    """`html` is the last of the fences, highlighted, and then its output if it has any."""
    code, *output = dom.parse(html).contents
    assert isinstance(code, Tag)
    example = _add_controls(code, fences)
    example.extend(output)
    return dom.write(example)


def add_to_doctests(page: Tag) -> None:
    for block in doctests.examples_in(page):
        shown = "".join(step.want for step in doctests.steps(block))
        if fences := portability.runnable([doctests.script(block)], shown):
            _add_controls(block, fences)


def any_in(html: str) -> bool:
    return '<div class="runnable"' in html


def _add_controls(code: Tag, fences: list[str]) -> Tag:
    example = code.wrap(dom.element('<div class="runnable"></div>'))
    example["data-fences"] = json.dumps(fences, ensure_ascii=False)
    example.append(dom.element(CONTROLS))
    return example
