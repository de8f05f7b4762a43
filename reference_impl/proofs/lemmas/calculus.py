"""A convex function L on an interval I: its chords, its slopes and its minimizers."""

from functools import cache

import z3
from z3 import And, ForAll, Implies, Not

from ..._numbers.scalars import LEFT, RIGHT
from ..core import Fact, Term, instance
from ..core.analysis import intermediate_value
from ..core.language import REAL
from ..notation import (
    FALSE,
    I,
    a,
    b,
    c,
    epsilon,
    exists,
    h,
    has_slope,
    is_convex,
    is_interior,
    is_interval,
    is_least,
    is_open_interval,
    put,
    quotient,
    s,
    size,
    t,
    theta,
    u,
    v,
)
from .logic import (
    at,
    conclusion,
    derive,
    eventually,
    exhibit,
    obtain,
    show,
    somewhere,
    such_that,
    use,
)

SIDES = (LEFT, RIGHT)
L, TILT = (z3.Function(name, REAL, REAL) for name in ("L", "σ"))
SLOPES = dict(zip(SIDES, z3.Reals("s₋ s₊"), strict=True))

INTERVAL, OPEN, CONVEX = is_interval(I), is_open_interval(I), is_convex(L, I)
INSIDE = is_interior(I, theta)
ROOM = INSIDE.arg(1)
HAS_SLOPES = And([has_slope(L, theta, side, SLOPES[side]) for side in SIDES])
IS_LEAST = is_least(L, I, theta)


def step(side: int, length: Term = h) -> Term:
    return theta + length if side == RIGHT else theta - length


def chord(point: Term) -> Term:
    return (L(point) - L(theta)) / (point - theta)


def close(limit: Term, tolerance: Term) -> tuple[Term, Fact]:
    """What a limit says for small h at this tolerance, and the fact that it says so."""
    return at(limit, tolerance).arg(1), use(limit, tolerance)


def inside() -> Fact:
    return derive(And(OPEN, I(theta)), INSIDE, use(OPEN.arg(1), theta))


def chords_rise(one: Term, other: Term) -> Fact:
    """Of the chords from θ to two other points, the one to the greater is the steeper."""
    return instance(_chords_rise(), {a: one, b: other})


@cache
def short_chord(side: int) -> Fact:
    return derive(h > 0, chord(step(side)) == quotient(L, theta, side, h))


@cache
def _chords_rise() -> Fact:
    below = derive(
        And(CONVEX, I(a), I(b), a < c, c < b),
        (b - a) * L(c) <= (b - c) * L(a) + (c - a) * L(b),
        use(CONVEX, a, b, (b - c) / (b - a)),
    )
    given = And(CONVEX, I(theta), I(a), I(b), a <= b, a != theta, b != theta)
    cases = [
        derive(And(given, p < q, q < r), chord(a) <= chord(b), instance(below, {a: p, c: q, b: r}))
        for p, q, r in [(theta, a, b), (a, theta, b), (a, b, theta)]
    ]
    return derive(given, chord(a) <= chord(b), *cases)


@cache
def tangent(side: int) -> Fact:
    """L lies above the line through θ with the slope s that it has on this side."""
    given = And(CONVEX, INSIDE, I(t), has_slope(L, theta, side, s))
    claim = L(t) >= L(theta) + s * (t - theta)
    # A chord to t on the wrong side of s would hold every short chord away from s.
    wrong = And(given, t != theta, (t - theta) * (chord(t) - s) < 0)
    near, limit = close(given.arg(3), size(chord(t) - s) / 2)
    in_order = chords_rise(step(side), t), chords_rise(t, step(side))
    named = [short_chord(side)]
    never = somewhere(
        wrong, claim, [ROOM, near], limit, *in_order, *named, radius=size(t - theta) / 2
    )
    return derive(given, claim, never)


@cache
def slopes_in_order() -> Fact:
    """If the left slope were the greater, its tangent would cross L just to the right of θ."""
    given, left, right = And(CONVEX, INSIDE, HAS_SLOPES), *SLOPES.values()
    near, limit = close(has_slope(L, theta, RIGHT, right), (left - right) / 2)
    above = instance(tangent(LEFT), {s: left, t: step(RIGHT)})
    never = somewhere(And(given, left > right), FALSE, [ROOM, near], limit, above)
    return derive(given, left <= right, never)


