"""The set of minimizers, for any loss and under the four classical names."""

import math
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from ._estimate import Estimate, Unsettled
from ._fast import shortcuts
from ._interval import Interval
from ._losses import Absolute, Fractional, Loss, Square, Tilted, check_loss
from ._numbers import TOLERANCE, Number, Numbers, exact, gather, rounded
from ._sample import Sample, split
from ._sums import Sums


def minimizers(
    loss: Loss, y: Numbers, *, weights: Numbers = None, axis: int | None = 0
) -> Interval:
    """Every constant prediction with the least risk.

    Args:
        loss: The price of each error.
        y: The observations.
        weights: How much each observation counts: nonnegative, not all zero, and of the
            length of `axis` or the shape of `y`.
        axis: The axis along which the observations run. None flattens `y`.

    Examples:
        >>> import reference_impl as ri
        >>> ri.minimizers(ri.Absolute(), [1, 2, 9], weights=[0.1, 0.2, 0.3])
        Interval(lo=2, hi=9)
    """
    check_loss(loss)
    return interval_of(loss, *split(loss._checked(y, "y"), weights, axis))


def mean(y: Numbers, *, weights: Numbers = None, axis: int | None = 0) -> Any:
    """The only minimizer of the square risk. For rows of vectors, the vector mean.

    Examples:
        >>> import reference_impl as ri
        >>> ri.mean([0.7, 0.7, 0.7])
        0.7
        >>> ri.mean([[0, 10], [2, 30]])
        array([ 1., 20.])
    """
    return _only(minimizers(Square(), y, weights=weights, axis=axis))


def median(y: Numbers, *, weights: Numbers = None, axis: int | None = 0) -> Interval:
    """The minimizers of the absolute risk.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.median([-3.3, -1.7, 0.4]))
        -1.7
        >>> print(ri.median([-3.3, -1.7, 0.4, 4.9]))
        [-1.7, 0.4]
    """
    return minimizers(Absolute(), y, weights=weights, axis=axis)


def quantile(y: Numbers, tau: Number, *, weights: Numbers = None, axis: int | None = 0) -> Interval:
    """The minimizers of the tilted risk at the level `tau`, between 0 and 1.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.quantile([4, 7, 7, 8, 9], 0.2))
        [4, 7]
        >>> print(ri.quantile([4, 7, 7, 8, 9], 1))
        [9, ∞)
    """
    return minimizers(Tilted(tau), y, weights=weights, axis=axis)


def fractional_middle(y: Numbers, *, weights: Numbers = None, axis: int | None = 0) -> Any:
    """The only minimizer of the fractional risk, for positive data.

    Examples:
        >>> import reference_impl as ri
        >>> ri.fractional_middle([1, 2, 24])
        4.0
    """
    return minimizers(Fractional(), y, weights=weights, axis=axis).midpoint


def interval_of(loss: Loss, samples: list[Sample], shape: tuple[int, ...]) -> Interval:
    lows, highs = zip(*(solve(loss, sample) for sample in samples), strict=True)
    return Interval(gather(list(lows), shape), gather(list(highs), shape))


def solve(loss: Loss, sample: Sample) -> tuple[Any, Any]:
    for sums in shortcuts(loss, sample):
        with suppress(Unsettled):
            return solve_with(loss, sums)
    return solve_with(loss, Sums(sample))


def solve_with(loss: Loss, sums: Sums) -> tuple[Any, Any]:
    lo, hi = loss._minimizers(sums)
    reported = _reported(lo, loss, sums.sample)
    return reported, reported if hi is lo else _reported(hi, loss, sums.sample)


def _reported(end: Any, loss: Loss, sample: Sample) -> Any:
    """An end as the caller gets it: a data point untouched, a computed one rounded once."""
    if isinstance(end, Estimate):
        if end.radius > TOLERANCE / 2 * loss._rounding_scale(end.centre, sample):
            raise Unsettled
        least, greatest = map(exact, sample.extremes)
        return _as_float(min(max(end.centre, least), greatest))
    if sample.wants_fractions:
        return end if abs(end) == math.inf else exact(end)
    if not isinstance(end, Fraction):
        return end
    nearest = _as_float(end)
    # It may be a data point, and an integer past 2⁵³ may not be a float.
    is_long_integer = sample.y.dtype.kind != "f" and end.denominator == 1 and nearest != end
    return int(end) if is_long_integer else nearest


def _as_float(end: Fraction) -> float:
    if math.isinf(nearest := rounded(end)):
        raise ValueError("y is so large that its minimizer is beyond the range of float64")
    return nearest


def _only(interval: Interval) -> Any:
    """The one point of an interval, as a float unless it is a Fraction."""
    points = [p if isinstance(p, Fraction) else float(p) for p in np.ravel(interval.lo).tolist()]
    return gather(points, np.shape(interval.lo))
