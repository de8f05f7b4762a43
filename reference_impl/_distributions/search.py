"""The optimality condition E(left slope) ≤ 0 ≤ E(right slope), solved for θ."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from .._formulas.kinks import kinks
from .._loss import Loss, slope_on
from .._numbers.estimates import Estimate
from .._numbers.scalars import LEFT, RIGHT, Array
from .expectation import ACCURACY
from .law import Law

# SciPy's probabilities are rounded, so two that differ by no more than this are equal.
TIE = 1e-12
EPSILON = float(np.finfo(float).eps)


def cuts(loss: Loss, theta: float) -> Array:
    """The outcomes at which the loss changes its formula, or its slope changes sign."""
    found = kinks(lambda y, at: loss.slope(at, y, RIGHT), float(theta)).at
    return np.array([theta, *found], dtype=float)


def search(loss: Loss, law: Law) -> tuple[float, float]:
    """The least and the greatest minimizer of a finite risk that rises on both sides."""
    if law.lo == law.hi:
        return float(law.lo), float(law.hi)
    slope = Slope(loss, law)
    ends = [
        _crossing(edge, law.grid, law.centre, slope.kinks) for edge in (slope.most, slope.least)
    ]
    lo, hi = sorted(ends)
    # From lo to hi the slope counts as 0. Is it flat there, or only on its way through 0?
    (before, tie), (after, _) = (
        slope.at(lo + (hi - lo) / 4, LEFT),
        slope.at(hi - (hi - lo) / 4, RIGHT),
    )
    is_flat = abs(after - before) <= tie / 10
    ends = slope.kinks(lo, hi).tolist()
    if len(ends) > 1 and (is_flat or (ends[0], ends[-1]) == (lo, hi)):
        return ends[0], ends[-1]
    if is_flat and hi - lo > ACCURACY * law.spread:
        return lo, hi
    best = ends[0] if len(ends) == 1 else _plainest(lo, hi)
    return best, best


class Slope:
    """The slope of the true risk, which is known only to within a tie."""

    def __init__(self, loss: Loss, law: Law) -> None:
        self.loss, self.law = loss, law
        self.at = cache(self._at)

    def least(self, theta: float, side: int) -> float:
        slope, tie = self.at(theta, side)
        return slope - tie

    def most(self, theta: float, side: int) -> float:
        slope, tie = self.at(theta, side)
        return slope + tie

    def kinks(self, lo: float, hi: float) -> Array:
        """The θ from lo to hi at which the slope can jump, or start or stop being flat."""
        corners = np.concatenate([*map(self.law.corners, cuts(self.loss, lo), cuts(self.loss, hi))])
        found = kinks(slope_on(self.loss, RIGHT), Estimate(corners)).at
        thetas = np.unique(np.hstack([[], *(Estimate.of(kink).centre for kink in found)]))
        thetas += 0.0  # which makes −0 into 0
        return thetas[(lo <= thetas) & (thetas <= hi)]

    def _at(self, theta: float, side: int) -> tuple[float, float]:
        """The slope, and how close to 0 it must be to count as 0."""
        at = np.float64(theta)
        slope = partial(self.loss.slope, at)
        mean = self.law.expect(lambda y: slope(y, side), cuts(self.loss, theta))
        # The slope moves by this much for each unit of probability that an atom at θ has.
        jump = slope(at, RIGHT) - slope(at, LEFT) if self.law.is_discrete else 0
        return mean.checked(), max(2 * TIE * mean.size, min(TIE * jump, 1e-6 * mean.size))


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
