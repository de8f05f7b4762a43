"""The slope of the true risk: the expected slope of the loss."""

from functools import cache, partial

import numpy as np

from .._formulas.kinks import kinks
from .._loss import Loss, slope_on
from .._numbers.estimates import Estimate
from .._numbers.scalars import LEFT, RIGHT, Array
from .expectation import Function
from .law import Law

# SciPy's probabilities are rounded, so two that differ by no more than this are equal.
TIE = 1e-12
# What rounding does to them as a rule. Where a tie is too coarse to decide, this one is asked.
CLOSE_TIE = 1e-14


def cuts(loss: Loss, theta: float) -> Array:
    """The outcomes at which the loss changes its formula, or its slope changes sign."""
    found = kinks(lambda y, at: loss.slope(at, y, RIGHT), float(theta)).at
    return np.array([theta, *found], dtype=float)


def rise(loss: Loss, lo: float, hi: float) -> Function:
    """How much the slope of the loss grows between two predictions, for each outcome."""
    return lambda y: loss.slope(np.float64(hi), y, LEFT) - loss.slope(np.float64(lo), y, RIGHT)


class Slope:
    """The slope of the true risk, which is known only to within a tie."""

    def __init__(self, loss: Loss, law: Law, tie: float) -> None:
        self.loss, self.law, self.tie = loss, law, tie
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

    def jumps_at(self, theta: float) -> bool:
        return self.law.is_discrete and self.at(theta, LEFT) != self.at(theta, RIGHT)

    def is_constant(self, lo: float, hi: float) -> bool:
        """Whether no outcome at all, however unlikely, changes the slope between two kinks."""
        # Kinks are rounded, so stay a few floats clear of them.
        furthest = abs(np.r_[cuts(self.loss, lo), cuts(self.loss, hi)]).max()
        margin = min(4 * np.spacing(furthest), (hi - lo) / 4)
        lo, hi = lo + margin, hi - margin
        between = np.r_[cuts(self.loss, lo), cuts(self.loss, hi)]
        return self.law.expect(rise(self.loss, lo, hi), between).size == 0

    def _at(self, theta: float, side: int) -> tuple[float, float]:
        """The slope, and how close to 0 it must be to count as 0."""
        at = np.float64(theta)
        slope = partial(self.loss.slope, at)
        mean = self.law.expect(lambda y: slope(y, side), cuts(self.loss, theta))
        # The slope moves by this much for each unit of probability that an atom at θ has.
        jump = slope(at, RIGHT) - slope(at, LEFT) if self.law.is_discrete else 0
        return mean.checked(), max(2 * self.tie * mean.size, min(self.tie * jump, 1e-6 * mean.size))
