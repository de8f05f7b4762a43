"""Sums over the coordinates j = 1, …, d."""

from functools import cache

import z3
from z3 import And, Implies

from ..core import Fact, Term, define, induction, instance
from ..core.language import INT, REAL
from ..notation import (
    OMEGA,
    TRUE,
    E,
    d,
    each_coordinate,
    integrable,
    j,
    k,
    over_coordinates,
    put,
)
from .expectations import expect, finite
from .logic import derive, show, use

COUNT = z3.Int("count")
_TERM, _VARIABLE = z3.Function("term", INT, REAL)(j), z3.Function("term", INT, REAL, REAL)(j, OMEGA)


def add_up(given: Term, claim: Term, *facts: Fact) -> Fact:
    """A claim about sums, one term at a time. A fact about coordinate j is used at the new one."""
    so_far = Implies(And(given, COUNT <= d), put(claim, {d: COUNT}))
    summed = induction(COUNT, so_far, *(instance(fact, {j: COUNT + 1}) for fact in facts))
    return derive(And(given, d >= 0), claim, instance(summed, {COUNT: d}))


def never_negative(term: Term) -> Fact:
    """A sum of such terms is at least each of them, and is 0 only if they all are."""
    return define(_never_negative(), _TERM, term)


@cache
def _never_negative() -> Fact:
    given, total = And(d >= 0, each_coordinate(_TERM >= 0)), over_coordinates(_TERM)
    all_zero = each_coordinate(_TERM == 0)
    at_k = Implies(And(k >= 1, k <= d), put(_TERM, {j: k}) <= total)
    bounds = instance(add_up(given, And(total >= 0, at_k), use(given, j)), {k: j})
    steps = [
        show(given, each_coordinate(_TERM <= total), bounds),
        show(And(given, total == 0), all_zero, bounds, use(given, j)),
        add_up(all_zero, total == 0, use(all_zero, j)),
    ]
    claim = And(total >= 0, each_coordinate(_TERM <= total), (total == 0) == all_zero)
    return derive(given, claim, bounds, *steps)


def coordinatewise(variable: Term) -> Fact:
    """A sum of integrable terms is integrable, and its mean is the sum of their means."""
    return define(_coordinatewise(), _VARIABLE, variable)


@cache
def _coordinatewise() -> Fact:
    given, whole = each_coordinate(integrable(_VARIABLE)), over_coordinates(_VARIABLE)
    none, some, more = (put(whole, {d: count}) for count in (z3.IntVal(0), COUNT, COUNT + 1))
    last = put(_VARIABLE, {j: COUNT + 1})
    step = And(COUNT >= 0, integrable(some), integrable(last))
    return add_up(
        given,
        And(integrable(whole), E(whole) == over_coordinates(E(_VARIABLE))),
        use(given, j),
        finite(TRUE, none),
        expect(TRUE, E(none) == 0),
        finite(step, more),
        expect(step, E(more) == E(some) + E(last)),
    )
