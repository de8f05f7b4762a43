"""Typeset the formulas that arithmatex has marked, with KaTeX, while the site builds."""

import atexit
import json
import re
import subprocess
from functools import cache
from html import escape, unescape

from _plugins import npm, search
from _plugins.cache import kept
from _plugins.plain_maths import plain

INLINE = re.compile(r'(\(?)<span class="arithmatex">\\\((.*?)\\\)</span>([^\s<]*)', re.DOTALL)
DISPLAY = re.compile(r'<div class="arithmatex">\\\[(.*?)\\\]</div>', re.DOTALL)
LABEL = re.compile(r"\\label\{(eq-[a-z0-9-]+)\}")


@kept
def typeset(html: str) -> str:
    """Replace each formula by its HTML. A TeX error is left in the page for the audit to find."""
    return DISPLAY.sub(_display, INLINE.sub(_inline, html))


def _inline(match: re.Match[str]) -> str:
    # A formula stays on one line with what touches it: a bracket, a comma, the "th" of "kth".
    before, tex, after = match.groups()
    return f'<span class="formula">{before}{_render(tex, display=False)}{after}</span>'


def _display(match: re.Match[str]) -> str:
    label, tex = LABEL.search(match[1]), LABEL.sub("", match[1])
    parts = "".join(_breakable(_render(part, display=True)) for part in _side_by_side(tex))
    address = f' id="{label[1]}"' if label else ""
    # What is still too wide for a phone scrolls, so the keyboard must be able to reach it.
    return f'<div class="equation"{address} tabindex="0">{parts}</div>'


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
    html, *terms = re.split('(?=<span class="katex-base">)', html)
    depth = 0
    for term in terms:
        html += term if depth > 0 else f'<span class="may-break">\N{ZERO WIDTH SPACE}</span>{term}'
        depth += _brackets("mopen", term) - _brackets("mclose", term)
    return html


def _brackets(kind: str, html: str) -> int:
    """KaTeX puts neighbouring brackets into one span, and draws a tall one inside its span.

    >>> _brackets("mclose", '<span class="mclose">)]</span><span class="mclose big"><span>')
    3
    """
    return sum(len(text) or 1 for text in re.findall(rf'"{kind}[^>]*>([^<]*)', html))


@cache
def _render(escaped_tex: str, *, display: bool) -> str:
    tex, node = unescape(escaped_tex), _node()
    assert node.stdin
    assert node.stdout
    print(json.dumps({"tex": tex, "displayMode": display}), file=node.stdin, flush=True)
    answer = json.loads(node.stdout.readline())
    if "error" in answer:
        return (
            f'<tex-error title="{escape(answer["error"])}"><code>{escape(tex)}</code></tex-error>'
        )
    # A tag of its own, because the search index would resume at the first nested </span>.
    typeset = f"<tex-math data-search-exclude>{answer['html']}</tex-math>"
    text = plain(answer["html"])
    return typeset + search.for_the_index(f" {text} " if display else text)


@cache
def _node() -> subprocess.Popen[str]:
    """One process serves the whole build, and ends when its input closes."""
    command = [npm.program("node"), str(npm.HERE / "katex.mjs")]
    node = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )
    atexit.register(node.communicate)
    return node
