from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, If, Implies, Or

from ..core import Fact, Term, instance
from ..lemmas.existence import only_one
from ..lemmas.logic import conclusion, derive, use
from ..lemmas.loops import by_invariant, state_after
from ..lemmas.samples import ON_SAMPLE, at_each_point, on_samples
from ..lemmas.scans import (
    ALL_POSITIVE,
    IS_SORTED,
    POINT,
    below,
    cut,
    each_point,
    itself,
    no_points,
    one,
    sorting_keeps,
    term_by_term,
    total,
    up_to,
)
from ..losses.fractional import BALANCED, IS_MIDDLE, LOSS, only_the_balanced, uniqueness
from ..notation import IS_SAMPLE, Formula, i, k, n, only, put, r, theta
from ..programs.calls import run_of
from ..programs.contracts import ROOT
from ..programs.reader import PASS
from ..proof import ALGORITHM, proves
from ..statement import Statement

GIVEN, IS_BEST = And(IS_SORTED, ALL_POSITIVE), put(IS_MIDDLE, ON_SAMPLE)
STATE = LAST, BELOW, ABOVE = z3.Reals("last below above")
VALUES, ANSWER = total(itself), If(LAST - ROOT >= 0, LAST, ROOT)


def reciprocal(point: Term) -> Term:
    return 1 / point


def is_passed(count: Term) -> Term:
    """The state after so many points, the last of which did not stop the scan."""
    sooner = total(reciprocal, count - 1), VALUES - total(itself, count - 1)
    return And(
        total(reciprocal, count) == BELOW,
        VALUES - total(itself, count) == ABOVE,
        Or(BELOW > 0, ABOVE == VALUES),
        Or(count == 0, And(POINT(count) == LAST, LAST * LAST * sooner[0] < sooner[1])),
    )


@cache
def positive_points() -> Fact:
    return at_each_point(ALL_POSITIVE, LOSS.support.arg(1), use(ALL_POSITIVE, i))


@cache
def positive_values() -> Fact:
    def claim(count: Term) -> Term:
        weight, values = total(one, count), total(itself, count)
        return And(weight >= 0, values >= 0, Implies(weight > 0, values > 0))

    return derive(GIVEN, VALUES > 0, term_by_term(GIVEN, claim, each_point()), sorting_keeps(one))


def is_balanced(side: Formula) -> Term:
    return theta * theta * total(side(reciprocal)) + total(side(itself)) - VALUES


@cache
def by_sums() -> Fact:
    """The theorem, in sums over the sorted points."""
    theorem = on_samples(LOSS.data, IS_MIDDLE == BALANCED, only_the_balanced())
    rests = {below: lambda p: only(p >= theta, p), up_to: lambda p: only(p > theta, p)}
    steps = [theorem, positive_points()]
    for side, rest in rests.items():

        def adds_up(count: Term, side: Formula = side, rest: Formula = rest) -> Term:
            return total(side(itself), count) + total(rest, count) == total(itself, count)

        steps += [
            sorting_keeps(side(reciprocal)),
            sorting_keeps(rest),
            term_by_term(GIVEN, adds_up),
        ]
    enough = And(theta > 0, is_balanced(below) <= 0, is_balanced(up_to) >= 0)
    return derive(And(GIVEN, enough), IS_BEST, *steps)


@cache
def settled() -> Fact:
    """Where the scan stops, its formula is defined, and gives the only minimizer."""
    stops = Or(k == n, POINT(k + 1) * POINT(k + 1) * BELOW >= ABOVE)
    here = And(GIVEN, k >= 0, k <= n, is_passed(k), stops)
    cuts = [cut(GIVEN, g) for g in (reciprocal, itself)]
    points = [instance(each_point(), {i: each}) for each in (k, k + 1)]
    is_defined = And(k >= 1, LAST > 0, BELOW > 0, ABOVE >= 0, Implies(k == n, ABOVE == 0))
    defined = derive(here, is_defined, *cuts, *points, positive_values(), no_points(reciprocal))

    is_root = And(ROOT >= 0, ABOVE / BELOW == ROOT * ROOT)
    found = And(here, is_root, theta == ANSWER)
    in_the_gap = And(theta >= LAST, Implies(theta > LAST, And(k < n, theta <= POINT(k + 1))))
    gap = derive(found, And(in_the_gap, theta * theta * BELOW >= ABOVE), defined, *points)
    sooner = [instance(each, {k: k - 1}) for each in cuts]
    steps = [
        derive(found, is_balanced(up_to) >= 0, gap, defined, *cuts),
        derive(And(found, theta > LAST), is_balanced(below) <= 0, gap, defined, *cuts),
        derive(And(found, theta == LAST), is_balanced(below) <= 0, defined, *sooner),
    ]
    best = derive(found, IS_BEST, by_sums(), gap, defined, *steps)
    unique = on_samples(LOSS.data, conclusion(uniqueness()), uniqueness())
    alone = only_one(And(here, is_root), IS_BEST, ANSWER, best, unique, positive_points())
    claim = And(is_defined, Implies(is_root, IS_BEST == (theta == ANSWER)))
    return derive(here, claim, defined, alone)


@proves("thm-fractional-middle", ALGORITHM)
def fractional_middle() -> Iterator[Statement]:
    run = run_of("fractional_middle")
    state = state_after(run, PASS, STATE)

    def known(count: Term) -> list[Fact]:
        now = state_after(run, count, STATE)
        point = instance(each_point(), {i: count + 1})
        return [instance(settled(), {k: count} | now), point]

    given, claim = And(IS_SAMPLE, ALL_POSITIVE), IS_BEST == (theta == r)
    invariant = And(put(is_passed(PASS), state), state[BELOW] >= 0)
    facts = sorting_keeps(itself), instance(each_point(), {i: PASS + 1})
    fact = by_invariant(run, given, invariant, run.about(claim), known, *facts)
    yield Statement(given, claim, fact, run=run)
