"""Cheaper sums to try before the exact ones. They save work and decide nothing.

The solver is the same on every attempt. It runs on sums in floats until one is too rough to
compare, and a large sample is sorted only inside a bracket that the slopes confirm.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

import numpy as np

from ._estimate import Amount, Unsettled, centre, sign
from ._losses import Loss
from ._numbers import LEFT, RIGHT, Array, exact
from ._sample import Sample, join
from ._summation import fine_sum, float_sum
from ._sums import Sums

# Up to this size exact sums cost little more than rough ones, and round the answer correctly.
SMALL = 32
# From this size a bracket costs less than sorting.
LARGE = 2**14


def shortcuts(loss: Loss, sample: Sample) -> Iterator[Sums]:
    """Sums for the solver to try, the cheapest first."""
    if len(sample) <= SMALL or sample.wants_fractions:
        return
    for summation in (float_sum, fine_sum) if sample.is_native else (fine_sum,):
        try:
            sums = narrowed(loss, Sums(sample, summation))
        except Unsettled:
            continue
        yield sums


def narrowed(loss: Loss, whole: Sums) -> Sums:
    """The narrowest bracket found to hold every minimizer, or else the whole sample."""
    if len(whole.sample) < LARGE or not whole.sample.is_native or loss._knots != (0,):
        return whole
    few = Sums(_draw(whole.sample), float_sum)
    turn = bisect_left(
        few.points, True, key=lambda y: centre(loss._risk_slope(few, exact(y), RIGHT)) >= 0
    )
    wide = Bracket(whole, _ends_around(turn, few.points, whole.sample))
    if not wide.holds_minimizers(loss):
        return whole
    falling = centre(loss._risk_slope(wide, wide.lo, RIGHT))
    rising = centre(loss._risk_slope(wide, wide.hi, LEFT))
    if len(wide.inside.sample) < LARGE or not falling < 0 < rising:
        return wide
    # Across a bracket the slope grows almost in step with the rank.
    drawn = np.sort(_draw(wide.inside.sample).y)
    turn = round(len(drawn) * falling / (falling - rising))
    narrow = Bracket(wide, _ends_around(turn, drawn, wide.inside.sample))
    return narrow if narrow.holds_minimizers(loss) else wide


def _draw(sample: Sample) -> Sample:
    size = int(len(sample) ** (2 / 3))
    return sample[np.random.default_rng(0).integers(len(sample), size=size)]


def _ends_around(turn: int, drawn: Array, sample: Sample) -> Array:
    """Points some standard deviations of a rank to either side of `drawn[turn]`."""
    deviation = 1 + math.isqrt(turn * (len(drawn) - turn) // len(drawn))
    margin = deviation * (4 if sample.weights is None else 8)
    lo = drawn[turn - margin] if turn >= margin else sample.y.min()
    hi = drawn[turn + margin] if turn + margin < len(drawn) else sample.y.max()
    return np.array([lo, hi])


class Bracket(Sums):
    """The sums of `outer` for a θ between two data points, without sorting what lies outside."""

    def __init__(self, outer: Sums, ends: Array) -> None:
        super().__init__(outer.sample, outer.summation)
        self.lo, self.hi = map(exact, ends.tolist())
        self._outer, self._ends = outer, ends
        self._region: Sample = outer.inside.sample if isinstance(outer, Bracket) else outer.sample
        count_to_lo, inside = 0, []
        for chunk in self._region.chunks():
            to_lo = chunk.y <= ends[0]
            count_to_lo += int(np.count_nonzero(to_lo))
            inside.append(chunk[np.flatnonzero((chunk.y < ends[1]) & ~to_lo)])
        self.inside: Sums = Sums(join(inside), self.summation)
        self._scans: dict[tuple[Fraction, int, int], Amount] = {}
        if self.sample.weights is None:
            self._scans[self.lo, RIGHT, 0] = Fraction(count_to_lo)

    def holds_minimizers(self, loss: Loss) -> bool:
        """Whether the risk falls towards the bracket from both sides."""
        # The slope just inside an end is cheaper, and implies the one just outside.
        return all(
            any(sign(loss._risk_slope(self, end, side)) == outward for side in (-outward, outward))
            for end, outward in ((self.lo, LEFT), (self.hi, RIGHT))
        )

    @cached_property
    def points(self) -> Array:
        return np.concatenate([self._ends[:1], self.inside.points, self._ends[1:]])

    def total(self, power: int = 0) -> Amount:
        return self._outer.total(power)

    def below(self, theta: Fraction, side: int, power: int = 0) -> Amount:
        if (self.lo, RIGHT) < (theta, side) < (self.hi, RIGHT):
            inside = self.inside
            part = inside.total(power) if theta == self.hi else inside.below(theta, side, power)
            return self.below(self.lo, RIGHT, power) + part
        scanned, outer = self._scan(theta, side, power), self._outer
        if isinstance(outer, Bracket):
            return outer.below(outer.lo, RIGHT, power) + scanned
        return scanned

    def _scan(self, end: Fraction, side: int, power: int) -> Amount:
        """The sum below one end, in one pass over the region that the bracket was cut from."""
        if (end, side, power) not in self._scans:
            point = self._ends[0 if end == self.lo else 1]
            is_below = np.less_equal if side == RIGHT else np.less
            parts = (c[np.flatnonzero(is_below(c.y, point))] for c in self._region.chunks())
            sums = (self._add(part, power) for part in parts)
            self._scans[end, side, power] = sum(sums, Fraction(0))
        return self._scans[end, side, power]
