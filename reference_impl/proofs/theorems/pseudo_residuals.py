from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, ForAll, If, Lambda, Or

from ..._loss import Loss
from ..._numbers.scalars import LEFT, RIGHT
from ..core import Fact, Term, define, instance
from ..core.language import FUNCTION, REAL
from ..lemmas import calculus, slopes
from ..lemmas.calculus import SIDES, L, close, step
from ..lemmas.convex import Convex
from ..lemmas.expectations import expect, finite, outcomewise
from ..lemmas.logic import at, conclusion, derive, eventually, exhibit, show, use
from ..lemmas.samples import ON_SAMPLE, spelled_out, stated
from ..lemmas.slopes import (
    AT_THETA,
    LOSS,
    RISKS_ARE_FINITE,
    pull,
)
from ..losses import absolute, huber, square, tilted
from ..notation import (
    IS_SAMPLE,
    OMEGA,
    TRUE,
    ZERO,
    E,
    delta,
    epsilon,
    exists,
    has_slope,
    is_finite,
    minimizes,
    mix,
    one_y,
    put,
    slope,
    surely,
    t,
    tau,
    theta,
    u,
    value,
    y,
)
from ..proof import proves
from ..statement import Statement
from .true_slopes import EXAMPLE

IS_BEST = minimizes(LOSS, theta)
# A choice of pseudo-residuals may tell equal outcomes apart, or be a function of the outcome.
CHOICE, RULE = z3.Function("ρ", REAL, REAL)(OMEGA), z3.Const("ρ", FUNCTION)


def is_pseudo_residual(number: Term, loss: Loss = LOSS, outcome: Term = y) -> Term:
    left, right = (slope(loss, theta, side, outcome) for side in SIDES)
    return And(-right <= number, number <= -left)


def cancels(residual: Term) -> Term:
    return And(surely(is_pseudo_residual(residual)), E(residual) == 0)


@cache
def enough() -> Fact:
    given, known = And(AT_THETA, surely(is_pseudo_residual(CHOICE))), slopes.finite_slopes()
    between = And(-pull(LOSS, RIGHT) <= E(CHOICE), E(CHOICE) <= -pull(LOSS, LEFT))
    averaged = expect(given, between, known, finite(given, CHOICE, known))
    return derive(And(AT_THETA, cancels(CHOICE)), IS_BEST, averaged, slopes.optimality())


@cache
def needed() -> Fact:
    """Mix the two slopes in the same proportion at every outcome."""
    claim, left, right = exists(RULE, cancels(RULE[y])), pull(LOSS, LEFT), pull(LOSS, RIGHT)
    rule = Lambda(u, -mix * slope(LOSS, theta, LEFT, u) - (1 - mix) * slope(LOSS, theta, RIGHT, u))
    given, known = And(AT_THETA, mix >= 0, mix <= 1), slopes.finite_slopes()
    in_order = instance(
        slopes.of_each_loss(calculus.slopes_in_order()),
        {calculus.SLOPES[side]: slope(LOSS, theta, side) for side in SIDES},
    )
    mixed = derive(
        And(given, mix * left + (1 - mix) * right == 0),
        claim,
        outcomewise(given, is_pseudo_residual(rule[y]), in_order, calculus.inside()),
        expect(given, E(rule[y]) == -mix * left - (1 - mix) * right, known),
        exhibit(claim, rule),
    )
    balanced = instance(mixed, {mix: If(left == right, ZERO, right / (right - left))})
    return derive(And(AT_THETA, IS_BEST), claim, balanced, slopes.optimality())


def on_sample(fact: Fact) -> Fact:
    """On a sample every risk is finite."""
    given, claim = (put(each, ON_SAMPLE) for each in fact.formula.children())
    risks = put(RISKS_ARE_FINITE, ON_SAMPLE)
    are_finite = show(IS_SAMPLE, risks, *spelled_out(is_finite(LOSS, t)))
    return derive(
        And(IS_SAMPLE, z3.substitute(given, (risks, TRUE))),
        claim,
        instance(fact, ON_SAMPLE),
        are_finite,
    )


@proves("thm-pseudo-residuals", part=1)
def on_data() -> Iterator[Statement]:
    for fact in (enough(), needed()):
        yield stated(on_sample(fact), EXAMPLE)


@proves("thm-pseudo-residuals", part=2)
def on_average() -> Iterator[Statement]:
    for fact in (define(enough(), CHOICE, RULE[y]), needed()):
        yield stated(fact, EXAMPLE)


def named_slopes(convex: Convex) -> Fact:
    """Call the loss at one outcome L. Its slopes are those that the package gives."""
    is_loss = ForAll(t, L(t) == value(convex.loss, t, one_y))
    given, known = And(convex.parameters, is_loss), define(convex.derivatives, y, one_y)
    steps = []
    for side, of_loss in zip(SIDES, conclusion(known).children(), strict=True):
        claim = has_slope(L, theta, side, slope(convex.loss, theta, side, one_y))
        near, limit = close(of_loss, epsilon)
        facts = known, limit, use(is_loss, theta), use(is_loss, step(side))
        small = eventually(And(given, epsilon > 0), at(claim, epsilon).arg(1), [near], *facts)
        steps += [show(given, claim, small, names=[epsilon])]
    return derive(given, And([*map(conclusion, steps)]), *steps)


@proves("thm-pseudo-residuals", part=3)
def named_losses() -> Iterator[Statement]:
    r, residual = z3.Real("ρ"), one_y - theta

    def jumps(below: Term, above: Term) -> Term:
        at_kink = And(residual == 0, below <= r, r <= above)
        return Or(And(residual < 0, r == below), at_kink, And(residual > 0, r == above))

    formulas = [
        (square.LOSS, r == 2 * residual),
        (absolute.LOSS, jumps(z3.RealVal(-1), z3.RealVal(1))),
        (tilted.LOSS, jumps(tau - 1, tau)),
        (huber.LOSS, r == If(residual > delta, delta, If(residual < -delta, -delta, residual))),
    ]
    for convex, formula in formulas:
        named = named_slopes(convex)
        given, has_slopes = named.formula.children()
        claim = And(has_slopes, is_pseudo_residual(r, convex.loss, one_y) == formula)
        example = {L(t): value(convex.loss, t, one_y)}
        yield Statement(given, claim, named, example=example).named(convex.name)
