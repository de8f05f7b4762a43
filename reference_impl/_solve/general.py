"""The general solver: the minimizers of any loss of a known shape, from its `slope` alone."""

import sys
from contextlib import suppress
from typing import Any

import numpy as np

from .._data.groups import Groups
from .._loss import Ends, Loss, Shape, slope_on
from .._numbers.estimates import Estimate
from .._numbers.kinks import kinks
from .._numbers.scalars import CHUNK, LEFT, RIGHT, TOLERANCE, Array
from .answers import SMALL, floats_first, reach
from .exact import exact_ends
from .secant import zero_of


def crossing(data: Groups, loss: Loss) -> Ends:
    """Every θ at which the risk's slope is ≤ 0 on the left and ≥ 0 on the right.

    Floats guess where the slope passes 0. The guess stands if their error bounds confirm it.
    Otherwise, as at a kink or on a flat stretch, exact arithmetic starts from it.
    """
    if loss.risk_shape is Shape.UNKNOWN:
        raise NotImplementedError(
            f"{type(loss).__name__} has no solver for its minimizers: its shape is not known"
        )
    guess, within = np.ones(len(data)), float(min(reach(loss), sys.float_info.max))
    if data.y.size > SMALL:
        with suppress(FloatingPointError):
            guess = _guess(loss, data, within)
    return floats_first(
        data,
        lambda: _confirmed(loss, data, guess[:, None], within),
        lambda rows: exact_ends(loss, data[rows], guess[rows]),
    )


def _guess(loss: Loss, data: Groups, within: float, lift: Any = 0.0) -> Array:
    """Where the sum of the slopes, plus `lift`, seems to pass 0."""

    def slope(rows: Array, theta: Array) -> Any:
        part, total = data if len(rows) == len(data) else data[rows], lift
        for chunk in map(part.__getitem__, part.chunks()):
            slopes = loss.slope(theta[:, None], Estimate.near(chunk.y).centre, RIGHT)
            if chunk.weights is not None:
                slopes = slopes * Estimate.near(chunk.weights).centre
            total = total + slopes.sum(axis=1)
        return total

    def scale(rows: Array, theta: Array) -> Any:
        """Capped, or under a large offset the first rough secant would pass for the answer."""
        spread = ends[1][rows] - ends[0][rows]
        return np.minimum(_scale(theta, data.largest[rows, 0], within), 2**27 * spread)

    rows, domain = np.arange(len(data)), loss.theta_domain
    ends = [Estimate.near(end).centre.ravel() for end in data.extremes]
    old, new = (np.where(domain.holds(end), end, 1.0) for end in ends)
    # On a long sample, a draw gives the first guess, and then the step that corrects it.
    if is_long := data.size > CHUNK:
        draw = data.draw(data.size // 64)
        old = _guess(loss, draw, within)
    at_old = slope(rows, old)
    new = _guess(loss, draw, within, lift=at_old * (draw.size / data.size)) if is_long else new
    found = zero_of(slope, old, at_old, new, domain, scale)
    return np.where(np.isfinite(found), found, old)


def _scale(theta: Array, largest: Array, within: float) -> Any:
    return np.clip(largest, abs(theta), abs(theta) + within)


def _confirmed(loss: Loss, data: Groups, guess: Array, within: float) -> Array:
    """The minimizers that are certainly unique and close to their guess, and NaN for the rest."""
    scale = _scale(guess, data.largest, within)
    before, after = (guess + side * 0.45 * float(TOLERANCE) * scale for side in (LEFT, RIGHT))
    falling = data.total(slope_on(loss, RIGHT), before)
    rising = data.total(slope_on(loss, LEFT), after)
    is_sure = (falling.sign() < 0) & (rising.sign() > 0) & _is_never_flat(loss, data, before, after)
    with np.errstate(all="ignore"):
        root = before + (after - before) * (falling.centre / (falling.centre - rising.centre))
        # An answer such as 9 should not come out as 9.000000000000002.
        tens = 10 ** (10 - np.floor(np.log10(scale)))
        plain = np.rint(root * tens) / tens + 0
        is_plain = np.minimum(abs(plain - root), abs(plain - guess)) <= 2**-51 * scale
    return np.where(is_sure, np.where(is_plain, plain, root), np.nan)


def _is_never_flat(loss: Loss, data: Groups, before: Array, after: Array) -> Any:
    """Whether the slope of some point rises smoothly all the way, and with it the risk's slope."""
    slope, seen = slope_on(loss, RIGHT), np.zeros(before.shape, bool)
    a, b = Estimate(before), Estimate(after)
    for index in [np.s_[:, :8], *data.chunks()]:
        y = Estimate.near(data.y[index])
        rises = (slope(b, y) - slope(a, y)).sign() > 0
        for kink in kinks(slope, y)[0]:
            rises &= (kink - a).sign() * (kink - b).sign() > 0
        if (seen := seen | rises.any(axis=1, keepdims=True)).all():
            break
    return seen
