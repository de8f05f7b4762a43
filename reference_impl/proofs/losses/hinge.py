from collections.abc import Iterator
from functools import cache

from z3 import And, If, Implies, Or

from ...losses import Hinge
from ..core import Fact
from ..lemmas.calculus import SIDES
from ..lemmas.conditioning import best_predictors, by_formula, lifted, locally
from ..lemmas.logic import derive
from ..lemmas.margins import ETA, Margin, two_terms
from ..lemmas.samples import stated
from ..notation import HALF, ONE, ZERO, minimizes, put, risk, slope, theta
from ..proof import proves
from ..statement import Statement

LOSS = Margin(Hinge(), curvature=ZERO)
IS_BEST = minimizes(LOSS.loss, theta)
SMALLER_SHARE = If((1 - ETA) - ETA >= 0, ETA, 1 - ETA)
CASES = [
    (ETA == 0, theta <= -1),
    (And(ETA > 0, ETA < HALF), theta == -1),
    (ETA == HALF, And(theta >= -1, theta <= 1)),
    (And(ETA > HALF, ETA < 1), theta == 1),
    (ETA == 1, theta >= 1),
]
IN_THE_TABLE = Or([And(case) for case in CASES])


@cache
def best_scores() -> Fact:
    pulls = [two_terms(slope(LOSS.loss, theta, side)) for side in SIDES]
    return derive(LOSS.data, IS_BEST == IN_THE_TABLE, LOSS.optimality, *pulls)


@proves("thm-hinge", part=1)
def minimizers() -> Iterator[Statement]:
    for shares, scores in CASES:
        yield Statement(And(LOSS.data, shares), IS_BEST == scores, best_scores())


@proves("thm-hinge", part=2)
def least_risk() -> Iterator[Statement]:
    claim = Implies(IS_BEST, risk(LOSS.loss, theta) == 2 * SMALLER_SHARE)
    yield Statement(LOSS.data, claim, best_scores(), LOSS.risk_at(theta), example=LOSS.example)


@proves("thm-hinge", part=3)
def best_predictor() -> Iterator[Statement]:
    commoner = If(ETA > HALF, ONE, -1)
    is_best = derive(LOSS.data, put(IN_THE_TABLE, {theta: commoner}), LOSS.risk_at(theta))
    chosen = by_formula(LOSS.data, IN_THE_TABLE, commoner, locally(is_best), lifted(LOSS.data))
    yield stated(best_predictors(LOSS, LOSS.data, IN_THE_TABLE, best_scores(), chosen))


@proves("thm-hinge", part=None)
def shipped_code() -> Iterator[Statement]:
    yield from LOSS.basics()
    yield LOSS.worked([1, 1, 1, -1], best=theta == 1, least="1/2")
