"""The verdict on a prediction, and the slopes that decide it."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from .._data.groups import Groups
from .._loss import Loss, slope_on
from .._numbers.estimates import Estimate
from .._numbers.range_errors import watched_floats
from .._numbers.rationals import Rationals, Undefined, exactly
from .._numbers.scalars import exact, in_short, rounded
from .answers import SMALL
from .rounding import exact_slopes


class Slope:
    """The risk's slope on one side of θ. In full it can have millions of digits, so it waits."""

    def __init__(self, loss: Loss, data: Groups, theta: Fraction, side: int) -> None:
        self.loss, self.data, self.theta, self.side = loss, data, theta, side
        self._is_singular = False

    @cached_property
    def _terms(self) -> Any:
        at, y = Rationals.of(self.theta), self.data.exact_y
        try:
            slopes = exactly(slope_on(self.loss, self.side), at, y)
        except Undefined:
            slopes, self._is_singular = exact_slopes(self.loss, at, y, self.side), True
        terms = self.data.weigh(slopes) / self.data.exact_weights.sum()
        return terms.sum() if terms.bottom.size == 1 else terms

    @cached_property
    def roughly(self) -> Fraction | float:
        found: Fraction = self._terms.sum(roughly=True).entry(0)
        is_infinite = self._is_singular and abs(found) > 2**20
        return (math.inf if found > 0 else -math.inf) if is_infinite else found

    @property
    def sign(self) -> int:
        return (self.roughly > 0) - (self.roughly < 0)

    @property
    def is_falling(self) -> bool:
        """Whether a move to its side lowers the risk."""
        return self.side * self.sign < 0

    @cached_property
    def in_full(self) -> Any:
        return self.roughly if isinstance(self.roughly, float) else self._terms.sum().entry(0)

    def __str__(self) -> str:
        return _text(self.roughly)


class CurvedSlope(Slope):
    """One that no fraction gives. Floats have the first say, as many digits are slow."""

    @cached_property
    def _estimate(self) -> Estimate | None:
        def slopes(y: Estimate) -> Any:
            return self.loss.slope(Estimate.of(self.theta), y, self.side)

        with suppress(FloatingPointError), watched_floats():
            found: Estimate = self.data.average(slopes)
            return found if found.roundings < 2**20 else None
        return None

    @property
    def sign(self) -> int:
        sign = self._estimate.sign().item() if self._estimate is not None else 0
        return int(sign) or super().sign

    @cached_property
    def in_full(self) -> Any:
        found = self.roughly if self._estimate is None else self._estimate.centre.item()
        return found if isinstance(found, float) else rounded(found)

    def __str__(self) -> str:
        may_be_beyond_floats = abs(self.in_full) in (0, math.inf) and self.data.size <= SMALL
        return super().__str__() if may_be_beyond_floats else _text(self.in_full)


def _text(number: Any) -> str:
    return in_short(exact(number)) if abs(number) < math.inf else "∞" if number > 0 else "-∞"


@dataclass(frozen=True, repr=False)
class Certificate:
    """The verdict on one prediction, with the slopes that decide it."""

    left: Any
    """The risk's slope from the left at θ: exact, or a float if no fraction. Labels have None."""
    right: Any
    """The risk's slope from the right at θ, likewise."""
    better: Any
    """A prediction with strictly lower risk, or None when θ is optimal."""
    _theta: str = field(compare=False)
    # The rest of the sentence.
    _finding: str = field(compare=False)

    def __getattribute__(self, name: str) -> Any:
        found = super().__getattribute__(name)
        return found.in_full if isinstance(found, Slope) else found

    @property
    def optimal(self) -> bool:
        """Whether θ is a minimizer or, if it is a float, within rounding of one."""
        return self.better is None

    def __bool__(self) -> bool:
        return self.optimal

    def __repr__(self) -> str:
        return f"θ = {self._theta} {self._finding}"

    def __reduce__(self) -> tuple[Any, ...]:
        return Certificate, (self.left, self.right, self.better, self._theta, self._finding)
