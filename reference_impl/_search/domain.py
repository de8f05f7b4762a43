"""The θ at which a formula has a value for every outcome, and no pole on the way from the data."""

import math
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

import numpy as np

from .._formulas.algebra import ONE
from .._formulas.definedness import is_defined
from .._formulas.terms import Term
from .._loss import Domain
from .._numbers.bounds import LARGEST, Bounds
from .._numbers.floats import plainest
from .._numbers.rationals import Rationals, Undefined, exactly
from .._numbers.scalars import LEFT, RIGHT, Array, middle_float
from .arrays import following, joined, runs, take
from .shape import together
from .totals import Totals

# For each sample. More ranges are left only where the formula fails in many places.
AT_ONCE, MOST_ROUNDS = 32, 500


class Reach(NamedTuple):
    """For each sample, the first and the last float that θ may be."""

    lo: Array
    hi: Array
    stated: Domain
    # Whether the formula, and not the stated domain, ends it on each side.
    is_cut: dict[int, Array]

    def is_end(self, side: int, row: Array, theta: Array) -> Any:
        return side * theta >= side * (self.hi if side == RIGHT else self.lo)[row]

    def exact(self, side: int, row: Array, theta: Array) -> Array:
        """These floats, with a closed end of the stated domain in the place of the last one."""
        found = theta.astype(object)
        if self.stated.is_closed(side) and (end := self.stated.exact_end(side)) != float(end):
            found[self.is_end(side, row, theta) & ~self.is_cut[side][row]] = end
        return found

    def end(self, side: int, row: int) -> tuple[Any, bool]:
        """The end, and whether it is closed. Of two floats, the true end is the plainer one."""
        stated, last = self.stated, float((self.hi if side == RIGHT else self.lo)[row])
        if not self.is_cut[side][row]:
            is_finite = math.isfinite(stated.end(side))
            return stated.exact_end(side) if is_finite else stated.end(side), stated.is_closed(side)
        end = min(last, math.nextafter(last, side * math.inf) + 0, key=lambda x: len(repr(x)))
        return end, end == last

    def domain(self, row: int) -> Domain:
        found = self.stated
        for side in (side for side in (LEFT, RIGHT) if self.is_cut[side][row]):
            end, is_closed = self.end(side, row)
            found = found.ending(side, end, is_closed=is_closed)
        return found


class Ranges(NamedTuple):
    """Runs of floats."""

    row: Array
    lo: Array
    hi: Array


def reach_of(formula: Term, stated: Domain, totals: Totals) -> Reach:
    rows = np.arange(len(totals.data))
    lo, hi = (np.full(len(rows), _last_float(stated, side)) for side in (LEFT, RIGHT))
    safe = Ranges(rows, lo, hi)
    if is_defined(formula) is not ONE:
        safe = _nearest(formula, totals, safe, stated)
    return Reach(safe.lo, safe.hi, stated, {LEFT: safe.lo > lo, RIGHT: safe.hi < hi})


def _last_float(domain: Domain, side: int) -> float:
    if math.isinf(end := domain.end(side)):
        return side * LARGEST
    is_inside = domain.is_closed(side) and side * end <= side * domain.exact_end(side)
    return end if is_inside else math.nextafter(end, -side * math.inf)


def _safe_ranges(formula: Term, totals: Totals, whole: Ranges, centre: Array) -> Ranges:
    """Halve each range until bounds show that the formula is defined on it, or that it is not.

    Those nearest to the centre go first. If it is safe, all beyond a failure can be passed over.
    """
    centre = np.clip(centre, whole.lo, whole.hi)
    is_centred = _truth(formula, totals, Ranges(whole.row, centre, centre)).lo > 0
    safe, ranges, first, last = [], _cut(whole, centre), whole.lo.copy(), whole.hi.copy()
    for _ in range(MOST_ROUNDS):
        ranges = take(ranges, np.lexsort([_distance(ranges, centre), ranges.row]))
        must_wait = np.arange(len(ranges.row)) - np.searchsorted(ranges.row, ranges.row) >= AT_ONCE
        if (must_wait & ~is_centred[ranges.row]).any():
            break
        now = take(ranges, ~must_wait)
        is_safe, is_open = _settled(formula, totals, now)
        safe.append(take(now, is_safe))
        row, lo, hi = take(now, ~is_safe & ~is_open & is_centred[now.row])
        np.maximum.at(first, row, np.where(hi < centre[row], hi, -math.inf))
        np.minimum.at(last, row, np.where(lo > centre[row], lo, math.inf))
        now = take(now, is_open)
        ranges = joined([_cut(now, _plain_middle(now)), take(ranges, must_wait)])
        ranges = take(ranges, (ranges.hi >= first[ranges.row]) & (ranges.lo <= last[ranges.row]))
        if not len(ranges.row):
            break
    if len(ranges.row):
        worst = np.argmin(is_centred[ranges.row])
        _refuse(formula, totals, ranges.row[worst], ranges.lo[worst], ranges.hi[worst])
    return _merged(joined(safe))


def _settled(formula: Term, totals: Totals, ranges: Ranges) -> tuple[Array, Array]:
    """Which ranges are safe, and which must be halved. The formula may fail on the others."""
    row, lo, hi = ranges
    truth = _truth(formula, totals, ranges)
    is_safe, is_unsure = truth.lo > 0, truth.lo < truth.hi
    # Where floats cannot tell even at single points, they never will.
    is_blurred = is_unsure.copy()
    for points in lo, hi, middle_float(lo, hi):
        at_point = _truth(formula, totals, take(Ranges(row, points, points), is_blurred))
        is_blurred[is_blurred] = at_point.lo < at_point.hi
    for place in np.flatnonzero(is_blurred & (hi - lo <= 2**-48 * abs(lo) + 2**-1070)):
        is_safe[place] = _is_exactly_defined(formula, totals, *take(ranges, place))
    return is_safe, is_unsure & ~is_blurred


