"""A stretch on which the slope counts as 0. Is it flat, on its way through 0, or only faint?"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from .._numbers.scalars import RIGHT
from .balance import balance
from .expectation import ACCURACY
from .slope import CLOSE_TIE, Slope

EPSILON = float(np.finfo(float).eps)
# Rounding moves a crossing by no more than this share of the stretch around it.
NOISE = 1 / 50


class Found(NamedTuple):
    """The least and the greatest minimizer, or bounds on them if rounding hides them."""

    lo: float
    hi: float
    is_hidden: bool = False


class Stretch:
    def __init__(self, slope: Slope, lo: float, hi: float) -> None:
        self.slope, self.law, self.lo, self.hi = slope, slope.law, lo, hi
        self.kinks: list[float] = slope.kinks(lo, hi).tolist()

    def minimizers(self, can_balance: bool) -> Found:
        lo, hi, kinks = self.lo, self.hi, self.kinks
        if self._is_flat:
            return Found(kinks[0], kinks[-1], is_hidden=self._may_be_chance)
        is_faint = can_balance and self._length > ACCURACY
        if is_faint and (ends := balance(self.slope.loss, self.law, lo, hi)):
            return Found(self._tidied(ends[0]), self._tidied(ends[1]))
        if self._spans_atoms or not self._is_short:
            return Found(lo, hi, is_hidden=True)
        best = kinks[0] if len(kinks) == 1 else plainest(lo / 2 + hi / 2, NOISE * (hi - lo))
        return Found(best, best)

    @property
    def wants_closer_tie(self) -> bool:
        """Whether the tie may have swallowed atoms, and a closer one cannot lead far astray."""
        if self._is_flat:
            return self.law.is_discrete and self._is_short
        return self._spans_atoms if self._is_short else self.law.is_exact

    @cached_property
    def _is_flat(self) -> bool:
        """Whether the slope is the same from the first kink to a clearly different last one."""
        kinks = self.kinks
        are_apart = len(kinks) > 1 and kinks[-1] - kinks[0] > NOISE * (self.hi - self.lo)
        return are_apart and self.slope.is_constant(kinks[0], kinks[-1])

    @property
    def _may_be_chance(self) -> bool:
        """Among tiny atoms even a close tie is often met. A true one is closer still."""
        if self.slope.tie > CLOSE_TIE:
            return False
        slope, tie = self.slope.at(self.lo / 2 + self.hi / 2, RIGHT)
        return abs(slope) > tie / 20

    @property
    def _spans_atoms(self) -> bool:
        lo, hi = self.lo, self.hi
        return lo < hi and lo in self.kinks and hi in self.kinks and self.slope.jumps_at(hi)

    @property
    def _is_short(self) -> bool:
        """Whether the middle is as accurate as a minimizer must be."""
        return NOISE * self._length <= ACCURACY

    @cached_property
    def _length(self) -> float:
        """The length beyond rounding, relative to the distance from here to a typical outcome."""
        lo, law = self.lo, self.law
        length = max(self.hi - lo - 4 * EPSILON * abs(lo), 0)
        distance = max(law.spread, abs(lo - law.centre))
        if length > ACCURACY * distance:
            mean = law.expect(lambda y: abs(y - lo), np.array([lo]))
            distance = max(distance, mean.value - mean.error)
        return length / (distance or 1.0)

    def _tidied(self, end: float) -> float:
        """The kink or the plain number that a balanced end stands for."""
        noise = CLOSE_TIE * (self.hi - self.lo) + 4 * EPSILON * abs(end)
        return next((kink for kink in self.kinks if abs(kink - end) <= noise), plainest(end, noise))


def plainest(number: float, noise: float) -> float:
    """The number with the fewest digits within `noise` of this one."""
    noise += 4 * EPSILON * abs(number)
    candidates = [0.0, *(float(f"{number:.{digits}e}") for digits in range(17))]
    return next(plain for plain in candidates if abs(plain - number) <= noise)
