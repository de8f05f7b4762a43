"""The lowest quantile exists, and can be told by a measurable condition."""

from functools import cache

import z3
from z3 import And, ForAll, Implies, Not

from ..._numbers.scalars import LEFT, RIGHT
from ..core import Fact, instance
from ..notation import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    E,
    a,
    b,
    c,
    chance,
    exists,
    h,
    is_lowest_quantile,
    is_quantile,
    k,
    only,
    put,
    size,
    t,
    tau,
    theta,
    u,
    v,
    y,
)
from .calculus import boundary, close, near_boundary, step
from .existence import between_the_ends
from .expectations import expect, finite
from .logic import (
    conclusion,
    derive,
    exhibit,
    obtain,
    show,
    somewhere,
    such_that,
    use,
)
from .quantiles import Quantiles, ordered
from .slopes import settled_limit, settles

IS_LOWEST = is_lowest_quantile(theta, tau)
# Only countably many points are tried, so this is measurable.
BY_STEPS = And(
    chance(y <= theta) >= tau,
    ForAll(k, Implies(k >= 1, chance(y <= theta - ONE / k) < tau)),
)


@cache
def _jump(side: int) -> Fact:
    """P(Y ≤ θ + h) tends to P(Y ≤ θ), and P(Y ≤ θ − h) to P(Y < θ)."""
    member, end = only(y <= step(side)), only(y <= theta if side == RIGHT else y < theta)
    equals = settles(TRUE, member, end, after=z3.If(y == theta, 1, size(y - theta) / 2))
    return settled_limit(TRUE, member, end, ONE, equals, finite(TRUE, end), finite(TRUE, ONE))


@cache
def _whole_number_above() -> Fact:
    """Some whole number exceeds b: the numbers that one exceeds have no boundary."""
    exceeded = exists(k, u < k)
    at_v, claim = put(exceeded, {u: v}), put(exceeded, {u: b})
    some, fact = boundary(exceeded, -size(b), b)
    close_by = And(Not(at_v), size(u - v) <= 1)
    next_up = obtain(exceeded, [k], And(close_by, exceeded), FALSE, exhibit(at_v, k + 1))
    never = near_boundary(some, z3.Q(1, 2), TRUE, FALSE, next_up)
    start = exhibit(put(exceeded, {u: -size(b)}), z3.IntVal(1))
    return obtain(some, [c], Not(claim), claim, fact, start, never)


@cache
def steps_suffice() -> Fact:
    """What meets the measurable condition is the lowest quantile."""
    short = ForAll(t, Implies(t < theta, chance(y <= t) < tau))
    whole = instance(_whole_number_above(), {b: 1 / (theta - t)})
    steps = whole, use(BY_STEPS, k), ordered(t, theta - ONE / k)
    at_t = obtain(conclusion(whole), [k], And(BY_STEPS, t < theta), chance(y <= t) < tau, *steps)
    is_short = show(BY_STEPS, short, at_t)

    near, fact = close(conclusion(_jump(LEFT)), chance(y < theta) - tau)
    over = And(short, chance(y < theta) > tau)
    not_over = somewhere(over, FALSE, [near], _jump(LEFT), fact, use(short, step(LEFT)))
    lowest = show(short, IS_LOWEST.arg(1), use(short, t))
    return derive(BY_STEPS, IS_LOWEST, is_short, not_over, lowest)


def lowest_exists(quantiles: Quantiles) -> Fact:
    """It is the boundary of the points at which P(Y ≤ ·) is still short of the level."""
    found = instance(_between_two_points(), {tau: quantiles.level})
    at_ends = [instance(quantiles.slopes, {theta: end}) for end in (a, b)]
    return between_the_ends(quantiles.convex, conclusion(found), found, *at_ends)


@cache
def _between_two_points() -> Fact:
    given, claim = And(chance(y <= a) < tau, chance(y <= b) >= tau), exists(theta, BY_STEPS)
    some, fact = boundary(chance(y <= u) < tau, a, b)
    reached, short = put(BY_STEPS, {theta: c}).children()
    before, after = c - ONE / k, c + h
    left = near_boundary(some, ONE / k, k >= 1, chance(y <= before) < tau, ordered(before, u))
    right = near_boundary(some, h, h > 0, chance(y <= after) >= tau, ordered(v, after))

    limit = instance(_jump(RIGHT), {theta: c})
    near, is_near = close(conclusion(limit), (tau - chance(y <= c)) / 2)
    around = such_that(some, c)
    at_c = somewhere(And(around, Not(reached)), reached, [near], limit, is_near, right)
    steps = fact, ordered(b, a), at_c, show(around, short, left), exhibit(claim, c)
    return obtain(some, [c], given, claim, *steps)


@cache
def quantile_exists() -> Fact:
    """With no moment assumed: far enough out, P(Y ≤ ·) is as near to 0 and to 1 as we like."""
    given, claim = And(tau > 0, tau < 1), exists(theta, is_quantile(theta, tau))
    steps, limits = [], []
    for side, end in [(LEFT, ZERO), (RIGHT, ONE)]:
        member = only(y <= side / h)
        equals = settles(TRUE, member, end, after=1 / (1 + size(y)))
        tends = settled_limit(TRUE, member, end, ONE, equals, finite(TRUE, end), finite(TRUE, ONE))
        near, fact = close(conclusion(tends), size(end - tau) / 2)
        limits.append(near)
        steps += [tends, fact, expect(TRUE, E(end) == end)]
    found = instance(_between_two_points(), {a: LEFT / h, b: RIGHT / h})
    some = somewhere(given, conclusion(found), limits, found, *steps)
    return obtain(
        conclusion(found), [theta], given, claim, some, steps_suffice(), exhibit(claim, theta)
    )
