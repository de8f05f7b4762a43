from collections.abc import Iterator
from functools import cache, partial

from z3 import And, If, substitute

from ...losses import Logistic, LogLoss
from ..core import Fact, Term, instance
from ..core.language import EXP, LOG
from ..lemmas.exponentials import (
    exp_of_log,
    exp_of_opposites,
    sigmoid,
    sigmoid_is_a_share,
    softplus,
    softplus_balance,
    softplus_curvature,
    softplus_tangent,
)
from ..lemmas.logarithms import exponential, log_product
from ..lemmas.logic import conclusion, derive
from ..lemmas.margins import ETA, EVEN_CLASSES, IS_UNCERTAIN, Margin, only_minimizer
from ..lemmas.samples import stated
from ..notation import ONE, TRUE, a, b, c, one_y, put, risk, t, theta, u, v, value, y
from ..proof import proves
from ..statement import Statement


def logs() -> list[Fact]:
    positive = derive(TRUE, softplus(u) > 0, sigmoid_is_a_share())
    facts = softplus_tangent(), softplus_curvature(), positive
    return [instance(fact, {u: -y * theta, v: -y * t}) for fact in facts]


LOSS = Margin(Logistic(), curvature=ONE, logs=logs)
GIVEN = And(LOSS.data, IS_UNCERTAIN)
LOG_ODDS, ON_EVEN_CLASSES = LOG(ETA / (1 - ETA)), LOG(ONE)


def least_at_the_log_ratio(plus: Term, minus: Term) -> Fact:
    """With these weights on the two classes, any other score t has a higher risk."""
    tangents = [instance(softplus_tangent(), {u: sign * c, v: sign * t}) for sign in (-1, 1)]
    mixture, positive = a * softplus(-t) + b * softplus(t), And(a > 0, b > 0)
    given = And(positive, t != c, a * sigmoid(-c) == b * sigmoid(c))
    beats = instance(derive(given, mixture > put(mixture, {t: c}), *tangents), {c: LOG(a / b)})
    beats = derive(And(positive, t != LOG(a / b)), conclusion(beats), beats, softplus_balance())
    return instance(beats, {a: plus, b: minus})


def chances(score: Term) -> Fact:
    """The two losses of a score are −log p and −log(1 − p), for p = 1/(1 + exp(−score))."""
    p = 1 / (1 + EXP(-u))
    shares = [sigmoid_is_a_share(), instance(sigmoid_is_a_share(), {u: -u})]
    named = derive(TRUE, And(sigmoid(u) == p, sigmoid(-u) == 1 - p), *shares)
    claim = And(softplus(-u) == -LOG(p), softplus(u) == -LOG(1 - p))
    steps = named, exponential(-softplus(u)), exponential(-softplus(-u))
    return instance(derive(TRUE, claim, *steps), {u: score})


@cache
def log_odds() -> Fact:
    beats = least_at_the_log_ratio(ETA, 1 - ETA)
    return only_minimizer(GIVEN, partial(value, LOSS.loss), LOG_ODDS, beats)


@proves("thm-logistic", part=1)
def minimizer() -> Iterator[Statement]:
    yield stated(log_odds(), EVEN_CLASSES | {theta: ON_EVEN_CLASSES})
    steps = exp_of_log(a / (1 - a)), instance(exp_of_opposites(), {u: LOG(a / (1 - a))})
    share = derive(And(a > 0, a < 1), 1 / (1 + EXP(-LOG(a / (1 - a)))) == a, *steps)
    entropy = -ETA * LOG(ETA) - (1 - ETA) * LOG(1 - ETA)
    at_best = instance(share, {a: ETA}), chances(LOG_ODDS), LOSS.risk_at(LOG_ODDS)
    yield Statement(GIVEN, risk(LOSS.loss, LOG_ODDS) == entropy, *at_best)


@proves("thm-logistic", part=2)
def one_class() -> Iterator[Statement]:
    steps = instance(softplus_tangent(), {u: -b, v: -a}), exponential(-softplus(b))
    return LOSS.keeps_falling(derive(a < b, softplus(-b) < softplus(-a), *steps))


@proves("thm-logistic", part=3)
def log_loss_of_a_probability() -> Iterator[Statement]:
    log_loss = value(LogLoss(), 1 / (1 + EXP(-theta)), (1 + one_y) / 2)
    claim = value(LOSS.loss, theta, one_y) == log_loss
    yield Statement(LOSS.at_number(one_y), claim, chances(theta))


@proves("thm-logistic", part=4)
def class_weights() -> Iterator[Statement]:
    given, best = And(GIVEN, a > 0, b > 0), LOG_ODDS + LOG(a / b)
    plus, minus = a * ETA, b * (1 - ETA)
    added = derive(given, LOG(plus / minus) == best, log_product(ETA / (1 - ETA), a / b))
    beats = instance(least_at_the_log_ratio(u, v), {u: plus, v: minus})
    beats = derive(
        And(given, t != best),
        substitute(conclusion(beats), (LOG(plus / minus), best)),
        beats,
        added,
    )
    fact = only_minimizer(given, lambda t: If(y == 1, a, b) * value(LOSS.loss, t), best, beats)
    yield stated(fact, EVEN_CLASSES | {a: ONE, b: ONE, theta: 2 * ON_EVEN_CLASSES})


@proves("thm-logistic", part=5)
def best_predictor() -> Iterator[Statement]:
    yield LOSS.given_the_input(log_odds(), LOG_ODDS, ON_EVEN_CLASSES)


@proves("thm-logistic", part=None)
def shipped_code() -> Iterator[Statement]:
    return LOSS.basics()
