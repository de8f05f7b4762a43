"""Which convex margin losses ask for the right sign, and the hinge loss's bound on the errors."""

from collections.abc import Iterator

import z3
from z3 import And, ForAll, If, Implies

from ..._numbers.scalars import LEFT, RIGHT
from ..core import Fact, Term, define, instance
from ..core.language import REAL
from ..lemmas import calculus
from ..lemmas.calculus import SIDES, SLOPES, L, close
from ..lemmas.conditioning import in_two_steps, lifted, locally
from ..lemmas.expectations import expect, finite
from ..lemmas.logic import (
    at,
    by_cases,
    derive,
    eventually,
    exhibit,
    obtain,
    show,
    somewhere,
    such_that,
    use,
)
from ..lemmas.margins import SIGNED, two_terms
from ..losses.hinge import LOSS as HINGE
from ..losses.hinge import SMALLER_SHARE
from ..notation import (
    FALSE,
    HALF,
    ONE,
    TRUE,
    ZERO,
    E,
    F,
    I,
    a,
    at_input,
    c,
    epsilon,
    exists,
    h,
    has_slope,
    integrable,
    is_convex,
    only,
    put,
    s,
    size,
    t,
    theta,
    value,
    x,
    y,
)
from ..proof import proves
from ..statement import Statement

PHI, eta = z3.Function("φ", REAL, REAL), z3.Real("η")
LIMITS = {side: has_slope(PHI, theta, side, SLOPES[side]) for side in SIDES}
GIVEN = And(is_convex(PHI, lambda _: TRUE), theta == 0, *LIMITS.values())
FALLS_SMOOTHLY = And(SLOPES[LEFT] == SLOPES[RIGHT], SLOPES[RIGHT] < 0)


def mixture(score: Term) -> Term:
    return eta * PHI(score) + (1 - eta) * PHI(-score)


# Some score c beats every score of the wrong sign by ε.
IS_UNEVEN = And(eta >= 0, eta <= 1, eta != HALF)
BEATS = ForAll(t, Implies((2 * eta - 1) * t <= 0, mixture(t) >= mixture(c) + epsilon))
HAS_A_GAP = exists(c, exists(epsilon, And(epsilon > 0, BEATS)))
IS_CALIBRATED = ForAll(eta, Implies(IS_UNEVEN, HAS_A_GAP))


def tangent(side: int, point: Term) -> Fact:
    """At the point, φ lies above its tangent from this side of 0."""
    fact = define(define(calculus.tangent(side), I(a), TRUE), L(a), PHI(a))
    room = eventually(TRUE, fact.formula.arg(0).arg(1).arg(1), [])
    fact = instance(fact, {s: SLOPES[side], t: point})
    return derive(GIVEN, PHI(point) >= PHI(0) + SLOPES[side] * point, fact, room)


def slope_suffices() -> Fact:
    """No wrong sign beats 0, and a short step the right way does."""
    given, lead = And(GIVEN, FALLS_SMOOTHLY, IS_UNEVEN), size(2 * eta - 1)
    wrong = Implies((2 * eta - 1) * t <= 0, mixture(t) >= PHI(0))
    no_better = derive(given, wrong, tangent(RIGHT, t), tangent(RIGHT, -t))
    gap = PHI(0) - mixture(c)
    beats = show(given, put(BEATS, {epsilon: gap}), no_better)
    witnesses = exhibit(such_that(HAS_A_GAP, c), gap), exhibit(HAS_A_GAP, c)
    enough = derive(And(given, gap > 0), HAS_A_GAP, beats, *witnesses)

    near, limits = zip(
        *(close(each, -SLOPES[RIGHT] * lead / 2) for each in LIMITS.values()), strict=True
    )
    step = If(eta > HALF, h, -h)
    is_short = And(given, h > 0, *(at(such_that(each, h), h).arg(1) for each in near))
    lower = by_cases(is_short, mixture(step) < PHI(0), eta > HALF)
    found = somewhere(given, HAS_A_GAP, near, *limits, lower, instance(enough, {c: step}))
    return show(And(GIVEN, FALLS_SMOOTHLY), IS_CALIBRATED, found, names=[eta])


def slope_is_needed() -> Fact:
    """The score that beats 0 for η > ½ is positive, so the risk must fall to the right of 0."""
    given, (left, right) = And(GIVEN, IS_CALIBRATED), SLOPES.values()
    likely, falls = And(given, eta > HALF, eta <= 1), eta * right < (1 - eta) * left
    steps = use(BEATS, c), use(BEATS, ZERO), tangent(RIGHT, c), tangent(LEFT, -c)
    beaten = derive(And(likely, epsilon > 0, BEATS), falls, *steps)
    fact = obtain(HAS_A_GAP, [c, epsilon], likely, falls, use(IS_CALIBRATED, eta), beaten)

    near, limit = close(LIMITS[RIGHT], (left - right) / 2)
    in_order = somewhere(And(GIVEN, left > right), FALSE, [near], limit, tangent(LEFT, h))
    shares = [instance(fact, {eta: share}) for share in (ONE, left / (left + right))]
    return derive(given, FALLS_SMOOTHLY, in_order, *shares)


@proves("thm-calibration", part=1)
def calibrated_losses() -> Iterator[Statement]:
    example = {PHI(t): -t} | dict.fromkeys(SLOPES.values(), -ONE)
    claim = IS_CALIBRATED == FALLS_SMOOTHLY
    yield Statement(GIVEN, claim, slope_suffices(), slope_is_needed(), example=example)


@proves("thm-calibration", part=2)
def hinge_bounds_the_errors() -> Iterator[Statement]:
    error, hinge = only(If(theta > 0, 1, -1) != y), value(HINGE.loss, theta)
    bound = And(E(error) + SMALLER_SHARE <= E(hinge), size(SMALLER_SHARE) <= 1)
    local = locally(derive(SIGNED, bound, two_terms(error), two_terms(hinge)))

    errors, hinges = (put(each, {theta: F[x]}) for each in (error, hinge))
    given, least = And(SIGNED, integrable(hinges)), at_input(SMALLER_SHARE)
    known, totals = [lifted(SIGNED), local], []
    for each, whole in (error, errors), (hinge, hinges):
        inner, steps = at_input(E(each)), (in_two_steps(each), finite(given, whole))
        totals.append(derive(given, And(integrable(inner), E(inner) == E(whole)), *steps))
    is_bounded = finite(given, least, *known, whole=True)
    averaged = E(at_input(E(error))) + E(least) <= E(at_input(E(hinge)))
    claim = E(errors) - E(least) <= E(hinges) - 2 * E(least)
    yield Statement(given, claim, expect(given, averaged, *known, *totals, is_bounded), *totals)
