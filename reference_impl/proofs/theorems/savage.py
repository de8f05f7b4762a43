from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, ForAll, Implies

from ..._numbers.scalars import RIGHT
from ..core import Fact, Term, define, instance
from ..core.language import REAL
from ..lemmas import calculus
from ..lemmas.calculus import INTERVAL, OPEN, ROOM, L
from ..lemmas.differentiable import (
    M,
    Multiple,
    combined,
    has_derivative,
    level_at_a_minimizer,
    level_is_constant,
    squeezed,
    sum_rule,
)
from ..lemmas.expectations import expect, finite
from ..lemmas.logic import at, conclusion, derive, show, somewhere, use
from ..lemmas.means import mean_in_interval
from ..lemmas.samples import stated
from ..notation import (
    ONE,
    TRUE,
    ZERO,
    E,
    Formula,
    I,
    a,
    b,
    c,
    h,
    has_least_mean,
    integrable,
    is_convex,
    is_least,
    mix,
    one_y,
    s,
    surely,
    t,
    theta,
    u,
    y,
)
from ..proof import proves
from ..statement import Statement
from .bregman import phi, phi_prime

loss, slope = (z3.Function(name, REAL, REAL, REAL) for name in ("ℓ", "ℓ′"))
p, q = z3.Reals("p q")


def at_outcome(outcome: Term) -> Formula:
    return lambda t: loss(t, outcome)


def times(factor: Term, outcome: Term) -> Multiple:
    return factor, at_outcome(outcome), slope(theta, outcome)


def bregman(prediction: Term, outcome: Term) -> Term:
    return phi(outcome) - phi(prediction) - phi_prime(prediction) * (outcome - prediction)


def everywhere(condition: Term) -> Term:
    return ForAll(theta, ForAll(one_y, Implies(And(I(theta), I(one_y)), condition)))


def on_two_points(condition: Term) -> Term:
    return ForAll(
        a, ForAll(b, ForAll(mix, Implies(And(I(a), I(b), mix >= 0, mix <= 1), condition)))
    )


# The distribution with the probability λ at a, and the rest at b.
PAIR, MEAN = (times(mix, a), times(1 - mix, b)), mix * a + (1 - mix) * b
RISK = combined(*PAIR)

SMOOTH = everywhere(has_derivative(at_outcome(one_y), theta, slope(theta, one_y)))
ZERO_IF_RIGHT = ForAll(t, Implies(I(t), loss(t, t) == 0))
CONSISTENT = on_two_points(is_least(RISK, I, MEAN))
STRICTLY = on_two_points(ForAll(t, Implies(And(I(t), t != MEAN), RISK(MEAN) < RISK(t))))
# The losses at any two outcomes p < q determine φ.
PHI = ForAll(t, (q - p) * phi(t) == (t - q) * loss(t, p) + (p - t) * loss(t, q))
PHI_PRIME = ForAll(t, (q - p) * phi_prime(t) == loss(t, p) - loss(t, q))
GIVEN = And(OPEN, SMOOTH, ZERO_IF_RIGHT, CONSISTENT, I(p), I(q), p < q, PHI, PHI_PRIME)

IS_BREGMAN = everywhere(loss(theta, one_y) == bregman(theta, one_y))
DIFFERENTIABLE = ForAll(theta, Implies(I(theta), has_derivative(phi, theta, phi_prime(theta))))
SQUARES = {phi(t): t * t - t, phi_prime(t): 2 * t - 1, I(t): TRUE}
SQUARE_LOSS = SQUARES | {loss(a, b): (a - b) * (a - b), slope(a, b): 2 * (a - b), p: ZERO, q: ONE}


@cache
def balance() -> Fact:
    """Any θ between a and b is the mean of a distribution on them, so its risk is level there."""
    expected = mix * slope(theta, a) + (1 - mix) * slope(theta, b)
    steps = [
        sum_rule(*PAIR, expected),
        instance(define(level_at_a_minimizer(), L(t), RISK(t)), {s: expected}),
        calculus.inside(),
        *(use(SMOOTH, theta, end) for end in (a, b)),
    ]
    given = And(GIVEN, I(a), I(b), I(theta), a <= theta, theta <= b, a < b)
    level = derive(And(given, is_least(RISK, I, theta)), expected == 0, *steps)
    claim = (b - theta) * slope(theta, a) + (theta - a) * slope(theta, b) == 0
    is_mean = And(given, theta == MEAN, mix >= 0, mix <= 1)
    best = at(CONSISTENT, a, b, mix).arg(1)
    least = show(is_mean, is_least(RISK, I, theta), use(CONSISTENT, a, b, mix), use(best, t))
    found = derive(is_mean, claim, level, least)
    return derive(given, claim, instance(found, {mix: (b - theta) / (b - a)}))


