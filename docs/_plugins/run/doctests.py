"""The examples of the docstrings as scripts, without their prompts and their output."""

import ast
import doctest

from bs4 import Tag


def examples_in(page: Tag) -> list[Tag]:
    return page.find_all("div", class_="language-pycon")


def copy_as_scripts(page: Tag) -> None:
    """The theme's copy button takes `data-copy` in place of the text."""
    for example in examples_in(page):
        assert example.pre
        example.pre["data-copy"] = script(example)


def steps(example: Tag) -> list[doctest.Example]:
    return doctest.DocTestParser().get_examples(example.get_text())


def script(example: Tag) -> str:
    """It prints what the example shows."""
    return "\n".join(map(_as_statement, steps(example)))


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
