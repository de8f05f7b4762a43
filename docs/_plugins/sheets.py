"""Every exercise in a file of its own, and the list from which assets/sheet makes a sheet."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from pathlib import Path

from mkdocs.structure.pages import Page

from _plugins import latex, search

ADDRESS = "sheets/"
LIST = '<div class="sheet-list"></div>'
_EXERCISE = re.compile(r'<section class="exercise".*?</section>', re.DOTALL)


@dataclass(frozen=True)
class Exercise:
    page: Page
    id: str
    label: str
    title: str
    html: str


def exercises(pages: Iterable[Page]) -> Iterator[Exercise]:
    for page in pages:
        for html in _EXERCISE.findall(search.without_index_text(page.content or "")):
            [(id, label, title)] = re.findall(r'"#(ex-[^"]+)">([^<]+)</a></span> (.*?)</p>', html)
            # The sheet's page is as deep as any other, so only a link within a page would break.
            html = html.replace('href="#', f'href="../{page.url}#')
            yield Exercise(page, id, label, title, html)


def publish(site: Path, found: Iterable[Exercise]) -> None:
    (site / ADDRESS).mkdir(parents=True, exist_ok=True)
    for exercise in found:
        block = latex.parsed(exercise.html)
        forms = {
            "html": exercise.html,
            "source": f"{exercise.label} of Risk Minimizers",
            "title": latex.title(block),
            "question": latex.body(block),
            "solution": "".join(map(latex.body, block.select(".solution"))),
        }
        (site / ADDRESS / f"{exercise.id}.json").write_text(json.dumps(forms), encoding="utf-8")


def tick_list(found: Iterable[Exercise]) -> str:
    chapters = (
        f"<fieldset><legend>{escape(title)}</legend>{''.join(map(_tick, each))}</fieldset>"
        for title, each in groupby(found, lambda exercise: str(exercise.page.title))
    )
    return f'<div class="sheet-list" data-search-exclude>{"".join(chapters)}</div>'


def with_offer(html: str) -> str:
    """After the last exercise of a page, a link to the sheet that holds them all."""
    ids = re.findall(r'<section class="exercise" id="([^"]+)"', html)
    if not ids:
        return html
    end = list(_EXERCISE.finditer(html))[-1].end()
    link = f'<a href="../{ADDRESS}#exercises={",".join(ids)}">Make a problem sheet</a>'
    offer = f'<div class="sheet-offer screen-only" data-search-exclude>{link}</div>'
    return html[:end] + offer + html[end:]


def _tick(exercise: Exercise) -> str:
    box = f'<input type="checkbox" name="exercises" value="{exercise.id}" autocomplete="off">'
    return f"<label>{box}<span>{exercise.label.split()[-1]} {exercise.title}</span></label>"
