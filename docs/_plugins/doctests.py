"""The examples of the docstrings as scripts, without their prompts and their output."""

import ast
import doctest
import re
from html import escape, unescape

HIGHLIGHTED = re.compile(r'<div class="language-pycon highlight">.*?</div>', re.DOTALL)


def copied_as_scripts(html: str) -> str:
    """The theme's copy button takes `data-copy` in place of the text."""

    def with_script(block: re.Match[str]) -> str:
        return block[0].replace("<pre", f'<pre data-copy="{escape(script(block[0]))}"', 1)

    return HIGHLIGHTED.sub(with_script, html)


def steps(highlighted: str) -> list[doctest.Example]:
    return doctest.DocTestParser().get_examples(unescape(re.sub("<[^>]*>", "", highlighted)))


def script(highlighted: str) -> str:
    """It prints what the example shows."""
    return "\n".join(map(_as_statement, steps(highlighted)))


def _as_statement(step: doctest.Example) -> str:
    source = step.source.rstrip()
    match ast.parse(source).body:
        case [ast.Expr(ast.Call(ast.Name("print")))]:
            return source
        case [ast.Expr(ast.Tuple() as values)]:
            return f"print({ast.unparse(values)})"
        case [ast.Expr(value)] if step.want:
            shown = ast.get_source_segment(source, value)
            return f"print(repr({shown}))"
    return source
