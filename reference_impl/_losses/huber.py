from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .._estimate import Amount
from .._inputs import one_number
from .._numbers import LEFT, Number, Operand, as_typed
from .._sample import Sample
from .._sums import Sums
from .base import Loss
from .formulas import largest_size, like


@dataclass(frozen=True, repr=False)
class Huber(Loss):
    """Huber's loss of u = θ − y: u²/2 if |u| ≤ δ, and δ(|u| − δ/2) otherwise.

    At its minimizers the residuals, clipped to ±δ, sum to 0. The threshold `delta` is positive.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.minimizers(ri.Huber(1), [0, 10]))
        [1, 9]
    """

    delta: Fraction

    def __init__(self, delta: Number) -> None:
        object.__setattr__(self, "delta", as_typed(one_number(delta, "delta", typed=True)))
        if self.delta <= 0:
            raise ValueError(f"delta is {delta}, but must be positive")

    def value(self, theta: Operand, y: Operand) -> Operand:
        size = np.abs(theta - y)
        clipped = np.minimum(size, like(size, self.delta))
        return clipped * (size - clipped / 2)

    def slope(self, theta: Operand, y: Operand, side: int) -> Operand:
        u = theta - y
        delta = like(u, self.delta)
        return np.maximum(-delta, np.minimum(u, delta))

    @property
    def _knots(self) -> tuple[Fraction, Fraction]:
        return -self.delta, self.delta

    def _risk_slope(self, sums: Sums, theta: Fraction, side: int) -> Amount:
        near, pull = self._line(sums, theta)
        return theta * near - pull

    def _root(self, sums: Sums, knot: Fraction) -> Amount:
        near, pull = self._line(sums, knot)
        return pull / near

    def _line(self, sums: Sums, theta: Fraction) -> tuple[Amount, Amount]:
        """Just left of θ the slope is near·θ − pull: `near` counts the points within δ."""
        start, stop = theta - self.delta, theta + self.delta
        near = sums.below(stop, LEFT) - sums.below(start, LEFT)
        sum_near = sums.below(stop, LEFT, power=1) - sums.below(start, LEFT, power=1)
        return near, sum_near + self.delta * (sums.above(stop, LEFT) - sums.below(start, LEFT))

    def _rounding_scale(self, theta: Fraction, sample: Sample) -> Fraction:
        # Only the points within δ of θ are added up, so a far outlier earns no allowance.
        return min(largest_size(sample), abs(theta) + self.delta)
