"""The optimality condition E(left slope) ≤ 0 ≤ E(right slope), solved for θ."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from .._losses.base import Loss
from .._numbers import LEFT, RIGHT, Array
from .law import ACCURACY, Law

# SciPy's probabilities are rounded, so two that differ by no more than this are equal.
TIE = 1e-12
EPSILON = float(np.finfo(float).eps)


def cuts(loss: Loss, theta: float) -> Array:
    """The outcomes at which the loss changes its formula, or its slope changes sign."""
    return np.array([theta - float(knot) for knot in (0, *loss._knots)])


def search(loss: Loss, law: Law) -> tuple[float, float]:
    """The least and the greatest minimizer of a finite risk that rises on both sides."""
    if law.lo == law.hi:
        return float(law.lo), float(law.hi)

    knots = [float(knot) for knot in loss._knots]

    @cache
    def slope(theta: float, side: int) -> tuple[float, float]:
        """The slope of the risk, and how close to 0 it must be to count as 0."""
        at = np.float64(theta)
        mean = law.expect(partial(loss.slope, at, side=side), cuts(loss, theta))
        tie = 2 * TIE * mean.size
        if law.is_discrete:
            # The slope moves by `kink` for each unit of probability that passes θ.
            kink = loss.slope(at, at, RIGHT) - loss.slope(at, at, LEFT)
            tie = max(tie, min(TIE * kink, 1e-6 * mean.size))
        return mean.checked(), tie

    def excess(sign: int, theta: float, side: int) -> float:
        value, tie = slope(theta, side)
        return value - sign * tie

    def kinks(lo: float, hi: float) -> Array:
        """The points from lo to hi at which the slope can jump, or start or stop being flat."""
        found = np.concatenate([[], *(law.corners(lo - k, hi - k) + k for k in knots)])
        return np.unique(found[(lo <= found) & (found <= hi)])

    lo, hi = (_crossing(partial(excess, sign), law.grid, law.centre, kinks) for sign in (-1, +1))
    lo, hi = min(lo, hi), max(lo, hi)
    # From lo to hi the slope counts as 0. Is it flat there, or only on its way through 0?
    (before, tie), (after, _) = slope(lo + (hi - lo) / 4, LEFT), slope(hi - (hi - lo) / 4, RIGHT)
    is_flat = abs(after - before) <= tie / 10
    ends = kinks(lo, hi).tolist()
    if len(ends) > 1 and (is_flat or (ends[0], ends[-1]) == (lo, hi)):
        return ends[0], ends[-1]
    if is_flat and hi - lo > ACCURACY * law.spread:
        return lo, hi
    best = ends[0] if len(ends) == 1 else _plainest(lo, hi)
    return best, best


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


def _plainest(lo: float, hi: float) -> float:
    """The number with the fewest digits near the middle: the further digits would be noise."""
    middle = lo / 2 + hi / 2
    noise = (hi - lo) / 50 + 4 * EPSILON * abs(middle)
    candidates = [0.0, *(float(f"{middle:.{digits}e}") for digits in range(17))]
    return next(number for number in candidates if abs(number - middle) <= noise)
