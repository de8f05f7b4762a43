"""The sums that the theorems are written in: over the points below θ, above it, or all."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from fractions import Fraction
from typing import Any

from ._estimate import Amount
from ._numbers import RIGHT, Array, exact, rounded
from ._sample import Sample
from ._summation import Summation, exact_sum


class Sums:
    """Sums of weight × y^power over parts of a sample. Power 0 counts the points.

    `side` settles the points at θ itself: they lie below a θ that has moved a little to the
    right, and above one that has moved a little to the left.
    """

    def __init__(self, sample: Sample, summation: Summation = exact_sum) -> None:
        self.sample = sample
        self.summation = summation
        self._totals: dict[int, Amount] = {}
        self._prefixes: dict[int, dict[int, Amount]] = defaultdict(lambda: {0: Fraction(0)})

    @property
    def points(self) -> Array:
        """The points to search, in order."""
        return self.sample.sorted.y

    def total(self, power: int = 0) -> Amount:
        if power not in self._totals:
            self._totals[power] = self._add(self.sample, power)
        return self._totals[power]

    def above(self, theta: Fraction, side: int, power: int = 0) -> Amount:
        return self.total(power) - self.below(theta, side, power)

    def below(self, theta: Fraction, side: int, power: int = 0) -> Amount:
        count = self.count_below(theta, side)
        known = self._prefixes[power]
        if count not in known:
            start = max(known_count for known_count in known if known_count < count)
            known[count] = known[start] + self._add(self.sample.sorted[start:count], power)
        return known[count]

    def count_below(self, theta: Fraction, side: int) -> int:
        points = self.points
        bisect = bisect_right if side == RIGHT else bisect_left
        # Python compares a float with any number exactly, and much sooner than a Fraction.
        nearest: Any = rounded(theta)
        if nearest == theta:
            return bisect(range(len(points)), nearest, key=points.item)
        return bisect(range(len(points)), theta, key=lambda index: exact(points.item(index)))

    def _add(self, part: Sample, power: int) -> Amount:
        sums = [self.summation(chunk, power) for chunk in part.chunks()]
        return sum(sums[1:], sums[0]) if sums else Fraction(0)
