"""Smooth functions whose values are not rational: in floats, to many digits, and their slopes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from .scalars import Operand, binary_exponent, in_short, rounded

_DIGITS = Context(prec=50)
# Below this, two terms of a series keep more digits than subtracting 1 would.
_SLIGHT = Fraction(1, 10**17)
# The exponential of a larger number has too many digits to compute with.
LARGEST_EXPONENT = 2**14


@dataclass(frozen=True, eq=False)
class Curve:
    """A function of one number that is monotone or convex, so its ends bound its error."""

    in_floats: Callable[[Any], Any]
    # To 30 digits or more, and so is its distance from any value that it levels off at.
    precisely: Callable[[Fraction], Fraction]
    slope: Callable[[Operand], Operand]
    # It is defined above this number, and at it if it is closed.
    lo: float = -math.inf
    is_closed: bool = False
    # Whether it starts with an infinite slope, as √x does.
    is_root: bool = False
    # Where it is 0, if it rises strictly. Any other is never negative.
    zero: int | None = None
    # How many roundings `in_floats` may be off. NumPy's own functions are within 8.
    roundings: float = 16
    # Whether it is the same at −x as at x. It is monotone from 0 on, and any other is throughout.
    is_even: bool = False
    # If it nears ±1 only as a power does: how far short it falls, in a form that does not cancel.
    shortfall: Callable[[Operand], Operand] | None = None
    # If it is a power.
    exponent: Fraction = Fraction(1)

    def __call__(self, x: Operand) -> Operand:
        return x.apply(self) if hasattr(x, "apply") else self.in_floats(x)


def _decimal(x: Fraction) -> Decimal:
    return _DIGITS.divide(x.numerator, x.denominator)


def _exp(x: Fraction) -> Fraction:
    if x > LARGEST_EXPONENT:
        raise OverflowError(f"the loss overflows: it takes exp({in_short(x)}). Rescale the data")
    if abs(x) < _SLIGHT:
        return 1 + x + x * x / 2
    return Fraction(_DIGITS.exp(_decimal(x)) if x > -LARGEST_EXPONENT else 0)


def _log(x: Fraction) -> Fraction:
    if x <= 0:
        raise FloatingPointError(f"it takes the logarithm of {in_short(x)}")
    if abs(x - 1) < _SLIGHT:
        return (x - 1) * (3 - x) / 2
    return Fraction(_DIGITS.ln(_decimal(x)))


def _tanh(x: Fraction) -> Fraction:
    if abs(x) < 1:
        return 1 - 2 / (1 + _exp(2 * x))
    fading = _DIGITS.exp(_decimal(-2 * abs(x))) if 2 * abs(x) < LARGEST_EXPONENT else Decimal(0)
    return (1 if x > 0 else -1) * (1 - 2 * Fraction(_DIGITS.divide(fading, _DIGITS.add(1, fading))))


def _sinh(x: Fraction) -> Fraction:
    return (_exp(x) - _exp(-x)) / 2


def _log_cosh(x: Fraction) -> Fraction:
    if abs(x) < 1:
        return _log(1 + 2 * _sinh(x / 2) ** 2)
    return abs(x) + _log((1 + _exp(-2 * abs(x))) / 2)


def _log_cosh_in_floats(x: Any) -> Any:
    """From 20 on it is a line, to the last digit. cosh x is 1 + 2 sinh²(x/2)."""
    size = abs(x)
    near = np.minimum(size, 20)
    return np.log1p(2 * np.sinh(near / 2) ** 2) + (size - near)


@lru_cache
def power(exponent: Fraction) -> Curve:
    """Of a number that is not negative."""

    def precisely(x: Fraction) -> Fraction:
        if x < 0 or (x == 0 and exponent < 0):
            raise FloatingPointError(f"it raises {in_short(x)} to the power {in_short(exponent)}")
        if x and abs(size := exponent * binary_exponent(x)) > 2 * LARGEST_EXPONENT:
            if size < 0:
                return Fraction(0)
            raise OverflowError(
                f"the loss overflows: it raises {in_short(x)} to the power {in_short(exponent)}"
            )
        if exponent.denominator == 2 and abs(exponent) < 4:  # a square root is far quicker
            return Fraction(_DIGITS.power(_DIGITS.sqrt(_decimal(x)), exponent.numerator))
        return Fraction(_DIGITS.power(_decimal(x), _decimal(exponent)))

    nearest = rounded(exponent)
    quick: dict[float, Any] = {0.5: np.sqrt, -0.5: lambda x: 1 / np.sqrt(x)}
    return Curve(
        quick.get(nearest, lambda x: np.power(x, nearest)),
        precisely,
        lambda x: exponent * x ** (exponent - 1),
        lo=0,
        is_closed=exponent > 0,
        is_root=0 < exponent < 1,
        zero=0 if exponent > 0 else None,
        # The rounding of the exponent is magnified by log x, which is below 745.
        roundings=16 + 745 * abs(nearest) * (nearest != exponent),
        exponent=exponent,
    )


@lru_cache
def hyperbola(square: Fraction) -> Curve:
    """√(c + x²), for c > 0. Taken step by step, its curvature would cancel far from 0."""
    root, height = power(Fraction(1, 2)), math.sqrt(square)
    slope = Curve(
        lambda x: np.where(np.isinf(x), np.sign(x), x / np.hypot(height, x)),
        lambda x: x / root.precisely(square + x * x),
        lambda x: square * (square + x * x) ** Fraction(-3, 2),
        zero=0,
        shortfall=lambda x: square / (square + x * x + abs(x) * np.sqrt(square + x * x)),
    )
    return Curve(
        lambda x: np.hypot(height, x), lambda x: root.precisely(square + x * x), slope, is_even=True
    )


EXP = Curve(np.exp, _exp, np.exp)
EXPM1 = Curve(np.expm1, lambda x: _exp(x) - 1, np.exp, zero=0)
LOG = Curve(np.log, _log, lambda x: 1 / x, lo=0, zero=1)
LOG1P = Curve(np.log1p, lambda x: _log(1 + x), lambda x: 1 / (1 + x), lo=-1, zero=0)
SINH = Curve(np.sinh, _sinh, np.cosh, zero=0)
COSH = Curve(np.cosh, lambda x: (_exp(x) + _exp(-x)) / 2, np.sinh, is_even=True)
# Its slope is not written 1 − tanh², which cancels.
TANH: Curve = Curve(np.tanh, _tanh, lambda x: np.exp(-2 * LOG_COSH(x)), zero=0)
# These three would overflow on the way to a modest value, if they were taken step by step.
LOG_COSH: Curve = Curve(_log_cosh_in_floats, _log_cosh, np.tanh, is_even=True)
LOGISTIC: Curve = Curve(
    lambda x: np.exp(np.minimum(x, 0)) / (1 + np.exp(-abs(x))),
    lambda x: (1 + _tanh(x / 2)) / 2,
    lambda x: LOGISTIC(x) * LOGISTIC(-x),
)
SOFTPLUS = Curve(
    lambda x: np.maximum(x, 0) + np.log1p(np.exp(-abs(x))),
    lambda x: (x + abs(x)) / 2 + _log(1 + _exp(-abs(x))),
    LOGISTIC,
)
# They near a straight line as fast as an exponential fades.
WITH_TAILS = EXP, EXPM1, TANH, LOG_COSH, LOGISTIC, SOFTPLUS
CURVES = {curve.in_floats: curve for curve in (EXP, EXPM1, LOG, LOG1P, SINH, COSH, TANH)}
