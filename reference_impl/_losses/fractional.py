from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .._estimate import Amount, square_root
from .._numbers import LEFT, Operand
from .._sums import Sums
from .base import Loss
from .formulas import too_high, where


@dataclass(frozen=True, repr=False)
class Fractional(Loss):
    """The fractional loss max(θ/y, y/θ) − 1, for θ, y > 0.

    Its only minimizer is the fractional middle.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.minimizers(ri.Fractional(), [1, 2, 24]))
        4
    """

    _positive = True
    _moments = (1, -1)

    def value(self, theta: Operand, y: Operand) -> Operand:
        # Equal to max(θ/y, y/θ) − 1, and keeps its digits when θ is close to y.
        return np.abs(theta - y) / np.minimum(theta, y)

    def slope(self, theta: Operand, y: Operand, side: int) -> Operand:
        return where(too_high(theta, y, side), 1 / y, -y / theta / theta)

    def _risk_slope(self, sums: Sums, theta: Fraction, side: int) -> Amount:
        return sums.below(theta, side, power=-1) - sums.above(theta, side, power=1) / theta**2

    def _root(self, sums: Sums, knot: Fraction) -> Amount:
        return square_root(sums.above(knot, LEFT, power=1) / sums.below(knot, LEFT, power=-1))