def _distance(ranges: Ranges, centre: Array) -> Any:
    return np.maximum(np.maximum(ranges.lo - centre[ranges.row], centre[ranges.row] - ranges.hi), 0)


def _plain_middle(ranges: Ranges) -> Array:
    """Most formulas that fail do so from 0 or from ±1 on."""
    middle = middle_float(ranges.lo, ranges.hi)
    for plain in -1.0, 1.0, 0.0:
        middle = np.where((ranges.lo <= plain) & (plain <= ranges.hi), plain, middle)
    return middle


def _cut(ranges: Ranges, at: Array) -> Ranges:
    """Into one float, and what lies on either side of it."""
    row, lo, hi = ranges
    before, after = np.nextafter(at, -math.inf), np.nextafter(at, math.inf)
    parts = joined([Ranges(row, lo, before), Ranges(row, at, at), Ranges(row, after, hi)])
    return take(parts, parts.lo <= parts.hi)


def _merged(ranges: Ranges) -> Ranges:
    row, lo, hi = take(ranges, np.lexsort([ranges.lo, ranges.row]))
    first, last = runs((following(row, -1) == row) & (following(lo) == np.nextafter(hi, math.inf)))
    return Ranges(row[first], lo[first], hi[last])


def _truth(formula: Term, totals: Totals, ranges: Ranges) -> Bounds:
    """Whether it is defined for every outcome. The span of the outcomes mostly settles that."""
    condition, theta = is_defined(formula), Bounds(ranges.lo, ranges.hi)
    (truth,) = together([condition], theta, totals.extremes[ranges.row])
    lo, hi = truth.lo.copy(), truth.hi.copy()
    if "y" in condition.variables:
        unsure = np.flatnonzero(lo < hi)
        lo[unsure] = 1
        for some, index in totals.chunks(ranges.row[unsure]):
            places = unsure[some]
            (truth,) = together([condition], theta[places, None], totals.y[index])
            lo[places] = np.minimum(lo[places], truth.lo.min(axis=1))
            hi[places] = np.minimum(hi[places], truth.hi.min(axis=1))
    return Bounds(lo, hi)


def _is_exactly_defined(formula: Term, totals: Totals, row: Any, lo: Any, hi: Any) -> bool:
    """On a few floats and between them, where a pole would change the sign of a divisor."""
    y = Rationals.of(np.unique(totals.data.y[row]))
    around = [
        Rationals.of(np.nextafter(end, side * LARGEST)) for end, side in [(lo, LEFT), (hi, RIGHT)]
    ]
    with suppress(Undefined, OverflowError):
        for end in lo, hi:
            exactly(formula, Rationals.of(end), y)
        divisors = [step.operands[1] for step in formula.steps if step.operation is np.divide]
        signs = ([exactly(divisor, end, y).sign() for end in around] for divisor in divisors)
        return all(np.all(before * after >= 0) for before, after in signs)
    return False


def _nearest(formula: Term, totals: Totals, whole: Ranges, stated: Domain) -> Ranges:
    """The safe range that is nearest to the data, or else the cause that there is none."""
    y = totals.y.lo
    centre = np.median(y[:, :: 1 + y.shape[1] // 64], axis=1)
    safe = _safe_ranges(formula, totals, whole, centre)
    for row in np.setdiff1d(whole.row, safe.row):
        start = centre[row] if stated.holds(centre[row]) else stated.typical
        _refuse(formula, totals, row, start, start)
    safe = take(safe, np.lexsort([-safe.lo, _distance(safe, centre), safe.row]))
    safe = take(safe, np.unique(safe.row, return_index=True)[1])

    # It is a slip if just some outcomes put a pole among the data, or keep θ out of them all.
    first = np.nextafter(totals.extremes.lo, math.inf)
    last = np.nextafter(totals.extremes.hi, -math.inf)
    for side, end in (LEFT, safe.lo), (RIGHT, safe.hi):
        beyond = np.clip(np.nextafter(end, side * math.inf), first, last)
        is_among = (side * beyond > side * end) & (first <= last) & stated.holds(beyond)
        for row in np.flatnonzero(is_among):
            is_outside = safe.hi[row] < first[row] or safe.lo[row] > last[row]
            condition = is_defined(formula, only_poles=not is_outside)
            (truth,) = together([condition], Bounds.of(beyond[row]), totals.y[row])
            if truth.lo.min() < truth.lo.max():
                _refuse(formula, totals, row, beyond[row], beyond[row])
    return safe


def _refuse(formula: Term, totals: Totals, row: Any, lo: float, hi: float) -> NoReturn:
    y = totals.data.y[row]
    theta = np.array([plainest(lo, hi)])
    (truth,) = together([is_defined(formula)], Bounds.between(lo, hi), totals.y[row])
    suspect = y[[np.argmin(truth.lo + truth.hi)]]
    with suppress(OverflowError):
        for at in theta, suspect:
            exactly(formula, Rationals.of(at), Rationals.of(suspect))
    raise Undefined(
        f"the loss has a pole among the data, or no value, near θ = {theta[0]:g} when "
        f"y = {float(suspect[0]):g}. Subclass Loss, and state a theta_domain"
    )
