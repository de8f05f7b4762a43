"""The weighted average of a loss or a slope: in floats if their error is small, else exactly."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from .._data.alerts import warn
from .._data.groups import Groups, spans
from .._data.inputs import holds_fractions
from .._data.sketches import in_floats
from .._formulas.recording import is_rational, record, record_if_possible
from .._loss import Ends, Loss
from .._loss.loss import Formula
from .._numbers.arithmetic import UNSUPPORTED
from .._numbers.curves import Curve
from .._numbers.estimates import Estimate
from .._numbers.range_errors import watched_floats
from .._numbers.rationals import Rationals, Undefined, exactly
from .._numbers.scalars import TOLERANCE, Array, fit_floats
from .._search.exactness import refuse_jumps_on_lost_tails
from .answers import LONG_FOR_EXACT, floats_first
from .exponentials import rescaled_average

# Many digits of a logarithm cost a thousand times a float's. Past so many points, fewer must do.
FEW_POINTS, LOOSE_TOLERANCE = 2**8, 1e-8
# On a long sample, terms that cancel are left to floats, with a warning if this is in doubt.
WARNING_TOLERANCE = 1e-4


def risks(loss: Loss, theta: Array, data: Groups, *, may_warn: bool = True) -> Array:
    """The average loss of each row of `theta`: one prediction, or one for each point."""
    is_exact = is_rational(loss.value)
    wants_fractions = is_exact and (data.wants_fractions or holds_fractions(theta))
    data = replace(data, wants_fractions=wants_fractions)
    tolerance = float(TOLERANCE) if is_exact or data.size <= FEW_POINTS else LOOSE_TOLERANCE
    is_too_long = not is_exact and data.size > LONG_FOR_EXACT
    average = partial(
        averaged,
        loss.value,
        tolerance=WARNING_TOLERANCE if is_too_long else tolerance,
        may_warn=may_warn and is_too_long and fit_floats(theta) and fit_floats(data.y),
    )
    return np.concatenate([average(theta[i], data[i]) for i in spans(len(data), data.size)])


def averaged(
    formula: Formula, theta: Array, data: Groups, tolerance: float, *, may_warn: bool = False
) -> Array:
    """Each average is within `tolerance` of itself, however its terms cancel, or has a warning."""

    def if_accurate() -> Array:
        found = data.average(with_error_bounds(formula), theta)
        return np.where(found.radius <= tolerance * abs(found.centre), found.centre, np.nan)

    def rescaled(rows: Any) -> Ends:
        at, part = theta[rows], data[rows]
        shift = partial(rescaled_average, formula, at, part, tolerance)
        return floats_first(part, shift, partial(exact_fallback, at, part), max(small, FEW_POINTS))

    def exact_fallback(theta: Array, data: Groups, rows: Any) -> Ends:
        found = (_with_a_warning if may_warn else _exact_average)(formula, theta[rows], data[rows])
        return found, found

    small = 0 if fit_floats(theta) else data.size
    return floats_first(data, if_accurate, rescaled, small)[0]


def with_error_bounds(formula: Formula) -> Formula:
    """The formula, for Estimates. The floats of one that cannot be recorded count as exact."""
    if record_if_possible(formula):
        return formula
    return lambda theta, y: Estimate(np.asarray(formula(theta.centre, y.centre), dtype=float))


def _with_a_warning(formula: Formula, theta: Array, data: Groups) -> Array:
    """The average in floats, with a warning that gives its error bound, if there is one."""
    with suppress(FloatingPointError, *UNSUPPORTED), watched_floats():
        found = data.average(with_error_bounds(formula), theta)
        if found.has_digits and np.isfinite(doubt := found.radius.max()):
            message = f"rounding leaves the average loss sure only to within {doubt:.1g}"
            warn(message, RuntimeWarning)
            return np.ravel(np.where(found.sign(), found.centre, np.maximum(found.centre, 0)))
    return _exact_average(formula, theta, data)


def _exact_average(formula: Formula, theta: Array, data: Groups) -> Array:
    try:
        pairs = Rationals.of(theta), data.exact_y
        values = exactly(formula, *pairs)
        if term := record_if_possible(formula):
            refuse_jumps_on_lost_tails(term, *pairs)
        return _average(values, data)
    except (OverflowError, ValueError, *UNSUPPORTED) as error:
        is_recordable = record_if_possible(formula) is not None
        if is_recordable and not isinstance(error, OverflowError):
            raise
        if len(data) > 1:
            rows = [np.s_[row : row + 1] for row in range(len(data))]
            return np.concatenate([_exact_average(formula, theta[row], data[row]) for row in rows])
        if data.weights is not None and not data.weights.all():
            counted = np.flatnonzero(data.weights)
            theta = np.broadcast_to(theta, data.y.shape)[:, counted]
            return _exact_average(formula, theta, data.take(counted))
        if not is_recordable:
            return _average_of_floats(formula, theta, data)
        if math.isinf(limit := _past_overflow(formula, theta, data)):
            return np.array([limit])
        raise


def _average(values: Rationals, data: Groups) -> Array:
    found = data.weigh(values).sum(roughly=not data.wants_fractions) / data.exact_weights.sum()
    return np.ravel(found.fractions() if data.wants_fractions else found.rounded())


@np.errstate(all="ignore")
def _average_of_floats(formula: Formula, theta: Array, data: Groups) -> Array:
    """The exact average of the floats that a formula gives, if it takes nothing but floats."""
    pairs = np.broadcast_arrays(Rationals.of(theta).rounded(), in_floats(data).y)
    values = np.broadcast_to(formula(*pairs), data.y.shape).astype(float)
    if np.isfinite(values).all():
        return _average(Rationals.of(values), replace(data, wants_fractions=False))
    if math.isnan(total := values[~np.isfinite(values)].sum()):
        place = np.argmax(2 * np.isnan(values) + np.isinf(values))
        at, point = (each.flat[place] for each in pairs)
        raise Undefined(f"the loss is NaN or infinite at θ = {at:g}, y = {point:g}")
    return np.array([total])


@np.errstate(all="ignore")
def _past_overflow(formula: Formula, theta: Array, data: Groups) -> float:
    """The sum in floats, where an exponential is too vast even for exact arithmetic.

    A logarithm or a root would bring it back within range, and then floats know nothing.
    """
    term, pairs = record(formula), (Rationals.of(theta).rounded(), in_floats(data).y)
    curves = [step for step in term.steps if isinstance(step.operation, Curve)]
    shrunk = [step.operands[0] for step in curves if math.isfinite(step.operation.lo)]
    if any(np.isinf(operand(*pairs)).any() for operand in shrunk):
        return math.nan
    return float(np.sum(term(*pairs) / data.size))
