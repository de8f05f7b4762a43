from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, Or

from ..core import Fact, Term, instance
from ..lemmas.existence import only_one
from ..lemmas.logic import conclusion, derive
from ..lemmas.loops import by_invariant, state_after
from ..lemmas.samples import ON_SAMPLE, on_samples
from ..lemmas.scans import (
    IS_SORTED,
    POINT,
    each_point,
    in_order,
    itself,
    one,
    sorting_keeps,
    split_at_k,
    total,
)
from ..losses import expectile as theorem
from ..notation import IS_SAMPLE, k, n, only, put, r, tau, theta
from ..programs.calls import run_of
from ..programs.reader import PASS
from ..proof import ALGORITHM, proves
from ..statement import Statement

LOSS = theorem.LOSS
GIVEN, IS_BEST = And(IS_SORTED, LOSS.parameters), put(theorem.IS_BEST, ON_SAMPLE)
STATE = TOTAL, WEIGHT = z3.Reals("total weight")


def shortfall(point: Term) -> Term:
    return only(point > theta, point - theta)


def excess(point: Term) -> Term:
    return only(theta > point, theta - point)


def is_passed(count: Term) -> Term:
    """So many points count 1 − τ and the others τ, and their mean lies above the last of them."""
    return And(
        tau * total(itself) + (1 - 2 * tau) * total(itself, count) == TOTAL,
        tau * total(one) + (1 - 2 * tau) * total(one, count) == WEIGHT,
        Or(count == 0, POINT(count) * WEIGHT < TOTAL),
    )


@cache
def by_sums() -> Fact:
    """The theorem, in sums over the sorted points."""
    balance = on_samples(LOSS.data, conclusion(theorem.balanced()), theorem.balanced())
    enough = tau * total(shortfall) == (1 - tau) * total(excess)
    return derive(And(GIVEN, enough), IS_BEST, balance, *map(sorting_keeps, (shortfall, excess)))


@cache
def in_the_gap() -> Fact:
    """If θ lies from point k to the next, the first k points are those below it."""

    def sides(early: Term, late: Term) -> Term:
        passed = theta * total(one, early) - total(itself, early)
        whole = theta * total(one, late) - total(itself, late)
        return And(total(excess, late) == passed, total(shortfall, late) == passed - whole)

    gap = And(IS_SORTED, Or(k == 0, POINT(k) <= theta), Or(k == n, theta <= POINT(k + 1)))
    return split_at_k(gap, sides, *in_order(k), *in_order(k + 1))


@cache
def settled() -> Fact:
    """Where the scan stops, the weight is positive, and the mean is the only minimizer."""
    here = And(GIVEN, k >= 0, k <= n, is_passed(k), Or(k == n, POINT(k + 1) * WEIGHT >= TOTAL))

    def is_part(early: Term, late: Term) -> Term:
        return And(total(one, early) >= 0, total(one, early) <= total(one, late))

    positive = derive(
        here, WEIGHT > 0, split_at_k(IS_SORTED, is_part, each_point()), sorting_keeps(one)
    )
    found = And(here, theta == TOTAL / WEIGHT)
    gap = derive(found, And(in_the_gap().formula.arg(0), theta * WEIGHT == TOTAL), positive)
    best = derive(found, IS_BEST, by_sums(), in_the_gap(), gap)
    unique = on_samples(LOSS.data, conclusion(theorem.uniqueness()), theorem.uniqueness())
    alone = only_one(here, IS_BEST, TOTAL / WEIGHT, best, unique)
    return derive(here, And(WEIGHT > 0, IS_BEST == (theta == TOTAL / WEIGHT)), positive, alone)


@proves("thm-expectile", ALGORITHM)
def expectile() -> Iterator[Statement]:
    run = run_of("expectile")
    state = state_after(run, PASS, STATE)

    def known(count: Term) -> list[Fact]:
        now = state_after(run, count, STATE)
        return [instance(settled(), {k: count} | now)]

    given, claim = And(IS_SAMPLE, LOSS.parameters), IS_BEST == (theta == r)
    invariant = put(is_passed(PASS), state)
    fact = by_invariant(run, given, invariant, run.about(claim), known, sorting_keeps(itself))
    yield Statement(given, claim, fact, run=run)
