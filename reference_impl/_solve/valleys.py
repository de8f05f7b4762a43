"""Look for a second valley in a risk that is not known to have just one."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._data.groups import Groups
from .._formulas.recording import is_rational
from .._loss import Loss
from .._numbers import range_errors
from .._numbers.arithmetic import UNSUPPORTED
from .._numbers.estimates import Estimate
from .._numbers.rationals import Rationals, exactly
from .._numbers.scalars import Array, exact
from .answers import PATIENCE, Unanswered
from .probes import rough_risks

# Risks in floats that agree this well may be equal.
NOISE = 1e-12


@dataclass(frozen=True)
class Landscape:
    """One risk, as a function of θ."""

    loss: Loss
    # In floats, for an array of θ.
    risks: Callable[[Array], Array]
    # Whether the first θ certainly has a lower risk than the second. None if that is not known.
    is_lower: Callable[[Any, Any], bool | None]
    # The public function that computes this risk.
    name: str = "risk"

    @classmethod
    def of_sample(cls, loss: Loss, data: Groups, floats: Groups) -> "Landscape":
        return cls(
            loss,
            lambda thetas: rough_risks(loss, thetas[None], floats)[0],
            lambda a, b: _is_lower(loss, data, a, b),
        )

    def bottom(self, thetas: Array, index: int) -> tuple[float, float]:
        """The lowest θ between the neighbours of one probe, and its risk."""
        best, near = thetas[index], thetas[max(index - 1, 0) : index + 2]
        least = self.risks(np.array([best]))[0]
        for _ in range(9):
            grid = np.linspace(near[0], near[-1], 9)
            risks = self.risks(grid[1:-1])
            if risks.min() < least - NOISE * abs(least):
                best, least = grid[1 + risks.argmin()], risks.min()
            step = grid[1] - grid[0]
            near = np.clip([best - step, best + step], near[0], near[-1])
        return float(best), float(least)

    def bottoms(self, thetas: Array, risks: Array) -> Iterator[tuple[float, float]]:
        """Of the few deepest valleys among the probes."""
        thetas, first = np.unique(thetas, return_index=True)
        walled = np.r_[math.inf, risks[first], math.inf]
        (low,) = np.nonzero((walled[1:-1] < walled[:-2]) & (walled[1:-1] <= walled[2:]))
        return (self.bottom(thetas, index) for index in low[np.argsort(walled[low + 1])[:4]])

    def refuse_two_valleys(self, thetas: Array, risks: Array, furthest: Array) -> None:
        """Rough `risks` at `thetas` say where to look. No probe is beyond the `furthest` two."""
        thetas, first = np.unique(thetas, return_index=True)
        heights = ridges(risks[first][None])[0]
        if not heights[ridge := heights.argmax()] > 0:
            return
        left, right = risks[first][:ridge], risks[first][ridge:]
        # Of equally low probes, the nearest to the ridge.
        sides = ridge - 1 - left[::-1].argmin(), ridge + right.argmin()
        if all(self.is_lower(thetas[index], thetas[ridge]) for index in sides):
            one, other = (self._valley(thetas, index, furthest) for index in sides)
            raise Unanswered(
                f"the risk of {self.loss} has more than one valley: {one}, and {other}. "
                f"Compare predictions with `{self.name}`, or state a theta_domain that holds one "
                "valley"
            )

    def _valley(self, thetas: Array, index: int, furthest: Array) -> str:
        theta, risk = self.bottom(thetas, index)
        domain, side = self.loss.theta_domain, 1 if index else -1
        if thetas[index] in furthest and not domain.is_closed(side):
            return f"one as θ goes to {domain.end(side):g}, with risk {risk:.4g} or less"
        # As many digits as tell it from the probes around it.
        gap = np.ptp(thetas[max(index - 1, 0) : index + 2])
        digits = np.clip(np.log10(abs(theta) / gap + 1), 5, 15)
        return f"one at θ = {theta:.{int(digits)}g} with risk {risk:.6g}"


def ridges(risks: Array) -> Array:
    """How far each risk rises above a lower one on its left and another on its right."""
    left = np.minimum.accumulate(risks, axis=1)
    right = np.minimum.accumulate(risks[:, ::-1], axis=1)[:, ::-1]
    heights = risks - np.maximum(left, right) - NOISE * abs(risks)
    return np.where(heights > 0, heights, 0)


def _is_lower(loss: Loss, data: Groups, a: Any, b: Any) -> bool | None:
    def difference(kind: Any, y: Any) -> Any:
        return loss.value(kind.of(exact(a)), y) - loss.value(kind.of(exact(b)), y)

    with suppress(FloatingPointError, *UNSUPPORTED), range_errors.watched_floats():
        if sign := data.total(lambda y: difference(Estimate, y)).sign().item():
            return bool(sign < 0)
    is_exact = is_rational(loss.value)
    with suppress(OverflowError):
        if is_exact or data.size <= PATIENCE or not range_errors.ARE_REPORTED:
            at_a, at_b = (exactly(loss.value, Rationals.of(exact(x)), data.exact_y) for x in (a, b))
            noise = 0 if is_exact else (abs(at_a) + abs(at_b)) / 10**30
            return bool(data.weigh(at_a - at_b + noise).sum(roughly=True).sign().item() < 0)
    return None
