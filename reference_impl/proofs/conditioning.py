"""From each label to the whole of a finite joint distribution, and back."""

from functools import cache

import z3
from z3 import And, ForAll, Implies

from .._loss import Loss
from .core import Fact, Term, define, induction, instance, specialize
from .lemmas import add_up, always, averaging, derive, for_all, for_loss, same_for_all
from .notation import (
    AT_LABEL,
    JOINT,
    ONE,
    AnyLoss,
    F,
    G,
    at_each_label,
    at_label,
    every,
    i,
    is_best_predictor,
    k,
    m,
    minimizes,
    no_worse,
    only,
    put,
    risk,
    t,
    theta,
    total,
    value,
    w,
    x,
)

LIKELY = at_label(total(ONE) > 0)
ANY_TERM = z3.Function("term", z3.IntSort(), z3.RealSort())(i)


@cache
def label_is_a_sample() -> Fact:
    return always(at_label(And(every(w >= 0), total(ONE) >= 0)))


def nothing_if_unlikely(term: Term) -> Fact:
    """A label of probability 0 adds nothing to a sum."""
    return define(_nothing_if_unlikely(ANY_TERM), ANY_TERM, term)


def over_labels(term: Term) -> Fact:
    """A sum that is ≤ 0 at each label is ≤ 0."""
    return define(_over_labels(ANY_TERM), ANY_TERM, term)


@cache
def _nothing_if_unlikely(term: Term) -> Fact:
    mass = at_label(total(ONE))
    return always(And(mass >= 0, Implies(mass == 0, at_label(total(term)) == 0)))


@cache
def _over_labels(term: Term) -> Fact:
    """By induction on the number of labels."""
    partial, part = total(only(x < k, term)), at_label(total(term))
    labelled = every(And(x >= 0, x < m))
    each = ForAll(k, part <= 0)
    so_far = induction(
        k,
        Implies(And(JOINT, each), partial <= 0),
        add_up(labelled, put(partial, {k: z3.IntVal(0)}) == 0),
        always(put(partial, {k: k + 1}) == partial + part),
        specialize(k, part <= 0),
    )
    whole = add_up(labelled, put(partial, {k: m}) == total(term))
    return derive(And(JOINT, each), total(term) <= 0, instance(so_far, {k: m}), whole)


@cache
def pointwise() -> Fact:
    """F is a best predictor iff F[k] minimizes the conditional risk at each likely label k."""
    loss = AnyLoss()
    best, local = is_best_predictor(loss), at_each_label(minimizes(loss, theta))
    ours, theirs = total(value(loss, F[x])), total(value(loss, G[x]))
    here, rival = (at_label(total(value(loss, each))) for each in (theta, t))
    compared = instance(averaging(total(value(loss, theta)), total(value(loss, t))), AT_LABEL)

    # Changing the prediction at one label changes the risk by that label's share alone.
    changed = {G: z3.Store(F, k, t)}
    no_better = risk(loss, F[x]) <= risk(loss, G[x])
    beaten = derive(
        And(JOINT, best), ours <= theirs, specialize(G, no_better), averaging(ours, theirs)
    )
    difference = always(put(theirs, changed) - ours == rival - here)
    least = derive(And(JOINT, best), here <= rival, instance(beaten, changed), difference)
    at_one = for_all(t, And(JOINT, best, LIKELY), at_label(no_worse(loss)), least, compared)
    at_k = Implies(LIKELY, at_label(minimizes(loss, theta)))
    only_if = for_all(k, And(JOINT, best), at_k, at_one)

    # A predictor that is no worse at each label is no worse in all.
    gap = value(loss, F[x]) - value(loss, G[x])
    chosen = instance(specialize(t, no_worse(loss)), AT_LABEL)
    unbeaten = derive(
        And(JOINT, local, LIKELY), here <= rival, specialize(k, at_k), chosen, compared
    )
    each = for_all(
        k,
        And(JOINT, local),
        at_label(total(gap)) <= 0,
        instance(unbeaten, {t: G[k]}),
        always(at_label(total(gap)) == here - put(rival, {t: G[k]})),
        nothing_if_unlikely(gap),
    )
    summed = derive(
        And(JOINT, local),
        ours <= theirs,
        each,
        over_labels(gap),
        always(total(gap) == ours - theirs),
    )
    if_ = for_all(G, And(JOINT, local), no_better, summed, averaging(ours, theirs))
    return derive(JOINT, best == local, only_if, if_)


def conditional(loss: Loss, given: Term, condition: Term, unconditional: Fact) -> Fact:
    """From a condition for the best constant to the same condition at each label."""
    local = [Implies(LIKELY, at_label(each)) for each in (minimizes(loss, theta), condition)]
    agree = derive(
        given, local[0] == local[1], instance(unconditional, AT_LABEL), label_is_a_sample()
    )
    claim = is_best_predictor(loss) == at_each_label(condition)
    return derive(given, claim, for_loss(loss, pointwise()), same_for_all(k, given, *local, agree))
