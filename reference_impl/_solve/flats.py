"""How far a risk stays flat, where the kinks of its formula do not say."""

import math
from collections.abc import Callable

import numpy as np

from .._data.groups import Groups
from .._loss import Domain, Loss
from .._numbers.scalars import Array
from .answers import NoMinimizer
from .secant import middle_float

# Of some rows, and a θ for each.
IsFlat = Callable[[Array, Array], Array]


def flat_until(is_flat: IsFlat, start: Array, scale: Array, side: int, domain: Domain) -> Array:
    """The last float from `start` to `side` at which `is_flat(rows, θ)`, or the domain's end."""
    end, found = domain.end(side), start.copy()
    last = np.nextafter(end, -side * math.inf)
    (rows,) = np.nonzero(np.isfinite(start) & (side * start < side * last))
    if len(rows):
        rows = rows[is_flat(rows, np.nextafter(start[rows], end))]
    if not len(rows):
        return found
    flat, rising = np.nextafter(start[rows], end), np.full(len(rows), math.nan)
    for distance in 256.0 ** np.arange(-5, 10):
        if not (on := np.isnan(rising)).any():
            break
        trial = side * np.minimum(side * start[rows] + distance * scale[rows], side * last)[on]
        stays = is_flat(rows[on], trial)
        flat[on], rising[on] = np.where(stays, trial, flat[on]), np.where(stays, math.nan, trial)
    while (on := ~np.isnan(rising) & (np.nextafter(flat, end) != rising)).any():
        trial = middle_float(flat[on], rising[on])
        stays = is_flat(rows[on], trial)
        flat[on], rising[on] = np.where(stays, trial, flat[on]), np.where(stays, rising[on], trial)
    found[rows] = np.where(np.isnan(rising), end, flat)
    return found


def refuse_fading(loss: Loss, data: Groups, is_flat: IsFlat, end: Array, outward: Array) -> None:
    """Past an `end`, with all kinks known, a risk looks flat only if an exponential has faded."""
    beside = end + 2**-50 * outward
    (rows,) = np.nonzero(np.isfinite(beside) & loss.theta_domain.inside.holds(beside))
    for row in rows[is_flat(rows, beside[rows])][:1] if len(rows) else []:
        far = 2**20 * end[[row]]
        if abs(end[row]) > data.largest[row] and (np.isinf(far) or is_flat(np.array([row]), far)):
            raise NoMinimizer(loss, data, math.copysign(math.inf, end[row]))
        raise too_flat(loss, end[row])


def too_flat(loss: Loss, theta: float) -> ArithmeticError:
    return ArithmeticError(
        f"cannot tell: near θ = {theta:g} the risk of {loss} is flat to thousands of digits. "
        "Rescale the data"
    )
