"""Where to look at a risk whose shape is not known, and its rough values there."""

import math

import numpy as np

from .._data.groups import Groups, spans
from .._formulas.kinks import kinks
from .._loss import Loss
from .._numbers.rationals import Rationals
from .._numbers.scalars import LEFT, RIGHT, Array

_LADDER = 4.0 ** np.arange(-3, 13)


def in_floats(data: Groups) -> Groups:
    """The nearest floats, with weights that sum to 1."""
    y = (
        Rationals.of(data.y).rounded()
        if data.y.dtype == object
        else data.y.astype(float, copy=False)
    )
    if (weights := data.weights) is not None:
        weights = (weights / weights.max(axis=1, keepdims=True)).astype(float)
        weights /= weights.sum(axis=1, keepdims=True)
    return Groups(y, weights, wants_fractions=False)


def sketch(data: Groups, size: int) -> Groups:
    """At most so many points of each sample in floats, drawn by weight from all along it."""
    if data.size <= size:
        return data
    shares = (np.arange(size) + np.random.default_rng(0).random(size)) / size
    if data.weights is None:
        return data.take((shares * data.size).astype(int))
    columns = [np.searchsorted(row[:-1], shares) for row in data.weights.cumsum(axis=1)]
    return Groups(np.take_along_axis(data.y, np.array(columns), 1), None, wants_fractions=False)


def ranked(data: Groups, count: int) -> Array:
    """Points of each sample at even steps of rank, from its least to its greatest."""
    if data.size <= count:
        return np.sort(data.y)
    drawn = np.sort(np.hstack([*data.extremes, sketch(data, 8 * count).y]))
    return drawn[:, np.linspace(0, drawn.shape[1] - 1, count).astype(int)]


def spread(points: Array) -> Array:
    """A length for each row of sorted points, even if they are all alike."""
    found: Array = points[:, -1:] - points[:, :1]
    return np.where(found > 0, found, np.where(points[:, :1] == 0, 1, abs(points[:, :1])))


def beside(kink: Array, width: Array) -> Array:
    """How far from a kink to look for a jump."""
    return np.asarray(2.0**-20 * np.minimum(width, np.where(kink == 0, width, abs(kink))))


def probes(loss: Loss, points: Array) -> Array:
    """Sorted predictions for each row of sorted points: at, between and beyond them."""
    first, last, width = points[:, :1], points[:, -1:], spread(points)
    steps = np.hstack([width * _LADDER, np.broadcast_to(_LADDER, (len(points), len(_LADDER)))])
    found = [points, points[:, 1:] / 2 + points[:, :-1] / 2, first - steps, last + steps]
    found.append(first + width * np.linspace(0, 1, 33))
    for kink in kinks(loss.value, points).at:
        step = beside(kink, width)
        found += [kink - step, kink + step] + [kink] * (kink is not points)
    domain = loss.theta_domain
    for side, nearest in (LEFT, first), (RIGHT, last):
        if math.isfinite(end := domain.end(side)):
            start = np.where(domain.inside.holds(nearest), nearest, domain.typical)
            found.append(end + (start - end) * np.append(_LADDER[3] / _LADDER[3:], 0))
    return allowed(loss, np.hstack(found))


def allowed(loss: Loss, thetas: Array) -> Array:
    """Sorted, with an allowed one of the row in place of each that is outside the domain."""
    is_allowed = np.isfinite(thetas) & loss.theta_domain.holds(thetas)
    stand_in = np.take_along_axis(thetas, is_allowed.argmax(axis=1, keepdims=True), 1)
    stand_in[~is_allowed.any(axis=1)] = loss.theta_domain.typical
    return np.sort(np.where(is_allowed, thetas, stand_in))


def rough_risks(loss: Loss, thetas: Array, data: Groups) -> Array:
    """The risk of each sample in floats, at its row of `thetas`. An overflow gives ∞."""
    theta, found = thetas.reshape(-1, 1), np.zeros(thetas.size)
    rows = np.arange(thetas.size) // thetas.shape[1]
    for chunk in map(data.__getitem__, data.chunks()):
        for pairs in spans(len(theta), chunk.size):
            part = chunk if len(data) == 1 else chunk[rows[pairs]]
            losses = np.asarray(loss.value(theta[pairs], part.y), dtype=float)
            found[pairs] += (losses if part.weights is None else losses * part.weights).sum(axis=1)
    found /= data.size if data.weights is None else 1
    return np.where(np.isfinite(found), found, math.inf).reshape(thetas.shape)