@cache
def optimality() -> Fact:
    given, left, right = And(CONVEX, INSIDE, HAS_SLOPES), *SLOPES.values()
    signs = And(left <= 0, right >= 0)
    tangents = [instance(tangent(side), {s: SLOPES[side]}) for side in SIDES]
    steps = [show(And(given, signs), IS_LEAST, *tangents)]
    for side, slope in SLOPES.items():  # a slope of the wrong sign leads downhill
        wrong = And(given, IS_LEAST, side * slope < 0)
        near, limit = close(has_slope(L, theta, side, slope), size(slope) / 2)
        steps.append(somewhere(wrong, signs, [ROOM, near], limit, use(IS_LEAST, step(side))))
    return derive(given, signs == IS_LEAST, *steps)


def boundary(condition: Term, lo: Term, hi: Term) -> tuple[Term, Fact]:
    """If the condition on u holds at lo and fails at hi, some c has both kinds of point near it."""
    fact = instance(intermediate_value(u, condition), {a: lo, b: hi})
    return conclusion(fact), fact


def near_boundary(some: Term, radius: Term, given: Term, claim: Term, *facts: Fact) -> Fact:
    """A claim that follows from a u that meets the condition and a v that fails it, both near c."""
    around = such_that(some, c)
    pair = at(around, radius).arg(1)
    return obtain(pair, [u, v], And(given, around), claim, use(around, radius), *facts)


@cache
def slope_exists(side: int) -> Fact:
    """It is the boundary of the numbers that lie beyond no chord on that side."""
    given, claim = And(CONVEX, INSIDE), exists(s, has_slope(L, theta, side, s))
    beside = And(given, I(a), I(b), side * (a - theta) < 0, side * (b - theta) > 0)
    is_below = ForAll(t, Implies(And(I(t), side * (t - theta) > 0), u <= side * chord(t)))
    lo, hi = side * chord(a), side * chord(b) + 1
    some, fact = boundary(is_below, lo, hi)

    limit = has_slope(L, theta, side, side * c)
    near = at(limit, epsilon).arg(1)
    below_u, below_v = is_below, put(is_below, {u: v})
    # Some chord is less steep than v, and each shorter one lies between it and u.
    between = And(given, below_u, size(u - c) <= epsilon, size(v - c) <= epsilon)
    shorter = eventually(
        And(between, Not(at(below_v, t))),
        near,
        [ROOM],
        use(below_u, step(side)),
        chords_rise(*[step(side), t][::side]),
        radius=size(t - theta),
    )
    either = show(And(between, Not(near)), below_v, shorter)
    tends = near_boundary(some, epsilon, And(given, epsilon > 0), near, either)
    tends = show(And(given, such_that(some, c)), limit, tends, names=[epsilon])

    in_order = chords_rise(*[a, t][::side]), chords_rise(*[a, b][::side])
    ends = show(beside, put(is_below, {u: lo}), in_order[0]), use(put(is_below, {u: hi}), b)
    there_is = derive(beside, some, fact, *ends, in_order[1])
    found = obtain(some, [c], beside, claim, there_is, tends, exhibit(claim, side * c))
    return somewhere(given, claim, [ROOM], instance(found, {a: step(-side), b: step(side)}))


# At each point u, L lies above a line of slope σ(u).
SUPPORTED = ForAll(u, ForAll(t, Implies(And(I(u), I(t)), L(t) >= L(u) + TILT(u) * (t - u))))


@cache
def minimizer_exists() -> Fact:
    """L is least where its slope passes from negative to positive."""
    given = And(INTERVAL, SUPPORTED, I(a), I(b), TILT(a) < 0, TILT(b) > 0)
    claim, least = exists(theta, IS_LEAST), put(IS_LEAST, {theta: c})
    some, fact = boundary(TILT(u) < 0, a, b)
    there_is = derive(given, some, fact, use(SUPPORTED, a, b), use(SUPPORTED, b, a))

    # From c towards a lower t, L would have to rise again from u or v, where it has hardly fallen.
    lower = And(given, I(c), I(t), L(t) < L(c))
    slack = (L(c) - L(t)) / (2 * size(TILT(c)) + 1)
    radius = z3.If(slack <= size(t - c), slack, size(t - c))
    steps = [
        derive(
            And(lower, I(w), side * (t - c) > 0, side * TILT(w) >= 0, size(w - c) <= radius),
            FALSE,
            use(SUPPORTED, w, t),
            use(SUPPORTED, c, w),
        )
        for w, side in [(u, LEFT), (v, RIGHT)]
    ]
    held = [use(INTERVAL, a, b, point) for point in (c, u, v)]
    is_positive = derive(lower, radius > 0)
    never = near_boundary(some, radius, lower, FALSE, *steps, *held, is_positive)
    found = show(And(given, such_that(some, c)), least, never, held[0])
    return obtain(some, [c], given, claim, there_is, found, exhibit(claim, c))