@cache
def bregman_form() -> Fact:
    """The slope is linear in y. So the loss, less the line through y = p and q, is free of θ."""
    ends = times(q - one_y, p), times(one_y - p, q)
    tilt = z3.Sum([factor * each for factor, _, each in ends])
    here = And(GIVEN, I(theta), I(one_y))

    near = And(here, h > 0, I(theta - h), I(theta + h))
    pairs = [(theta - h, theta + h), (one_y, theta + h), (theta - h, one_y)]
    balanced = [instance(balance(), {a: low, b: high}) for low, high in pairs]
    miss = h * slope(theta, one_y) - (one_y - theta) * slope(theta, theta + h)
    rises = derive(near, s * miss == 0, derive(near, miss == 0, *balanced))
    factors = {one_y: q - p, p: q - one_y, q: one_y - p}
    steps = [instance(rises, {one_y: point, s: factor}) for point, factor in factors.items()]
    bulge = (q - p) * slope(theta, one_y) - tilt
    flat = derive(near, bulge == 0, derive(near, h * bulge == 0, *steps))
    linear = somewhere(here, bulge == 0, [ROOM], calculus.inside(), flat)

    parts = times(q - p, one_y), (-ONE, combined(*ends), tilt)
    steps = [linear, sum_rule(*ends, tilt), sum_rule(*parts, ZERO)]
    steps += [use(SMOOTH, theta, point) for point in (one_y, p, q)]
    constant = instance(
        define(level_is_constant(), L(t), combined(*parts)(t)), {a: theta, b: one_y}
    )
    level = show(And(GIVEN, I(one_y)), constant.formula.arg(0).arg(1), *steps, names=[theta])
    named = use(PHI, theta), use(PHI, one_y), use(PHI_PRIME, theta), use(ZERO_IF_RIGHT, one_y)
    gap = loss(theta, one_y) - bregman(theta, one_y)
    scaled = derive(here, (q - p) * gap == 0, level, constant, *named)
    return derive(here, gap == 0, scaled)


def above_tangent(prediction: Term, outcome: Term, *, strictly: bool = False) -> Fact:
    """The mean of a single point is that point, where the loss is 0."""
    given, premise = And(GIVEN, I(theta), I(one_y)), STRICTLY if strictly else CONSISTENT
    height = bregman(theta, one_y)
    claim = Implies(theta != one_y, height > 0) if strictly else height >= 0
    steps = bregman_form(), use(premise, one_y, one_y, ONE, theta), use(ZERO_IF_RIGHT, one_y)
    return instance(derive(And(given, premise), claim, *steps), {theta: prediction, one_y: outcome})


def convex(*, strictly: bool) -> Fact:
    """Both ends of a chord lie above the tangent at any point between them."""
    given = And(GIVEN, STRICTLY) if strictly else GIVEN
    claim = is_convex(phi, I, strictly=strictly)
    on_chord, below = at(claim, a, b, mix).children()
    inside = derive(
        And(given, on_chord), I(MEAN), use(INTERVAL, a, b, MEAN), use(INTERVAL, b, a, MEAN)
    )
    ends = [above_tangent(MEAN, end, strictly=strictly) for end in (a, b)]
    return show(given, claim, derive(And(given, on_chord), below, inside, *ends))


def differentiable() -> Fact:
    """φ′ is differentiable, as u times a difference of two losses, and bounds the chords of φ."""
    parts, bend = (times(u, p), times(-u, q)), u * (slope(theta, p) - slope(theta, q))
    tilt, here = combined(*parts), And(GIVEN, I(theta), u * (q - p) == 1)
    rule = instance(squeezed(), {s: bend, c: phi_prime(theta)})
    rule = define(define(rule, L(t), tilt(t)), M(t), phi(t))
    named = derive(here, phi_prime(t) == tilt(t), use(PHI_PRIME, t))
    tangents = above_tangent(theta, t), above_tangent(t, theta)
    steps = [
        show(here, rule.formula.arg(0).arg(3), named, *tangents),
        instance(named, {t: theta}),
        sum_rule(*parts, bend),
        *(use(SMOOTH, theta, point) for point in (p, q)),
    ]
    at_theta = derive(here, conclusion(rule), rule, calculus.inside(), *steps)
    return show(GIVEN, DIFFERENTIABLE, instance(at_theta, {u: 1 / (q - p)}), names=[theta])


@proves("thm-savage", part=1)
def only_bregman_losses() -> Iterator[Statement]:
    steps = show(GIVEN, IS_BREGMAN, bregman_form()), convex(strictly=False), differentiable()
    yield Statement(GIVEN, And([conclusion(step) for step in steps]), *steps, example=SQUARE_LOSS)


@proves("thm-savage", part=2)
def strictly_convex() -> Iterator[Statement]:
    yield stated(convex(strictly=True), SQUARE_LOSS)


@proves("thm-savage", part=3)
def every_bregman_loss() -> Iterator[Statement]:
    moments = And(integrable(y), integrable(phi(y)))
    given = And(OPEN, is_convex(phi, I), DIFFERENTIABLE, surely(I(y)), moments)
    tangent = instance(define(calculus.tangent(RIGHT), L(a), phi(a)), {s: phi_prime(theta)})
    known = tangent, calculus.inside(), use(DIFFERENTIABLE, theta)
    above = derive(And(given, I(theta), I(t)), bregman(theta, t) >= 0, *known)

    tilt = (phi_prime(a) - phi_prime(t)) * (E(y) - a)
    gap = expect(moments, E(bregman(t, y)) == E(bregman(a, y)) + bregman(t, a) + tilt)
    steps = [instance(fact, {a: E(y)}) for fact in (gap, finite(moments, bregman(a, y)))]
    steps += [mean_in_interval(), instance(above, {theta: t, t: E(y)})]
    claim = has_least_mean(lambda t: bregman(t, y), I, E(y), t)
    yield Statement(given, claim, show(given, claim, *steps), example=SQUARES)
