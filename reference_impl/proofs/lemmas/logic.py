"""How to use and to prove "for all", "there is" and "for all small h"."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product

import z3
from z3 import And, If, Implies, Not

from ..core import Fact, Term, generalize, instance, prove, specialize
from ..core.language import by_term, opened
from ..notation import ONE, a, b, for_small, h, r


def derive(given: Term, claim: Term, *facts: Fact) -> Fact:
    return prove(Implies(given, claim), *facts)


def by_cases(given: Term, claim: Term, *conditions: Term, facts: Sequence[Fact] = ()) -> Fact:
    """Z3 is quicker with a formula that branches once it is told which branch to take."""
    cases = product(*((condition, Not(condition)) for condition in conditions))
    return derive(given, claim, *(derive(And(given, *case), claim, *facts) for case in cases))


def scaled(weight: Term, number: Term) -> Fact:
    """If neither is negative, nor is their product."""
    return instance(derive(And(a >= 0, b >= 0), a * b >= 0), {a: weight, b: number})


def conclusion(fact: Fact) -> Term:
    return fact.formula.arg(1) if z3.is_implies(fact.formula) else fact.formula


@by_term
def conjuncts(formula: Term) -> list[Term]:
    if z3.is_and(formula):
        return [each for part in formula.children() for each in conjuncts(part)]
    return [] if z3.is_true(formula) else [formula]


def universals(formula: Term) -> Iterator[Term]:
    """Each ∀ that the formula asserts, perhaps under a premise."""
    for part in conjuncts(formula):
        if z3.is_quantifier(part):
            yield part
        elif z3.is_implies(part):
            yield from universals(part.arg(1))


def at(formula: Term, *values: Term) -> Term:
    """What the formula's first ∀, and those inside it, say at these values."""
    for value in values:
        formula = opened(next(universals(formula)), value)
    return formula


def use(formula: Term, *values: Term) -> Fact:
    """That follows from the ∀."""
    outer = next(universals(formula))
    if not values[1:]:
        return specialize(outer, values[0])
    steps = specialize(outer, values[0]), use(at(outer, values[0]), *values[1:])
    return prove(And([step.formula for step in steps]), *steps)


def show(given: Term, claim: Term, *facts: Fact, names: Sequence[Term] = ()) -> Fact:
    """Prove each ∀ that the claim asserts, at the variable of its name, or at these in turn."""
    if z3.is_quantifier(claim):
        variable = names[0] if names else z3.Const(claim.var_name(0), claim.var_sort(0))
        body = opened(claim, variable)
        is_last = len(names) == 1
        step = (
            derive(given, body, *facts) if is_last else show(given, body, *facts, names=names[1:])
        )
        return generalize(step, claim, variable)
    if not any(True for _ in universals(claim)):
        return derive(given, claim, *facts)
    if z3.is_implies(claim):
        return derive(
            given, claim, show(And(given, claim.arg(0)), claim.arg(1), *facts, names=names)
        )
    return derive(given, claim, *(show(given, p, *facts, names=names) for p in conjuncts(claim)))


def such_that(existence: Term, witness: Term) -> Term:
    """What "there is" says of its witness."""
    return opened(existence.arg(0), witness).arg(0)


def exhibit(existence: Term, witness: Term) -> Fact:
    return specialize(existence.arg(0), witness)


def obtain(existence: Term, witnesses: list[Term], given: Term, claim: Term, *facts: Fact) -> Fact:
    """The facts show that there are such witnesses, and that the claim follows for any."""
    witness, none = witnesses[0], existence.arg(0)
    body, steps = such_that(existence, witness), facts
    if witnesses[1:]:
        steps = (obtain(body, witnesses[1:], And(given, body), claim, *facts),)
    refuted = derive(And(given, Not(claim)), opened(none, witness), *steps)
    return derive(given, claim, generalize(refuted, none, witness), *facts)


def smallest(*numbers: Term) -> Term:
    return reduce(lambda one, other: If(one <= other, one, other), numbers)


def eventually(
    given: Term, claim: Term, premises: Sequence[Term], *facts: Fact, radius: Term = ONE
) -> Fact:
    """One `for_small` from others. The facts may speak of any one h up to the radius."""
    radii = [z3.Real(f"r{place}") for place in range(len(premises))]
    known = [such_that(premise, each) for premise, each in zip(premises, radii, strict=True)]
    least = smallest(radius, *radii)
    at_r = show(
        And(given, *known, r > 0, r <= radius, *(r <= each for each in radii)),
        such_that(claim, r),
        *facts,
        *(use(each, h) for each in known),
        names=[h],
    )
    is_positive = derive(given, radius > 0, *facts)
    fact = derive(
        And(given, *known), claim, instance(at_r, {r: least}), exhibit(claim, least), is_positive
    )
    while known:
        known.pop()
        premise = premises[len(known)]
        holds = derive(given, premise, *facts)
        fact = obtain(premise, [radii[len(known)]], And(given, *known), claim, fact, holds)
    return derive(given, claim, fact)


def somewhere(
    given: Term, claim: Term, premises: Sequence[Term], *facts: Fact, radius: Term = ONE
) -> Fact:
    """A claim that follows at any one small h."""
    always = for_small(lambda _: claim)
    small = eventually(given, always, premises, *facts, radius=radius)
    return obtain(always, [r], given, claim, small, use(such_that(always, r), r))
