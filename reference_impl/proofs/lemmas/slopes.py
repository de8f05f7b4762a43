"""Any loss that is convex in the prediction: the slopes of its risk are its expected slopes."""

from functools import cache, partial

from z3 import And, ForAll, Function, Implies, Not

from ..._loss import Loss
from ..._numbers.scalars import LEFT, RIGHT
from ..core import Fact, Term, define, instance
from ..core.analysis import ANY_FAMILY, ANY_RELATION, CONTINUITY_OF_MEASURE
from ..core.language import REAL
from ..core.rules import ANY_VARIABLE
from ..notation import (
    OMEGA,
    ONE,
    AnyLoss,
    D,
    E,
    I,
    a,
    allowed,
    b,
    c,
    epsilon,
    exists,
    for_small,
    h,
    has_slope,
    integrable,
    is_convex,
    is_finite,
    minimizes,
    mix,
    only,
    put,
    quotient,
    risk,
    s,
    size,
    slope,
    surely,
    t,
    tends_to,
    theta,
    u,
    value,
    within,
)
from . import calculus
from .calculus import INSIDE, INTERVAL, OPEN, ROOM, SIDES, L, close, step
from .expectations import expect, finite, opened_event, outcomewise
from .logic import at, conclusion, derive, eventually, exhibit, obtain, show, somewhere, use

LOSS = AnyLoss()
RISK, EACH_LOSS = partial(risk, LOSS), partial(value, LOSS)

RISKS_ARE_FINITE = ForAll(t, Implies(I(t), is_finite(LOSS, t)))
EACH_IS_CONVEX = is_convex(EACH_LOSS, I)
CONVEX_LOSS = And(OPEN, surely(EACH_IS_CONVEX), RISKS_ARE_FINITE)
EACH_HAS_SLOPES = And(
    [has_slope(EACH_LOSS, theta, side, slope(LOSS, theta, side)) for side in SIDES]
)
AT_THETA = And(CONVEX_LOSS, I(theta), surely(EACH_HAS_SLOPES))


def for_loss(loss: Loss, fact: Fact) -> Fact:
    """A fact about `AnyLoss`, for this one."""
    fact = define(fact, I(a), allowed(loss, a))
    fact = define(fact, D(a), within(loss.y_domain, a))
    return define(fact, value(LOSS, a, b), value(loss, a, b))


def pull(loss: Loss, side: int, point: Term = theta) -> Term:
    """The expected slope."""
    return put(E(slope(loss, theta, side)), {theta: point})


def slopes_bracket_zero(loss: Loss) -> Term:
    return And(pull(loss, LEFT) <= 0, pull(loss, RIGHT) >= 0)


def of_risk(fact: Fact) -> Fact:
    return define(fact, L(a), RISK(a))


def of_each_loss(fact: Fact) -> Fact:
    return define(fact, L(a), EACH_LOSS(a))


def finite_at(given: Term, *points: Term) -> Fact:
    """The risk is finite at these points, which lie in I."""
    steps = [use(RISKS_ARE_FINITE, point) for point in points]
    return derive(given, And([is_finite(LOSS, point) for point in points]), *steps)


def dominated_limit(family: Term, limit: Term, majorant: Term) -> Fact:
    """If a family in h tends to a limit, and stays within the majorant of it, so does its mean."""
    fact = define(_dominated_limit(), ANY_FAMILY(h, OMEGA), family)
    return define(define(fact, _LIMIT, limit), _MAJORANT, majorant)


def settled_limit(
    given: Term,
    family: Term,
    limit: Term,
    majorant: Term,
    equals: Fact,
    *facts: Fact,
    radius: Term = ONE,
) -> Fact:
    """The same for a family that `settles`: at each outcome it equals its limit for all small h.

    The facts show that the limit and the majorant are integrable.
    """
    rule = dominated_limit(family, limit, majorant)
    *_, converges, held = rule.formula.arg(0).children()
    each, (outcome, equal) = opened_event(converges), equals.formula.children()
    small = eventually(And(outcome, epsilon > 0), at(each, epsilon).arg(1), [equal], equals)
    tends = outcomewise(given, each, show(outcome, each, small, names=[epsilon]))
    bounded = outcomewise(And(given, h > 0, h <= radius), size(family - limit) <= size(majorant))
    is_held = eventually(given, held, [], bounded, radius=radius)
    return derive(given, conclusion(rule), rule, tends, is_held, *facts)


