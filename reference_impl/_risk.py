"""The risk of a prediction: its weighted average loss."""

import sys
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from ._inputs import broadcast_shape, holds_fractions
from ._losses import Loss, check_loss
from ._numbers import Array, Numbers, exact, fit_floats, gather, rounded
from ._sample import CHUNK, Sample, split
from ._summation import add_exactly, add_finely, weighted_terms
from ._sums import Sums


def risk(
    loss: Loss, theta: Numbers, y: Numbers, *, weights: Numbers = None, axis: int | None = 0
) -> Any:
    """The weighted average loss of the constant prediction `theta`.

    `theta` broadcasts against the result, so a grid of predictions gives a risk curve.

    Examples:
        >>> import reference_impl as ri
        >>> ri.risk(ri.Fractional(), 4, [1, 2, 24])
        3.0
        >>> ri.risk(ri.Square(), [0, 1, 2], [0, 2])
        array([2., 1., 2.])
    """
    check_loss(loss)
    theta = loss._checked(theta, "theta")
    samples, sample_shape = split(loss._checked(y, "y"), weights, axis)
    shape = broadcast_shape(theta.shape, sample_shape, "the result")
    thetas = np.broadcast_to(theta, shape).reshape(-1, 1)
    owners = np.broadcast_to(np.arange(len(samples)).reshape(sample_shape), shape).ravel()
    risks = np.empty(len(thetas), dtype=object)
    for sample, own in zip(samples, np.argsort(owners).reshape(len(samples), -1), strict=True):
        risks[own] = average_losses(loss, thetas[own], sample)
    return gather(risks.tolist(), shape)


def average_losses(loss: Loss, predictions: Array, sample: Sample) -> list[Any]:
    """The risk of each row of predictions: one for each point, or one for all of them."""
    rows = np.broadcast_to(predictions, (len(predictions), len(sample)))
    if sample.wants_fractions or holds_fractions(predictions):
        return [_exact_average(loss, row, sample) for row in rows]
    if not (fit_floats(predictions, sample.y) and _has_ordinary_weights(sample)):
        return [_rounded_average(loss, row, sample) for row in rows]
    step = max(1, CHUNK // len(sample))
    batches = (rows[start : start + step] for start in range(0, len(rows), step))
    return [risk for batch in batches for risk in _float_averages(loss, batch, sample)]


def _exact_average(loss: Loss, row: Array, sample: Sample) -> Fraction:
    terms = weighted_terms(loss.value, row, sample.y, weights=sample.weights)
    return add_exactly(terms) / exact(Sums(sample).total())


def _rounded_average(loss: Loss, row: Array, sample: Sample) -> float:
    terms = weighted_terms(loss.value, row, sample.y, weights=sample.weights)
    return rounded(add_finely(terms).centre / exact(Sums(sample).total()))


def _float_averages(loss: Loss, rows: Array, sample: Sample) -> list[float]:
    """No loss is negative, so floats keep their digits unless they overflow or underflow."""
    with suppress(FloatingPointError), np.errstate(all="raise"):
        sums = []
        for index, chunk in enumerate(sample.chunks()):
            theta = rows[:, index * CHUNK : (index + 1) * CHUNK]
            losses = loss.value(theta.astype(float, order="C"), chunk.y.astype(float))
            sums.append((losses if chunk.weights is None else losses * chunk.weights).sum(axis=1))
        total = len(sample) if sample.weights is None else sample.weights.astype(float).sum()
        averages: list[float] = (np.stack(sums, axis=1).sum(axis=1) / total).tolist()
        return averages
    return [_rounded_average(loss, row, sample) for row in rows]


def _has_ordinary_weights(sample: Sample) -> bool:
    """A subnormal weight can be far from the decimal that it prints as."""
    weights = sample.weights
    if weights is None:
        return True
    return sample.is_native and not np.any((weights > 0) & (weights < sys.float_info.min))
