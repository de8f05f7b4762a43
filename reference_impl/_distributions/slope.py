"""The slope of the true risk: the expected slope of the loss."""

from functools import cache, partial

import numpy as np

from .._loss import Loss
from .._numbers.scalars import LEFT, RIGHT, Array
from .cuts import bends, cuts
from .expectation import ACCURACY, Function
from .law import Law

# SciPy's probabilities are rounded, so two that differ by no more than this are equal.
TIE = 1e-12
# What rounding does to them as a rule. Where a tie is too coarse to decide, this one is asked.
CLOSE_TIE = 1e-14
# Stands for an infinite slope, and for the least tie, which keeps an exact 0 inside it.
STEEP, SLIGHTEST = 1e300, 5e-324
# An error this small comes from where the density is about to underflow.
UNDERFLOW = 1e-260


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
        domain = self.loss.theta_domain
        thetas = np.union1d(bends(self.loss, corners), [domain.lo, domain.hi])
        thetas += 0.0  # which makes −0 into 0
        return thetas[(lo <= thetas) & (thetas <= hi)]

    def jumps_at(self, theta: float) -> bool:
        return self.law.is_discrete and self.at(theta, LEFT) != self.at(theta, RIGHT)

    def is_constant(self, lo: float, hi: float) -> bool:
        """Whether no outcome at all, however unlikely, changes the slope between two kinks."""
        # Kinks are rounded, so stay a few floats clear of them.
        furthest = np.array([abs(cuts(self.loss, end)).max() for end in (lo, hi)])
        margins = np.minimum(4 * np.spacing(furthest), (hi - lo) / 4)
        lo, hi = lo + margins[0], hi - margins[1]
        between = np.r_[cuts(self.loss, lo), cuts(self.loss, hi)]
        return self.law.expect(rise(self.loss, lo, hi), between).size == 0

    def _at(self, theta: float, side: int) -> tuple[float, float]:
        """The slope, and how close to 0 it must be to count as 0."""
        if theta == self.loss.theta_domain.end(side):
            return side * STEEP, 0.0  # θ can go no further
        slope, edges = partial(self.loss.slope, np.float64(theta)), cuts(self.loss, theta)
        mean = self.law.expect(lambda y: slope(y, side), edges)
        if np.isinf(mean.value):  # an overflow still shows which way the risk falls
            return float(np.sign(mean.value) * STEEP), 0.0
        # The slope moves by this much for each unit of probability that an atom at a kink has.
        jumps = slope(edges, RIGHT) - slope(edges, LEFT) if self.law.is_discrete else 0
        jump = np.max(jumps, where=np.isfinite(jumps), initial=0)
        tie = max(2 * self.tie * mean.size, min(self.tie * jump, 1e-6 * mean.size), SLIGHTEST)
        if ACCURACY * mean.size < mean.error < UNDERFLOW:
            return float(mean.value), tie + mean.error
        # Far from the minimizer only the sign matters.
        is_plain = abs(mean.value) > mean.size / 2 > mean.error * 100
        return float(mean.value) if is_plain else mean.checked(), tie
