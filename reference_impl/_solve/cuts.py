"""The shortcuts that split sorted data in two: quantiles, and the fractional middle."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from .._data.groups import LONG, SMALL, Groups
from .._loss import Ends, where
from .._numbers.estimates import Estimate
from .._numbers.range_errors import watched_floats
from .._numbers.rationals import Rationals
from .._numbers.scalars import CHUNK, TOLERANCE, Array, fit_floats
from .answers import as_points, completed, either, floats_first, reported

FunctionOfY = Callable[[Any], Any]


def split_points(data: Groups, below: Fraction, weight: FunctionOfY | None = None) -> Ends:
    """The θ with at most this share of the weight below them, and at most the rest above."""
    if below.denominator == 1:
        ends = [as_points(data, end) for end in data.extremes]
        endless = np.full(len(data), math.inf)
        return (ends[1], endless) if below else (-endless, ends[0])
    if data.weights is None and weight is None:
        count, left_over = divmod(below.numerator * data.size, below.denominator)
        lo, hi = _order_statistics(data, count + (left_over > 0), count + 1)
    else:
        term = weight or (lambda _: 1)
        balance = Balance(term, term, lambda _, low, high: (1 - below) * low - below * high)
        lo, is_tie, window = balance.first_crossing(data)
        hi, tied = lo.copy(), window.near.y[is_tie]
        hi[is_tie, 0] = tied[np.arange(len(tied)), (tied <= lo[is_tie]).sum(axis=1)]
    return as_points(data, lo), as_points(data, hi)


def root_of_ratio(data: Groups, above: FunctionOfY, below: FunctionOfY) -> Ends:
    """The θ whose square meets or passes the ratio of a sum above θ to a sum below it."""
    balance = Balance(below, above, lambda y, low, high: y * low - high / y)
    point, _, (near, low, high) = balance.first_crossing(data)

    is_kink, root = np.full(point.shape, False), np.full(point.shape, np.nan)
    if fit_floats(data.y):
        with suppress(FloatingPointError), watched_floats():
            low = low + near.total(lambda y: below(y) * (y < point))
            high = high + near.total(lambda y: above(y) * (y >= point))
            is_kink = balance.imbalance(Estimate.near(point), low, high).sign() < 0
            is_close = np.all([x.radius <= float(TOLERANCE) / 2 * x.centre for x in (low, high)], 0)
            with np.errstate(divide="ignore"):
                nearest = np.minimum(np.sqrt(high.centre) / np.sqrt(low.centre), point)
            root = np.where(is_close, nearest, np.nan)

    def off_a_kink(rows: Any) -> Ends:
        part, at = data[rows], point[rows]
        return floats_first(
            part, lambda: root[rows], lambda i: _exact_root(balance, part[i], at[i])
        )

    points = as_points(data, point)
    return completed((points, points), off_a_kink, rest=~is_kink.ravel())


def _exact_root(balance: "Balance", data: Groups, point: Array) -> Ends:
    at, is_below = Rationals.of(point), data.y < point
    sides = zip(balance.terms(data, data.exact_y), (is_below, ~is_below), strict=True)
    low, high = ((terms * side).sum(roughly=not data.wants_fractions) for terms, side in sides)
    is_kink = (high - at * at * low).sign() >= 0
    square = where(is_kink, 1, high) / where(is_kink, 1, low)
    found = either(is_kink, as_points(data, point), _square_root(data, square))
    return found, found


def _square_root(data: Groups, square: Rationals) -> Array:
    product = square.top * square.bottom << 256
    root = Rationals(np.frompyfunc(math.isqrt, 1, 1)(product), square.bottom << 128)
    return either(root.top**2 != product, root.rounded().ravel(), reported(data, root))


def _order_statistics(data: Groups, first: int, last: int) -> tuple[Array, Array]:
    """The order statistics of two equal or neighbouring ranks, counted from 1."""
    if data.size <= SMALL:
        in_order = np.sort(data.y)
        return in_order[:, first - 1], in_order[:, last - 1]
    skipped, near = _near_ranks(data, first, last) or (0, data.y)
    near, index = near.copy(), first - 1 - skipped
    near.partition(index)
    return near[:, index], near[:, index] if first == last else near[:, index + 1 :].min(axis=1)


def _near_ranks(data: Groups, first: int, last: int) -> tuple[int, Array] | None:
    """A small part of a very long sample that holds both ranks, and the count of points below."""
    if data.size <= 2 * CHUNK:
        return None
    drawn = data.draw(3 * int(data.size ** (2 / 3)))
    lo, hi = _bracket(data, drawn, first * drawn.size // data.size, deviations=3)
    if np.mean((lo <= drawn.y) & (drawn.y <= hi)) > 1 / 4:  # ties leave too little to skip
        return None
    skipped, inside = 0, []
    for index in data.chunks():
        chunk = data.y[index].ravel()
        is_below = chunk < lo
        skipped += int(np.count_nonzero(is_below))
        inside.append(chunk.compress((chunk <= hi) ^ is_below))
    near = np.concatenate(inside)[None]
    return (skipped, near) if skipped < first <= last <= skipped + near.size else None


def _bracket(data: Groups, drawn: Groups, rank: int, deviations: int) -> tuple[Any, Any]:
    """A confidence interval for a quantile of `data`, from its rank among the `drawn` points."""
    margin = deviations * (1 + math.isqrt(rank * (drawn.size - rank) // drawn.size))
    first, last = rank - margin, rank + margin
    lo = np.partition(drawn.y[0], first)[first] if first >= 0 else data.y.min()
    hi = np.partition(drawn.y[0], last)[last] if last < drawn.size else data.y.max()
    return lo, hi


class Window(NamedTuple):
    """A sorted part of each sample, with Estimates of the sums below it and above it."""

    near: Groups
    low: Any = 0
    high: Any = 0


@dataclass(frozen=True)
class Balance:
    """Two weighted sums to compare: of `low(y)` up to a point, and of `high(y)` beyond it."""

    low: FunctionOfY
    high: FunctionOfY
    # A function of the point and the two sums. It is linear in the sums, and grows with the point.
    imbalance: Callable[[Any, Any, Any], Any]

    def first_crossing(self, data: Groups) -> tuple[Array, Array, Window]:
        """The least point with an imbalance ≥ 0, whether that is 0, and the points around it."""
        window, first, last = self._narrowed(data) or self._undecided(Window(data.sorted()))
        points, each = window.near.y, np.arange(len(data))
        is_tie = np.zeros(len(data), dtype=bool)
        if len(rows := np.flatnonzero(points[each, first] < points[each, last])):
            part = data[rows]
            low, high = self.terms(part, part.exact_y)
        while np.any(points[rows, first[rows]] < points[rows, last[rows]]):
            point = points[rows, (first[rows] + last[rows]) // 2][:, None]
            up_to = part.y <= point
            terms = self.imbalance(Rationals.of(point), low * up_to, high * ~up_to)
            sign = terms.sum(roughly=True).sign().ravel()
            # Points that are tied with this one go with it.
            first[rows] = np.where(sign < 0, (points[rows] <= point).sum(axis=1), first[rows])
            last[rows] = np.where(sign >= 0, (points[rows] < point).sum(axis=1), last[rows])
            is_tie[rows] = np.where(sign >= 0, sign == 0, is_tie[rows])
        return points[each, first][:, None], is_tie, window

    def _narrowed(self, data: Groups) -> tuple[Window, Array, Array] | None:
        """Sort only the part of a long sample that a draw suggests, if the sums agree."""
        if data.size <= LONG:
            return None
        drawn = data.draw(int(data.size ** (2 / 3))).sorted()
        lo, hi = _bracket(data, drawn, self._undecided(Window(drawn))[1].item(), deviations=6)
        lows, highs, inside = [], [], []
        with suppress(FloatingPointError), watched_floats():
            for index in data.chunks():
                chunk = data[index]
                low, high = self.terms(chunk, Estimate.near(chunk.y))
                is_low, is_high = chunk.y < lo, chunk.y > hi
                lows.append((low * is_low).sum())
                highs.append((high * is_high).sum())
                inside.append(index[1].start + np.flatnonzero(is_low == is_high))
            near = data.take(np.concatenate(inside)).sorted()
            found = _, first, last = self._undecided(
                Window(near, *map(Estimate.add_up, (lows, highs)))
            )
            if (first > 0 or lo == data.y.min()) and (last < near.size - 1 or hi == data.y.max()):
                return found
        return None

    def _undecided(self, window: Window) -> tuple[Window, Array, Array]:
        """The window, with the first and the last of its columns that floats cannot rule out."""
        near = window.near
        first, last = np.zeros(len(near), int), np.full(len(near), near.size - 1)
        with suppress(FloatingPointError), watched_floats():
            low, high = self.terms(near, y := Estimate.near(near.y))
            up_to, beyond = low.running_sums(1)[:, :-1], high.running_sums(-1)[:, 1:]
            signs = self.imbalance(y[:, :-1], window.low + up_to, window.high + beyond).sign()
            first, last = (signs < 0).sum(axis=1), last - (signs > 0).sum(axis=1)
        return window, first, last

    def terms(self, data: Groups, y: Any) -> tuple[Any, Any]:
        low = data.weigh(y.of(self.low(y)))
        return low, low if self.high is self.low else data.weigh(y.of(self.high(y)))
