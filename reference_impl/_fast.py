"""Cheaper sums to try before the exact ones. They save work and decide nothing.

The solver is the same on every attempt. It runs on sums in floats until one is too rough to
compare, and a large sample is sorted only inside a bracket that the slopes confirm.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

import numpy as np

from ._estimate import Amount, Unsettled, sign
from ._losses import Loss
from ._numbers import LEFT, RIGHT, Array, exact
from ._sample import Sample
from ._summation import Summation, fine_sum, float_sum
from ._sums import Sums

# Up to this size exact sums cost no more than rough ones, and round the answer correctly.
SMALL = 32
# From this size a bracket costs less than sorting.
LARGE = 2**16


def shortcuts(loss: Loss, sample: Sample) -> Iterator[Sums]:
    """Sums for the solver to try, the cheapest first."""
    if len(sample) <= SMALL or sample.wants_fractions:
        return
    if not sample.is_native:
        yield Sums(sample, fine_sum)
        return
    ends = guess_bracket(loss, sample) if len(sample) >= LARGE and loss._knots == (0,) else None
    for summation in (float_sum, fine_sum):
        if ends is not None:
            bracket = Bracket(sample, summation, ends)
            try:
                confirmed = bracket.holds_minimizers(loss)
            except Unsettled:
                continue
            if confirmed:
                yield bracket
                continue
            ends = None
        yield Sums(sample, summation)


def guess_bracket(loss: Loss, sample: Sample) -> Array | None:
    """Two data points that are likely to have every minimizer between them."""
    size = int(2 * len(sample) ** (2 / 3))
    few = Sums(sample[np.random.default_rng(0).integers(len(sample), size=size)], float_sum)
    if not few.sample.has_weight:
        return None

    def has_passed(index: int) -> bool:
        with suppress(Unsettled):
            return sign(loss._risk_slope(few, exact(few.points.item(index)), RIGHT)) > 0
        return True

    turn = bisect_left(range(size), True, key=has_passed)
    margin = 3 * math.isqrt(size)  # six standard deviations of a sample median's rank
    lo = few.points[turn - margin] if turn >= margin else sample.y.min()
    hi = few.points[turn + margin] if turn + margin < size else sample.y.max()
    return np.array([lo, hi])


class Bracket(Sums):
    """The same sums for a θ between two data points, without sorting what lies outside."""

    def __init__(self, sample: Sample, summation: Summation, ends: Array) -> None:
        super().__init__(sample, summation)
        self._ends = ends
        self._lo, self._hi = map(exact, ends.tolist())
        self._scans: dict[tuple[Fraction, int, int], Amount] = {}

    def holds_minimizers(self, loss: Loss) -> bool:
        """Whether the risk falls towards the bracket from both sides."""
        # The slope just inside an end is cheaper, and implies the one just outside.
        return all(
            any(sign(loss._risk_slope(self, end, side)) == outward for side in (-outward, outward))
            for end, outward in ((self._lo, LEFT), (self._hi, RIGHT))
        )

    @cached_property
    def points(self) -> Array:
        return np.concatenate([self._ends[:1], self._inside.points, self._ends[1:]])

    def below(self, theta: Fraction, side: int, power: int = 0) -> Amount:
        if (self._lo, RIGHT) < (theta, side) < (self._hi, RIGHT):
            return self._scan(self._lo, RIGHT, power) + self._inside.below(theta, side, power)
        return self._scan(theta, side, power)

    @cached_property
    def _inside(self) -> Sums:
        lo, hi = self._ends
        inside = (lo < self.sample.y) & (self.sample.y < hi)
        return Sums(self.sample[np.flatnonzero(inside)], self._summation)

    def _scan(self, end: Fraction, side: int, power: int) -> Amount:
        """The sum below one end of the bracket, in one pass over the sample."""
        if (end, side, power) not in self._scans:
            point = self._ends[0 if end == self._lo else 1]
            is_below = np.less_equal if side == RIGHT else np.less
            parts = (part[np.flatnonzero(is_below(part.y, point))] for part in self.sample.chunks())
            self._scans[end, side, power] = sum(
                (self._add(part, power) for part in parts), Fraction(0)
            )
        return self._scans[end, side, power]
