"""Outcomes with d coordinates. Their loss is the sum of d scalar losses."""

from functools import cache

import z3
from z3 import And, If, Implies

from .core import Fact, Term, define, induction, instance, specialize
from .lemmas import add_up, always, derive, for_all
from .notation import (
    COLUMNS,
    COORDINATE,
    IS_COORDINATE,
    ONE,
    PREDICTORS,
    RIVALS,
    SAMPLE,
    AnyLoss,
    F,
    G,
    Y,
    at_coordinate,
    average,
    d,
    i,
    in_each_coordinate,
    is_best_predictor,
    is_best_vector_predictor,
    j,
    only,
    over_coordinates,
    put,
    risk,
    total,
    value,
    vector_risk,
    x,
)

_ANY_TERM = z3.Function("term", z3.IntSort(), z3.IntSort(), z3.RealSort())(i, j)


def coordinatewise(term: Term) -> Fact:
    """The average of a sum over the coordinates is the sum of the averages."""
    return define(_coordinatewise(), _ANY_TERM, term)


@cache
def _coordinatewise() -> Fact:
    whole = total(over_coordinates(_ANY_TERM))
    none = always(put(whole, {d: z3.IntVal(0)}) == 0)
    one_more = add_up(d >= 0, put(whole, {d: d + 1}) == whole + put(total(_ANY_TERM), {j: d}))
    claim = whole / total(ONE) == over_coordinates(average(_ANY_TERM))
    return induction(d, Implies(SAMPLE, claim), none, one_more)


@cache
def best_in_each_coordinate() -> Fact:
    """Under a sum of scalar losses, a predictor is best iff each of its coordinates is."""
    loss, given, c = AnyLoss(), And(SAMPLE, d >= 0), z3.Int("c")
    best, local = is_best_vector_predictor(loss), in_each_coordinate(is_best_predictor(loss))
    ours, theirs = (at_coordinate(value(loss, each[x])) for each in (F, G))
    swaps = [coordinatewise(ours), coordinatewise(theirs)]
    no_better = vector_risk(loss, F) <= vector_risk(loss, G)
    scalar_no_better = risk(loss, F[x]) <= risk(loss, G[x])
    at_j = Implies(IS_COORDINATE, at_coordinate(is_best_predictor(loss)))
    lead = over_coordinates(average(theirs)) - over_coordinates(average(ours))

    # Add up the first c coordinates.
    unbeaten = [specialize(j, at_j), instance(specialize(G, scalar_no_better), COORDINATE)]
    so_far = Implies(And(local, c <= d), put(lead, {d: c}) >= 0)
    summed = induction(c, so_far, *(instance(fact, {j: c}) for fact in unbeaten))
    if_ = for_all(RIVALS, And(given, local), no_better, instance(summed, {c: d}), *swaps)

    # Putting G in coordinate c alone changes that coordinate's risk alone.
    changed = {RIVALS: z3.Store(PREDICTORS, c, G)}
    at_c = {Y: COLUMNS[c], F: PREDICTORS[c]}
    new = put(total(value(loss, G[x])), at_c)
    one = always(put(total(theirs), changed) == If(j == c, new, total(ours)))
    gain = put(risk(loss, G[x]) - risk(loss, F[x]), at_c)
    same = add_up(j == c, total(ours) == put(total(ours), {j: c}))
    alone = Implies(And(SAMPLE, c >= 0), put(lead, changed) == only(c < d, gain))
    difference = induction(d, alone, instance(one, {j: d}), instance(same, {j: d}))
    beaten = [instance(fact, changed) for fact in (specialize(RIVALS, no_better), *swaps)]
    at_one = for_all(
        G, And(given, best, c >= 0, c < d), put(scalar_no_better, at_c), difference, *beaten
    )
    only_if = for_all(j, And(given, best), at_j, instance(at_one, {c: j}))
    return derive(given, best == local, if_, only_if)
