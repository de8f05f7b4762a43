"""Outcomes that are one of the labels 1, …, d."""

from functools import cache

import z3
from z3 import And, ForAll, Implies, Not

from ..core import Fact, Term, define, induction, instance
from ..core.language import REAL
from ..notation import (
    ONE,
    TRUE,
    E,
    Formula,
    chance,
    d,
    each_coordinate,
    exists,
    integrable,
    is_among,
    j,
    k,
    only,
    over_coordinates,
    put,
    surely,
    t,
    theta,
    u,
    y,
)
from .expectations import at_some_outcome, expect, finite
from .logic import derive, exhibit, obtain, show, such_that, use
from .sums import add_up, coordinatewise

LABELLED = surely(is_among(y, d))
LABEL = z3.ToReal(j)
SHARE = chance(y == LABEL)

_ANY, _PLACE = z3.Function("of label", REAL, REAL), z3.Real("label")


def _for(f: Formula, fact: Fact) -> Fact:
    return define(fact, _ANY(_PLACE), f(_PLACE))


def picked(f: Formula) -> Fact:
    """If u is a label, then Σ f(j)·1{u = j} is f(u)."""
    return _for(f, _picked())


@cache
def _picked() -> Fact:
    total, is_label = over_coordinates(only(u == LABEL, _ANY(LABEL))), is_among(u, d)
    summed = add_up(And(k >= 1, u == k), total == only(k <= d, _ANY(u)))
    return obtain(is_label, [k], is_label, And(d >= 1, total == _ANY(u)), summed)


@cache
def some_label() -> Fact:
    return at_some_outcome(LABELLED, d >= 1, instance(_picked(), {u: y}))


def by_labels(f: Formula) -> Fact:
    """f(Y) is integrable, and its mean is Σ f(j)·P(Y = j)."""
    return _for(f, _by_labels())


@cache
def _by_labels() -> Fact:
    term, weighted = only(y == LABEL, _ANY(LABEL)), _ANY(LABEL) * SHARE
    total, at_outcome = over_coordinates(term), instance(_picked(), {u: y})
    each_is_finite = show(TRUE, each_coordinate(integrable(term)), finite(TRUE, term))
    sums = derive(
        LABELLED,
        And(integrable(total), E(total) == over_coordinates(weighted)),
        some_label(),
        each_is_finite,
        coordinatewise(term),
        add_up(
            TRUE,
            over_coordinates(E(term)) == over_coordinates(weighted),
            expect(TRUE, E(term) == weighted),
        ),
    )
    is_finite = finite(LABELLED, _ANY(y), sums, at_outcome, whole=True)
    same = expect(LABELLED, E(_ANY(y)) == E(total), sums, is_finite, at_outcome)
    claim = And(integrable(_ANY(y)), E(_ANY(y)) == over_coordinates(weighted))
    return derive(LABELLED, claim, sums, is_finite, same)


@cache
def shares_add_up() -> Fact:
    same = add_up(TRUE, over_coordinates(ONE * SHARE) == over_coordinates(SHARE))
    steps = by_labels(lambda _: ONE), same, some_label(), expect(TRUE, E(ONE) == 1)
    return derive(LABELLED, And(d >= 1, over_coordinates(SHARE) == 1), *steps)


def is_least_among(f: Formula, count: Term) -> Term:
    """f is no greater at θ than at any of 1, …, count. Unlike `is_least`, this is measurable."""
    beats = ForAll(j, Implies(And(j >= 1, j <= count), f(theta) <= f(LABEL)))
    return And(is_among(theta, count), beats)


def one_is_least(f: Formula, count: Term) -> Fact:
    """Of the values of f at 1, …, count, one is least."""
    return _for(f, instance(_one_is_least(), {d: count}))


@cache
def _one_is_least() -> Fact:
    """The least of d + 1 is the least of the first d, or else the new one."""
    here, further = (is_least_among(_ANY, count) for count in (d, d + 1))
    claim, next_claim = exists(theta, here), exists(theta, further)

    def wins(given: Term, winner: Term, *facts: Fact) -> Fact:
        is_label, beats = put(further, {theta: z3.ToReal(winner)}).children()
        steps = exhibit(is_label, winner), show(given, beats, *facts)
        return derive(given, next_claim, *steps, exhibit(next_claim, z3.ToReal(winner)))

    so_far = And(here, such_that(here.arg(0), k))
    is_lower, known = _ANY(z3.ToReal(d + 1)) < _ANY(theta), use(here, j)
    cases = wins(And(so_far, is_lower), d + 1, known), wins(And(so_far, Not(is_lower)), k, known)
    step = obtain(
        claim, [theta], claim, next_claim, obtain(here.arg(0), [k], here, next_claim, *cases)
    )
    found = induction(d, Implies(d >= 1, claim), wins(d == 0, d + 1), step)
    return derive(d >= 1, claim, found)


def beats_each(f: Formula, count: Term) -> Fact:
    """What is least among 1, …, count is no greater than f at any t among them."""
    given, is_rival = is_least_among(_ANY, count), is_among(t, count)
    fact = obtain(is_rival, [k], And(given, is_rival), _ANY(theta) <= _ANY(t), use(given, k))
    return _for(f, fact)


@cache
def only_labels_occur() -> Fact:
    given = And(LABELLED, Not(is_among(t, d)))
    is_label = is_among(y, d)
    differs = obtain(is_label, [k], And(is_label, given), y != t, exhibit(is_among(t, d), k))
    return expect(given, chance(y == t) == 0, differs)
