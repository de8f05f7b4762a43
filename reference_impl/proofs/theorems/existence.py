from collections.abc import Iterator
from functools import cache

import z3
from z3 import And

from ..core import Fact, instance
from ..lemmas.conditioning import (
    STAR,
    best_predictors,
    lifted,
    locally,
    measurable_choice,
)
from ..lemmas.convex import Convex
from ..lemmas.existence import existence
from ..lemmas.expectations import outcomewise
from ..lemmas.logic import conclusion, exhibit, obtain, such_that, use
from ..lemmas.samples import stated
from ..losses import expectile, fractional, huber, percentage
from ..notation import (
    HALF,
    ONE,
    F,
    a,
    at_input,
    exists,
    is_best_predictor,
    put,
    surely,
    tau,
    theta,
    u,
    v,
    x,
    y,
)
from ..proof import proves
from ..statement import Statement

FOUR = [expectile.LOSS, huber.LOSS, percentage.LOSS, fractional.LOSS]
UNIQUE = {expectile.LOSS: expectile.uniqueness, fractional.LOSS: fractional.uniqueness}


@proves("thm-true-existence", part=1)
def best_constants() -> Iterator[Statement]:
    for convex in FOUR:
        yield stated(existence(convex)).named(convex.name)
    for convex, uniqueness in UNIQUE.items():
        yield stated(uniqueness()).named(f"{convex.name}: uniqueness")


@cache
def by_slopes(convex: Convex) -> Fact:
    condition = conclusion(convex.optimality).arg(1)
    some = exists(theta, condition)
    steps = existence(convex), convex.optimality, exhibit(some, theta)
    solvable = obtain(conclusion(existence(convex)), [theta], convex.data, some, *steps)
    chosen = measurable_choice(convex.data, condition, solvable)
    return best_predictors(convex, convex.data, condition, convex.optimality, chosen)


@proves("thm-true-existence", part=2)
def best_predictors_exist() -> Iterator[Statement]:
    for convex in FOUR:
        yield stated(by_slopes(convex)).named(convex.name)
    for convex, uniqueness in UNIQUE.items():
        yield almost_surely_unique(convex, uniqueness()).named(f"{convex.name}: uniqueness")


def almost_surely_unique(convex: Convex, uniqueness: Fact) -> Statement:
    """At almost every input the conditional risk has one minimizer, and both predictors give it."""
    condition, one = conclusion(convex.optimality).arg(1), conclusion(uniqueness)
    both = And(convex.data, put(condition, {theta: u}), put(condition, {theta: v}))
    steps = [use(such_that(one, a), point) for point in (u, v)]
    steps += [instance(convex.optimality, {theta: point}) for point in (u, v)]
    same = obtain(one, [a], both, u == v, uniqueness, *steps)
    same = instance(locally(same), {u: F[x], v: STAR[x]})

    meet = [surely(at_input(condition, each)) for each in (F, STAR)]
    agree = outcomewise(And(convex.data, *meet), F[x] == STAR[x], lifted(convex.data), same)
    best = [is_best_predictor(convex.loss, each) for each in (F, STAR)]
    solved = by_slopes(convex), instance(by_slopes(convex), {F: STAR})
    example = {y: ONE, tau: HALF} | {each: z3.Lambda(a, ONE) for each in (F, STAR)}
    return Statement(And(convex.data, *best), conclusion(agree), agree, *solved, example=example)
