"""The average of exponentials that lie beyond the range of floats, without leaving floats."""

import numpy as np

from .._data.groups import Groups
from .._formulas.recording import Unfollowable, record
from .._loss.loss import Formula
from .._numbers.curves import EXP, SOFTPLUS
from .._numbers.scalars import Array

# Up to these exponents, each curve is eˣ to the last digit.
_IS_EXP_UNTIL = {EXP: np.inf, SOFTPLUS: -40}


def is_exponential(formula: Formula) -> bool:
    """Whether its last step is one of those curves. Then its terms never cancel."""
    try:
        return record(formula).operation in _IS_EXP_UNTIL
    except Unfollowable:
        return False


def rescaled_average(formula: Formula, theta: Array, data: Groups, tolerance: float) -> Array:
    """With the largest exponent taken out. NaN if the formula is no exponential, or in doubt."""
    if not is_exponential(formula):
        return np.full(len(data), np.nan)
    term = record(formula)
    (exponent,) = term.operands
    largest = np.max(exponent(theta, data.y), axis=1, keepdims=True)
    found = data.average(lambda theta, top, y: EXP(exponent(theta, y) - top), theta, largest)
    with np.errstate(all="ignore"):
        ends = [np.exp(largest + np.log(found.centre + side * found.radius)) for side in (-1, 1)]
        is_close = (ends[0] == ends[1]) | (ends[1] <= (1 + tolerance / 2) * ends[0])
        is_sure = is_close & (largest <= _IS_EXP_UNTIL[term.operation])
        return np.where(is_sure, np.exp(largest + np.log(found.centre)), np.nan)