def settles(given: Term, family: Term, limit: Term, after: Term, *facts: Fact) -> Fact:
    """The family equals its limit once h ≤ `after`."""
    equal = for_small(lambda each: put(family == limit, {h: each}))
    return eventually(given, equal, [], *facts, radius=after)


_LIMIT, _MAJORANT = (Function(name, REAL, REAL)(OMEGA) for name in ("limit", "majorant"))


@cache
def _dominated_limit() -> Fact:
    member, gap = ANY_FAMILY(h, OMEGA), size(ANY_FAMILY(h, OMEGA) - _LIMIT)
    converges = tends_to(lambda h: ANY_FAMILY(h, OMEGA), _LIMIT)
    held = for_small(lambda each: put(surely(gap <= size(_MAJORANT)), {h: each}))
    given = And(integrable(_LIMIT), integrable(_MAJORANT), surely(converges), held)
    claim = tends_to(lambda h: E(ANY_FAMILY(h, OMEGA)), E(_LIMIT))

    # Where the family is not yet close, it costs at most the majorant, and that is rare.
    is_close, positive = gap <= epsilon / 2, And(given, epsilon > 0)
    rare = define(
        instance(CONTINUITY_OF_MEASURE, {epsilon: epsilon / 2}), ANY_VARIABLE(OMEGA), _MAJORANT
    )
    rare = define(rare, ANY_RELATION(h, OMEGA), is_close)
    in_the_end = outcomewise(positive, *close(converges, epsilon / 2))
    cost = epsilon / 2 + E(only(Not(is_close), size(_MAJORANT)))
    bounds = And(E(member) - E(_LIMIT) <= cost, E(_LIMIT) - E(member) <= cost)
    here = And(
        integrable(_LIMIT), integrable(_MAJORANT), epsilon > 0, surely(gap <= size(_MAJORANT))
    )
    near = at(claim, epsilon).arg(1)
    small = eventually(
        positive, near, [held, conclusion(rare)], rare, in_the_end, expect(here, bounds)
    )
    return show(given, claim, small, names=[epsilon])


@cache
def convex_risk() -> Fact:
    claim, between = is_convex(RISK, I), mix * a + (1 - mix) * b
    on_chord, below = at(claim, a, b, mix).children()
    given = And(CONVEX_LOSS, on_chord)
    inside = derive(given, I(between), use(INTERVAL, a, b, between), use(INTERVAL, b, a, between))
    risks = finite_at(And(given, I(between)), a, b, between)
    averaged = expect(And(given, I(between)), below, risks, use(EACH_IS_CONVEX, a, b, mix))
    return show(CONVEX_LOSS, claim, inside, averaged)


def _tangent(side: int, point: Term) -> Fact:
    """Each loss lies above its tangent."""
    fact = of_each_loss(calculus.tangent(side))
    return instance(fact, {s: slope(LOSS, theta, side), t: point})


@cache
def finite_slopes() -> Fact:
    """A slope lies between two chords."""
    claim = And([integrable(slope(LOSS, theta, side)) for side in SIDES])
    ends = [step(side) for side in SIDES]
    given = And(AT_THETA, INSIDE, h > 0, *map(I, ends))
    risks = finite_at(given, theta, *ends)
    steps = [
        finite(
            given, slope(LOSS, theta, side), risks, *(_tangent(side, e) for e in ends), factor=1 / h
        )
        for side in SIDES
    ]
    return somewhere(AT_THETA, claim, [ROOM], calculus.inside(), *steps)


