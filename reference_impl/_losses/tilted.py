import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .._estimate import Amount
from .._numbers import Number, Operand
from .._search import search
from .._sums import Sums
from .base import Loss
from .formulas import level, like, too_high, where


@dataclass(frozen=True, repr=False)
class Tilted(Loss):
    """The tilted loss: 1 − τ for each unit too high, τ for each unit too low.

    Its minimizers are the τ-quantiles. The level `tau` lies in [0, 1].

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.minimizers(ri.Tilted(0.2), [4, 7, 7, 8, 9]))
        [4, 7]
    """

    tau: Fraction

    def __init__(self, tau: Number) -> None:
        object.__setattr__(self, "tau", level(tau))

    def value(self, theta: Operand, y: Operand) -> Operand:
        u = theta - y
        return where(theta >= y, like(u, 1 - self.tau) * u, like(u, self.tau) * -u)

    def slope(self, theta: Operand, y: Operand, side: int) -> Operand:
        u = theta - y
        return where(too_high(theta, y, side), like(u, 1 - self.tau), -like(u, self.tau))

    def _risk_slope(self, sums: Sums, theta: Fraction, side: int) -> Amount:
        return sums.below(theta, side) - self.tau * sums.total()

    def _minimizers(self, sums: Sums) -> tuple[Any, Any]:
        lo, hi = search(self, sums)
        # At τ = 0 it costs nothing to be too low, and at τ = 1 to be too high.
        return -math.inf if self.tau == 0 else lo, math.inf if self.tau == 1 else hi
