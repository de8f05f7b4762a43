"""A forecast q gives each of the labels 1, …, d a probability q(j)."""

from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, Implies, Lambda

from ...losses import Absolute, Square
from ..core import Fact, Term, instance
from ..core.language import FUNCTION, LOG
from ..lemmas.expectations import expect, finite, only_if_surely
from ..lemmas.labels import LABEL, LABELLED, SHARE, by_labels, picked, shares_add_up
from ..lemmas.logarithms import log_tangent
from ..lemmas.logic import conclusion, derive, show, use
from ..lemmas.samples import stated
from ..lemmas.sums import add_up, coordinatewise, never_negative
from ..notation import (
    HALF,
    IS_COORDINATE,
    ONE,
    TRUE,
    E,
    a,
    chance,
    d,
    each_coordinate,
    has_least_mean,
    integrable,
    is_among,
    is_forecast,
    j,
    only,
    over_coordinates,
    put,
    size,
    surely,
    theta,
    u,
    value,
    y,
)
from ..proof import proves
from ..statement import Statement

Q, RIVAL = z3.Consts("q r", FUNCTION)
FORECAST, HAPPENS = Q[LABEL], only(y == LABEL)
IS_FORECAST = is_forecast(Q)
TRUTH = Lambda(a, chance(y == a))
IS_TRUTH = each_coordinate(FORECAST == SHARE)
EXAMPLE = {Q: z3.K(z3.RealSort(), HALF)}


def _least_where(
    given: Term, loss: Term, inside: Term, condition: Term, bound: Fact, witness: Term, meets: Fact
) -> Fact:
    """The best forecasts are those that meet the condition.

    By `bound`, a risk is never below some number, and equals it just where the condition holds.
    By `meets`, the witness is allowed and meets the condition.
    """
    best = has_least_mean(lambda q: put(loss, {Q: q}), lambda q: put(inside, {Q: q}), Q, RIVAL)
    at_rival, at_witness = (instance(bound, {Q: each}) for each in (RIVAL, witness))
    if_ = show(And(given, inside, condition), best.arg(1), bound, at_rival, names=[RIVAL])
    steps = if_, bound, at_witness, meets, use(best.arg(1), witness)
    return derive(And(given, inside), best == condition, *steps)


@cache
def truth_is_allowed() -> Fact:
    """It is a forecast, and the label that happens has a positive probability."""
    same = add_up(TRUE, put(over_coordinates(FORECAST), {Q: TRUTH}) == over_coordinates(SHARE))
    is_right = put(And(IS_FORECAST, IS_TRUTH), {Q: TRUTH})
    right = show(LABELLED, is_right, shares_add_up(), same, expect(TRUE, SHARE >= 0))

    summed = by_labels(lambda label: only(TRUTH[label] <= 0))
    nothing = add_up(TRUE, conclusion(summed).arg(1).arg(1) == 0, expect(TRUE, SHARE >= 0))
    possible = only_if_surely(TRUE, chance(TRUTH[y] <= 0) >= 0, TRUTH[y] > 0)
    steps = right, summed, nothing, possible, shares_add_up()
    return derive(LABELLED, And(is_right, surely(TRUTH[y] > 0)), *steps)


def _only_the_truth(loss: Term, inside: Term, gap: Term, least: Term, *facts: Fact) -> Fact:
    """The risk exceeds `least` by a sum of gaps, each positive unless q(j) is right."""
    given, vanish = And(LABELLED, inside), each_coordinate(gap == 0)
    steps = [
        show(given, each_coordinate(gap >= 0), *facts),
        show(And(given, vanish), IS_TRUTH, *facts, use(vanish, j)),
        show(And(given, IS_TRUTH), vanish, *facts, use(IS_TRUTH, j)),
    ]
    claim = And(integrable(loss), E(loss) >= least, (E(loss) == least) == IS_TRUTH)
    bound = derive(given, claim, *steps, *facts, never_negative(gap), shares_add_up())
    return _least_where(LABELLED, loss, inside, IS_TRUTH, bound, TRUTH, truth_is_allowed())


@proves("thm-probabilities", part=1)
def log_loss() -> Iterator[Statement]:
    """A forecast that rules out a possible label has infinite risk by definition."""
    inside, loss = And(IS_FORECAST, surely(Q[y] > 0)), -LOG(Q[y])
    entropy, divergence = (
        -over_coordinates(SHARE * LOG(SHARE)),
        SHARE * (LOG(SHARE) - LOG(FORECAST)),
    )
    given, split = And(LABELLED, inside), entropy + over_coordinates(divergence)

    summed = by_labels(lambda label: -LOG(Q[label]))
    terms = add_up(TRUE, conclusion(summed).arg(1).arg(1) == split)
    identity = derive(
        given, And(integrable(loss), E(loss) == split), summed, terms, shares_add_up()
    )
    yield stated(identity, EXAMPLE)

    gap = divergence + FORECAST - SHARE
    totals = over_coordinates(divergence) + over_coordinates(FORECAST) - over_coordinates(SHARE)
    steps = [identity, add_up(TRUE, over_coordinates(gap) == totals), log_tangent(FORECAST, SHARE)]
    ruled_out = expect(And(inside, FORECAST <= 0), SHARE == 0)
    steps += [ruled_out, use(IS_FORECAST, j), expect(TRUE, SHARE >= 0)]
    yield stated(_only_the_truth(loss, inside, gap, entropy, *steps), EXAMPLE)


