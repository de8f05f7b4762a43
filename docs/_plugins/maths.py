"""Typeset the formulas that arithmatex has marked, with KaTeX, while the site builds."""

import json
import re
import subprocess
from functools import cache
from html import escape, unescape

from _plugins import npm

INLINE = re.compile(r'<span class="arithmatex">\\\((.*?)\\\)</span>([.,;:?!)]*)', re.DOTALL)
DISPLAY = re.compile(r'<div class="arithmatex">\\\[(.*?)\\\]</div>', re.DOTALL)


def typeset(html: str) -> str:
    """Replace each formula by its HTML. A TeX error is left in the page for the audit to find."""
    return DISPLAY.sub(_display, INLINE.sub(_inline, html))


def _inline(match: re.Match[str]) -> str:
    formula, punctuation = match.groups()
    # The word joiner keeps a comma or a full stop from starting the next line.
    return _render(formula, display=False) + (punctuation and f"&NoBreak;{punctuation}")


def _display(match: re.Match[str]) -> str:
    # On a phone a wide equation scrolls, so the keyboard must be able to reach it.
    return f'<div class="equation" tabindex="0">{_render(match[1], display=True)}</div>'


@cache
def _render(escaped_tex: str, *, display: bool) -> str:
    tex, node = unescape(escaped_tex), _node()
    assert node.stdin
    assert node.stdout
    print(json.dumps({"tex": tex, "displayMode": display}), file=node.stdin, flush=True)
    answer = json.loads(node.stdout.readline())
    if "error" in answer:
        return f"<tex-error>{escape(answer['error'])} (in {escape(tex)})</tex-error>"
    # A tag of its own, because the search index would resume at the first nested </span>.
    return f"<tex-math data-search-exclude>{answer['html']}</tex-math>"


@cache
def _node() -> subprocess.Popen[str]:
    """One process serves the whole build, and ends when its input closes."""
    command = [npm.program("node"), str(npm.HERE / "katex.mjs")]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )
