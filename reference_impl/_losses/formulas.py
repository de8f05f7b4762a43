"""The few words that the formulas of the losses share."""

import sys
from fractions import Fraction

import numpy as np

from .._inputs import one_number
from .._numbers import RIGHT, Number, Operand, as_typed, exact, in_short, rounded
from .._sample import Sample


def too_high(theta: Operand, y: Operand, side: int) -> Operand:
    """Whether θ exceeds y once it has moved a little to `side`."""
    return theta >= y if side == RIGHT else theta > y


def where(condition: Operand, if_true: Operand, if_false: Operand) -> Operand:
    """`np.where`, but numbers give a number."""
    chosen = np.where(condition, if_true, if_false)
    return chosen.item() if isinstance(chosen, np.ndarray) and not chosen.ndim else chosen


def like(residual: Operand, parameter: Operand) -> Operand:
    """An exact parameter in the arithmetic of `residual`: a float beside machine numbers."""
    is_machine_array = isinstance(residual, np.ndarray) and residual.dtype != object
    if not (is_machine_array or isinstance(residual, int | float | np.number)):
        return parameter
    nearest = rounded(parameter)
    if parameter and not sys.float_info.min <= nearest <= sys.float_info.max:
        raise FloatingPointError(f"{in_short(parameter)} is outside the range of floats")
    return nearest


def level(tau: Number) -> Fraction:
    """A level τ in [0, 1], as it was typed."""
    value = as_typed(one_number(tau, "tau", typed=True))
    if not 0 <= value <= 1:
        hint = f"; for {tau}% write {float(value / 100)}" if 1 < value <= 100 else ""
        raise ValueError(f"tau is {tau}, but must lie in [0, 1]{hint}")
    return value


def largest_size(sample: Sample) -> Fraction:
    """max |y|, which measures rounding where sums of the data can cancel."""
    return max(abs(exact(extreme)) for extreme in sample.extremes)
