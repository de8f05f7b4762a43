from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, ForAll, If, Implies, Not

from ..core import Fact, Term, define, instance
from ..core.language import REAL, put_function
from ..lemmas.calculus import INTERVAL
from ..lemmas.expectations import at_some_outcome, expect, finite, only_if_surely
from ..lemmas.logic import conclusion, derive, obtain, show, use
from ..lemmas.lowest import quantile_exists
from ..lemmas.quantiles import counts
from ..lemmas.samples import stated
from ..losses.tilted import STRICTLY_BETWEEN
from ..notation import (
    HALF,
    ONE,
    E,
    Formula,
    I,
    a,
    b,
    c,
    chance,
    has_least_mean,
    integrable,
    is_quantile,
    only,
    s,
    size,
    surely,
    t,
    tau,
    theta,
    y,
)
from ..proof import proves
from ..statement import Statement
from .transformed import EXAMPLE, INCREASING, g, in_order

NONDECREASING = ForAll(a, ForAll(b, Implies(And(I(a), I(b), a <= b), g(a) <= g(b))))
DATA = And(INTERVAL, STRICTLY_BETWEEN, surely(I(y)), integrable(g(y)))


def loss(prediction: Term, scale: Formula = g) -> Term:
    return (only(prediction >= y) - tau) * (scale(prediction) - scale(y))


IS_BEST = has_least_mean(loss, I, theta, t)


def finite_risk(prediction: Term) -> Fact:
    fact = finite(
        And(STRICTLY_BETWEEN, integrable(g(y))), loss(t), factor=1 + size(g(t)), whole=True
    )
    return instance(fact, {t: prediction})


@cache
def inside() -> Fact:
    """Outside I all the outcomes lie on one side of θ, the side of any point a of I."""
    outside, given = And(DATA, Not(I(theta)), I(a)), And(DATA, is_quantile(theta, tau))
    one_side = [
        expect(And(outside, a < theta), chance(y < theta) == 1, use(INTERVAL, a, y, theta)),
        expect(And(outside, a > theta), chance(y <= theta) == 0, use(INTERVAL, y, a, theta)),
    ]
    fact = derive(And(given, I(a)), I(theta), *one_side)
    return at_some_outcome(given, I(theta), instance(fact, {a: y}))


def bounds() -> list[tuple[Term, Term, Term]]:
    """For t on each side of c: a bound on the rise in risk, and the outcomes that it leaves out."""
    return [
        (side, E(loss(t)) - E(loss(c)) >= (share - tau) * (g(t) - g(c)), And(low < y, y < high))
        for side, share, low, high in [(t > c, chance(y <= c), c, t), (t < c, chance(y < c), t, c)]
    ]


@cache
def no_better() -> Fact:
    """No t has a lower risk than the quantile c."""
    given = And(DATA, NONDECREASING, I(c), I(t))
    steps = [use(NONDECREASING, *pair) for pair in [(y, t), (t, y), (c, t), (t, c)]]
    known = finite_risk(t), finite_risk(c)
    rises = [expect(And(given, side), bound, *known, *steps) for side, bound, _ in bounds()]
    same = expect(And(given, t == c), E(loss(t)) == E(loss(c)), *known)
    return derive(And(given, is_quantile(c, tau)), E(loss(c)) <= E(loss(t)), same, *rises, *steps)


@cache
def strictly_worse() -> Fact:
    """A t that does as well as the quantile c has no outcomes between them, so is a quantile."""
    given = And(DATA, INCREASING, I(c), I(t))
    steps = [finite_risk(t), finite_risk(c), *in_order(y, t), *in_order(c, t)]
    facts = [*in_order(c, t), counts(c), counts(t)]
    facts += [expect(t == c, And(chance(y < t) == chance(y < c), chance(y <= t) == chance(y <= c)))]
    shares = chance(y < t) == chance(y <= c), chance(y <= t) == chance(y < c)
    for (side, bound, between), same in zip(bounds(), shares, strict=True):
        here = And(given, side)
        empty = only_if_surely(here, bound, Not(between), *steps)
        facts += [expect(here, bound, *steps), empty, expect(And(side, surely(Not(between))), same)]
    other = And(given, is_quantile(c, tau), Not(is_quantile(t, tau)))
    return derive(other, E(loss(c)) < E(loss(t)), *facts)


@cache
def quantiles_minimize() -> Fact:
    given = And(DATA, NONDECREASING, is_quantile(theta, tau))
    return show(given, IS_BEST, inside(), finite_risk(theta), instance(no_better(), {c: theta}))


@proves("thm-quantile-losses", part=1)
def every_quantile() -> Iterator[Statement]:
    yield stated(quantiles_minimize(), EXAMPLE)


@proves("thm-quantile-losses", part=2)
def nothing_else() -> Iterator[Statement]:
    given, claim = And(DATA, INCREASING), IS_BEST == is_quantile(theta, tau)
    steps = [
        show(INCREASING, NONDECREASING, use(INCREASING, a, b)),
        quantiles_minimize(),
        instance(strictly_worse(), {t: theta}),
        instance(inside(), {theta: c}),
        finite_risk(c),
        use(IS_BEST, c),
    ]
    some = quantile_exists()
    yield stated(obtain(conclusion(some), [c], given, claim, some, *steps), EXAMPLE)


G, R = (z3.Function(name, REAL, REAL) for name in "GR")
tie = z3.Real("r")


def stretched(point: Term) -> Term:
    """g, made s times as steep above c."""
    return If(point > c, g(c) + s * (g(point) - g(c)), g(point))


@proves("thm-quantile-losses", part=3)
def either_order() -> Iterator[Statement]:
    """Stretching multiplies the excess risk of b by s, and leaves that of a as it was."""
    named, example = ForAll(t, G(t) == stretched(t)), {G(t): stretched(t)} | EXAMPLE
    scale = And(DATA, INCREASING, I(c), s > 0, named)
    at_y, at_ends = use(named, y), [use(named, end) for end in (a, b)]
    has_mean = finite(scale, G(y), at_y, finite(DATA, stretched(y)), whole=True)
    rising = put_function(INCREASING, g(t), G(t))
    rises = show(scale, rising, *at_ends, *in_order(a, b), *in_order(a, c), *in_order(b, c))
    yield Statement(scale, And(rising, integrable(G(y))), rises, has_mean, example=example)

    low, high = (E(loss(end)) - E(loss(c)) for end in (a, b))
    at_a, at_b = (E(loss(end, G)) for end in (a, b))
    known = [finite_risk(point) for point in (a, b, c)]
    known += [define(finite_risk(end), g(t), G(t)) for end in (a, b)]
    here = And(scale, a < c, c < b)
    gap = expect(here, at_a - at_b == low - s * high, has_mean, at_y, *at_ends, *known)

    wrong = [And(I(end), Not(is_quantile(end, tau))) for end in (a, b)]
    is_risk, ratio = ForAll(t, R(t) == E(loss(t))), (R(a) - R(c)) / (R(b) - R(c))
    given = And(here, is_quantile(c, tau), *wrong, is_risk, tie == ratio)
    claim = And(tie > 0, Implies(s > tie, at_a < at_b), Implies(s < tie, at_b < at_a))
    steps = [instance(strictly_worse(), {t: end}) for end in (a, b)]
    steps += [use(is_risk, point) for point in (a, b, c)]
    example = {R(t): E(loss(t))} | example | {tau: HALF, a: ONE, c: 2 * ONE, b: 3 * ONE}
    yield Statement(given, claim, gap, *steps, example=example)
