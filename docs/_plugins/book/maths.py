"""Typeset the formulas that arithmatex has marked, with KaTeX, while the site builds."""

import atexit
import json
import re
import subprocess
from functools import cache
from pathlib import Path

from bs4 import Tag
from bs4.element import NavigableString

from _plugins import npm
from _plugins.book import dom

LABEL = re.compile(r"\\label\{(eq-[a-z0-9-]+)\}")
TERM = '<span class="katex-base">'
MAY_BREAK = '<span class="may-break">\N{ZERO WIDTH SPACE}</span>'


def lay_out(page: Tag) -> None:
    """Give each formula its box, in which a <tex-math> holds its TeX."""
    for marked in page.find_all(class_="arithmatex"):
        tex = marked.get_text()[2:-2]  # without \( and \), or \[ and \]
        marked.clear()
        (_inline if marked.name == "span" else _display)(marked, tex)


def typeset(page: Tag) -> list[str]:
    """Replace the TeX of each formula by its HTML, and return the errors."""
    formulas = page.find_all("tex-math")
    asked = [
        (each.get_text(), each.find_parent(class_="equation") is not None) for each in formulas
    ]
    errors = []
    for formula, (_, is_displayed), answer in zip(formulas, asked, _katex(asked), strict=True):
        if "error" in answer:
            errors.append(f"TeX error: {answer['error']}")
            formula.name, formula["title"] = "tex-error", answer["error"]
        else:
            html = _breakable(answer["html"]) if is_displayed else answer["html"]
            formula.string = dom.Verbatim(html)
    return errors


def _formula(tex: str) -> Tag:
    formula = Tag(name="tex-math")
    formula.string = tex
    return formula


def _inline(box: Tag, tex: str) -> None:
    """A formula stays on one line with what touches it: a bracket, a comma, the "th" of "kth"."""
    box["class"] = "formula"
    before, after = box.previous_sibling, box.next_sibling
    if isinstance(before, NavigableString) and before.endswith("("):
        box.append("(")
        before.replace_with(before[:-1])
    box.append(_formula(tex))
    if isinstance(after, NavigableString) and (touching := re.match(r"[^ \n]+", after)):
        box.append(touching[0])
        after.replace_with(after[touching.end() :])


def _display(box: Tag, tex: str) -> None:
    box["class"] = "equation"
    if label := LABEL.search(tex):
        box["id"] = label[1]
    # What is still too wide for a phone scrolls, so the keyboard must be able to reach it.
    box["tabindex"] = "0"
    box.extend([*map(_formula, _side_by_side(LABEL.sub("", tex)))])


def _side_by_side(tex: str) -> list[str]:
    r"""The formulas that \qquad sets side by side, and that a phone can stack.

    >>> _side_by_side(r"a = 1,\qquad b = 2"), len(_side_by_side(r"\frac{a \qquad b}{2}"))
    (['a = 1,', ' b = 2'], 1)
    """
    parts = tex.split(r"\qquad")
    pairs = [("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")]
    whole = all(part.count(start) == part.count(end) for part in parts for start, end in pairs)
    return parts if whole else [tex]


def _breakable(html: str) -> str:
    """Let a line end after an operator, where KaTeX starts a new span, but not inside brackets."""
    html, *terms = html.split(TERM)
    depth = 0
    for term in terms:
        html += ("" if depth > 0 else MAY_BREAK) + TERM + term
        depth += _brackets("mopen", term) - _brackets("mclose", term)
    return html


def _brackets(kind: str, html: str) -> int:
    """KaTeX puts neighbouring brackets into one span, and draws a tall one inside its span.

    >>> _brackets("mclose", '<span class="mclose">)]</span><span class="mclose big"><span>')
    3
    """
    return sum(len(text) or 1 for text in re.findall(rf'"{kind}[^>]*>([^<]*)', html))


def _katex(formulas: list[tuple[str, bool]]) -> list[dict[str, str]]:
    """For each TeX, and whether it is displayed, its `html` or its `error`."""
    node = _node()
    assert node.stdin
    assert node.stdout
    print(json.dumps(formulas), file=node.stdin, flush=True)
    answers: list[dict[str, str]] = json.loads(node.stdout.readline())
    return answers


@cache
def _node() -> subprocess.Popen[str]:
    """One process serves many pages, and ends when its input closes."""
    katex = npm.MODULES / "katex/dist/katex.mjs"
    command = [npm.program("node"), str(Path(__file__).with_name("katex.mjs")), katex.as_uri()]
    node = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )
    atexit.register(node.communicate)
    return node
