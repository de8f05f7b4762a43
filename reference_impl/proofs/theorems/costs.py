"""A table of costs, with the actions 1, …, m and the labels 1, …, d."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import z3
from z3 import And, ForAll, If, Implies

from ..._loss import Loss
from ..core import Fact, Term
from ..core.language import REAL
from ..lemmas.conditioning import best_predictors, measurable_choice, weakened
from ..lemmas.expectations import expect, finite
from ..lemmas.labels import (
    LABEL,
    LABELLED,
    SHARE,
    beats_each,
    by_labels,
    is_least_among,
    one_is_least,
)
from ..lemmas.logic import conclusion, derive, show, use
from ..lemmas.samples import stated
from ..lemmas.setting import Bounded
from ..notation import (
    ONE,
    TRUE,
    ZERO,
    E,
    a,
    b,
    chance,
    d,
    delta,
    has_least_mean,
    integrable,
    is_among,
    is_finite,
    is_least,
    is_quantile,
    minimizes,
    only,
    over_coordinates,
    put,
    t,
    theta,
    u,
    unknown_domain,
    value,
    y,
)
from ..proof import proves
from ..statement import Statement
from ..symbols import Symbol
from .mode import ETA, LOSS, MINUS, PLUS, TWO_LABELS, is_sign

COST, m = z3.Function("C", REAL, REAL, REAL), z3.Int("m")
NEVER_NEGATIVE = ForAll(a, ForAll(b, COST(a, b) >= 0))


class AnyTable(Loss):
    theta_domain = unknown_domain(partial(is_among, count=m))
    y_domain = unknown_domain(partial(is_among, count=d))

    def value(self, theta: Any, y: Any) -> Any:
        return Symbol(COST(theta.term, y.term))


class Table(Bounded):
    @property
    def finite_risk(self) -> Fact:
        return derive(self.given, is_finite(self.loss, theta), by_labels(partial(COST, theta)))

    @property
    def never_negative(self) -> Fact:
        return derive(self.at_number(u), COST(theta, u) >= 0, use(NEVER_NEGATIVE, theta, u))


TABLE = Table(AnyTable(), And(m >= 1, NEVER_NEGATIVE))
EXAMPLE = {m: z3.IntVal(2), COST(a, b): only(a != b)}


def expected_cost(action: Term) -> Term:
    return put(over_coordinates(COST(a, LABEL) * SHARE), {a: action})


IS_CHEAPEST = is_least(expected_cost, partial(is_among, count=m), theta)


@cache
def only_the_cheapest() -> Fact:
    best = minimizes(TABLE.loss, theta)
    risks = [by_labels(partial(COST, action)) for action in (theta, t)]
    if_ = show(And(LABELLED, IS_CHEAPEST), best, *risks, use(IS_CHEAPEST, t))
    only_if = show(And(LABELLED, best), IS_CHEAPEST, *risks, use(best, t))
    return derive(LABELLED, best == IS_CHEAPEST, if_, only_if)


@proves("thm-costs", part=1)
def least_expected_cost() -> Iterator[Statement]:
    summed = by_labels(partial(COST, theta))
    yield Statement(LABELLED, E(COST(theta, y)) == expected_cost(theta), summed)
    yield stated(only_the_cheapest(), EXAMPLE)


@proves("thm-costs", part=2)
def at_each_input() -> Iterator[Statement]:
    wins = is_least_among(expected_cost, m)
    winner = measurable_choice(TABLE.data, wins, one_is_least(expected_cost, m))
    enough = show(wins, IS_CHEAPEST, beats_each(expected_cost, m))
    chosen = weakened(TABLE.data, winner, IS_CHEAPEST, enough)
    yield stated(
        best_predictors(TABLE, TABLE.data, IS_CHEAPEST, only_the_cheapest(), chosen), EXAMPLE
    )


# The action +1 raises the alarm, and −1 does not.
FALSE_ALARM, MISS = z3.Reals("c₀ c₁")
ALARM = And(TWO_LABELS, FALSE_ALARM > 0, MISS > 0)


def alarm_cost(action: Term) -> Term:
    return put(only(a > y, FALSE_ALARM) + only(a < y, MISS), {a: action})


def _alarm_risk(action: Term) -> Fact:
    losses = alarm_cost(action)
    cases = [
        expect(And(ALARM, action == PLUS), E(losses) == FALSE_ALARM * (1 - ETA)),
        expect(And(ALARM, action == MINUS), E(losses) == MISS * ETA),
    ]
    either = If(action == PLUS, *map(conclusion, cases))
    claim = And(integrable(losses), Implies(is_sign(action), either))
    return derive(ALARM, claim, finite(TRUE, losses), *cases)


@proves("thm-costs", part=3)
def threshold() -> Iterator[Statement]:
    cut, level = (cost / (FALSE_ALARM + MISS) for cost in (FALSE_ALARM, MISS))
    for action, other, verdict in [(PLUS, MINUS, ETA >= cut), (MINUS, PLUS, ETA <= cut)]:
        best = has_least_mean(alarm_cost, is_sign, action, t)
        steps = [_alarm_risk(each) for each in (action, other, t)]
        steps += [show(And(ALARM, verdict), best, *steps), use(best, other)]
        below, up_to = (1 - ETA, ONE) if action is PLUS else (ZERO, 1 - ETA)
        shares = And(chance(y < a) == below, chance(y <= a) == up_to)
        steps += [expect(TWO_LABELS, put(shares, {a: action}))]
        claim = And(best == verdict, verdict == is_quantile(action, level))
        yield Statement(ALARM, claim, *steps)


def cost_with_abstention(action: Term) -> Term:
    """The action 0 abstains. Every other number names a label."""
    return If(action == 0, delta, value(LOSS, action))


def _risk_with_abstention(action: Term) -> Fact:
    losses = cost_with_abstention(action)
    cases = [
        expect(action == 0, E(losses) == delta),
        expect(action != 0, E(losses) == 1 - chance(y == action)),
    ]
    claim = And(integrable(losses), If(action == 0, *map(conclusion, cases)))
    return derive(TRUE, claim, finite(TRUE, losses), *cases)


@proves("thm-costs", part=4)
def abstention() -> Iterator[Statement]:
    def no_label_above(limit: Term) -> Term:
        return ForAll(t, Implies(t != 0, chance(y == t) <= limit))

    share = chance(y == theta)
    for given, action, verdict in [
        (TRUE, ZERO, no_label_above(1 - delta)),
        (theta != 0, theta, And(no_label_above(share), share >= 1 - delta)),
    ]:
        best = has_least_mean(cost_with_abstention, lambda _: TRUE, action, t)
        risks = [_risk_with_abstention(each) for each in (theta, t, ZERO)]
        if_ = show(And(given, verdict), best, *risks, use(verdict, t))
        only_if = show(And(given, best), verdict, *risks, use(best, t), use(best, ZERO))
        yield Statement(given, best == verdict, if_, only_if)
