from dataclasses import dataclass
from fractions import Fraction

from .._estimate import Amount
from .._numbers import Operand
from .._sample import Sample
from .._sums import Sums
from .base import Loss
from .formulas import largest_size


@dataclass(frozen=True, repr=False)
class Square(Loss):
    """The square loss (θ − y)². Its only minimizer is the mean.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.minimizers(ri.Square(), [1, 2, 9]))
        4
    """

    _knots = ()
    _moments = (2,)

    def value(self, theta: Operand, y: Operand) -> Operand:
        return (theta - y) ** 2

    def slope(self, theta: Operand, y: Operand, side: int) -> Operand:
        return 2 * (theta - y)

    def _minimizers(self, sums: Sums) -> tuple[Amount, Amount]:
        mean = sums.total(power=1) / sums.total()
        return mean, mean

    def _rounding_scale(self, theta: Fraction, sample: Sample) -> Fraction:
        return largest_size(sample)