@cache
def expected_slope(side: int) -> Fact:
    """The risk has the slope s on this side, if that is the expected slope."""
    each_slope, short = slope(LOSS, theta, side), quotient(EACH_LOSS, theta, side, h)
    given = And(AT_THETA, s == pull(LOSS, side))
    claim = has_slope(RISK, theta, side, s)

    # Each chord shorter than the one of length c lies between that one and the slope.
    longer = And(given, INSIDE, c > 0, I(step(side, c)))
    majorant = put(short, {h: c}) - each_slope
    limit = dominated_limit(short, each_slope, majorant)
    shorter = And(longer, h > 0, h <= c, I(step(side)))
    in_order = of_each_loss(calculus.chords_rise(*[step(side), step(side, c)][::side]))
    same = of_each_loss(calculus.short_chord(side))
    same_at_c = instance(same, {h: c})
    held = outcomewise(
        shorter,
        size(short - each_slope) <= size(majorant),
        in_order,
        same,
        same_at_c,
        _tangent(side, step(side)),
    )
    *_, is_held = limit.formula.arg(0).children()
    known = derive(longer, conclusion(finite_slopes()), finite_slopes())
    tends = derive(
        longer,
        conclusion(limit),
        limit,
        known,
        finite(longer, majorant, known, finite_at(longer, theta, step(side, c))),
        outcomewise(longer, EACH_HAS_SLOPES.arg(SIDES.index(side))),
        eventually(longer, is_held, [ROOM], held, radius=c),
    )
    here = And(h > 0, RISKS_ARE_FINITE, I(theta), I(step(side)))
    its_chord = quotient(RISK, theta, side, h)
    linear = expect(here, h * E(short) == its_chord.arg(0), finite_at(here, theta, step(side)))
    linear = derive(here, E(short) == its_chord, linear)
    near, fact = close(conclusion(limit), epsilon)
    small = eventually(
        And(longer, epsilon > 0),
        at(claim, epsilon).arg(1),
        [ROOM, near],
        tends,
        fact,
        linear,
        radius=c,
    )
    found = show(longer, claim, small, names=[epsilon])
    return somewhere(given, claim, [ROOM], calculus.inside(), instance(found, {c: h}))


@cache
def _least_risk() -> Fact:
    """Where all risks are finite, a minimizer is a point at which the risk is least."""
    least, best = conclusion(of_risk(calculus.optimality())).arg(1), minimizes(LOSS, theta)
    steps = [use(RISKS_ARE_FINITE, point) for point in (theta, t)]
    ways = [
        show(And(RISKS_ARE_FINITE, p), q, use(p, t), *steps)
        for p, q in [(least, best), (best, least)]
    ]
    return derive(RISKS_ARE_FINITE, least == best, *ways)


@cache
def optimality() -> Fact:
    pulls = {calculus.SLOPES[side]: pull(LOSS, side) for side in SIDES}
    return derive(
        AT_THETA,
        minimizes(LOSS, theta) == slopes_bracket_zero(LOSS),
        instance(of_risk(calculus.optimality()), pulls),
        *(instance(expected_slope(side), {s: pull(LOSS, side)}) for side in SIDES),
        convex_risk(),
        calculus.inside(),
        _least_risk(),
    )


@cache
def minimizer_exists() -> Fact:
    """If the expected slope takes both signs, then the risk has a minimizer."""
    has_slopes = ForAll(theta, Implies(I(theta), surely(EACH_HAS_SLOPES)))
    given = And(
        CONVEX_LOSS, has_slopes, I(a), I(b), pull(LOSS, RIGHT, a) < 0, pull(LOSS, RIGHT, b) > 0
    )
    exist = define(of_risk(calculus.minimizer_exists()), calculus.TILT(theta), pull(LOSS, RIGHT))
    steps = [of_risk(calculus.tangent(RIGHT)), expected_slope(RIGHT)]
    steps = [instance(each, {s: pull(LOSS, RIGHT)}) for each in steps]
    steps += [calculus.inside(), use(has_slopes, theta)]
    supported = show(
        given,
        exist.formula.arg(0).arg(1),
        convex_risk(),
        *(instance(each, {theta: u}) for each in steps),
    )
    claim = exists(theta, minimizes(LOSS, theta))
    return obtain(
        conclusion(exist),
        [theta],
        given,
        claim,
        exist,
        supported,
        _least_risk(),
        exhibit(claim, theta),
    )
