"""Numbers known only to within a radius, whose comparisons are right or refused."""

from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from typing import TypeAlias


class Unsettled(Exception):
    """An estimate is too rough for the question: ask again with finer sums."""


@dataclass(frozen=True, slots=True, eq=False)
class Estimate:
    """Some number within `radius` of `centre`."""

    centre: Fraction
    radius: Fraction

    def __add__(self, other: "Amount") -> "Estimate":
        if isinstance(other, Estimate):
            return Estimate(self.centre + other.centre, self.radius + other.radius)
        return Estimate(self.centre + other, self.radius)

    def __neg__(self) -> "Estimate":
        return Estimate(-self.centre, self.radius)

    def __sub__(self, other: "Amount") -> "Estimate":
        return self + -other

    def __rsub__(self, other: Fraction) -> "Estimate":
        return -self + other

    def __mul__(self, factor: Fraction | int) -> "Estimate":
        return Estimate(self.centre * factor, abs(self.radius * factor))

    def __truediv__(self, other: "Amount") -> "Estimate":
        if not isinstance(other, Estimate):
            return self * (1 / other)
        least_divisor = sign(other) * other.centre - other.radius
        quotient = self.centre / other.centre
        return Estimate(quotient, (self.radius + abs(quotient) * other.radius) / least_divisor)

    def __rtruediv__(self, other: Fraction) -> "Estimate":
        return Estimate(other, Fraction(0)) / self

    __radd__ = __add__
    __rmul__ = __mul__


Amount: TypeAlias = Fraction | Estimate


def centre(amount: Amount) -> Fraction:
    """The best guess at an amount."""
    return amount.centre if isinstance(amount, Estimate) else amount


def sign(amount: Amount) -> int:
    """−1, 0 or +1, with certainty."""
    if isinstance(amount, Estimate):
        if abs(amount.centre) <= amount.radius:
            raise Unsettled
        amount = amount.centre
    return (amount.numerator > 0) - (amount.numerator < 0)


def square_root(amount: Amount) -> Amount:
    """The root of a positive amount: a Fraction if it is rational."""
    if isinstance(amount, Estimate):
        sign(amount)
        root = Estimate(Fraction(0), Fraction(0)) + square_root(amount.centre)
        # |√a − √b| = |a − b| / (√a + √b) ≤ |a − b| / √a
        return Estimate(root.centre, root.radius + amount.radius / (root.centre - root.radius))
    scale = amount.denominator * 2**128
    square = amount.numerator * scale * 2**128
    whole = isqrt(square)
    if whole**2 == square:
        return Fraction(whole, scale)
    return Estimate(Fraction(whole, scale), Fraction(1, scale))
