"""A proved statement, guarded against premises that cannot hold."""

from collections.abc import Iterator
from typing import Self, final

import z3
from z3 import And, If, Implies, Not

from .core import Fact, Term, prove
from .core.language import ALMOST_SURELY, OMEGA, mentions, opened, require
from .examples import Example, has_example
from .notation import TRUE
from .programs.reader import Run
from .programs.values import OWN


@final
class Statement:
    """Hypotheses, and a claim that follows from them.

    The hypotheses must hold on some small sample, together with each premise inside the claim.
    `example` tells Z3 where to look.

    With a `run`, the claim is also that the run raises no error, and the names in its `returns`
    stand for its result.
    """

    def __init__(
        self,
        given: Term,
        claim: Term,
        *facts: Fact,
        example: Example | None = None,
        run: Run | None = None,
    ):
        self.given, self.claim, self.name = given, claim, ""
        self.call, self.returns = (run.call, run.returns[0]) if run else ("", "")
        require(not run or OWN not in And(given, claim).sexpr(), "this name is the reader's own")
        happened = And(given, *run.equations) if run else given
        shown = And(*run.conditions, run.about(claim)) if run else claim
        self.fact = prove(Implies(happened, shown), *facts)
        require(not mentions(self.fact.formula, OMEGA), "a random term stands outside E")
        for premise in {each.get_id(): each for each in (TRUE, *premises(claim))}.values():
            require(has_example(And(given, premise), example or {}), "no example meets a premise")

    def named(self, name: str) -> Self:
        self.name = name
        return self


def premises(claim: Term) -> Iterator[Term]:
    """For each part of the claim, what must hold for that part to say anything."""
    if z3.is_quantifier(claim):
        yield from premises(opened(claim, z3.FreshConst(claim.var_sort(0))))
    elif z3.is_select(claim) and z3.is_quantifier(claim.arg(0)):
        yield from premises(opened(*claim.children()))
    elif claim.decl() == ALMOST_SURELY:
        law, event = claim.children()
        for premise in premises(z3.Select(event, OMEGA)):
            yield Not(ALMOST_SURELY(law, z3.Lambda(OMEGA, Not(premise))))
    else:
        for premise, part in _cases(claim):
            yield premise
            yield from (And(premise, inner) for inner in premises(part))


def _cases(claim: Term) -> list[tuple[Term, Term]]:
    parts = claim.children()
    if z3.is_implies(claim):
        return [(parts[0], parts[1])]
    if z3.is_and(claim):
        return [(TRUE, part) for part in parts]
    if z3.is_or(claim):
        return [(And([Not(p) for p in parts if p is not part] or TRUE), part) for part in parts]
    if z3.is_app_of(claim, z3.Z3_OP_ITE):
        return [(parts[0], parts[1]), (Not(parts[0]), parts[2])]
    if z3.is_eq(claim) and z3.is_bool(parts[0]):  # the two sides are proved to go together
        simpler, other = sorted(parts, key=lambda side: len(side.sexpr()))
        return [(simpler, simpler), (TRUE, other)]
    if z3.is_distinct(claim) and z3.is_bool(parts[0]):
        return [(TRUE, parts[0] == Not(parts[1]))]
    return [(TRUE, each) for each in _pushed_inside(parts[0])] if z3.is_not(claim) else []


def _pushed_inside(denied: Term) -> list[Term]:
    """The parts of a denial, with the "not" one level further in."""
    if z3.is_quantifier(denied):
        body = opened(denied, z3.FreshConst(denied.var_sort(0)))
        is_empty = z3.is_not(body) and z3.is_implies(body.arg(0))
        require(not is_empty, "whatever fails a premise meets “there is”: join them by And")
        return [Not(body)]
    parts = denied.children()
    if z3.is_and(denied):
        return [z3.Or([Not(part) for part in parts])]
    if z3.is_or(denied):
        return [Not(part) for part in parts]
    if z3.is_implies(denied):
        return [parts[0], Not(parts[1])]
    if z3.is_app_of(denied, z3.Z3_OP_ITE):
        return [If(parts[0], Not(parts[1]), Not(parts[2]))]
    if (z3.is_eq(denied) or z3.is_distinct(denied)) and z3.is_bool(parts[0]):
        return [denied.decl()(parts[0], Not(parts[1]))]
    return parts if z3.is_not(denied) else []
