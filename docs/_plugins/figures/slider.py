"""A figure with a slider. Every position is drawn by the build, and the browser only picks one."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from _plugins.book import dom


class Step(NamedTuple):
    # What the slider reads, such as "η = 0.75".
    label: str
    # What the figure then shows, as pairs of a name and a value.
    readings: Sequence[tuple[str, str]]


def with_slider(figure_html: str, steps: Sequence[Step], *, name: str, start: int) -> str:
    """For a figure whose parts are marked by `at_step`. Without JavaScript it stays at `start`."""
    control = (
        f'<input type="range" min="0" max="{len(steps) - 1}" value="{start}" disabled'
        f' autocomplete="off" aria-label="{escape(name)}"'
        f' aria-valuetext="{escape(steps[start].label)}">'
    )
    labels = "".join(
        f'<span data-step="{place}">{escape(step.label)}</span>' for place, step in enumerate(steps)
    )
    readings = "".join(
        f'<dl data-step="{place}">{"".join(map(_reading, step.readings))}</dl>'
        for place, step in enumerate(steps)
    )
    below = (
        f'<div class="slider">{labels}{control}</div>'
        f'<div class="readings" aria-live="polite">{readings}</div>'
    )
    figure = dom.element(figure_html)
    assert figure.figcaption
    figure.figcaption.insert_before(dom.parse(below))
    for part in figure.select(f"[data-step='{start}']"):
        part["class"] = "current"
    return dom.write(figure)


def _reading(reading: tuple[str, str]) -> str:
    name, value = map(escape, reading)
    return f"<div><dt>{name}</dt><dd>{value}</dd></div>"
