"""What the shipped Poisson, Gamma and log losses ask for, under any law."""

from collections.abc import Iterator

from z3 import And

from ..lemmas.bregman import MEAN
from ..lemmas.conditioning import best_predictors, by_formula
from ..lemmas.expectations import expect
from ..lemmas.logic import derive
from ..lemmas.samples import stated
from ..losses.gamma import BREGMAN as GAMMA
from ..losses.log_loss import BREGMAN as LOG_LOSS
from ..losses.poisson import BREGMAN as POISSON
from ..notation import (
    OMEGA,
    ONE,
    allowed,
    at_input,
    chance,
    minimizes,
    only,
    surely,
    theta,
    x,
    y,
)
from ..proof import proves
from ..statement import Statement


@proves("thm-true-bregman", part=3)
def counts_and_amounts() -> Iterator[Statement]:
    for loss in (POISSON, GAMMA):
        yield stated(loss.only_the_mean).named(loss.name)
        yield stated(loss.only_the_conditional_mean).named(f"{loss.name}, given X")


@proves("thm-true-bregman", part=4)
def probabilities() -> Iterator[Statement]:
    loss, data, is_one = LOG_LOSS.loss, LOG_LOSS.data, chance(y == 1)
    is_uncertain, example = allowed(loss, is_one), {y: only(OMEGA > 2), x: ONE}
    solved = derive(
        And(data, is_uncertain),
        minimizes(loss, theta) == (theta == is_one),
        LOG_LOSS.only_the_mean,
        expect(data, MEAN == is_one),
    )
    yield stated(solved, example)
    given = And(data, surely(at_input(is_uncertain)))
    chosen = by_formula(given, theta == is_one, is_one)
    yield stated(best_predictors(LOG_LOSS, given, theta == is_one, solved, chosen), example)
