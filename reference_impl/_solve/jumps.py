"""A loss that is straight between its kinks and jumps at some: its risks decide, not its slopes."""

import numpy as np

from .._data.groups import Groups
from .._formulas.kinks import kinks
from .._loss import Ends, Loss
from .._numbers.scalars import LEFT, RIGHT, Array
from .answers import NoMinimizer, Unanswered
from .probes import beside, spread
from .valleys import NOISE


def has_straight_jumps(loss: Loss, points: Array) -> bool:
    at, is_straight, _ = kinks(loss.value, points)
    for kink in at if is_straight else []:
        for step in (side * beside(kink, spread(points)) for side in (LEFT, RIGHT)):
            here, near, further = (loss.value(kink + k * step, points) for k in range(3))
            if np.any(abs(near - here) > 2 * abs(further - near) + 1e-9 * abs(here)):
                return True
    return False


def lowest_stretch(loss: Loss, data: Groups, thetas: Array, risks: Array) -> Ends:
    """From the risks at every kink, beside it and between. They must have one valley."""
    least, domain, ends = risks.min(axis=1, keepdims=True), loss.theta_domain, []
    is_lowest, at = risks <= least + NOISE * abs(least), np.hstack(kinks(loss.value, data.y).at)
    for side in (LEFT, RIGHT):
        end = side * np.where(is_lowest, side * thetas, -np.inf).max(axis=1, keepdims=True)
        is_outermost, is_kink = end == thetas[:, [-(side == RIGHT)]], (end == at).any(1)[:, None]
        if (is_open := ~(is_outermost | is_kink)).any():
            jump = at.flat[np.where(is_open, abs(at - end), np.inf).argmin()]
            raise Unanswered(
                f"{loss} has no closed set of minimizers: its risk is lowest right beside "
                f"θ = {jump:g}, and jumps up there. Try <= for <, or >= for >"
            )
        is_falling = is_outermost & ((thetas == end) | ~is_lowest).all(axis=1, keepdims=True)
        if is_falling.any() and not domain.is_closed(side):
            raise NoMinimizer(loss, data, domain.end(side))
        ends.append(np.where(is_outermost, domain.end(side), end).ravel())
    return ends[0], ends[1]
