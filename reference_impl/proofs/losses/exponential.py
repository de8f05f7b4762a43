from collections.abc import Iterator
from functools import cache, partial

from z3 import And

from ...losses import Exponential
from ..core import Fact, instance
from ..core.language import EXP, LOG
from ..lemmas.exponentials import (
    exp_curvature,
    exp_of_log,
    exp_of_opposites,
    exp_of_sum,
    exp_tangent,
)
from ..lemmas.logic import derive
from ..lemmas.margins import ETA, EVEN_CLASSES, IS_UNCERTAIN, Margin, only_minimizer
from ..lemmas.samples import stated
from ..notation import ONE, a, b, c, put, risk, t, theta, u, v, value, y
from ..proof import proves
from ..statement import Statement

MARGINS = {u: -y * theta, v: -y * t}
LOSS = Margin(
    Exponential(),
    curvature=EXP(-y * theta + 1),
    logs=lambda: [instance(fact, MARGINS) for fact in (exp_tangent(), exp_curvature())],
)
GIVEN = And(LOSS.data, IS_UNCERTAIN)
BEST, ON_EVEN_CLASSES = LOG(ETA / (1 - ETA)) / 2, LOG(ONE) / 2


@cache
def balance() -> Fact:
    """At half the log-odds c of a share a, the two terms of the risk are equal."""
    odds, given = a / (1 - a), And(a > 0, a < 1)
    steps = exp_of_log(odds), exp_of_sum(c, c), instance(exp_of_opposites(), {u: c})
    one, other = a * EXP(-c), (1 - a) * EXP(c)
    claim = And(one == other, one > 0, one * other == a * (1 - a))
    return instance(derive(And(given, c == LOG(odds) / 2), claim, *steps), {a: ETA, c: BEST})


@cache
def half_the_log_odds() -> Fact:
    tangents = [instance(exp_tangent(), {u: sign * c, v: sign * t}) for sign in (-1, 1)]
    mixture = a * EXP(-t) + (1 - a) * EXP(t)
    given = And(a > 0, a < 1, t != c, a * EXP(-c) == (1 - a) * EXP(c))
    beats = instance(derive(given, mixture > put(mixture, {t: c}), *tangents), {a: ETA, c: BEST})
    beats = derive(And(GIVEN, t != BEST), beats.formula.arg(1), beats, balance())
    return only_minimizer(GIVEN, partial(value, LOSS.loss), BEST, beats)


@proves("thm-exponential", part=1)
def minimizer() -> Iterator[Statement]:
    yield stated(half_the_log_odds(), EVEN_CLASSES | {theta: ON_EVEN_CLASSES})
    least = risk(LOSS.loss, BEST)
    claim = And(least > 0, least * least == 4 * ETA * (1 - ETA))
    yield Statement(GIVEN, claim, LOSS.risk_at(BEST), balance())


@proves("thm-exponential", part=2)
def one_class() -> Iterator[Statement]:
    falls = derive(a < b, EXP(-b) < EXP(-a), instance(exp_tangent(), {u: -b, v: -a}))
    return LOSS.keeps_falling(falls)


@proves("thm-exponential", part=3)
def best_predictor() -> Iterator[Statement]:
    yield LOSS.given_the_input(half_the_log_odds(), BEST, ON_EVEN_CLASSES)


@proves("thm-exponential", part=None)
def shipped_code() -> Iterator[Statement]:
    return LOSS.basics()
