"""What follows from the tangents of the logarithm."""

from functools import cache

from z3 import And

from ..core import Fact, Term, instance
from ..core.analysis import LOG_AND_EXP
from ..core.language import EXP, LOG
from ..notation import TRUE, a, b, c, mix
from .logic import derive


def log_tangent(point: Term, touching: Term) -> Fact:
    """At the point, log lies strictly below its tangent from elsewhere."""
    return instance(_part(0), {a: point, b: touching})


def log_chord(one: Term, other: Term) -> list[Fact]:
    """A chord of log is less steep than the tangent at one end, and steeper than at the other."""
    return [log_tangent(one, other), log_tangent(other, one)]


def log_product(one: Term, other: Term) -> Fact:
    return instance(_part(1), {a: one, b: other})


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
