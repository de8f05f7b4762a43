"""What follows from the tangents of the logarithm."""

from functools import cache

from z3 import And, Implies

from ..core import Fact, Term, instance
from ..core.analysis import LOG_AND_EXP
from ..core.language import EXP, LOG
from ..notation import TRUE, a, b, c, mix
from .logic import derive, scaled


def log_tangent(point: Term, touching: Term) -> Fact:
    """At the point, log lies strictly below its tangent from elsewhere."""
    return instance(_part(0), {a: point, b: touching})


def log_chord(one: Term, other: Term) -> list[Fact]:
    """A chord of log is less steep than the tangent at one end, and steeper than at the other."""
    return [log_tangent(one, other), log_tangent(other, one)]


def log_product(one: Term, other: Term) -> Fact:
    return instance(_part(1), {a: one, b: other})


def log_gap(point: Term, touching: Term) -> Term:
    """How far log lies below its tangent from elsewhere."""
    return 1 / touching * (point - touching) - (LOG(point) - LOG(touching))


def log_gap_bounds(weight: Term, point: Term, touching: Term) -> Fact:
    """The gap is not negative. If the point is at least half of the other, a parabola bounds it."""
    positive, gap = And(a > 0, b > 0), log_gap(a, b)
    parabola = 2 / (b * b) * (a - b) * (a - b)
    steps = [
        derive(positive, gap >= 0, log_tangent(a, b)),
        derive(And(positive, 2 * a >= b), gap <= parabola, log_tangent(b, a)),
        scaled(c, gap),
        scaled(c, parabola - gap),
    ]
    claim = And(c * gap >= 0, Implies(2 * a >= b, c * gap <= c * parabola))
    fact = derive(And(positive, c >= 0), claim, *steps)
    return instance(fact, {c: weight, a: point, b: touching})


def exponential(power: Term) -> Fact:
    """It is positive, and log undoes it."""
    return instance(derive(TRUE, And(EXP(c) > 0, LOG(EXP(c)) == c), LOG_AND_EXP), {c: power})


@cache
def _part(place: int) -> Fact:
    return derive(*LOG_AND_EXP.formula.arg(place).children(), LOG_AND_EXP)


@cache
def between_exponentials() -> Fact:
    """exp and 1/exp lie strictly below their chords."""
    power = mix * a + (1 - mix) * b
    one, other, between = EXP(a), EXP(b), EXP(power)
    given, known = And(a != b, mix > 0, mix < 1), [exponential(each) for each in (a, b, power)]
    steps = [
        derive(
            given,
            between < mix * one + (1 - mix) * other,
            *known,
            log_tangent(one, between),
            log_tangent(other, between),
        ),
        derive(
            given,
            1 / between < mix * (1 / one) + (1 - mix) * (1 / other),
            *known,
            log_tangent(between, one),
            log_tangent(between, other),
        ),
    ]
    return derive(
        given,
        And(one > 0, other > 0, between > 0, *(step.formula.arg(1) for step in steps)),
        *known,
        *steps,
    )
