"""Source code for a page: a whole file, or some functions with all that they use from theirs."""

import ast
from collections.abc import Iterable
from html import escape

from bs4 import Tag
from markdown.extensions.codehilite import CodeHilite

from _plugins.book.dom import Verbatim
from _plugins.cache import kept
from _plugins.inputs import ROOT, SOURCES


def listing(source: str, language: str = "python") -> str:
    """Marked for `highlight`."""
    return f'<pre data-language="{language}">{escape(source)}</pre>'


def highlight(page: Tag) -> None:
    for marked in page.find_all("pre", attrs={"data-language": True}):
        html = _highlighted(marked.get_text(), str(marked["data-language"]))
        marked.replace_with(Verbatim(html.replace("<pre>", f'<pre id="{marked["id"]}">', 1)))


@kept
def _highlighted(source: str, language: str) -> str:
    html: str = CodeHilite(source, lang=language, cssclass="highlight").hilite(shebang=False)
    return html.replace("<code>", '<code tabindex="0">')


def folded(file: str, source: str, note: str) -> str:
    summary = f"<summary>{escape(note)} <code>{escape(file)}</code></summary>"
    return f'<details class="listing" data-search-exclude>{summary}{listing(source)}</details>'


def whole_file(file: str, note: str) -> str:
    """For a fence to print."""
    if not file.startswith(SOURCES):
        raise ValueError(f"a listing of {file} could go stale: add it to SOURCES in inputs.py")
    return folded(file, read(file), note)


def read(file: str) -> str:
    return (ROOT / file).read_text(encoding="utf-8")


def defined_in(file: str) -> set[str]:
    """Its top-level names. A file that is gone has none."""
    return _top_level_names(read(file)) if (ROOT / file).exists() else set()


@kept
def _top_level_names(source: str) -> set[str]:
    return {name for node in ast.parse(source).body for name in _defined_by(node)}


@kept
def excerpt(source: str, names: Iterable[str]) -> str:
    """These top-level definitions and the ones they depend on, in the order of the file."""
    statements = [(node, _defined_by(node)) for node in ast.parse(source).body if _defined_by(node)]
    wanted = set(names)
    while True:
        chosen = [node for node, defined in statements if defined & wanted]
        used = {name for node in chosen for name in _names_in(node)}
        if used <= wanted:
            break
        wanted |= used
    lines = source.splitlines()
    return "\n\n".join("\n".join(lines[_first_line(node) - 1 : node.end_lineno]) for node in chosen)


def _defined_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Assign):
        return {name for target in node.targets for name in _names_in(target)}
    return set()


def _names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
