"""Numbers as a sign and a logarithm, so that a formula can be run far beyond the floats."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from .._numbers import curves
from .._numbers.arithmetic import Arithmetic
from .._numbers.curves import Curve
from .._numbers.scalars import rounded

# Past this logarithm, up or down, a number is about to leave the floats.
BRINK = 700.0
# A logarithm is rounded by about this share of itself.
ROUNDING = 1e-15


@dataclass(eq=False)
class Magnitude(Arithmetic):
    """The numbers sign · e^log."""

    sign: Any
    log: Any

    @classmethod
    def of(cls, number: Any) -> "Magnitude":
        if isinstance(number, Magnitude):
            return number
        x = np.asarray(rounded(number) if isinstance(number, Fraction) else number, dtype=float)
        return cls(np.sign(x), np.log(abs(x)))

    @property
    def floats(self) -> Any:
        return self.sign * np.exp(self.log)

    def add(self, other: "Magnitude", operation: Any = np.add) -> "Magnitude":
        top = np.maximum(self.log, other.log)
        a, b = (x.sign * np.where(x.log == top, 1, np.exp(x.log - top)) for x in (self, other))
        total = operation(a, b)
        # What is left when two terms cancel is only the rounding of their logarithms.
        total = np.where(abs(total) < ROUNDING * np.minimum(1 + abs(top), 1e9), 0, total)
        return Magnitude(np.sign(total), top + np.log(abs(total)))

    def multiply(self, other: "Magnitude") -> "Magnitude":
        return Magnitude(self.sign * other.sign, self.log + other.log)

    def divide(self, other: "Magnitude") -> "Magnitude":
        return Magnitude(self.sign / other.sign, self.log - other.log)

    def negative(self) -> "Magnitude":
        return Magnitude(-self.sign, self.log)

    def absolute(self) -> "Magnitude":
        return Magnitude(abs(self.sign), self.log)

    def compare(self, other: "Magnitude", comparison: Any) -> "Magnitude":
        gap = self.add(other, np.subtract).sign
        return Magnitude.of(np.where(np.isnan(gap), np.nan, comparison(gap, 0)))

    def where(self, if_true: "Magnitude", if_false: "Magnitude") -> "Magnitude":
        pairs = (if_true.sign, if_false.sign), (if_true.log, if_false.log)
        return Magnitude(*(np.where(self.sign, *pair) + 0 * self.sign for pair in pairs))

    def apply(self, curve: Curve) -> "Magnitude":
        x = self.floats
        if curve is curves.EXP:
            return Magnitude(np.ones_like(x), x)
        if curve is curves.LOGISTIC:
            return Magnitude(np.ones_like(x), -curves.SOFTPLUS.in_floats(-x))
        if curve is curves.LOG:
            return Magnitude.of(np.where(self.sign > 0, self.log, np.nan))
        if curve.exponent != 1:
            return Magnitude(np.sqrt(self.sign), float(curve.exponent) * self.log)
        found = Magnitude.of(curve.in_floats(x))
        if curve.zero == 0:  # these all leave 0 with the slope 1
            found = Magnitude.of(self.log < -BRINK).where(self, found)
        return Magnitude.of(found.log == np.inf).where(self._overflowing(curve), found)

    def _overflowing(self, curve: Curve) -> "Magnitude":
        """The curve where it is too large for a float."""
        if curve is curves.LOG1P:
            return self.apply(curves.LOG)
        if curve not in (curves.EXPM1, curves.SINH, curves.COSH):
            return self.absolute()  # The others end as straight lines.
        halving = np.log(2) * (curve is not curves.EXPM1)
        return Magnitude(np.sign(curve.in_floats(self.floats)), np.exp(self.log) - halving)


def as_power_law(g: Callable[[Any], Any], y: Magnitude) -> Magnitude:
    """g(y), for a function that runs on floats alone. Past 10^±50 it goes on as a power of y."""
    inner = np.clip(y.log, -115, 115)
    near, far = (Magnitude.of(g(y.sign * np.exp(share * inner))) for share in (0.9, 1))
    growth = np.where(far.sign * (y.log - inner), (far.log - near.log) * (y.log / inner - 1), 0)
    return Magnitude(far.sign, far.log + 10 * growth)
