"""The optimality condition E(left slope) ≤ 0 ≤ E(right slope), solved for θ."""

from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from .._loss import Loss
from .._numbers.scalars import LEFT, RIGHT, Array
from .law import Law
from .slope import CLOSE_TIE, TIE, Slope
from .stretch import EPSILON, Found, Stretch


def search(loss: Loss, law: Law) -> Found:
    """The minimizers of a finite risk that rises on both sides."""
    if law.lo == law.hi:
        return Found(float(law.lo), float(law.hi))
    stretch = _near_zero(Slope(loss, law, TIE))
    if stretch.wants_closer_tie:
        stretch = _near_zero(Slope(loss, law, CLOSE_TIE))
    return stretch.minimizers()


def _near_zero(slope: Slope) -> Stretch:
    grid, start = slope.law.grid, slope.law.centre
    ends = [_crossing(edge, grid, start, slope.kinks) for edge in (slope.most, slope.least)]
    return Stretch(slope, min(ends), max(ends))


def _crossing(
    rising: Callable[[float, int], float],
    grid: Array,
    start: float,
    kinks: Callable[[float, float], Array],
) -> float:
    """Where a nondecreasing function, given by its limits from either side, passes 0."""
    from scipy.optimize import brentq

    def is_past(theta: float) -> bool:
        return rising(theta, RIGHT) >= 0

    # Widen from the centre, because far out the expectations are the least reliable.
    first = last = min(int(np.searchsorted(grid, start)), len(grid) - 1)
    while first > 0 and is_past(grid[first]):
        first, last = max(first - 2 * (last - first) - 1, 0), first
    while last < len(grid) - 1 and not is_past(grid[last]):
        first, last = last, min(last + 2 * (last - first) + 1, len(grid) - 1)
    index = bisect_left(grid, True, first, last, key=is_past)
    a, b = float(grid[max(index - 1, 0)]), float(grid[index])
    if not is_past(b) or (a == b and rising(b, LEFT) > 0 and not len(kinks(b, b))):
        raise ArithmeticError("cannot tell: the minimizer lies further out than floats can follow")
    while len(inside := kinks(np.nextafter(a, b), np.nextafter(b, a))) and a < b:
        middle = float(inside[len(inside) // 2])
        a, b = (a, middle) if is_past(middle) else (middle, b)
    if a == b or rising(b, LEFT) <= 0:
        return b
    root = float(brentq(rising, a, b, args=(RIGHT,), xtol=EPSILON * (b - a), maxiter=500))
    # A kink is itself rounded, so a root that cannot be told from one is that kink.
    nearest = a if root - a < b - root else b
    return nearest if abs(root - nearest) <= 8 * EPSILON * abs(root) else root
