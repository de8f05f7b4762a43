"""Poisson, Gamma and log loss, as the table on the page of the Bregman losses writes them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from z3 import And

from ..._loss import BINARY, NONNEGATIVE, POSITIVE, PROBABILITIES, where
from ..core.language import LOG
from ..lemmas.bregman import MEAN, Bregman
from ..lemmas.conditioning import best_predictors, by_formula
from ..lemmas.expectations import expect
from ..lemmas.logarithms import log_product, log_tangent
from ..lemmas.logic import derive
from ..lemmas.samples import stated
from ..notation import (
    OMEGA,
    ONE,
    AnyLoss,
    allowed,
    at_input,
    chance,
    minimizes,
    only,
    surely,
    t,
    theta,
    x,
    y,
)
from ..proof import proves
from ..statement import Statement


class Poisson(AnyLoss):
    theta_domain, y_domain = POSITIVE, NONNEGATIVE

    def value(self, theta: Any, y: Any) -> Any:
        return theta - y + y * np.log(y / theta)


class Gamma(AnyLoss):
    theta_domain = y_domain = POSITIVE

    def value(self, theta: Any, y: Any) -> Any:
        return y / theta - np.log(y / theta) - 1


class LogLoss(AnyLoss):
    theta_domain, y_domain = PROBABILITIES, BINARY

    def value(self, theta: Any, y: Any) -> Any:
        return where(y == 1, -np.log(theta), -np.log(1 - theta))


POISSON = Bregman(
    Poisson(),
    phi=lambda t: t * LOG(t) - t,
    phi_prime=LOG,
    steps=lambda: [log_tangent(theta, t), log_product(t / theta, theta)],
    assumed=[y, y * LOG(y)],
)
GAMMA = Bregman(
    Gamma(),
    phi=lambda t: -LOG(t),
    phi_prime=lambda t: -1 / t,
    steps=lambda: [log_tangent(t, theta), log_product(t / theta, theta)],
    assumed=[y, LOG(y)],
)
LOG_LOSS = Bregman(
    LogLoss(),
    phi=lambda t: t * LOG(t) + (1 - t) * LOG(1 - t),
    phi_prime=lambda t: LOG(t) - LOG(1 - t),
    steps=lambda: [log_tangent(theta, t), log_tangent(1 - theta, 1 - t), log_product(ONE, ONE)],
    assumed=[],
)


@proves("thm-true-bregman", part=3)
def counts_and_amounts() -> Iterator[Statement]:
    for loss in (POISSON, GAMMA):
        yield stated(loss.only_the_mean)
        yield stated(loss.only_the_conditional_mean)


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
