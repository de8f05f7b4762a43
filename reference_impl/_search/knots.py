"""The ends of the stretches that are left, and the kinks within them, as exact numbers."""

from typing import Any, NamedTuple

import numpy as np

from .._formulas.algebra import Y
from .._formulas.terms import Term
from .._numbers.bounds import Bounds
from .._numbers.floats import plainest
from .._numbers.rationals import Rationals, exactly
from .._numbers.scalars import LEFT, RIGHT, Array
from .arrays import following, runs, take
from .branching import Stretches
from .domain import Reach
from .roots import flat_ends
from .settling import Kind
from .shape import Shape, together
from .totals import Totals

# Of a stretch with one valley and more knots, halving finds the few that matter.
FEW = 8


class Knots(NamedTuple):
    stretch: Array
    # Floats, data points and Fractions.
    theta: Array


def kinks_within(shape: Shape, totals: Totals, row: Array, lo: Array, hi: Array) -> Knots:
    """Of each of these stretches, with the nearest few beyond its ends."""
    stretches, thetas = [np.zeros(0, int)], [np.zeros(0, object)]
    for some, index in totals.chunks(row) if shape.kinks.at else ():
        places = together(shape.kinks.at, Bounds.of(0), totals.y[index])
        for kink, place in zip(shape.kinks.at, places, strict=True):
            is_near = (place.lo <= hi[some, None]) & (place.hi >= lo[some, None])
            stretch, column = np.nonzero(is_near)
            if len(stretch):
                stretch += some.start
                outcomes = totals.data.y[row[stretch], column + index[1].start]
                pairs = dict.fromkeys(zip(stretch.tolist(), outcomes.tolist(), strict=True))
                stretch, outcomes = np.array([*pairs], dtype=object).T
                stretches.append(stretch.astype(int))
                thetas.append(outcomes if kink is Y else _exact(kink, outcomes))
    return Knots(np.concatenate(stretches), np.concatenate(thetas))


def _exact(kink: Term, outcomes: Array) -> Any:
    """As floats where that loses nothing, since Fractions are slow to compare."""
    values = exactly(kink, Rationals.of(0), Rationals.of(outcomes))
    floats = np.nan_to_num(values.rounded())
    is_float = (values - Rationals.of(floats)).sign() == 0
    return np.where(is_float, floats.astype(object), values.fractions()).ravel()


def knots_of(shape: Shape, totals: Totals, reach: Reach, stretches: Stretches) -> Knots:
    """In order. Between two of one stretch, the risk has no kink that matters."""
    row, lo, hi, kind, _ = stretches
    inner = [kinks_within(shape, totals, row, lo, hi)]
    if not shape.kinks.is_complete:
        some = np.flatnonzero(kind == Kind.ONE_VALLEY)
        ends = flat_ends(shape, totals, row[some], lo[some], hi[some])
        inner += [Knots(some, end.astype(object)) for end in ends]
    return _trimmed(shape, totals, stretches, _in_order(stretches, inner, reach))


def _in_order(stretches: Stretches, inner: list[Knots], reach: Reach) -> Knots:
    """With the ends, and without those that lie outside. Of two equal knots, the first is kept."""
    places = np.arange(len(stretches.row))
    lo = reach.exact(LEFT, stretches.row, stretches.lo)
    hi = reach.exact(RIGHT, stretches.row, stretches.hi)
    narrow = places[stretches.kind == Kind.NARROW]
    plain = Knots(narrow, np.frompyfunc(plainest, 2, 1)(stretches.lo[narrow], stretches.hi[narrow]))
    pairs: dict[tuple[int, Any], None] = {}
    for knots in *inner, plain, Knots(places, lo), Knots(places, hi):
        is_inside = (lo[knots.stretch] <= knots.theta) & (knots.theta <= hi[knots.stretch])
        pairs |= dict.fromkeys(zip(*(column[is_inside].tolist() for column in knots), strict=True))
    ordered = np.array(sorted(pairs), dtype=object).reshape(-1, 2)
    return Knots(ordered[:, 0].astype(int), ordered[:, 1])


def _trimmed(shape: Shape, totals: Totals, stretches: Stretches, knots: Knots) -> Knots:
    """With one valley, only the two knots around each end of the minimizers matter."""
    first, last = runs(following(knots.stretch, -1) == knots.stretch)
    many = np.flatnonzero((last - first >= FEW) & (stretches.kind == Kind.ONE_VALLEY))
    is_kept = ~np.isin(knots.stretch, many)
    for side, outer, inner in (LEFT, first[many], last[many]), (RIGHT, last[many], first[many]):
        while len(live := np.flatnonzero(abs(outer - inner) > 1)):
            middle = (outer[live] + inner[live]) // 2
            at = stretches.row[many[live]], knots.theta[middle]
            is_outside = side * totals.signed(shape.slopes[-side], *at, -side) > 0
            outer[live] = np.where(is_outside, middle, outer[live])
            inner[live] = np.where(is_outside, inner[live], middle)
        is_kept[outer] = is_kept[inner] = True
    return take(knots, is_kept)
