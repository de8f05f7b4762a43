"""Two ways to write one random variable have one expectation, and so the same minimizers."""

from z3 import And, Implies

from ..core import Fact, Term, instance
from ..notation import E, Formula, has_least_mean, integrable, t
from .expectations import expect, finite
from .logic import derive, show, use


def same_mean(given: Term, one: Term, other: Term, *facts: Fact) -> Fact:
    """The facts show that the two variables are equal at almost every outcome."""
    steps = [
        finite(And(given, integrable(known)), wanted, *facts, whole=True)
        for known, wanted in [(one, other), (other, one)]
    ]
    steps += [expect(And(given, integrable(one), integrable(other)), E(one) == E(other), *facts)]
    claim = And(integrable(one) == integrable(other), Implies(integrable(one), E(one) == E(other)))
    return derive(given, claim, *steps)


def same_minimizers(
    given: Term, one: Formula, other: Formula, inside: Formula, choice: Term, *facts: Fact
) -> Fact:
    """The facts show that the two losses agree at any prediction t that is inside."""
    same = same_mean(And(given, inside(t)), one(t), other(t), *facts)
    first, second = (has_least_mean(losses, inside, choice, t) for losses in (one, other))
    return equivalent(given, first, second, same, instance(same, {t: choice}))


def equivalent(given: Term, first: Term, second: Term, *facts: Fact, rival: Term = t) -> Fact:
    """Two claims about all rivals t follow from each other, if t in one is `rival` in the other."""
    ways = [
        show(And(given, known), wanted, use(known, rival), *facts)
        for known, wanted in [(first, second), (second, first)]
    ]
    return derive(given, first == second, *ways)
