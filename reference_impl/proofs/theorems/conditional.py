from collections.abc import Iterator
from functools import cache

import z3
from z3 import And

from ..core import Fact, Term, instance
from ..lemmas.conditioning import (
    ANY_LOSS,
    STAR,
    best_predictors,
    is_locally_best,
    measurable_choice,
    pointwise,
    weakened,
)
from ..lemmas.expectations import outcomewise
from ..lemmas.logic import conclusion, derive
from ..lemmas.lowest import BY_STEPS, lowest_exists, steps_suffice
from ..lemmas.quantiles import Quantiles
from ..lemmas.samples import stated
from ..lemmas.slopes import LOSS
from ..losses import absolute, tilted
from ..notation import (
    TRUE,
    D,
    F,
    G,
    I,
    a,
    b,
    integrable,
    is_best_predictor,
    is_quantile,
    put,
    t,
    tau,
    theta,
    value,
    x,
    y,
)
from ..proof import proves
from ..statement import Statement
from .true_risk import STRICT_LEVEL

BEST_AT_EACH_INPUT = And(ANY_LOSS, is_locally_best(STAR), integrable(value(LOSS, STAR[x])))
EXAMPLE = {value(LOSS, a, b): (a - b) * (a - b), I(t): TRUE, D(t): TRUE, y: x}
EXAMPLE |= {each: z3.Lambda(t, t) for each in (STAR, F)}


@cache
def like_star() -> Fact:
    steps = instance(pointwise(), {G: STAR}), outcomewise(BEST_AT_EACH_INPUT, I(STAR[x]))
    return derive(BEST_AT_EACH_INPUT, conclusion(pointwise()), *steps)


@proves("thm-pointwise", part=1)
def star_is_best() -> Iterator[Statement]:
    fact = instance(like_star(), {F: STAR})
    yield Statement(BEST_AT_EACH_INPUT, is_best_predictor(LOSS, STAR), fact, example=EXAMPLE)


@proves("thm-pointwise", part=2)
def best_at_each_input() -> Iterator[Statement]:
    yield stated(like_star(), EXAMPLE)


@cache
def by_quantiles(quantiles: Quantiles) -> tuple[Fact, Fact]:
    """The best predictors are the conditional quantiles, and the lowest of those is one."""
    convex, level = quantiles.convex, {tau: quantiles.level}
    given, condition = And(convex.data, convex.two_sided), is_quantile(theta, quantiles.level)
    chosen = measurable_choice(given, put(BY_STEPS, level), lowest_exists(quantiles))
    enough = instance(steps_suffice(), level)
    quantile, lowest = (
        weakened(given, chosen, each, enough) for each in (condition, conclusion(enough))
    )
    return best_predictors(convex, given, condition, quantiles.minimizers, quantile), lowest


def minimizers(quantiles: Quantiles, given: Term) -> Iterator[Statement]:
    best, _ = by_quantiles(quantiles)
    yield Statement(given, conclusion(best).arg(0), best)


def lowest(quantiles: Quantiles, given: Term) -> Iterator[Statement]:
    best, measurable = by_quantiles(quantiles)
    yield Statement(given, And(conclusion(measurable), conclusion(best).arg(1)), best, measurable)


@proves("thm-conditional-median", part=1)
def medians() -> Iterator[Statement]:
    return minimizers(absolute.MEDIANS, integrable(y))


@proves("thm-conditional-median", part=2)
def lowest_median() -> Iterator[Statement]:
    return lowest(absolute.MEDIANS, integrable(y))


@proves("thm-conditional-quantile", part=1)
def quantiles() -> Iterator[Statement]:
    return minimizers(tilted.QUANTILES, STRICT_LEVEL)


@proves("thm-conditional-quantile", part=2)
def lowest_quantile() -> Iterator[Statement]:
    return lowest(tilted.QUANTILES, STRICT_LEVEL)
