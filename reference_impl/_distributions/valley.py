"""The optimality condition E(left slope) ≤ 0 ≤ E(right slope), solved for θ in one valley."""

import math
from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from .._numbers.bounds import EPSILON
from .._numbers.floats import plainest
from .._numbers.interval import Interval
from .._numbers.scalars import LEFT, RIGHT, Array
from .expected import TrueRisk
from .quadrature import ACCURACY, SETTLED

# SciPy's probabilities are rounded, so two that differ by no more than this are equal.
TIE = 1e-12
# What rounding does to them as a rule. Among very small atoms, this is the tie.
CLOSE_TIE = 1e-14
# Rounding moves a root by no more than this share of the stretch on which the slope counts as 0.
NOISE = 1 / 50
# θ need not have the units of y, so it is looked for at every scale.
SCALES = 256.0 ** np.arange(-125, 125)
# The two bounds on a slope.
LOWER, UPPER = -1, 1


class KeepsFalling(ValueError):
    """The risk has no least value."""

    def __init__(self, risk: TrueRisk, end: float) -> None:
        self.end = end
        super().__init__(
            f"{risk.loss} has no minimizer: its risk keeps falling as θ goes to {end:g}"
        )


def predictions_across(risk: TrueRisk) -> Array:
    """Sorted predictions across the law, and on to the ends of their domain."""
    domain = risk.loss.theta_domain
    ends = np.array([domain.lo, domain.hi])
    near_ends = np.add.outer(ends, np.r_[-SCALES, SCALES]).ravel()
    grid = np.append(risk.law.grid, 0)
    beyond = [x for x in (*-SCALES, *SCALES) if not grid.min() <= x <= grid.max() and abs(x) >= 1]
    thetas = np.r_[grid, beyond, ends, np.nextafter(ends, ends[::-1]), near_ends]
    return np.unique(thetas[(abs(thetas) < 1e300) & domain.holds(thetas)])


