"""What holds for every loss of the package. A new loss inherits these proofs."""

from collections.abc import Iterator
from importlib import import_module

import z3
from z3 import And, Implies

from ..._numbers.scalars import LEFT, RIGHT
from ...losses import LOSSES
from ..convex import SIDES, Convex
from ..core import Term, Theorem, define, instance
from ..lemmas import add_up, derive, theorem
from ..notation import (
    DISTRIBUTION,
    SAMPLE,
    a,
    allowed,
    average,
    b,
    every,
    i,
    minimizes,
    put,
    slope,
    t,
    theta,
    total,
    value,
)
from ..proof import FINITE, proves

mix = z3.Real("λ")
BETWEEN = mix * a + (1 - mix) * b
ON_CHORD = And(mix >= 0, mix <= 1)


def every_loss() -> list[Convex]:
    """The proofs about a loss are in a file of the same name as the loss's own."""
    names = (kind.__module__.rpartition(".")[2] for kind in LOSSES)
    return [import_module(f"..losses.{name}", __package__).LOSS for name in names]


def below_chord(function: Term) -> Term:
    """The inequality that defines convexity, for a function of θ."""
    at_a, at_b, between = (put(function, {theta: point}) for point in (a, b, BETWEEN))
    return between <= mix * at_a + (1 - mix) * at_b


def convex_loss(convex: Convex) -> Theorem:
    """Both ends of a chord lie above the tangent at any point between them."""
    loss = convex.loss
    given = And(put(convex.point, {theta: a, t: b}), ON_CHORD)
    inside = derive(given, allowed(loss, BETWEEN))
    ends = [instance(convex.tangents[RIGHT], {theta: BETWEEN, t: end}) for end in (a, b)]
    names = at_a, at_b, between, tilt = z3.Reals("at_a at_b between tilt")
    above = [at - between - tilt * (end - BETWEEN) >= 0 for at, end in [(at_a, a), (at_b, b)]]
    mixed = derive(And(ON_CHORD, *above), between <= mix * at_a + (1 - mix) * at_b)
    terms = [*(value(loss, point) for point in (a, b, BETWEEN)), slope(loss, BETWEEN, RIGHT)]
    ours = instance(mixed, dict(zip(names, terms, strict=True)))
    return theorem(given, below_chord(value(loss, theta)), inside, ours, *ends)


@proves("thm-convex-risk", "every n, all data and weights, every loss of the package")
def convexity() -> Iterator[Theorem]:
    f = z3.Function("f", z3.IntSort(), z3.RealSort(), z3.RealSort())(i, theta)
    each_convex = And(ON_CHORD, every(below_chord(f)))
    summed = add_up(each_convex, below_chord(total(f)))
    averaged = theorem(And(SAMPLE, each_convex), below_chord(average(f)), summed)
    yield averaged

    for convex in every_loss():
        loss, one_point = value(convex.loss, theta), convex_loss(convex)
        yield one_point
        given = And(put(convex.data, {theta: a}), allowed(convex.loss, b), ON_CHORD)
        all_points = add_up(given, every(below_chord(loss)), one_point.fact)
        ours = define(averaged.fact, f, loss)
        yield theorem(And(SAMPLE, given), below_chord(average(loss)), all_points, ours)


def optimality_condition(convex: Convex, given: Term) -> Theorem:
    condition = And(convex.risk_slope(LEFT) <= 0, convex.risk_slope(RIGHT) >= 0)
    signs = derive(SAMPLE, condition == And(convex.pull(LEFT) <= 0, convex.pull(RIGHT) >= 0))
    return theorem(given, minimizes(convex.loss, theta) == condition, convex.optimality, signs)


def interval(convex: Convex) -> Theorem:
    """A prediction between two minimizers a and b is a minimizer."""
    loss = convex.loss
    given = And(convex.given, allowed(loss, a), a < theta, theta < b)
    ends = And(minimizes(loss, a), minimizes(loss, b))
    # The risk at θ is no less than at either end, and its tangents pass below both.
    slopes = [
        derive(
            And(given, ends),
            side * convex.pull(side) >= 0,
            instance(convex.supporting_lines[side], {t: end}),
            instance(convex.least, {theta: end, t: theta}),
        )
        for side, end in [(LEFT, b), (RIGHT, a)]
    ]
    return theorem(given, Implies(ends, minimizes(loss, theta)), convex.optimality, *slopes)


@proves(
    "thm-optimality",
    "the risk of every loss of the package, for every n",
    on_paper="other convex functions, and functions of several variables",
)
def optimality() -> Iterator[Theorem]:
    for convex in every_loss():
        yield from (convex.derivative(side) for side in SIDES)
        yield optimality_condition(convex, convex.given)
        yield interval(convex)


@proves(
    "thm-true-slopes",
    f"{FINITE}, every loss of the package",
    on_paper="other distributions and losses, and when the risk is finite",
)
def true_slopes() -> Iterator[Theorem]:
    for convex in every_loss():
        yield optimality_condition(convex, And(DISTRIBUTION, convex.data))
