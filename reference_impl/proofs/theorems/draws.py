"""The mean of d uncorrelated draws that share the mean and the variance of the outcome."""

from functools import cache

import z3
from z3 import And, ForAll, Implies

from ..core import Fact, Term, instance
from ..core.language import REAL, WEIGHTED, P
from ..examples import Example
from ..lemmas.expectations import expect, finite
from ..lemmas.logic import conclusion, derive, show, use
from ..lemmas.sums import COUNT, add_up, coordinatewise
from ..losses import square
from ..notation import (
    COLUMNS,
    EQUAL_WEIGHTS,
    IS_COORDINATE,
    OMEGA,
    TRUE,
    E,
    a,
    b,
    d,
    each_coordinate,
    integrable,
    j,
    k,
    only,
    over_coordinates,
    put,
    risk,
    s,
    size,
    t,
    theta,
    value,
    variance,
    y,
)

DRAW, COUNTED = COLUMNS(j, OMEGA), z3.ToReal(d)
AVERAGE = over_coordinates(DRAW) / COUNTED
# The true risk gets a name, so that it can be taken at a random prediction.
R = z3.Function("R", REAL, REAL)
IS_RISK = ForAll(t, R(t) == risk(square.LOSS.loss, t))

_OFF = DRAW - a
_TOTAL, _OTHER = over_coordinates(_OFF), put(_OFF, {j: k})
_ALIKE = each_coordinate(And(integrable(DRAW * DRAW), E(DRAW) == a, E(_OFF * _OFF) == s))
_UNCORRELATED = ForAll(j, ForAll(k, Implies(And(j >= 1, j < k, k <= d), E(_OFF * _OTHER) == 0)))
_DRAWS = And(d >= 1, _ALIKE, _UNCORRELATED)
_OF_OUTCOME = {a: E(y), s: variance(y)}
DRAWS = And(square.LOSS.data, put(_DRAWS, _OF_OUTCOME))

# Two tosses of a coin, of which the outcome is the first.
_TOSS = only(z3.If(j == 1, OMEGA < 3, z3.Or(OMEGA == 1, OMEGA == 3)))
TWO_COINS: Example = {
    P: WEIGHTED(EQUAL_WEIGHTS, 4),
    DRAW: _TOSS,
    y: only(OMEGA < 3),
    R(t): t * t - t + z3.Q(1, 2),
}


@cache
def _each_draw() -> Fact:
    given = And(_DRAWS, IS_COORDINATE)
    own = derive(given, And(integrable(DRAW * DRAW), E(DRAW) == a), use(_ALIKE, j))
    first, second = finite(given, DRAW, own), finite(given, _OFF * _OFF, own, factor=2 + 2 * a * a)
    centred = expect(given, E(_OFF) == E(DRAW) - a, first)
    claim = And(integrable(_OFF), integrable(_OFF * _OFF), E(_OFF) == 0, E(_OFF * _OFF) == s)
    return derive(given, claim, finite(given, _OFF, first), second, centred, use(_ALIKE, j))


def _sum_of(variable: Term, given: Term, count: Term, mean: Term, *facts: Fact) -> Fact:
    """The first `count` of these variables are integrable and have this mean, and so their sum."""
    whole, means = over_coordinates(variable), each_coordinate(E(variable) == mean)
    steps = [
        coordinatewise(variable),
        add_up(means, over_coordinates(E(variable)) == COUNTED * mean, use(means, j)),
    ]
    each, claim = (
        And(each_coordinate(integrable(variable)), means),
        And(integrable(whole), E(whole) == COUNTED * mean),
    )
    summed = instance(derive(And(d >= 0, each), claim, *steps), {d: count})
    return derive(given, conclusion(summed), summed, show(given, put(each, {d: count}), *facts))