class Valley:
    """A risk that falls and then rises over a sorted `grid` of predictions."""

    def __init__(self, risk: TrueRisk, grid: Array, is_convex: bool, tie: float = TIE) -> None:
        self.risk, self.grid, self.is_convex, self.tie = risk, grid, is_convex, tie

    def bottom(self, start: float) -> Interval:
        """The minimizers, looked for from `start` outwards."""
        for side in (LEFT, RIGHT) if self.is_convex else ():
            if self._never_rises(side, start):
                return self._level_end(side, start)
        lo, hi = sorted(self._sign_change(bound, start) for bound in (UPPER, LOWER))
        if math.isinf(lo) or math.isinf(hi):
            return self._unbounded(lo, hi)
        kinks = self._kinks(lo, hi)
        spans_atoms = self.risk.law.is_discrete and lo < hi and lo in kinks and hi in kinks
        if spans_atoms and self.tie > CLOSE_TIE and self._is_gradual(lo / 2 + hi / 2, hi - lo):
            return Valley(self.risk, self.grid, self.is_convex, CLOSE_TIE).bottom(lo)
        is_wide = len(kinks) > 1 and kinks[-1] - kinks[0] > NOISE * (hi - lo)
        if is_wide and self._are_ends_of_flat(kinks[0], kinks[-1], lo, hi):
            return Interval(kinks[0], kinks[-1])
        best = self._only_point(lo, hi, kinks, spans_atoms)
        return Interval(best, best)

    def _only_point(self, lo: float, hi: float, kinks: list[float], spans_atoms: bool) -> float:
        """The minimizer, if the slope counts as 0 from lo to hi only because it is rounded."""
        middle, width = lo / 2 + hi / 2, hi - lo
        rounding = 4 * EPSILON * abs(middle)
        if width <= 4 * rounding or (not spans_atoms and self._is_gradual(middle, width)):
            noise = NOISE * width + rounding
            return kinks[0] if len(kinks) == 1 else plainest(middle - noise, middle + noise)
        if not spans_atoms and width <= ACCURACY / 100 * abs(middle):
            return plainest(lo, hi)
        self.risk.slope(middle, RIGHT).accurate_value()
        raise ArithmeticError(
            f"cannot tell: rounding hides the minimizer of {self.risk.loss}. It lies in "
            f"[{lo:.15g}, {hi:.15g}], where the risk changes too little for floats to show"
        )

    def sure_sign(self, theta: float) -> int:
        """That of the right slope, or 0 if its rounding could hide it."""
        lower, upper = (self._slope_bound(theta, RIGHT, bound) for bound in (LOWER, UPPER))
        return (lower > 0) - (upper < 0)

    def _slope_bound(self, theta: float, side: int, bound: int) -> float:
        """The least or the greatest that the slope can be, for its rounding."""
        risk = self.risk
        if theta == risk.loss.theta_domain.end(side):
            return side * 1e300  # θ can go no further
        value, size, error = risk.slope(theta, side)
        # Far from the minimizer an integral may fail, and yet show which way the risk falls.
        if math.isinf(value) or (abs(value) > size / 2 > 0 and not math.isfinite(error)):
            return math.copysign(1e300, value)
        if not math.isfinite(value + error):
            risk.slope(theta, side).accurate_value()
        doubt = 2 * self.tie * size + max(error - SETTLED * size, 0) + 5e-324
        if risk.law.is_discrete:
            # The slope moves by this much for each unit of probability at a kink.
            left, right = (risk.slopes_at(theta, risk.cuts(theta), s) for s in (LEFT, RIGHT))
            step = np.nan_to_num(right - left, posinf=0).max()
            doubt = max(doubt, min(self.tie * step, 1e-6 * size))
        # Stopping at the noise spares the root finder many steps.
        found = float(value + bound * doubt)
        return found if abs(found) >= doubt / 1000 else 0.0

    def _sign_change(self, bound: int, start: float) -> float:
        """Where this bound on the slope passes 0. That may be at −∞ or ∞."""
        from scipy.optimize import brentq

        def is_past(theta: float) -> bool:
            return self._slope_bound(theta, RIGHT, bound) >= 0

        a, b = _bracket(is_past, self.grid, start)
        if not is_past(b):
            return math.inf
        if a == b:
            return b if self._slope_bound(b, LEFT, bound) <= 0 else -math.inf
        while a < b and len(inside := self.risk.kinks(np.nextafter(a, b), np.nextafter(b, a))):
            middle = float(inside[len(inside) // 2])
            a, b = (a, middle) if is_past(middle) else (middle, b)
        if self._slope_bound(b, LEFT, bound) <= 0:
            return b
        # Where two jumps cross at 0, halving would pass through a thousand scales to get there.
        if 0 in (a, b) and is_past(np.sign(a + b) * SCALES[0]) == (a == 0):
            return 0.0
        least = max(EPSILON * min(abs(a), abs(b), b - a), 5e-324)
        return float(brentq(self._slope_bound, a, b, args=(RIGHT, bound), xtol=least, maxiter=2000))

    def _kinks(self, lo: float, hi: float) -> list[float]:
        """Those from lo to hi, or too close to tell, since a kink is itself rounded."""
        size = np.abs([lo, hi])
        margins = 8 * EPSILON * size
        if not self.risk.law.is_discrete:  # Near y = 0 a formula runs in logarithms, less exactly.
            margins += np.minimum(TIE * size, NOISE * (hi - lo))
        return [*map(float, self.risk.kinks(lo - margins[0], hi + margins[1]))]

    def _are_ends_of_flat(self, first: float, last: float, lo: float, hi: float) -> bool:
        """Whether the risk is flat between two kinks, and bends between them and lo and hi."""
        rests = [(a, b) for a, b in [(lo, first), (last, hi)] if b - a > NOISE * (hi - lo)]
        goes_on = self.is_convex and any(self._is_straight(*rest) for rest in rests)
        return self._is_straight(first, last) and not goes_on

    def _is_gradual(self, theta: float, width: float) -> bool:
        """Whether the slope is still gentle far beyond this width, which is then only rounding."""
        for side in LEFT, RIGHT:
            further = theta + side * NOISE * width / ACCURACY
            if self.risk.loss.theta_domain.holds(further):
                value, size, error = self.risk.slope(further, RIGHT)
                if error + TIE * size < side * value < size / 2:
                    return True
        return False

    def _is_straight(self, lo: float, hi: float) -> bool:
        """Whether no outcome that is too unlikely to show bends the risk between two kinks.

        Under a convex loss no bend can cancel another, so there this asks it of every outcome.
        """
        risk, loss = self.risk, self.risk.loss
        # Kinks are rounded, so stay a few floats clear of them.
        furthest = np.array([abs(risk.cuts(end)).max() for end in (lo, hi)])
        lo, hi = [lo, hi] + np.minimum(4 * np.spacing(furthest), (hi - lo) / 4) * [1, -1]
        y = risk.witnesses(lo, hi)
        if self.is_convex:
            return bool(np.all(risk.slopes_at(lo, y, RIGHT) == risk.slopes_at(hi, y, LEFT)))
        y = y[risk.law.log_density(y) < math.log(TIE / risk.law.spread)]
        slope, first, last = risk.slopes_at(lo, y, RIGHT), loss.value(lo, y), loss.value(hi, y)
        has_jumped = abs(last - first - slope * (hi - lo)) > TIE * (abs(first) + abs(last))
        return not np.any(has_jumped | (slope != risk.slopes_at(hi, y, LEFT)))

    def _never_rises(self, side: int, start: float) -> bool:
        """Whether no outcome ever costs more as θ moves towards this side."""
        y, thetas = self.risk.witnesses(start), self.grid[::-side][:: 1 + len(self.grid) // 64]
        slopes = (side * self.risk.slopes_at(theta, y, -side) for theta in thetas)
        return not any(np.any(each > 0) for each in slopes)

    def _level_end(self, side: int, start: float) -> Interval:
        """Such a risk is least from the kink on past which no outcome gains anything."""
        risk, end = self.risk, self.risk.loss.theta_domain.end
        y = risk.witnesses(start)

        def is_level(theta: float) -> bool:
            past = theta + side * 4 * np.spacing(abs(theta))  # kinks are rounded
            return theta == end(side) or not np.any(abs(risk.slopes_at(past, y, side)) > 0)

        starts = np.union1d(risk.kinks(*self.grid[[0, -1]]), self.grid[::side][0])[::side]
        if (index := bisect_left(starts, True, key=is_level)) == len(starts):
            raise KeepsFalling(risk, end(side))
        lo, hi = sorted([float(starts[index]) if index else end(-side), end(side)])
        return Interval(lo, hi)

    def _unbounded(self, lo: float, hi: float) -> Interval:
        """The slope has not changed its sign by the last prediction on some side."""
        risk, domain = self.risk, self.risk.loss.theta_domain
        if lo == hi:
            raise KeepsFalling(risk, domain.end(RIGHT if lo > 0 else LEFT))
        a, b = np.clip([lo, hi], *self.grid[[0, -1]])
        margin = ACCURACY * risk.law.spread
        first = [domain.lo] if lo == -math.inf else self._kinks(lo, lo + margin)
        last = [domain.hi] if hi == math.inf else self._kinks(hi - margin, hi)
        if first and last and self._is_straight(*np.clip([first[0], last[-1]], a, b)):
            return Interval(first[0], last[-1])
        raise ArithmeticError(
            f"cannot tell: the risk of {risk.loss} is not seen to rise again beyond "
            f"θ = {b if math.isinf(lo) else a:g}"
        )


def _bracket(is_past: Callable[[float], bool], grid: Array, start: float) -> tuple[float, float]:
    """Two neighbours in the grid between which a condition starts to hold, or an end twice."""
    # Widen from the start, because far out the expectations are the least reliable.
    first = last = min(int(np.searchsorted(grid, start)), len(grid) - 1)
    while first > 0 and is_past(grid[first]):
        first, last = max(first - 2 * (last - first) - 1, 0), first
    while last < len(grid) - 1 and not is_past(grid[last]):
        first, last = last, min(last + 2 * (last - first) + 1, len(grid) - 1)
    index = bisect_left(grid, True, first, last, key=is_past)
    return float(grid[max(index - 1, 0)]), float(grid[index])
