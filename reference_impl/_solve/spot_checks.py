"""Look for a slip in a reader's loss at a few θ and outcomes. No answer rests on finding none."""

import numpy as np

from .._data.alerts import warn
from .._data.groups import Groups
from .._data.sketches import OUTCOMES, in_floats, ranked
from .._formulas.kinks import kinks
from .._loss import Loss, UserLoss
from .._numbers.scalars import LEFT, RIGHT, Array


def spots(loss: Loss, data: Groups) -> tuple[Array, Array]:
    """A column of θ at, between and beyond some of the outcomes, and a row of those."""
    y = np.unique(ranked(in_floats(Groups(data.y.reshape(1, -1), None, False)), OUTCOMES))
    steps = np.outer([1, np.ptp(y)], 4.0 ** np.arange(-3, 6)).ravel()
    each = [y, y[1:] / 2 + y[:-1] / 2, y[0] - steps, y[-1] + steps, [loss.theta_domain.typical]]
    thetas = np.unique(np.hstack(each + kinks(loss.value, y).at))
    return thetas[np.isfinite(thetas) & loss.theta_domain.holds(thetas), None], y[None]


@np.errstate(all="ignore")
def looks_convex(loss: Loss, data: Groups) -> bool:
    """Whether, for each outcome, no value lies above the chord of its neighbours."""
    thetas, y = spots(loss, data)
    values = np.asarray(loss.value(thetas, y), dtype=float)
    before, here, after = values[:-2], values[1:-1], values[2:]
    share = (thetas[1:-1] - thetas[:-2]) / (thetas[2:] - thetas[:-2])
    chord = before * (1 - share) + after * share
    return not np.any(here - chord > 1e-13 * (abs(before) + abs(here) + abs(after)))


def hold_to_derived_slope(loss: UserLoss, data: Groups) -> None:
    """A wrong slope is refused. One that only takes the wrong side of a kink is passed over."""
    thetas, y = spots(loss, data)
    blur = 1e-12 * (abs(thetas) + (np.ptp(y) or abs(y).max() or 1))
    near = [loss.slope(thetas + step * blur, y, side) for step in (-1, 0, 1) for side in (-1, 1)]
    least, most = np.min(near, axis=0), np.max(near, axis=0)
    noise = 1e-9 * (np.maximum(abs(least), abs(most)) + np.nanmedian(abs(most)))
    doubt = None
    for side, derived in (LEFT, near[2]), (RIGHT, near[3]):
        given = np.broadcast_to(
            np.asarray(loss.claimed[side](thetas, y), dtype=float), derived.shape
        )
        is_wrong = ((given < least - noise) | (given > most + noise)) & np.isfinite(given)
        is_off = is_wrong if is_wrong.any() else (abs(given - derived) > noise) & (thetas == y)
        if is_off.any():
            row, column = divmod(np.where(is_off, abs(thetas - y), np.inf).argmin(), y.size)
            doubt = (
                f"{loss} has a slope that is not that of its value: at θ = {thetas[row, 0]:g}, "
                f"y = {y[0, column]:g} and side = {side:+} it gives {given[row, column]:g}, "
                f"not {derived[row, column]:g}. Leave `slope` out, and it is derived"
            )
        if is_wrong.any():
            raise ValueError(doubt)
    if doubt:
        warn(doubt)
