"""Shorthands for the rules of the core, and facts about sums. None of this is trusted."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import z3
from z3 import And, ForAll, Implies

from .._loss import Loss
from .core import Fact, Term, Theorem, define, generalize, induction, instance, prove, specialize
from .notation import ONE, WEIGHTS, AnyLoss, W, Y, a, b, d, i, m, n, only, total, value, y

Data = Sequence[int | str]


def derive(given: Term, claim: Term, *facts: Fact) -> Fact:
    return prove(Implies(given, claim), *facts)


def add_up(given: Term, claim: Term, *facts: Fact) -> Fact:
    """A claim about sums, by induction on n. A fact about point i is used at the new point."""
    at_new_point = [instance(fact, {i: n}) for fact in facts]
    return induction(n, Implies(And(WEIGHTS, given), claim), *at_new_point)


def always(claim: Term, *facts: Fact) -> Fact:
    """A claim about sums that needs nothing but nonnegative weights."""
    return add_up(z3.BoolVal(True), claim, *facts)


def theorem(given: Term, claim: Term, *facts: Fact, points: int = 3) -> Theorem:
    """The hypotheses must have an example with this many points."""
    return Theorem(given, claim, *facts, sizes={n: points, m: 2, d: 2})


def for_all(variable: Term, given: Term, claim: Term, *facts: Fact) -> Fact:
    return generalize(derive(given, claim, *facts), variable)


def same_for_all(variable: Term, given: Term, one: Term, other: Term, *facts: Fact) -> Fact:
    """If two conditions agree at each value, then one holds everywhere iff the other does."""
    ways = [
        for_all(variable, And(given, ForAll(variable, p)), q, specialize(variable, p), *facts)
        for p, q in [(one, other), (other, one)]
    ]
    return derive(given, ForAll(variable, one) == ForAll(variable, other), *ways)


def for_loss(loss: Loss, fact: Fact) -> Fact:
    """A fact about `AnyLoss`, for this one."""
    return define(fact, value(AnyLoss(), a, b), value(loss, a, b))


def sample(data: Data, weights: Data | None = None) -> dict[Term, Term]:
    """Values for n, Y and W. A string such as "1/3" or "0.4" is an exact number."""
    return {n: z3.IntVal(len(data)), Y: _sequence(data), W: _sequence(weights or [1] * len(data))}


def _sequence(numbers: Data) -> Term:
    sequence = z3.K(z3.IntSort(), z3.RealVal(0))
    for index, number in enumerate(numbers):
        sequence = z3.Store(sequence, index, z3.RealVal(Fraction(number)))
    return sequence


def averaging(one: Term, other: Term) -> Fact:
    """Dividing two sums by the total weight keeps their order."""
    return instance(_averaging(), {a: one, b: other})


def counts(point: Term) -> Fact:
    """Each point of the sample lies below this one, at it, or above it."""
    return instance(_counts(), {a: point})


def ordered(one: Term, other: Term) -> Fact:
    """Whichever point is the lesser has no more weight up to it than lies below the greater."""
    ways = [instance(_ordered(), {a: p, b: q}) for p, q in [(one, other), (other, one)]]
    facts = [*ways, counts(one), counts(other), instance(_equal(), {a: one, b: other})]
    return prove(And([fact.formula for fact in facts]), *facts)


def weight(condition: Term) -> Term:
    return total(only(condition))


@cache
def _averaging() -> Fact:
    return derive(total(ONE) > 0, (a / total(ONE) <= b / total(ONE)) == (a <= b))


@cache
def _counts() -> Fact:
    below, at, above = weight(y < a), weight(y == a), weight(y > a)
    return always(
        And(
            And(below >= 0, at >= 0, above >= 0, below + at + above == total(ONE)),
            And(weight(y <= a) == below + at, weight(y >= a) == at + above),
        )
    )


@cache
def _ordered() -> Fact:
    return add_up(a < b, weight(y <= a) <= weight(y < b))


@cache
def _equal() -> Fact:
    return add_up(a == b, And(weight(y < a) == weight(y < b), weight(y > a) == weight(y > b)))
