"""The picture that opens Classification: the best score against η, and the risks behind it."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import reference_impl as ri
from _plugins.figures.canvas import at_step, colour, subplots, to_html
from _plugins.figures.slider import Step, with_slider
from _plugins.tables.prose import show

LABELS, REACH, HIGHEST_RISK = [1, -1], 3.4, 2.2
SHARES = [Fraction(step, 20) for step in range(21)]
START = SHARES.index(Fraction(3, 4))


def zero_one(theta: Any, y: Any) -> Any:
    """The 0–1 loss of the label that a score stands for."""
    return np.where(theta > 0, 1, -1) != y


LOSSES: dict[str, Any] = {
    "0–1": zero_one,
    "Hinge": ri.Hinge(),
    "Logistic": ri.Logistic(),
    "Exponential": ri.Exponential(),
}


def best_scores(*, caption: str, id: str) -> str:
    figure, first = subplots(height=400)
    first.remove()
    panels = figure.subplot_mosaic([["scores"] * 4, [*LOSSES]], height_ratios=[5, 2])
    _draw_scores(panels["scores"])
    for place, name in enumerate(LOSSES):
        panels[name].set(xlim=(-REACH, REACH), ylim=(0, HIGHEST_RISK), xlabel="θ")
        panels[name].set(xticks=[-2, 0, 2], yticks=[0, 1, 2], ylabel="" if place else "Risk")
        panels[name].tick_params(labelleft=not place)
        panels[name].set_title(name, color=colour(LOSSES[name]), loc="center")
    steps = [_draw_step(panels, step, eta) for step, eta in enumerate(SHARES)]
    alt = (
        "The best score against η. Under the 0–1 loss any score of the right sign is best. The"
        " hinge loss jumps from −1 to 1 at η = ½. The logistic and exponential losses rise"
        " smoothly through 0. Below, the risk of each loss against the score, at one η."
    )
    html = to_html(figure, caption=caption, alt=alt, id=id)
    return with_slider(html, steps, name="η, the probability of +1", start=START)


def _best(loss: Any, eta: Fraction) -> tuple[float, float] | None:
    """The ends of the best scores, if there are any."""
    weights = [eta, 1 - eta]
    if loss is zero_one:
        minus, plus = ri.risk(loss, [-1, 1], LABELS, weights=weights)
        return (-math.inf if minus <= plus else 0), (math.inf if plus <= minus else 0)
    try:
        best = ri.minimizers(loss, LABELS, weights=weights)
    except ValueError:
        return None
    return float(best.lo), float(best.hi)


def _in_words(loss: Any, ends: tuple[float, float] | None) -> str:
    if ends is None:
        return "none"
    if loss is zero_one:
        return "any" if all(ends) else "θ > 0" if ends[1] else "θ ≤ 0"
    return show(ri.Interval(*ends))


def _draw_scores(axes: Axes) -> None:
    # The smooth curves turn steep near the ends.
    low = np.array([1, 2, 4, 7, 12, *range(20, 1001, 20)]) / 2000
    shares = np.union1d(low, 1 - low)
    for loss in LOSSES.values():
        never, always = _best(loss, Fraction(0)), _best(loss, Fraction(1))
        if loss is zero_one:
            for eta, ends in enumerate([never, always]):
                lo, hi = np.clip(ends or (), -REACH, REACH)
                axes.fill_between([eta, 0.5], lo, hi, color=colour(loss), alpha=0.09, linewidth=0)
            continue
        columns = np.tile(LABELS, (len(shares), 1)).T
        best = ri.minimizers(loss, columns, weights=[shares, 1 - shares])
        between = zip(shares, zip(best.lo, best.hi, strict=True), strict=True)
        found = [(eta, ends) for eta, ends in [(0, never), *between, (1, always)] if ends]
        # Where the best scores are an interval, the line runs straight up it.
        points = [(float(eta), end) for eta, ends in found for end in np.clip(ends, -9, 9)]
        axes.plot(*zip(*points, strict=True), color=colour(loss), linewidth=2)
    places = {"0–1": (0.52, 2.7), "Hinge": (0.02, -0.8), "Logistic": (0.13, -2.75)}
    for name, place in (places | {"Exponential": (0.77, 0.1)}).items():
        axes.text(*place, name, color=colour(LOSSES[name]))
    axes.set(xlim=(-0.01, 1.01), ylim=(-REACH, REACH), ylabel="Best score θ")
    axes.set(xlabel="η, the probability of +1", yticks=range(-3, 4))
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "¼", "½", "¾", "1"])


def _draw_step(panels: Any, step: int, eta: Fraction) -> Step:
    at_step(step, panels["scores"].axvline(float(eta), linestyle=":", linewidth=1))
    weights, readings = [float(eta), float(1 - eta)], []
    for name, loss in LOSSES.items():
        style, ends = {"color": colour(loss)}, _best(loss, eta)
        # The kinks join the grid, and so does each side of the jump, with a gap between.
        theta = np.union1d(np.linspace(-REACH, REACH, 40), [-1, 0, 1e-9, 1])
        risks = ri.risk(loss, theta, LABELS, weights=weights)
        for side in theta <= 0, theta > 0:
            at_step(step, *panels[name].plot(theta[side], risks[side], **style))
        if ends is not None:
            shown = np.clip(ends, -REACH, REACH)
            least = [ri.risk(loss, shown.mean(), LABELS, weights=weights)] * 2
            is_point = ends[0] == ends[1]
            mark = {"marker": "o" if is_point else "", "linewidth": 4, "clip_on": False}
            at_step(step, *panels[name].plot(shown, least, **mark, **style))
            if is_point:
                at_step(step, *panels["scores"].plot(float(eta), ends[0], "o", ms=7, **style))
        readings.append((name, _in_words(loss, ends)))
    return Step(f"η = {float(eta):.2f}", readings)