def _label_by_label(given: Term, term: Term, mean: Term, total: Term, *facts: Fact) -> Fact:
    """The risk of a sum over the labels. Each term has this mean, and the means have this total."""
    loss = over_coordinates(term)
    each_is_finite = show(TRUE, each_coordinate(integrable(term)), _is_finite(term))
    step = expect(And(given, IS_COORDINATE), E(term) == mean, _is_finite(term), *facts)
    steps = add_up(given, over_coordinates(E(term)) == total, step), coordinatewise(term)
    claim = And(integrable(loss), E(loss) == total)
    return derive(And(LABELLED, given), claim, *steps, each_is_finite, shares_add_up())


def _is_finite(term: Term) -> Fact:
    return finite(TRUE, term, factor=(1 + size(FORECAST)) * (1 + size(FORECAST)), whole=True)


@proves("thm-probabilities", part=2)
def brier_score() -> Iterator[Statement]:
    term, gap = value(Square(), FORECAST, HAPPENS), value(Square(), FORECAST, SHARE)
    loss, squares = over_coordinates(term), over_coordinates(SHARE * SHARE)
    mean = FORECAST * FORECAST + (1 - 2 * FORECAST) * SHARE
    total = over_coordinates(SHARE) - squares + over_coordinates(gap)
    identity = _label_by_label(TRUE, term, mean, total)
    claim = E(loss) == 1 - squares + over_coordinates(gap)
    yield Statement(LABELLED, claim, identity, shares_add_up())
    yield stated(_only_the_truth(loss, IS_FORECAST, gap, 1 - squares, identity), EXAMPLE)


@proves("thm-probabilities", part=3)
def absolute_error() -> Iterator[Statement]:
    term, hits = value(Absolute(), FORECAST, HAPPENS), over_coordinates(SHARE * FORECAST)
    loss, given = over_coordinates(term), And(LABELLED, IS_FORECAST)
    sums = never_negative(FORECAST)
    in_range = derive(
        And(given, IS_COORDINATE),
        And(FORECAST >= 0, FORECAST <= 1),
        sums,
        use(conclusion(sums), j),
        use(IS_FORECAST, j),
    )
    total = over_coordinates(FORECAST) + over_coordinates(SHARE) - 2 * hits
    summed = _label_by_label(given, term, FORECAST + (1 - 2 * FORECAST) * SHARE, total, in_range)
    identity = derive(
        given, And(integrable(loss), E(loss) == 2 * (1 - hits)), summed, shares_add_up()
    )
    yield Statement(given, conclusion(identity).arg(1), identity, example=EXAMPLE)

    # The label θ is a mode.
    top = chance(y == theta)
    at_mode = And(LABELLED, is_among(theta, d), each_coordinate(SHARE <= top))
    gap, on_modes = FORECAST * (top - SHARE), each_coordinate(Implies(FORECAST > 0, SHARE == top))
    given, vanish = And(at_mode, IS_FORECAST), each_coordinate(gap == 0)
    known = use(IS_FORECAST, j), use(each_coordinate(SHARE <= top), j)
    steps = [
        show(given, each_coordinate(gap >= 0), *known),
        show(And(given, vanish), on_modes, use(vanish, j)),
        show(And(given, on_modes), vanish, *known, use(on_modes, j)),
        add_up(TRUE, over_coordinates(gap) == top * over_coordinates(FORECAST) - hits),
    ]
    least = 2 * (1 - top)
    claim = And(integrable(loss), E(loss) >= least, (E(loss) == least) == on_modes)
    bound = derive(given, claim, *steps, identity, never_negative(gap), shares_add_up())

    certain = Lambda(a, only(theta == a))
    same = add_up(
        TRUE,
        put(over_coordinates(FORECAST), {Q: certain}) == over_coordinates(only(theta == LABEL)),
    )
    steps = [
        instance(picked(lambda _: ONE), {u: theta}),
        same,
        expect(theta == LABEL, SHARE == top),
    ]
    meets = show(at_mode, put(And(IS_FORECAST, on_modes), {Q: certain}), *steps)
    yield stated(
        _least_where(at_mode, loss, IS_FORECAST, on_modes, bound, certain, meets),
        EXAMPLE | {theta: ONE},
    )