@cache
def _spread_of_total() -> Fact:
    """Each new draw adds its own variance, since it is uncorrelated with the sum before it."""
    none, some, more = (put(_TOTAL, {d: count}) for count in (z3.IntVal(0), COUNT, COUNT + 1))
    before = And(_DRAWS, COUNT >= 0, COUNT < k, k <= d)
    pair, of_other = And(before, j >= 1, j <= COUNT), instance(_each_draw(), {j: k})
    products = finite(pair, _OFF * _OTHER, _each_draw(), of_other)
    crossed = _sum_of(
        _OFF * _OTHER, before, COUNT, z3.RealVal(0), products, use(_UNCORRELATED, j, k)
    )
    factored = add_up(TRUE, over_coordinates(_OFF * _OTHER) == _TOTAL * _OTHER)

    cross = put(over_coordinates(_OFF * _OTHER), {d: COUNT})
    step = And(before, k == COUNT + 1, integrable(some * some))
    parts = some * some + 2 * cross + _OTHER * _OTHER
    expanded = derive(step, more * more == parts, instance(factored, {d: COUNT}))
    known = crossed, of_other, expanded
    is_finite = finite(step, more * more, *known, factor=z3.RealVal(2), whole=True)
    added = E(more * more) == E(some * some) + 2 * E(cross) + E(_OTHER * _OTHER)
    grown = derive(
        step,
        And(integrable(more * more), E(more * more) == E(some * some) + s),
        is_finite,
        expect(step, added, is_finite, *known),
        crossed,
        of_other,
    )
    empty = finite(TRUE, none * none), expect(TRUE, E(none * none) == 0)
    claim = And(integrable(_TOTAL * _TOTAL), E(_TOTAL * _TOTAL) == COUNTED * s)
    return add_up(_DRAWS, claim, *empty, instance(grown, {k: COUNT + 1}))


@cache
def _spread_of_average() -> Fact:
    miss = (AVERAGE - a) * (AVERAGE - a)
    centred = add_up(TRUE, _TOTAL == over_coordinates(DRAW) - COUNTED * a)
    scaled = derive(d >= 1, COUNTED * COUNTED * miss == _TOTAL * _TOTAL, centred)
    known = _spread_of_total(), scaled
    is_finite = finite(_DRAWS, miss, *known, whole=True)
    mean = expect(_DRAWS, COUNTED * COUNTED * E(miss) == E(_TOTAL * _TOTAL), is_finite, *known)
    return derive(_DRAWS, And(integrable(miss), E(miss) == s / COUNTED), is_finite, mean, *known)


@cache
def true_risk_of_average() -> Fact:
    given, spread = And(DRAWS, IS_RISK), instance(_spread_of_average(), _OF_OUTCOME)
    at_t = derive(
        given,
        R(t) == variance(y) + (t - E(y)) * (t - E(y)),
        use(IS_RISK, t),
        instance(square.decomposition(), {theta: t}),
    )
    miss, split = (AVERAGE - E(y)) * (AVERAGE - E(y)), instance(at_t, {t: AVERAGE})
    here = And(given, b == variance(y))
    is_finite = finite(given, R(AVERAGE), spread, split, factor=1 + size(variance(y)))
    mean = expect(here, E(R(AVERAGE)) == b + E(miss), is_finite, spread, split)
    claim = E(R(AVERAGE)) == (1 + 1 / COUNTED) * variance(y)
    return derive(given, claim, instance(mean, {b: variance(y)}), spread)


@cache
def empirical_risk_of_average() -> Fact:
    """Measured from their own mean, the draws lose the spread of that mean."""
    squares, miss = over_coordinates(_OFF * _OFF), (AVERAGE - a) * (AVERAGE - a)
    losses, total = over_coordinates(value(square.LOSS.loss, t, DRAW)), over_coordinates(DRAW)
    rest = COUNTED * (t * t - a * a) - 2 * (t - a) * total
    at_average = instance(add_up(TRUE, losses == squares + rest), {t: AVERAGE})
    fitted = put(losses, {t: AVERAGE}) / COUNTED
    split = derive(d >= 1, fitted == squares / COUNTED - miss, at_average)
    known = _sum_of(_OFF * _OFF, _DRAWS, d, s, _each_draw()), _spread_of_average(), split
    is_finite = finite(_DRAWS, fitted, *known, whole=True)
    mean = expect(_DRAWS, E(fitted) == E(squares) / COUNTED - E(miss), is_finite, *known)
    found = instance(derive(_DRAWS, E(fitted) == (1 - 1 / COUNTED) * s, mean, *known), _OF_OUTCOME)
    return derive(DRAWS, conclusion(found), found)
