"""Judge a prediction by the optimality condition, in exact arithmetic and with no solver."""

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from ._estimate import Unsettled, sign
from ._inputs import one_number
from ._losses import Loss, check_loss
from ._numbers import (
    LEFT,
    RIGHT,
    TOLERANCE,
    Number,
    Numbers,
    binary_exponent,
    exact,
    in_short,
    rounded,
)
from ._sample import Sample, split
from ._summation import add_exactly, add_finely, weighted_terms
from ._sums import Sums

# Half the gap between the smallest floats: rounding moves a number this far even near 0.
_UNDERFLOW = Fraction(1, 2**1075)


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

    @property
    def optimal(self) -> bool:
        """Whether θ is a minimizer or, if it is a float, within rounding of one."""
        return self.better is None

    def __bool__(self) -> bool:
        return self.optimal

    def __repr__(self) -> str:
        theta = f"θ = {in_short(self._theta, digits=15)}"
        slopes = (
            f"the risk's slope is {in_short(self.left)} on its left "
            f"and {in_short(self.right)} on its right"
        )
        if self.left <= 0 <= self.right:
            return f"{theta} is optimal: {slopes}, so no move lowers the risk."
        if self.optimal:
            return f"{theta} is optimal within rounding: {slopes}, but turns a rounding error away."
        direction = "right" if self.right < 0 else "left"
        return f"{theta} is not optimal: {slopes}, so a move to the {direction} lowers the risk."


def certify(loss: Loss, theta: Number, y: Numbers, *, weights: Numbers = None) -> Certificate:
    """Check whether `theta` minimizes the risk: left slope ≤ 0 ≤ right slope.

    An integer, Fraction or Decimal is judged exactly. A float passes if a true minimizer lies
    within 10⁻¹³ of it, relative to |θ|, or to max |y| for the losses whose sums can cancel.
    `y` is one-dimensional, and best kept to about 10⁴ points.

    Examples:
        >>> import reference_impl as ri
        >>> ri.certify(ri.Absolute(), 2, [1, 2, 9]).optimal
        True
        >>> verdict = ri.certify(ri.Absolute(), 4, [1, 2, 9])
        >>> verdict.left, verdict.right, verdict.better
        (Fraction(1, 3), Fraction(1, 3), 3.0)
    """
    check_loss(loss)
    given = one_number(loss._checked(theta, "theta"), "theta")
    y = loss._checked(y, "y")
    if y.ndim > 1:
        raise ValueError(f"y must be one-dimensional to be certified, not of shape {y.shape}")
    (sample,), _ = split(y, weights, axis=0)

    point = exact(given)
    total = exact(Sums(sample).total())
    left, right = (
        add_exactly(_slopes(loss, point, side, sample)) / total for side in (LEFT, RIGHT)
    )
    if left <= 0 <= right:
        return Certificate(left, right, None, point)
    downhill = RIGHT if right < 0 else LEFT
    if isinstance(given, float | np.floating):
        allowance = TOLERANCE * loss._rounding_scale(point, sample) + _UNDERFLOW
        if not _falls_beyond(loss, point + downhill * allowance, downhill, sample):
            return Certificate(left, right, None, point)
    better = _step_downhill(loss, point, downhill, sample)
    is_float = rounded(better) == better and not isinstance(given, Fraction)
    as_float = is_float and not sample.wants_fractions
    return Certificate(left, right, float(better) if as_float else better, point)


def _slopes(loss: Loss, theta: Fraction, side: int, sample: Sample) -> list[Fraction]:
    def slope(y: Any) -> Any:
        return loss.slope(theta, y, side)

    return weighted_terms(slope, sample.y, weights=sample.weights)


def _falls_beyond(loss: Loss, theta: Fraction, side: int, sample: Sample) -> bool:
    """Whether the risk falls as θ moves on to `side`."""
    terms = _slopes(loss, theta, side, sample)
    with suppress(Unsettled):
        return sign(add_finely(terms)) == -side
    return sign(add_exactly(terms)) == -side


def _step_downhill(loss: Loss, theta: Fraction, downhill: int, sample: Sample) -> Fraction:
    """A point beyond which the risk still falls. By convexity it fell all the way there."""
    least, greatest = map(exact, sample.extremes)
    room = greatest - theta if downhill == RIGHT else theta - least
    # The steps shrink ever faster, as θ may agree with a minimizer to thousands of digits.
    for doublings in range(18):
        point = theta + downhill * Fraction(2) ** (binary_exponent(room) - (1 << doublings))
        if _falls_beyond(loss, point, downhill, sample):
            return point
    raise ArithmeticError(
        f"the slope of {loss!r} says that the risk falls, but no step bears it out"
    )
