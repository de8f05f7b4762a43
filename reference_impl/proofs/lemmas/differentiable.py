"""Differentiable functions: sums of them, their minimizers, and those whose slope is always 0."""

from functools import cache

import z3
from z3 import And, ForAll, Implies, Not

from ..._numbers.scalars import LEFT, RIGHT
from ..core import Fact, Term, define, instance
from ..core.language import REAL
from ..notation import (
    FALSE,
    ONE,
    ZERO,
    Formula,
    I,
    a,
    b,
    c,
    epsilon,
    h,
    has_slope,
    put,
    quotient,
    r,
    s,
    size,
    t,
    theta,
    u,
    v,
)
from .calculus import (
    INSIDE,
    INTERVAL,
    IS_LEAST,
    ROOM,
    SIDES,
    L,
    boundary,
    close,
    near_boundary,
    step,
)
from .logic import at, derive, eventually, obtain, show, somewhere, such_that, use

M, other_slope = z3.Function("M", REAL, REAL), z3.Real("s′")
Multiple = tuple[Term, Formula, Term]  # a factor, a function, and its derivative at θ


def has_derivative(f: Formula, point: Term, slope: Term) -> Term:
    return And([has_slope(f, point, side, slope) for side in SIDES])


def combined(one: Multiple, other: Multiple) -> Formula:
    return lambda t: one[0] * one[1](t) + other[0] * other[1](t)


def sum_rule(one: Multiple, other: Multiple, slope: Term) -> Fact:
    """`combined` has this derivative at θ, if that is the same combination of the two slopes."""
    values = {a: one[0], s: one[2], b: other[0], other_slope: other[2], c: slope}
    return define(define(instance(_sum_rule(), values), L(t), one[1](t)), M(t), other[1](t))


@cache
def _sum_rule() -> Fact:
    terms = (a, L, s), (b, M, other_slope)
    given = And(*(has_derivative(f, theta, m) for _, f, m in terms), c == a * s + b * other_slope)
    claim = has_derivative(combined(*terms), theta, c)
    tolerance = epsilon / (size(a) + size(b) + 1)
    small = And(epsilon > 0, size(u) <= tolerance, size(v) <= tolerance)
    adds_up, steps = derive(small, size(a * u + b * v) <= epsilon), []
    divides = derive(And(h > 0, t == a * u + b * v), t / h == a * (u / h) + b * (v / h))
    for side, limit in zip(SIDES, claim.children(), strict=True):
        limits = [close(has_slope(f, theta, side, m), tolerance) for _, f, m in terms]
        first, second = (quotient(f, theta, side, h) - m for _, f, m in terms)
        error = quotient(combined(*terms), theta, side, h) - c
        rises = [quotient(f, theta, side, h).arg(0) for f in (L, M, combined(*terms))]
        splits = instance(divides, dict(zip((u, v, t), rises, strict=True)))
        tends = eventually(
            And(given, epsilon > 0),
            at(limit, epsilon).arg(1),
            [near for near, _ in limits],
            *(fact for _, fact in limits),
            derive(And(given, h > 0), error == a * first + b * second, splits),
            instance(adds_up, {u: first, v: second}),
        )
        steps.append(show(given, limit, tends, names=[epsilon]))
    return derive(given, claim, *steps)


@cache
def level_at_a_minimizer() -> Fact:
    """A derivative s other than 0 leads downhill on one side."""
    given, steps = And(INSIDE, IS_LEAST, has_derivative(L, theta, s)), []
    for side in SIDES:
        near, limit = close(has_slope(L, theta, side, s), size(s) / 2)
        wrong = And(given, side * s < 0)
        steps.append(somewhere(wrong, FALSE, [ROOM, near], limit, use(IS_LEAST, step(side))))
    return derive(given, s == 0, *steps)


ALWAYS_LEVEL = ForAll(theta, Implies(I(theta), has_derivative(L, theta, ZERO)))


@cache
def level_is_constant() -> Fact:
    """L takes the same value at a and b, since it changes more slowly than at any rate ε."""
    rate = size(L(b) - L(a)) / (2 * (b - a))
    in_order = And(INTERVAL, ALWAYS_LEVEL, I(a), I(b), a < b)
    same = derive(in_order, L(a) == L(b), instance(_changes_slowly(), {epsilon: rate}))
    given = And(INTERVAL, ALWAYS_LEVEL, I(a), I(b))
    return derive(given, L(a) == L(b), same, instance(same, {a: b, b: a}))


def _is_slow(point: Term) -> Term:
    return size(L(point) - L(a)) <= epsilon * (point - a)


def _changes_slowly() -> Fact:
    """If L kept to the rate ε only from a up to some c, it would keep to it a little further."""
    given = And(INTERVAL, ALWAYS_LEVEL, I(a), I(b), a < b, epsilon > 0)
    so_far = ForAll(t, Implies(And(a <= t, t <= u), _is_slow(t)))
    some, fact = boundary(so_far, a, b)
    at_c = And(given, such_that(some, c))
    level = derive(at_c, at(ALWAYS_LEVEL, c).arg(1), use(ALWAYS_LEVEL, c), use(INTERVAL, a, b, c))
    (left, from_left), (right, from_right) = (
        close(has_slope(L, c, side, ZERO), epsilon) for side in (LEFT, RIGHT)
    )

    before = near_boundary(some, c - t, And(a <= t, t < c), _is_slow(t), use(so_far, t))
    steps = level, from_left, instance(before, {t: c - h})
    reached = somewhere(And(at_c, a < c), _is_slow(c), [left], *steps, radius=c - a)
    reached = derive(at_c, _is_slow(c), reached)

    short = such_that(right, r)
    steps = before, reached, use(short, t - c)
    further = show(And(at_c, short, v <= c + r), put(so_far, {u: v}), *steps)
    never = near_boundary(some, r, And(at_c, short), FALSE, further)
    never = obtain(right, [r], at_c, FALSE, level, from_right, never)
    ends = show(given, put(so_far, {u: a})), use(put(so_far, {u: b}), b)
    return obtain(some, [c], And(given, Not(_is_slow(b))), FALSE, fact, *ends, never)


@cache
def squeezed() -> Fact:
    """M has the derivative c = L(θ), if its chords from θ have slopes between values of L."""
    height, limit = M(t) - M(theta) - c * (t - theta), (L(t) - c) * (t - theta)
    between = ForAll(t, Implies(I(t), And(height >= 0, height <= limit)))
    given = And(INSIDE, has_derivative(L, theta, s), c == L(theta), between)
    claim, steps = has_derivative(M, theta, c), []
    for side, tends in zip(SIDES, claim.children(), strict=True):
        near, fact = close(has_slope(L, theta, side, s), ONE)
        small = eventually(
            And(given, epsilon > 0),
            at(tends, epsilon).arg(1),
            [ROOM, near],
            fact,
            use(between, step(side)),
            radius=epsilon / (size(s) + 1),
        )
        steps.append(show(given, tends, small, names=[epsilon]))
    return derive(given, claim, *steps)
