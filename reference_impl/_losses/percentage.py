from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .._estimate import Amount
from .._numbers import Operand
from .._sums import Sums
from .base import Loss
from .formulas import too_high, where


@dataclass(frozen=True, repr=False)
class Percentage(Loss):
    """The percentage loss |θ − y| / y, for θ, y > 0, whose average is MAPE.

    Its minimizers are the medians under the weights 1/y.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.minimizers(ri.Percentage(), [1, 3]))
        1
    """

    _positive = True
    _moments = (-1,)

    def value(self, theta: Operand, y: Operand) -> Operand:
        return np.abs(theta - y) / y

    def slope(self, theta: Operand, y: Operand, side: int) -> Operand:
        return where(too_high(theta, y, side), 1, -1) / y

    def _risk_slope(self, sums: Sums, theta: Fraction, side: int) -> Amount:
        return sums.below(theta, side, power=-1) * 2 - sums.total(power=-1)
