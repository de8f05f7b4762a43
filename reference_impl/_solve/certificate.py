"""Judge a prediction by the optimality condition, in exact arithmetic and with no solver."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np

from .._data.groups import Groups
from .._loss import Loss, slope_on
from .._numbers.rationals import Rationals, exactly
from .._numbers.scalars import LEFT, RIGHT, TOLERANCE, binary_exponent, exact, in_short, rounded
from .answers import reach

# Half the gap between the smallest floats: rounding moves a number this far even near 0.
_UNDERFLOW = Fraction(1, 2**1075)


class _Slope:
    """The risk's slope on one side of θ. In full it can have millions of digits, so it waits."""

    def __init__(self, loss: Loss, theta: Fraction, side: int, data: Groups) -> None:
        slopes = exactly(slope_on(loss, side), Rationals.of(theta), data.exact_y)
        terms = data.weigh(slopes) / data.exact_weights.sum()
        rough = terms.sum(roughly=True)
        self.roughly: Fraction = rough.fractions().item()
        self._terms = rough if terms.bottom.size == 1 else terms

    @cached_property
    def in_full(self) -> Any:
        return self._terms.sum().fractions().item()


@dataclass(frozen=True, repr=False)
class Certificate:
    """The verdict on one prediction, with the slopes that decide it."""

    left: Fraction
    """The risk's slope from the left at θ, exactly."""
    right: Fraction
    """The risk's slope from the right at θ, exactly."""
    better: float | Fraction | None
    """A prediction with strictly lower risk, or None when θ is optimal."""
    _theta: Fraction = field(compare=False)

    def __getattribute__(self, name: str) -> Any:
        found = super().__getattribute__(name)
        return found.in_full if isinstance(found, _Slope) else found

    @property
    def optimal(self) -> bool:
        """Whether θ is a minimizer or, if it is a float, within rounding of one."""
        return self.better is None

    def __bool__(self) -> bool:
        return self.optimal

    def __repr__(self) -> str:
        theta = f"θ = {in_short(self._theta, digits=15)}"
        stored = vars(self)["left"], vars(self)["right"]
        left, right = (s.roughly if isinstance(s, _Slope) else s for s in stored)
        slopes = (
            f"the risk's slope is {in_short(left)} on its left and {in_short(right)} on its right"
        )
        if left <= 0 <= right:
            return f"{theta} is optimal: {slopes}, so no move lowers the risk."
        if self.optimal:
            return f"{theta} is optimal within rounding: {slopes}, but turns a rounding error away."
        direction = "right" if right < 0 else "left"
        return f"{theta} is not optimal: {slopes}, so a move to the {direction} lowers the risk."


def certificate(loss: Loss, given: Any, data: Groups) -> Certificate:
    """The verdict on one number, for one sample."""

    def falls_beyond(theta: Fraction, side: int) -> bool:
        return side * _Slope(loss, theta, side, data).roughly < 0

    theta, extremes = exact(given), [exact(end.item()) for end in data.extremes]
    left: Any = _Slope(loss, theta, LEFT, data)
    right: Any = _Slope(loss, theta, RIGHT, data)
    verdict = partial(Certificate, left, right, _theta=theta)
    if left.roughly <= 0 <= right.roughly:
        return verdict(None)
    downhill = RIGHT if right.roughly < 0 else LEFT
    if isinstance(given, float | np.floating):
        largest = max(abs(theta), -extremes[0], extremes[1])
        scale = abs(theta) + Fraction(min(largest - abs(theta), reach(loss)))
        slack = TOLERANCE * scale + _UNDERFLOW * (scale < 2**-900)
        if not falls_beyond(theta + downhill * slack, downhill):
            return verdict(None)

    # By convexity the risk falls all the way to a point beyond which it still falls.
    # The steps shrink ever faster, as θ may agree with a minimizer to thousands of digits.
    room = binary_exponent(extremes[downhill == RIGHT] - theta)
    for doublings in range(18):
        better = theta + downhill * Fraction(2) ** (room - (1 << doublings))
        if loss.theta_domain.holds(better) and falls_beyond(better, downhill):
            is_float = rounded(better) == better and not isinstance(given, Fraction)
            return verdict(float(better) if is_float and not data.wants_fractions else better)
    raise ArithmeticError(
        f"the slope of {loss!r} says that the risk falls, but no step bears it out"
    )
