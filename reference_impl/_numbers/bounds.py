"""Interval arithmetic on arrays of floats, with outward rounding."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from .arithmetic import Arithmetic
from .curves import Curve
from .scalars import fit_floats

LARGEST = sys.float_info.max
# More than an underflow can lose, and not itself a subnormal float, which would be slow.
TINY = sys.float_info.min
EPSILON = sys.float_info.epsilon


@dataclass(eq=False)
class Bounds(Arithmetic):
    """Numbers that lie between `lo` and `hi`. Use them where NumPy ignores floating-point errors.

    Rounding never crosses 0, so a known sign stays known, and an exact 0 stays exact.
    A curve is taken only where it is defined.
    """

    lo: Any
    hi: Any

    @classmethod
    def of(cls, numbers: Any) -> "Bounds":
        """The floats on either side of any real numbers."""
        if isinstance(numbers, Bounds):
            return numbers
        if isinstance(numbers, float):
            return cls(np.float64(numbers), np.float64(numbers))
        if isinstance(numbers, int | Fraction):
            return _constant(numbers)
        array = np.asarray(numbers)
        if fit_floats(array):
            floats = array.astype(float, copy=False)
            return cls(floats, floats)
        array = array.astype(object)  # Python compares any two numbers exactly.
        near = np.asarray(np.clip(array, -LARGEST, LARGEST), dtype=float)
        return cls(
            np.where(array < near, np.nextafter(near, -math.inf), near),
            np.where(array > near, np.nextafter(near, math.inf), near),
        )

    @classmethod
    def between(cls, first: Any, last: Any) -> "Bounds":
        return cls(cls.of(first).lo, cls.of(last).hi)

    @classmethod
    def side_by_side(cls, parts: Sequence["Bounds"]) -> "Bounds":
        return cls(np.hstack([part.lo for part in parts]), np.hstack([part.hi for part in parts]))

    def __getitem__(self, index: Any) -> "Bounds":
        lo = self.lo[index]
        return Bounds(lo, lo if self.hi is self.lo else self.hi[index])

    @property
    def width(self) -> Any:
        return self.hi - self.lo

    @property
    def is_finite(self) -> Any:
        return np.isfinite(self.width)

    def sign(self) -> Any:
        """−1, 0 or +1 where that is certain, and NaN elsewhere."""
        return np.where(np.sign(self.lo) == np.sign(self.hi), np.sign(self.lo), math.nan)

    def within(self, other: "Bounds") -> "Bounds":
        """The tighter of two bounds on the same numbers."""
        return Bounds(np.fmax(self.lo, other.lo), np.fmin(self.hi, other.hi))

    def widened(self, roundings: Any = 1) -> "Bounds":
        lo, hi = np.minimum(self.lo, LARGEST), np.maximum(self.hi, -LARGEST)
        return Bounds(lo - abs(lo) * (roundings * EPSILON), hi + abs(hi) * (roundings * EPSILON))

    def add(self, other: "Bounds", operation: Any = np.add) -> "Bounds":
        lo, hi = (other.lo, other.hi) if operation is np.add else (other.hi, other.lo)
        return Bounds(operation(self.lo, lo), operation(self.hi, hi)).widened()

    def multiply(self, other: "Bounds") -> "Bounds":
        if other is self:
            size = self.absolute()
            return size.scaled(size.lo, size.hi)
        for factor, rest in (self, other), (other, self):
            if not np.ndim(factor.lo) and factor.lo == factor.hi != 0:
                if factor.lo == -1:
                    return rest.negative()
                return (rest if factor.lo > 0 else -rest).scaled(abs(factor.lo), abs(factor.lo))
        return self._at_corners(np.multiply, other)

    def scaled(self, least: Any, most: Any, roundings: Any = 1) -> "Bounds":
        """Times a factor between two that are not negative. They differ only if we are not."""
        product = Bounds(self.lo * least, self.hi * most)
        return product._rounded(self.lo < 0, self.hi > 0, roundings)

    def divide(self, other: "Bounds") -> "Bounds":
        has_pole = (other.lo < 0) & (other.hi > 0)
        # Only a divisor other than 0 counts, so an end at 0 is approached from within.
        divisor = Bounds(
            np.where(has_pole, -0.0, other.lo + 0.0), np.where(has_pole, 0.0, -(0.0 - other.hi))
        )
        return self._at_corners(np.divide, divisor, signs=other)

    def _at_corners(self, operation: Any, other: "Bounds", signs: Any = None) -> "Bounds":
        """A NaN, as of 0·∞, stands for a number that the other corners enclose."""
        a, b, c, d = (operation(x, y) for x in (self.lo, self.hi) for y in (other.lo, other.hi))
        lo, hi = np.fmin(np.fmin(a, b), np.fmin(c, d)), np.fmax(np.fmax(a, b), np.fmax(c, d))
        signs = other if signs is None else signs
        up, down, other_up, other_down = self.hi > 0, self.lo < 0, signs.hi > 0, signs.lo < 0
        is_unknown = ~(other_up | other_down) & (operation is np.divide)
        return Bounds(np.fmax(lo, -math.inf), np.fmin(hi, math.inf))._rounded(
            up & other_down | down & other_up | is_unknown,
            up & other_up | down & other_down | is_unknown,
        )

    def _rounded(self, can_be_negative: Any, can_be_positive: Any, roundings: Any = 1) -> "Bounds":
        """Outwards, past an underflow too, but not to a sign that the numbers cannot have."""
        wide = self.widened(roundings)
        lo, hi = wide.lo - TINY, wide.hi + TINY
        return Bounds(
            np.where(can_be_negative, lo, np.maximum(lo, 0)),
            np.where(can_be_positive, hi, np.minimum(hi, 0)),
        )

    def negative(self) -> "Bounds":
        return Bounds(-self.hi, -self.lo)

    def absolute(self) -> "Bounds":
        lo, hi = self.lo, self.hi
        return Bounds(np.maximum(np.maximum(lo, -hi), 0), np.maximum(-lo, hi))

    def minimum(self, other: "Bounds") -> "Bounds":
        return Bounds(np.minimum(self.lo, other.lo), np.minimum(self.hi, other.hi))

    def maximum(self, other: "Bounds") -> "Bounds":
        return Bounds(np.maximum(self.lo, other.lo), np.maximum(self.hi, other.hi))

    def apply(self, curve: Curve) -> "Bounds":
        x = self.absolute() if curve.is_even else self
        x = x if curve.lo == -math.inf else x.maximum(Bounds.of(curve.lo))
        ends = curve.in_floats(x.lo + 0.0), curve.in_floats(x.hi + 0.0)  # 1/√−0 is −∞
        found = Bounds(np.minimum(*ends), np.maximum(*ends))
        if curve.zero is None:
            return found._rounded(False, True, curve.roundings)
        return found._rounded(x.lo < curve.zero, x.hi > curve.zero, curve.roundings)

    def choose(self, comparison: Any, if_true: "Bounds", if_false: "Bounds") -> "Bounds":
        """One of the two, by whether we are `>=`, `>` or `==` 0. Where that is in doubt, both."""
        always, ever = comparison(self.lo, 0), comparison(self.hi, 0)
        if comparison is np.equal:
            always, ever = always & ever, (self.lo <= 0) & (self.hi >= 0)
        if not np.any(ever):
            return if_false
        lo, hi = np.where(ever, if_true.lo, if_false.lo), np.where(ever, if_true.hi, if_false.hi)
        if np.any(always != ever):
            lo = np.minimum(lo, np.where(always, if_true.lo, if_false.lo))
            hi = np.maximum(hi, np.where(always, if_true.hi, if_false.hi))
        return Bounds(lo, hi)


@lru_cache(maxsize=1024)
@np.errstate(all="ignore")
def _constant(number: int | Fraction) -> Bounds:
    return Bounds.of(np.array([number], dtype=object))[0]


def filled(bounds: Bounds, shape: tuple[int, ...]) -> Bounds:
    if np.shape(bounds.lo) == np.shape(bounds.hi) == shape:
        return bounds
    return Bounds(np.broadcast_to(bounds.lo, shape), np.broadcast_to(bounds.hi, shape))
