"""Weighted averages: of the data, which is the mean, and of the losses, which is the risk."""

from dataclasses import replace
from typing import Any

import numpy as np

from .._data.groups import Groups
from .._data.inputs import holds_fractions
from .._formulas.recording import is_rational
from .._loss import Ends, Loss
from .._numbers.estimates import FAINT
from .._numbers.rationals import Rationals, exactly, stored_sum
from .._numbers.scalars import TOLERANCE, Array, fit_floats
from .answers import floats_first, reported


def mean(data: Groups) -> Ends:
    """Correctly rounded without weights, and with them to within TOLERANCE of max |y|.

    If no y is negative, it is within TOLERANCE of itself.
    """

    def in_floats() -> Array:
        found = data.average(lambda y: y)
        scale = np.where(data.extremes[0] < 0, data.largest, found.centre)
        is_close = found.radius <= float(TOLERANCE) * scale
        return np.where(is_close, np.clip(found.centre, *data.extremes), np.nan)

    def in_full(rows: Any) -> Ends:
        found = reported(data, np.divide(*exact_sums(data[rows])))
        return found, found

    return in_full(slice(None)) if data.weights is None else floats_first(data, in_floats, in_full)


def exact_sums(data: Groups) -> tuple[Any, Any]:
    """The weighted sum of each sample, and its total weight."""
    if data.weights is None:
        return stored_sum(data.y), Rationals.of(data.size)
    return data.weigh(data.exact_y).sum(), data.exact_weights.sum()


def risks(loss: Loss, theta: Array, data: Groups) -> Array:
    """The average loss of each row of `theta`: one prediction, or one for each point."""
    has_fractions = data.wants_fractions or holds_fractions(theta)
    data = replace(data, wants_fractions=has_fractions and is_rational(loss.value))

    def in_floats() -> Array:
        found = data.average(lambda theta, y: loss.value(theta.centre, y.centre), theta)
        # No loss is negative, so floats keep their digits unless the faintest weights matter.
        is_close = found.radius <= float(TOLERANCE) * abs(found.centre)
        weights = data.weights
        if (
            is_close.all()
            or weights is None
            or not np.any((weights > 0) & (weights < 2**53 * FAINT))
        ):
            return np.asarray(found.centre)
        return np.where(is_close, found.centre, np.nan)

    def in_full(rows: Any) -> Ends:
        part = data[rows]
        losses = part.weigh(exactly(loss.value, Rationals.of(theta[rows]), part.exact_y))
        found = losses.sum(roughly=not data.wants_fractions) / part.exact_weights.sum()
        return ((found.fractions() if data.wants_fractions else found.rounded()).ravel(),) * 2

    return floats_first(data, in_floats, in_full, small=0 if fit_floats(theta) else data.size)[0]
