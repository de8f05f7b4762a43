"""How the loss of each prediction changes as it is shifted a little."""

from contextlib import suppress

import numpy as np

from .._data.groups import Groups
from .._formulas.kinks import kinks
from .._loss import Loss, formula_of, slope_on
from .._loss.loss import Formula
from .._numbers.range_errors import watched_floats
from .._numbers.rationals import Rationals, Undefined, exactly
from .._numbers.scalars import LEFT, RIGHT, Array, fit_floats
from .inspection import OUTCOMES
from .probes import ranked
from .rounding import HAIR


def shift_slope(loss: Loss, side: int) -> Formula:
    """The slope on one side, or 0 for a prediction at the end of the domain, which stays put."""
    slope, domain = slope_on(loss, side), loss.theta_domain
    if not domain.is_closed(side):
        return slope
    end, inside = domain.end(side), domain.typical
    return lambda theta, y: (theta != end) * slope(np.where(theta == end, inside, theta), y)


def slopes_in_floats(loss: Loss, theta: Array, data: Groups, side: int) -> Array:
    """The slope at each pair of one sample."""
    slope, found = shift_slope(loss, side), None
    if fit_floats(theta) and fit_floats(data.y):
        with suppress(FloatingPointError), watched_floats():
            found = slope(theta.astype(float), data.y.astype(float))
    if found is None:
        try:
            found = exactly(slope, Rationals.of(theta), data.exact_y).rounded()
        except (Undefined, OverflowError):
            found = slope(Rationals.of(theta).rounded(), data.exact_y.rounded())
    return np.asarray(np.broadcast_to(found, data.y.shape)[0], dtype=float)


def each_slope(loss: Loss, theta: Array, data: Groups, side: int) -> Array:
    """The same, if all are finite."""
    found = slopes_in_floats(loss, theta, data, side)
    if not (is_finite := np.isfinite(found)).all():
        at, point = (each[0, is_finite.argmin()] for each in (theta, data.y))
        raise ValueError(f"the slope of {loss} is not finite in floats at θ = {at}, y = {point}")
    return np.asarray(found)


def two_slopes(
    loss: Loss, theta: Array, data: Groups, slopes: dict[int, Array]
) -> tuple[float, float] | None:
    """The slope of a prediction that is too low and of one too high, if there are no others."""
    kink = np.array([loss.theta_domain.typical])
    low, high = (float(np.ravel(loss.slope(kink, kink, side))[0]) for side in (LEFT, RIGHT))
    is_high = {LEFT: theta > data.y, RIGHT: theta >= data.y}
    are_all = all(
        np.allclose(slopes[side], np.where(is_high[side], high, low), rtol=1e-12, atol=0)
        for side in slopes
    )
    return (low, high) if are_all and low <= 0 <= high and 0 < high - low < np.inf else None


def refuse_jumps(loss: Loss, floats: Groups) -> None:
    """A fixed penalty moves the best prediction, and no slope shows it."""
    if formula_of(loss) is None:
        return
    for outcome in np.unique(ranked(floats, OUTCOMES // 4)):
        y = Rationals.of(outcome)
        with suppress(Undefined, ZeroDivisionError, FloatingPointError, OverflowError):
            for kink in kinks(loss.value, y).at:
                before, after = (
                    exactly(loss.value, kink + side * HAIR, y).rounded().item()
                    for side in (LEFT, RIGHT)
                )
                at = kink.rounded().item()
                is_jump = abs(after - before) > 1e-9 * max(abs(before), abs(after), 1e-20)
                if is_jump and loss.theta_domain.inside.holds(at):
                    raise ValueError(
                        f"{loss} jumps at θ = {at:g}, y = {outcome:g}, so its slopes do not tell "
                        "which predictions it asks for. Compare predictions with `score`"
                    )
