"""The weighted average of a term over a sample: in floats, within bounds, or exactly."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from .._data.groups import Groups, spans
from .._formulas.algebra import ZERO
from .._formulas.asymptotics import Tail, with_tails_apart
from .._formulas.terms import Term
from .._numbers.bounds import LARGEST, TINY, Bounds
from .._numbers.curves import EXP
from .._numbers.range_errors import watched_floats
from .._numbers.rationals import Rationals, Undefined, exactly, stored_sum
from .._numbers.scalars import HAIR, Array, fit_floats
from . import exactness
from .cover import CHUNK
from .shape import together

# The relative error of a value that has passed through exp, log or a root, taken to 50 digits.
CURVE_ERROR = 1e-30
_KINDS_OF_STEP = (
    exactness.is_not_a_fraction,
    exactness.is_curve,
    exactness.loses_tail,
    exactness.hangs_on_lost_tail,
)


class Totals:
    """Each method takes a term, some rows of the samples, and a θ for each of those."""

    def __init__(self, data: Groups) -> None:
        self.data, self.y = data, Bounds.of(data.y)
        if not fit_floats(data.y) and not self.y.is_finite.all():
            raise ValueError("y must lie within the range of floats, for a loss of your own")
        self.weights: Any = np.broadcast_to(1 / data.size, data.y.shape)
        if data.weights is not None:
            weights = (data.weights / data.weights.max(axis=1, keepdims=True)).astype(float)
            self.weights = np.maximum(weights / weights.sum(axis=1, keepdims=True), TINY)

    @cached_property
    def extremes(self) -> Bounds:
        return Bounds(self.y.lo.min(axis=1), self.y.hi.max(axis=1))

    def chunks(self, rows: Array) -> Iterator[tuple[slice, tuple[Any, slice]]]:
        """Some of the rows, with an index of some of their outcomes."""
        step = max(CHUNK // self.data.size, 1)
        for some in (slice(start, start + step) for start in range(0, len(rows), step)):
            # One row is a view.
            index = rows[some] if len(self.data) > 1 else slice(None)
            for start in range(0, self.data.size, CHUNK):
                yield some, (index, slice(start, start + CHUNK))

    def floats(self, term: Term, rows: Array, theta: Array) -> Array:
        found = np.zeros(len(rows))
        for some, index in self.chunks(rows):
            values = term(theta[some, None], self.y.lo[index])
            if self.data.weights is not None:
                values = values * (self.weights[index] * self.data.size)
            found[some] += values.sum(axis=1)
        return found / self.data.size

    def bounds(self, term: Term, rows: Array, theta: Bounds) -> Bounds:
        if self.data.size > CHUNK and len(rows) and np.array_equal(theta.lo, theta.hi):
            with suppress(FloatingPointError):
                return self._estimated(term, rows, theta.lo)
        return self._weighted(rows, lambda some, y: together([term], theta[some, None], y)[0])

    def _estimated(self, term: Term, rows: Array, theta: Array) -> Bounds:
        """Several times quicker on a long sample, where it works."""
        with watched_floats():
            each = [
                self.data[row : row + 1].average(term, np.array([[at]]))
                for row, at in zip(rows, theta, strict=True)
            ]
        centre, radius = np.hstack([(one.centre[0], one.radius[0]) for one in each])
        if not all(one.has_digits for one in each):
            raise FloatingPointError("too close to call")
        return Bounds(centre - radius, centre + radius).widened()

    def _weighted(self, rows: Array, values: Callable[[slice, Bounds], Bounds]) -> Bounds:
        lo, hi = np.zeros((2, len(rows)))
        # Of the weights, of NumPy's sum in pairs, and of adding up the chunks.
        roundings = min(self.data.size, 24) + 2 + self.data.size // CHUNK // 2
        for some, index in self.chunks(rows):
            weights = self.weights[index]
            terms = values(some, self.y[index]).scaled(weights, weights, roundings)
            lo[some] += terms.lo.sum(axis=1)
            hi[some] += terms.hi.sum(axis=1)
        return Bounds(lo, hi)

    def signed(self, term: Term, rows: Array, theta: Array, side: int = 0) -> Array:
        """A float near the average that has its very sign, or NaN if that cannot be told.

        An infinite slope is taken a hair to `side`.
        """
        if term is ZERO or not len(rows):
            return np.zeros(len(rows))
        found: Array = _signed(self.bounds(term, rows, Bounds.of(theta)))
        if (unsure := np.isnan(found)).any():
            rows, theta = rows[unsure], theta[unsure]
            plain, tails = with_tails_apart(term)
            with suppress(OverflowError):
                values, error = self._exact(plain, rows, theta, side, roughly=True)
                found[unsure] = self._with_tails(values, error, tails, rows, theta)
        return found

    def _with_tails(
        self, values: Rationals, error: Array, tails: list[Tail], rows: Array, theta: Array
    ) -> Any:
        # A number too small for floats keeps its sign.
        near = values.sign()[0] * np.clip(abs(values.rounded()[0]), TINY, LARGEST)
        plain = Bounds(near, near).widened() + Bounds(-error - TINY, error + TINY)
        found = np.where(error == 0, near, _signed(plain))
        for place in range(len(rows)) if tails else ():
            one = np.s_[place : place + 1]
            if faded := self._tails(tails, rows[one], Bounds.of(theta[one])):
                scaled, exponent = faded
                whole = scaled if found[place] == 0 else plain[one] + scaled * EXP(exponent)
                found[one] = _signed(whole)
        return found

    def _tails(self, tails: list[Tail], row: Array, theta: Bounds) -> tuple[Bounds, Bounds] | None:
        """Their average over eˣ, and x, which is their largest exponent. None if none has faded."""
        y, weights = self.y[row[0]], self.weights[row[0]]
        pairs = [together(list(tail), theta, y) for tail in tails]
        factor, exponent = map(Bounds.side_by_side, zip(*pairs, strict=True))
        if not (is_active := (factor.lo != 0) | (factor.hi != 0)).any():
            return None
        factor, exponent = factor[is_active], exponent[is_active]
        weights, top = np.tile(weights, len(tails))[is_active], Bounds.of(exponent.hi.max())
        terms = (factor * EXP(exponent - top)).scaled(weights, weights, 64)
        lo, hi = terms.lo.sum(keepdims=True), terms.hi.sum(keepdims=True)
        # Terms of one sign have that sign, however little is known of their size.
        if factor.lo.min() >= 0 < factor.lo.max():
            lo = np.maximum(lo, math.ulp(0))
        if factor.hi.max() <= 0 > factor.hi.min():
            hi = np.minimum(hi, -math.ulp(0))
        return Bounds(lo, hi), top

    def exact(self, term: Term, rows: Array, theta: Array, side: int = 0) -> tuple[Array, Array]:
        """Fractions, and bounds on the error of those that pass through a curve."""
        values, errors = self._exact(term, rows, theta, side, roughly=False)
        return values.fractions()[0], errors

    def _exact(
        self, term: Term, rows: Array, theta: Array, side: int, *, roughly: bool
    ) -> tuple[Rationals, Array]:
        """Roughly, each has the right sign and 100 right bits."""
        found = [
            self._few_exactly(term, rows[some], theta[some, None], side, roughly)
            for some in spans(len(rows), self.data.size)
        ]
        values, errors = zip(*found, strict=True)
        return Rationals.side_by_side(values), np.concatenate(errors)

    def _few_exactly(
        self, term: Term, rows: Array, theta: Array, side: int, roughly: bool
    ) -> tuple[Rationals, Array]:
        """Floats settle each point at which the term is a constant. Only the others cost more."""
        data, unit = self.data, exactness.common_denominator(term)
        terms = [term, *(exactness.takes(term, kind) for kind in _KINDS_OF_STEP)]
        bounds, varies, is_curved, is_lost, hangs = together(terms, Bounds.of(theta), self.y[rows])
        units = bounds * Bounds.of(unit)
        whole = np.ceil(units.lo)
        is_known = (varies.hi == 0) & (whole == np.floor(units.hi)) | (bounds.sign() == 0)
        columns = np.argsort(is_known, kind="stable")[:, : (~is_known).sum(axis=1).max()]
        np.put_along_axis(whole, columns, 0, axis=1)

        weights = None if data.weights is None else data.exact_weights[rows]
        total = stored_sum(whole) if weights is None else (Rationals.of(whole) * weights).sum()
        total, error = total / unit, np.zeros(len(rows))
        if columns.size:
            own, of_data = (np.arange(len(rows))[:, None], columns), (rows[:, None], columns)
            values = _values(term, Rationals.of(theta), Rationals.of(data.y[of_data]), side)
            weighted = values if weights is None else values * weights[own]
            total = total + weighted.sum(roughly=roughly)
            if not term.is_rational:
                sizes = abs(values.rounded()) + TINY * (abs(values.sign()) + is_lost.hi[own])
                # Where the wrong case may have been chosen, the error is too large for any sign.
                sizes = np.select([hangs.hi[own] > 0, is_curved.hi[own] > 0], [1e300, sizes])
                error = (sizes * self.weights[of_data]).sum(axis=1)
                error = np.where(error > 0, CURVE_ERROR * error + TINY, 0)
        average = total / (data.size if weights is None else weights.sum())
        return Rationals(average.top.T, average.bottom.T), error


def _signed(bounds: Bounds) -> Any:
    """A float within the bounds if they have one sign, and otherwise NaN."""
    size = abs(bounds).lo + np.fmin(bounds.width / 2, LARGEST)
    return bounds.sign() * np.clip(size, TINY, LARGEST)


def _values(term: Term, theta: Rationals, y: Rationals, side: int) -> Rationals:
    try:
        return exactly(term, theta, y)
    except Undefined:
        if not side:
            raise
        return exactly(term, theta + side * HAIR, y)
