"""Sums over the sorted points of a sample, and over those that a scan has passed."""

from collections.abc import Callable
from functools import cache

import z3
from z3 import And, ForAll, Implies, Lambda, Not, Or

from ..core import Fact, Term, define, induction, instance
from ..core.language import REAL, SUM
from ..notation import IS_SAMPLE, ONE, TRUE, E, Formula, W, Y, i, j, k, n, only, put, theta, u, y
from ..programs import contracts
from ..programs.values import List
from .logic import derive, use
from .samples import ON_SAMPLE, spelled_out
from .sums import COUNT

_SORTED, _CONTRACT = contracts.of_sorted(List(n, (Y(i), W[i])))
POINT, WEIGHT = (each.decl() for each in _SORTED.item)
_RISING, _GIVEN, _SAME_SUMS = _CONTRACT.children()
IS_SORTED = And(IS_SAMPLE, _CONTRACT)
ALL_POSITIVE = ForAll(i, Implies(And(i >= 1, i <= n), Y(i) > 0))
_G = z3.Function("g", REAL, REAL)


def one(_: Term) -> Term:
    return ONE


def itself(point: Term) -> Term:
    return point


def total(g: Formula, count: Term = n) -> Term:
    """Σ w·g(y) over the first sorted points."""
    return SUM(Lambda(i, WEIGHT(i) * g(POINT(i))), count)


def unsorted(g: Formula, count: Term = n) -> Term:
    return SUM(Lambda(i, W[i] * g(Y(i))), count)


def term_by_term(given: Term, claim: Formula, *facts: Fact, count: Term = n) -> Fact:
    """A claim about sums up to a count. A fact about point i is used at the newest."""
    steps = (instance(fact, {i: COUNT + 1}) for fact in facts)
    summed = induction(COUNT, Implies(And(given, count >= COUNT), claim(COUNT)), *steps)
    return derive(And(given, count >= 0), claim(count), instance(summed, {COUNT: count}))


def split_at_k(given: Term, claim: Callable[[Term, Term], Term], *facts: Fact) -> Fact:
    """A claim about sums up to k and up to n. Both grow until k, and then the second alone."""
    given = And(given, k >= 0, k <= n)
    early = term_by_term(given, lambda count: claim(count, count), *facts, count=k)
    at_k = derive(And(given, j == k), claim(k, j), early)
    links = instance(at_k, {j: i}), instance(at_k, {j: z3.IntVal(0)})
    late = term_by_term(given, lambda count: Implies(count >= k, claim(k, count)), *links, *facts)
    return derive(given, claim(k, n), late)


def in_order(rank: Term) -> list[Fact]:
    """Point i lies on the same side of this point as its number does."""
    return [use(_RISING, i, rank), use(_RISING, rank, i)]


@cache
def each_point() -> Fact:
    """A sorted point is a point of the sample."""
    sources = use(_GIVEN, i), use(IS_SAMPLE, contracts.SOURCE), use(ALL_POSITIVE, contracts.SOURCE)
    claim = And(WEIGHT(i) >= 0, Implies(ALL_POSITIVE, POINT(i) > 0))
    return derive(And(IS_SORTED, i >= 1, i <= n), claim, *sources)


def sorting_keeps(g: Formula) -> Fact:
    """Each sum, and so each average, is as it was."""
    return define(_sorting_keeps(), _G(u), g(u))


@cache
def _same_sum() -> Fact:
    f = Lambda(u, _G(u))

    def unfolded(count: Term) -> Term:
        sums = [(each(f.__getitem__, count), each(_G, count)) for each in (total, unsorted)]
        return And([as_entries == as_calls for as_entries, as_calls in sums])

    steps = use(_SAME_SUMS, f), term_by_term(TRUE, unfolded)
    return derive(IS_SORTED, total(_G) == unsorted(_G), *steps)


@cache
def _sorting_keeps() -> Fact:
    whole, mean = SUM(Lambda(i, W[i]), n), put(E(_G(y)), ON_SAMPLE)
    plain = term_by_term(TRUE, lambda count: put(whole, {n: count}) == unsorted(one, count))
    steps = _same_sum(), define(_same_sum(), _G(u), ONE), plain, *spelled_out(E(_G(y)))
    claim = And(total(one) == whole, total(_G) == unsorted(_G), mean * total(one) == total(_G))
    return derive(IS_SORTED, claim, *steps)


def below(g: Formula) -> Formula:
    return lambda point: only(point < theta, g(point))


def up_to(g: Formula) -> Formula:
    return lambda point: only(point <= theta, g(point))


def cut(given: Term, g: Formula) -> Fact:
    """For g ≥ 0: the side of θ that point k or k + 1 is on bounds the sums on θ's left."""
    facts = each_point(), *in_order(k), *in_order(k + 1)

    def at_most(case: Term, low: Formula, high: Formula) -> Fact:
        """The sum of `low` up to k is at most the whole sum of `high`."""
        return split_at_k(And(given, case), lambda a, b: total(low, a) <= total(high, b), *facts)

    def at_least(case: Term, low: Formula) -> Fact:
        return split_at_k(And(given, case), lambda a, b: total(low, b) <= total(g, a), *facts)

    def bounds(left: Formula, is_left: Formula) -> list[Fact]:
        return [
            at_most(Or(k == 0, is_left(POINT(k))), g, left),
            at_least(Or(k == n, Not(is_left(POINT(k + 1)))), left),
            term_by_term(given, lambda count: total(left, count) <= total(g, count), *facts),
        ]

    steps = [*bounds(below(g), lambda p: p < theta), *bounds(up_to(g), lambda p: p <= theta)]
    steps += [
        at_most(TRUE, g, g),
        term_by_term(And(given, k <= n), lambda count: total(g, count) >= 0, *facts, count=k),
    ]
    return derive(TRUE, And([step.formula for step in steps]), *steps)


def no_points(g: Formula) -> Fact:
    """A sum up to k is 0 if k is."""
    return instance(derive(k == j, total(g, k) == total(g, j)), {j: z3.IntVal(0)})
