"""Single numbers: reading them exactly, rounding them once, and printing them."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Number: TypeAlias = float | Fraction | Decimal | np.floating[Any] | np.integer[Any]
# What a formula runs on: floats, Fractions, arrays of either, or a prover's symbols.
Operand: TypeAlias = Any
# What a caller passes as numbers: one, a list, an array, a column of a data frame.
Numbers: TypeAlias = Any

LEFT, RIGHT = -1, +1

# The relative error that a rounded answer may have.
TOLERANCE = Fraction(1, 10**13)
# Every integer up to this size is a float64.
LARGEST_WHOLE_FLOAT = 2**53


def exact(number: Any) -> Fraction:
    """The value that is stored: how data and predictions are read."""
    if isinstance(number, np.integer):
        return Fraction(int(number))
    return Fraction(*number.as_integer_ratio())


@lru_cache(maxsize=4096, typed=True)
def as_typed(number: Any) -> Fraction:
    """The value that was typed: how levels, thresholds and weights are read.

    >>> as_typed(0.2), as_typed(1 / 3), as_typed(0.1 * 3)
    (Fraction(1, 5), Fraction(1, 3), Fraction(7500000000000001, 25000000000000000))
    """
    if not isinstance(number, float | np.floating):
        return exact(number)
    if isinstance(number, float) and abs(number) < 1e9:
        simple = Fraction(number).limit_denominator(1000)
        if float(simple) == number:
            return simple
    return exact(Decimal(str(number)))


def rounded(number: Fraction) -> float:
    """The nearest float64, which is infinite past the largest one."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def fit_floats(*arrays: Array) -> bool:
    """Whether float64 holds every entry of the arrays exactly."""
    return all(
        np.can_cast(array.dtype, float)
        and (
            array.dtype.kind == "f"
            or max(int(array.max(initial=0)), -int(array.min(initial=0))) <= LARGEST_WHOLE_FLOAT
        )
        for array in arrays
    )


def binary_exponent(number: Fraction) -> int:
    """The logarithm of the size of `number` to base 2, to within 1."""
    return number.numerator.bit_length() - number.denominator.bit_length()


def gather(numbers: list[Any], shape: tuple[int, ...]) -> Any:
    """One number for the shape (), otherwise an array that holds every number exactly."""
    if not shape:
        return numbers[0]
    array = np.array(numbers)
    if array.tolist() != numbers:
        array = np.array(numbers, dtype=object)
    return array.reshape(shape)


def in_full(number: Any) -> str:
    """A number as a person would write it, with every digit."""
    if abs(number) == math.inf:
        return "∞" if number > 0 else "-∞"
    return str(number).removesuffix(".0")


def in_short(number: Fraction, digits: int = 4) -> str:
    """The first digits of a number, however long, large or small it is."""
    exponent = round(binary_exponent(number) * math.log10(2))
    if abs(exponent) < 300:
        return f"{float(number):.{digits}g}"
    mantissa, shift = f"{float(number / Fraction(10) ** exponent):.{digits - 1}e}".split("e")
    return f"{float(mantissa):.{digits}g}e{exponent + int(shift):+}"
