"""The error of a prediction, in the units of the statistic that its loss asks for.

Right predictions have slopes that average to 0 at every θ, and still do when each is divided
by a positive function of θ. Divided by the loss's steepness, a θ at which it is very steep
cannot swamp the rest.
"""

from collections.abc import Callable
from enum import Enum, auto
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from .._loss import Loss
from .._numbers.scalars import LEFT, RIGHT, Array
from .scores import are_sure

# The slope of each prediction on one side, at an outcome for each or at one for all.
Slopes = Callable[[Array | float, int], Array]
# Slopes that agree this well differ only by rounding.
AGREEMENT = 1e-9


class Statistic(Enum):
    QUANTILE = auto()
    MEAN = auto()
    PROBABILITY = auto()
    OTHER = auto()


class Identification(NamedTuple):
    statistic: Statistic
    # Like Slopes.
    errors: Slopes
    # An error is a slope times this, for each prediction.
    units: Array
    # The possible outcomes next below and above each prediction, if the errors count events.
    neighbours: tuple[Array | float, Array | float] | None

    @property
    def least_spreads(self) -> Array | None:
        """An error of mean 0 that is always ≥ a or ≤ b has a variance of at least −ab."""
        if self.neighbours is None:
            return None
        a, b = self.errors(self.neighbours[0], RIGHT), self.errors(self.neighbours[1], LEFT)
        spreads = np.sqrt(a) * np.sqrt(-b)
        return np.where(np.isfinite(spreads), spreads, 0)


def identify(loss: Loss, theta: Array, y: Array, slopes: Slopes) -> Identification:
    """For one sample in floats."""
    neighbours = (np.floor(theta), np.ceil(theta)) if np.all(y % 1 == 0) else None
    if (jumps := _jumps_at_the_outcome(loss, theta, slopes)) is not None:
        return Identification(
            Statistic.QUANTILE, lambda y, side: slopes(y, side) / jumps, 1 / jumps, (theta, theta)
        )
    if (units := _units_of_the_mean(loss, theta, y, slopes)) is not None:
        return Identification(Statistic.MEAN, lambda y, _: theta - y, units, neighbours)
    if found := _of_two_classes(loss, y, slopes):
        return found
    return Identification(Statistic.OTHER, slopes, np.ones(len(y)), neighbours)


def _jumps_at_the_outcome(loss: Loss, theta: Array, slopes: Slopes) -> Array | None:
    """How far each slope jumps as θ passes the outcome, if all do."""
    if loss.y_domain.has_two_values:
        return None
    jumps = slopes(theta, RIGHT) - slopes(theta, LEFT)
    return jumps if np.all((jumps > 0) & np.isfinite(jumps)) else None


def _units_of_the_mean(loss: Loss, theta: Array, y: Array, slopes: Slopes) -> Array | None:
    """θ − y over the slope, if that is the same whatever y is. Then the loss is a Bregman loss."""
    is_plain = ~are_sure(loss, theta)
    candidates: list[Any] = [y.min(), y.max(), 0, 1, 2]
    outcomes = filter(loss.y_domain.holds, dict.fromkeys(candidates))
    found = ((outcome, slopes(outcome, RIGHT)) for outcome in outcomes)
    table = [*islice((pair for pair in found if np.isfinite(pair[1][is_plain]).all()), 2)]
    if len(table) < 2:
        return None
    (a, at_a), (b, at_b) = table
    units = np.where(abs(theta - a) > abs(theta - b), (theta - a) / at_a, (theta - b) / at_b)
    for outcome, slope in [*table, (y, slopes(y, LEFT)), (y, slopes(y, RIGHT))]:
        misfit = abs(slope * units - (theta - outcome))
        fits = (units > 0) & (misfit <= AGREEMENT * (abs(theta) + abs(outcome)))
        if not np.all(fits | ~is_plain):
            return None
    return np.where(is_plain, units, 0)


def _of_two_classes(loss: Loss, y: Array, slopes: Slopes) -> Identification | None:
    """Each score is best for some probability of the class 1. Its error is that, less 0 or 1."""
    other = -1 if np.any(y == -1) or not loss.y_domain.holds(0) else 0
    if not (loss.y_domain.holds(other) and np.isin(y, [other, 1]).all()):
        return None
    pulls = {side: (slopes(other, side), -slopes(1, side)) for side in (LEFT, RIGHT)}
    if not all(np.all((down >= 0) & (up >= 0) & (down + up > 0)) for down, up in pulls.values()):
        return None
    implied = {side: 1 / (1 + abs(up / down)) for side, (down, up) in pulls.items()}
    units = 1 / np.add(*pulls[RIGHT])
    return Identification(
        Statistic.PROBABILITY, lambda y, side: implied[side] - (y == 1), units, (other, 1)
    )
