from dataclasses import dataclass
from fractions import Fraction

from .._estimate import Amount
from .._numbers import LEFT, Number, Operand
from .._sample import Sample
from .._sums import Sums
from .base import Loss
from .formulas import largest_size, level, like, where


@dataclass(frozen=True, repr=False)
class Expectile(Loss):
    """The square loss, times 1 − τ when θ is too high and times τ when it is too low.

    Its only minimizer is the τ-expectile. The level `tau` lies strictly between 0 and 1.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.minimizers(ri.Expectile(0.9), [0, 10]))
        9
    """

    tau: Fraction
    _moments = (2,)

    def __init__(self, tau: Number) -> None:
        object.__setattr__(self, "tau", level(tau))
        if self.tau in (0, 1):
            raise ValueError(f"tau is {tau}, but an expectile needs 0 < tau < 1")

    def value(self, theta: Operand, y: Operand) -> Operand:
        u = theta - y
        return where(theta >= y, like(u, 1 - self.tau), like(u, self.tau)) * u**2

    def slope(self, theta: Operand, y: Operand, side: int) -> Operand:
        u = theta - y
        return where(theta >= y, like(u, 1 - self.tau), like(u, self.tau)) * 2 * u

    def _risk_slope(self, sums: Sums, theta: Fraction, side: int) -> Amount:
        return (theta * self._tilted(sums, theta, 0) - self._tilted(sums, theta, 1)) * 2

    def _root(self, sums: Sums, knot: Fraction) -> Amount:
        return self._tilted(sums, knot, 1) / self._tilted(sums, knot, 0)

    def _tilted(self, sums: Sums, theta: Fraction, power: int) -> Amount:
        """The sum of y^power, with the points below θ at 1 − τ and the others at τ."""
        below, above = sums.below(theta, LEFT, power), sums.above(theta, LEFT, power)
        return (1 - self.tau) * below + self.tau * above

    def _rounding_scale(self, theta: Fraction, sample: Sample) -> Fraction:
        return largest_size(sample)
