"""How an answer is reached, in floats first and then exactly, and how it is handed over."""

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from .._data.groups import Groups
from .._loss import Ends, Loss, Shape
from .._numbers.arithmetic import UNSUPPORTED
from .._numbers.kinks import kinks
from .._numbers.rationals import Rationals
from .._numbers.scalars import LARGEST_WHOLE_FLOAT, RIGHT, Array, fit_floats

# Samples up to this size are always solved exactly, so that their answers are correctly rounded.
SMALL = 32


def floats_first(
    data: Groups, in_floats: Callable[[], Array], in_full: Callable[[Any], Ends], small: int = SMALL
) -> Ends:
    """Take what floats can vouch for, and solve exactly the rows that they leave as NaN."""
    found = np.full(len(data), np.nan)
    if data.size > small and fit_floats(data.y) and not data.wants_fractions:
        with suppress(FloatingPointError, *UNSUPPORTED), np.errstate(all="raise"):
            found = in_floats().ravel()
    if not (rest := np.isnan(found)).any():
        return found, found
    if rest.all():
        return in_full(slice(None))
    return merged([(~rest, (found[~rest],) * 2), (rest, in_full(rest))], len(data))


def merged(parts: list[tuple[Any, Ends]], count: int) -> Ends:
    """Put each part's ends in their places, with no change of type."""
    types = {end.dtype for _, ends in parts for end in ends}
    lo, hi = np.empty((2, count), dtype=types.pop() if len(types) == 1 else object)
    for places, ends in parts:
        lo[places], hi[places] = ends
    return lo, hi


def reported(data: Groups, column: Rationals) -> Any:
    """Computed answers as the caller gets them: Fractions for Fractions, or rounded once."""
    if data.wants_fractions:
        return column.fractions().ravel()
    floats = column.rounded().ravel()
    if np.isinf(floats).any():
        raise ValueError("y is so large that its minimizer is beyond the range of float64")
    if data.y.dtype.kind == "f" or abs(floats).max() < LARGEST_WHOLE_FLOAT:
        return floats
    # It may be a data point, and an integer past 2⁵³ may not be a float.
    pairs = zip(column.fractions().ravel(), floats.tolist(), strict=True)
    return np.array(
        [int(x) if x.denominator == 1 and x != near else near for x, near in pairs], object
    )


def as_points(data: Groups, points: Array) -> Any:
    """Data points as the caller gets them: untouched."""
    return Rationals.of(points).fractions().ravel() if data.wants_fractions else points.ravel()


def either(condition: Array, if_true: Any, if_false: Array) -> Array:
    """`np.where` that keeps each number's type."""
    if not condition.any():
        return if_false
    return np.where(condition.ravel(), np.asarray(if_true).astype(object), if_false.astype(object))


def reach(loss: Loss) -> Fraction | float:
    """How far from θ an outcome still moves the slope, among outcomes whose signs can cancel.

    A float minimizer θ is right to within TOLERANCE of |θ|, or of the largest |y| in reach.
    """
    if loss.risk_shape is Shape.UNKNOWN or max(loss.y_domain.lo, loss.theta_domain.lo) >= 0:
        return 0
    zero = Fraction(0)
    edge = max(map(abs, kinks(lambda y, theta: loss.slope(theta, y, RIGHT), zero)[0]), default=zero)
    far = [[loss.slope(zero, side * (edge + step), RIGHT) for step in (1, 2)] for side in (-1, 1)]
    return edge if all(one == other for one, other in far) else math.inf
