"""A shipped convex loss has a minimizer, because its risk slopes back from both ends."""

import math
from fractions import Fraction
from functools import cache

import z3
from z3 import And

from ..._numbers.scalars import RIGHT
from ..core import Fact, Term, define, instance
from ..notation import (
    ONE,
    E,
    a,
    b,
    c,
    exactly_one,
    exists,
    h,
    minimizes,
    put,
    size,
    slope,
    t,
    theta,
    y,
)
from . import slopes
from .calculus import SIDES, L, close
from .convex import Convex
from .derivatives import reach
from .expectations import expect, finite
from .logic import (
    conclusion,
    derive,
    exhibit,
    obtain,
    show,
    smallest,
    somewhere,
    such_that,
    use,
)
from .slopes import settled_limit, settles


@cache
def existence(convex: Convex) -> Fact:
    general = convex.inherit(slopes.minimizer_exists())
    return between_the_ends(convex, conclusion(general), general, convex.is_convex_loss)


def unique_minimizer(convex: Convex, given: Term, no_pair: Fact) -> Fact:
    """There is exactly one minimizer, since the fact rules out a pair of them, θ < t."""
    best, claim = minimizes(convex.loss, theta), exactly_one(minimizes(convex.loss, theta))
    facts = [instance(convex.optimality, {theta: point}) for point in (theta, c)]
    facts += [instance(no_pair, {theta: p, t: q}) for p, q in [(theta, c), (c, theta)]]
    same = derive(theta == c, L(theta) == L(c))
    facts += [define(same, L(theta), convex.pull(side)) for side in SIDES]
    only_c = show(And(given, minimizes(convex.loss, c)), such_that(claim, c), *facts, names=[theta])
    steps = existence(convex), only_c, exhibit(claim, c)
    return obtain(exists(theta, best), [c], given, claim, *steps)


def between_the_ends(convex: Convex, claim: Term, *facts: Fact) -> Fact:
    """A claim that follows from an a and a b with a negative and a positive expected slope."""
    given = And(convex.data, convex.two_sided)
    falls, rises = (_slopes_back(convex, side) for side in SIDES)
    from_a = And(given, convex.inside(a), convex.pull(RIGHT, a) < 0)
    found = obtain(conclusion(rises), [b], from_a, claim, rises, *facts)
    return obtain(conclusion(falls), [a], given, claim, falls, found)


@cache
def _slopes_back(convex: Convex, side: int) -> Fact:
    """Near enough to this end of the domain, the expected slope points back from it."""
    end, beyond = convex.loss.theta_domain.end(side), y + side * reach(convex.loss, y)
    # As h falls, the point `far` nears the end. It passes `beyond` once h ≤ `passes`.
    if math.isfinite(end):
        far, passes = z3.RealVal(Fraction(end)) - side * h, reach(convex.loss, y)
    else:
        far, passes = side / h, 1 / (1 + size(beyond))

    # Capped at its value just beyond the outcome, the slope settles there.
    cap = smallest(side * slope(convex.loss, beyond, RIGHT), ONE)
    capped = smallest(side * slope(convex.loss, far, RIGHT), cap)
    given, radius = And(convex.data, convex.two_sided), smallest(ONE, reach(convex.loss, ONE))
    each = And(convex.outcome, convex.two_sided)
    is_positive = derive(each, And(cap > 0, passes > 0))
    has_cap = finite(given, cap, is_positive, whole=True)
    majorant = 1 + size(put(slope(convex.loss, theta, RIGHT), {theta: ONE}))
    known = has_cap, finite(given, majorant, _finite_slopes_at(convex, given, ONE))
    equals = settles(each, capped, cap, passes, is_positive)
    tends = settled_limit(given, capped, cap, majorant, equals, *known, radius=radius)

    here = And(given, h > 0, h <= radius)
    is_inside = derive(here, convex.inside(far))
    at_far = _finite_slopes_at(convex, here, far, is_inside)
    below = expect(here, E(capped) <= side * convex.pull(RIGHT, far), at_far, has_cap)
    near, fact = close(conclusion(tends), E(cap) / 2)
    claim = exists(a, And(convex.inside(a), side * convex.pull(RIGHT, a) > 0))
    steps = [tends, fact, expect(given, E(cap) > 0, has_cap, is_positive), below, is_inside]
    return somewhere(given, claim, [near], *steps, exhibit(claim, far), radius=radius)


def _finite_slopes_at(convex: Convex, given: Term, point: Term, *facts: Fact) -> Fact:
    fact = instance(convex.finite_slopes, {theta: point})
    return derive(given, conclusion(fact), fact, *facts)


def only_one(
    given: Term, is_best: Term, point: Term, best: Fact, unique: Fact, *facts: Fact
) -> Fact:
    """`best` shows that θ is best if it is this point, and `unique` that exactly one θ is."""
    just_a = such_that(conclusion(unique), a)
    steps = use(just_a, theta), use(just_a, point), instance(best, {theta: point}), unique
    return obtain(conclusion(unique), [a], given, is_best == (theta == point), *steps, *facts)
