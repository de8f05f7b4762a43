"""thm-decomposition: a score as miscalibration − discrimination + uncertainty."""

import math
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np

from .._data.groups import Groups
from .._data.sketches import in_floats
from .._loss import Loss
from .._numbers.scalars import LEFT, RIGHT, Array, Numbers
from .._solve import solve
from .._solve.spot_checks import looks_convex
from ..losses import Gamma, LogLoss, Poisson, Square
from .identification import Statistic, identify
from .isotonic import bisected, pooled_means
from .scores import as_floats, read_floats, row_losses, scores, shares_of, with_weight
from .shapes import examined, scoring_domain
from .shifts import refuse_jumps, slopes_in_floats

BREGMAN = (Square, Poisson, Gamma, LogLoss)
# A fit is looked for this far beyond the outcomes, in their range, and this close to an open end.
_REACH = 2.0 ** np.array([0, 1, 2, 3, 4, 8, 16, 32, 52, 64])


@dataclass(frozen=True, eq=False, repr=False)
class Decomposition:
    """A score as miscalibration − discrimination + uncertainty. It prints as that sum."""

    score: float
    """The average loss of the predictions."""
    miscalibration: float
    """How much of it recalibration removes. It is never negative."""
    discrimination: float
    """By how much the recalibrated predictions beat the best constant. It is never negative."""
    uncertainty: float
    """The risk of the best constant, which no prediction changes."""
    recalibrated: Array
    """The isotonic fit, in the order of the rows. Of several best values it has the lowest."""
    # The least and the greatest prediction of each block, and the fit at each.
    _knots: tuple[Array, Array] = field(repr=False)

    def recalibrate(self, predictions: Numbers) -> Array:
        """The fit at new predictions: linear between those that were seen, and level beyond."""
        return _interpolated(read_floats(predictions, "predictions"), *self._knots)

    def __repr__(self) -> str:
        return (
            f"score {self.score:.4g} = miscalibration {self.miscalibration:.4g} − discrimination "
            f"{self.discrimination:.4g} + uncertainty {self.uncertainty:.4g}"
        )


@np.errstate(all="ignore")
def decomposed(loss: Loss, theta: Array, data: Groups) -> Decomposition:
    """For one row of predictions, and their sample."""
    score = float(scores(loss, theta, data).item())
    given = np.broadcast_to(as_floats(theta), data.y.shape)
    at, floats = with_weight(given, in_floats(data))
    order = np.argsort(at[0])
    x, fitter = at[0, order], Fitter(loss, floats.take(order))
    starts, values, least = fitter.fit(np.flatnonzero(np.append(True, x[1:] > x[:-1])))
    *_, uncertainty = fitter.fit(np.zeros(1, int))
    ends = np.column_stack([starts, np.append(starts[1:], len(x)) - 1])
    knots = x[ends.ravel()], values.repeat(2)
    least = min(least, score, uncertainty)  # which only rounding can pass
    parts = score - least, uncertainty - least, uncertainty
    return Decomposition(score, *parts, _interpolated(given[0], *knots), knots)


def _interpolated(x: Array, knots: Array, values: Array) -> Array:
    found = np.interp(x, knots, values)
    # Between scores of −∞ and ∞, neither class is favoured.
    return np.nan_to_num(found, posinf=math.inf, neginf=-math.inf)


class Fitter:
    """Isotonic fits under one loss, to one sample in floats that is in order."""

    def __init__(self, loss: Loss, data: Groups) -> None:
        refuse_jumps(loss, data)
        self.loss, is_proved = examined(loss, data)
        can_pool = is_proved or looks_convex(self.loss, data)
        self.data, self.y = data, data.y[0]
        weights = np.ones(data.size) if data.weights is None else data.weights[0]
        self.weights = weights / max(weights.min(), 1e-100)  # so that no slope underflows by them
        self.domain = scoring_domain(self.loss)
        self.wants_mean = type(loss) in BREGMAN or not can_pool
        if not (can_pool or self._is_bregman()):
            raise ValueError(
                f"{loss} is neither convex nor a Bregman loss, so pooling neighbours does not give "
                "its best nondecreasing fit. Compare predictions with `score`"
            )

    def _is_bregman(self) -> bool:
        theta = np.resize(np.linspace(self.y.min(), self.y.max(), 35)[1:-1], len(self.y) + 33)
        y = np.resize(self.y, len(theta))
        found = identify(self.loss, theta, y, partial(slopes_in_floats, self.loss, theta))
        return found.statistic is Statistic.MEAN

    def fit(self, runs: Array) -> tuple[Array, Array, float]:
        """The blocks, their values, and the risk. A value may be a limit, such as ∞."""
        if self.wants_mean:
            starts, values = pooled_means(self.y, self.weights, runs)
            is_allowed = np.all(self.domain.holds(values))
            usable = values if is_allowed else values.clip(self._marks[0], self._marks[-1])
        elif len(runs) == 1 and (best := self._best_constant(0, len(self.y))) is not None:
            starts, values = runs, np.array([best])
            usable = values
        else:
            starts, usable = bisected(self._slopes, runs, self._marks, len(self.y))
            values = self._with_true_ends(starts, usable)
        fitted = usable.repeat(np.diff(starts, append=len(self.y)))
        return starts, values, float(row_losses(self.loss, fitted, self.y) @ shares_of(self.data))

    def _slopes(self, thresholds: Array) -> Array:
        slopes = slopes_in_floats(self.loss, thresholds, self.y, RIGHT)
        if (is_lost := np.isnan(slopes)).any():
            at, y = thresholds[is_lost.argmax()], self.y[is_lost.argmax()]
            raise ValueError(f"{self.loss} has no slope in floats at θ = {at:g}, y = {y:g}")
        return slopes if self.data.weights is None else slopes * self.weights

    @cached_property
    def _marks(self) -> Array:
        """The outcomes, and predictions on either side of them, out to the ends of the domain."""
        y, domain = np.unique(self.y), self.domain
        inner = y[np.broadcast_to(domain.inside.holds(y), y.shape)]
        inner, width = inner if inner.size else np.array([domain.typical]), np.ptp(y) or 1.0
        found: list[Any] = [y, [domain.lo, domain.hi]]
        for side, nearest in (LEFT, inner[0]), (RIGHT, inner[-1]):
            end = domain.end(side)
            found += [nearest + side * width * _REACH, end + (nearest - end) / _REACH]
        marks = np.unique(np.concatenate(found))
        return np.asarray(marks[np.isfinite(marks) & domain.holds(marks)])

    def _with_true_ends(self, starts: Array, values: Array) -> Array:
        """Only the outer blocks can lack a lowest best constant. Floats cannot tell if they do."""
        values, stops = values.copy(), np.append(starts[1:], len(self.y))
        for block in {0, len(starts) - 1}:
            side = LEFT if values[block] == self._marks[0] else RIGHT
            if (best := self._best_constant(starts[block], stops[block])) is None:
                values[block] = self.domain.end(side)
            elif side == LEFT:
                values[block] = values[1:].min(initial=best)
        return values

    def _best_constant(self, start: int, stop: int) -> float | None:
        """For these rows: the lowest, or else the highest, or None if the risk keeps falling."""
        try:
            ends = solve(self.loss, self.data[:, start:stop].batches(), 1, lambda _: "")
        except ValueError:
            return None
        finite = (float(end[0]) for end in ends if abs(end[0]) < math.inf)
        return next(finite, self.domain.typical)
