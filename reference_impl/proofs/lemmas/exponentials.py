"""exp and the softplus log(1 + eᵘ): their tangents, from those of the logarithm."""

from functools import cache

from z3 import And, Implies

from ..core import Fact, Term, instance
from ..core.language import EXP, LOG
from ..notation import ONE, TRUE, a, b, size, u, v
from .logarithms import exponential, log_chord, log_product, log_tangent
from .logic import by_cases, conclusion, derive


def softplus(power: Term) -> Term:
    return LOG(1 + EXP(power))


def sigmoid(power: Term) -> Term:
    """The slope of the softplus, as the logistic loss computes it."""
    return EXP(-softplus(-power))


def exp_of_log(number: Term) -> Fact:
    steps = exponential(LOG(a)), *log_chord(EXP(LOG(a)), a)
    return instance(derive(a > 0, EXP(LOG(a)) == a, *steps), {a: number})


def exp_of_sum(one: Term, other: Term) -> Fact:
    return instance(_exp_of_sum(), {u: one, v: other})


@cache
def _exp_of_sum() -> Fact:
    product = EXP(u) * EXP(v)
    steps = [*map(exponential, (u, v, u + v)), log_product(EXP(u), EXP(v)), exp_of_log(product)]
    return derive(TRUE, And(EXP(u + v) == product, EXP(u) > 0, EXP(v) > 0), *steps)


@cache
def exp_of_opposites() -> Fact:
    claim = And(EXP(u) * EXP(-u) == 1, EXP(u) > 0, EXP(-u) > 0)
    return derive(TRUE, claim, exp_of_sum(u, -u), exp_of_sum(0 * ONE, 0 * ONE))


@cache
def exp_tangent() -> Fact:
    """At v, exp lies strictly above its tangent from u."""
    above = Implies(u != v, EXP(v) > EXP(u) + EXP(u) * (v - u))
    steps = exponential(u), exponential(v), log_tangent(EXP(v), EXP(u))
    return derive(TRUE, And(above, EXP(u) > 0, EXP(v) > 0), *steps)


@cache
def exp_curvature() -> Fact:
    steps = [instance(exp_tangent(), {u: p, v: q}) for p, q in [(u, v), (v, u)]]
    rises = [instance(exp_tangent(), {u: p, v: u + 1}) for p in (u, v)]
    near, most = size(v - u) <= 1, EXP(u + 1)
    below = derive(near, And(EXP(u) <= most, EXP(v) <= most), *rises)
    claim = EXP(v) - EXP(u) - EXP(u) * (v - u) <= most * (v - u) * (v - u)
    return by_cases(near, claim, u < v, facts=[*steps, below])


@cache
def sigmoid_is_a_share() -> Fact:
    """The two classes get the odds eᵘ to 1, and the softplus is positive."""
    whole, opposite = 1 + EXP(u), 1 + EXP(-u)
    steps = [exp_of_opposites(), log_product(EXP(u), opposite), exponential(u)]
    mirrored = derive(TRUE, softplus(u) == u + softplus(-u), *steps)
    steps = [instance(exp_of_opposites(), {u: softplus(u)}), exp_of_log(whole), exponential(u)]
    rest = derive(TRUE, And(sigmoid(-u) * whole == 1, sigmoid(-u) > 0), *steps)
    odds = derive(TRUE, sigmoid(u) == EXP(u) * sigmoid(-u), mirrored, exp_of_sum(u, -softplus(u)))
    steps = [log_tangent(ONE, whole), log_product(ONE, ONE), exponential(u)]
    known = [mirrored, rest, odds, derive(TRUE, And(softplus(u) > 0, EXP(u) > 0), *steps)]
    shares = And(sigmoid(u) + sigmoid(-u) == 1, sigmoid(u) > 0)
    return derive(TRUE, And(shares, *map(conclusion, known)), *known)


def _shares(power: Term) -> Fact:
    """The linear part of that."""
    p, q = sigmoid(u), sigmoid(-u)
    logs = And(LOG(p) == u - softplus(u), LOG(q) == -softplus(u))
    steps = sigmoid_is_a_share(), exponential(-softplus(u)), exponential(-softplus(-u))
    return instance(derive(TRUE, And(p + q == 1, p > 0, q > 0, logs), *steps), {u: power})


@cache
def softplus_tangent() -> Fact:
    """At v, the softplus lies strictly above its tangent from u."""
    steps = [log_tangent(sigmoid(v), sigmoid(u)), log_tangent(sigmoid(-v), sigmoid(-u))]
    above = softplus(v) > softplus(u) + sigmoid(u) * (v - u)
    return derive(u != v, above, *steps, _shares(u), _shares(v))


@cache
def softplus_curvature() -> Fact:
    """The sigmoid rises more slowly than its argument."""
    rise = sigmoid(v) - sigmoid(u)
    steps = [_shares(u), _shares(v), log_tangent(sigmoid(u), sigmoid(v))]
    grows = derive(u < v, softplus(u) < softplus(v), softplus_tangent(), _shares(u))
    slow = derive(u < v, rise <= v - u, *steps, grows)
    claim = softplus(v) - softplus(u) - sigmoid(u) * (v - u) <= (v - u) * (v - u)
    back = [instance(fact, {u: v, v: u}) for fact in (softplus_tangent(), slow)]
    return by_cases(TRUE, claim, u < v, v < u, facts=[slow, *back])


@cache
def softplus_balance() -> Fact:
    """With the weights a and b on the two classes, the slopes cancel at log(a/b)."""
    best, given = LOG(a / b), And(a > 0, b > 0)
    odds = derive(TRUE, sigmoid(u) == EXP(u) * sigmoid(-u), sigmoid_is_a_share())
    steps = instance(odds, {u: best}), exp_of_log(a / b)
    return derive(given, a * sigmoid(-best) == b * sigmoid(best), *steps)
