from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .._estimate import Amount
from .._numbers import Operand
from .._sums import Sums
from .base import Loss
from .formulas import too_high, where


@dataclass(frozen=True, repr=False)
class Absolute(Loss):
    """The absolute loss |θ − y|. Its minimizers are the medians.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.minimizers(ri.Absolute(), [-3.3, -1.7, 0.4, 4.9]))
        [-1.7, 0.4]
    """

    def value(self, theta: Operand, y: Operand) -> Operand:
        return np.abs(theta - y)

    def slope(self, theta: Operand, y: Operand, side: int) -> Operand:
        return where(too_high(theta, y, side), 1, -1)

    def _risk_slope(self, sums: Sums, theta: Fraction, side: int) -> Amount:
        return sums.below(theta, side) * 2 - sums.total()
