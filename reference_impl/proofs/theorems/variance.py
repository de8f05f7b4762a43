from collections.abc import Iterator

import z3
from z3 import And, ForAll, Implies, Lambda, Not

from ..core import Theorem, instance, specialize
from ..lemmas import always, for_all, sample, theorem
from ..losses.square import VARIANCE
from ..notation import (
    DISTRIBUTION,
    HALF,
    ONE,
    AnyLoss,
    W,
    c,
    i,
    minimizes,
    no_worse,
    put,
    t,
    theta,
    total,
    value,
    w,
)
from ..proof import proves

LOSS = AnyLoss()
V = z3.Array("V", z3.IntSort(), z3.RealSort())


def mixtures() -> Theorem:
    """A minimizer under the probabilities W and under V is one under c·W + (1 − c)·V."""
    second, mixture = {W: V}, {W: Lambda(i, c * w + (1 - c) * V[i])}
    given = And(DISTRIBUTION, put(DISTRIBUTION, second), c >= 0, c <= 1)
    best = minimizes(LOSS, theta)
    shared = And(best, put(best, second))
    linear = [
        always(put(each, mixture) == c * each + (1 - c) * put(each, second))
        for each in (total(ONE), total(value(LOSS, theta)), total(value(LOSS, t)))
    ]
    unbeaten = specialize(t, no_worse(LOSS))
    facts = [unbeaten, instance(unbeaten, second), *linear]
    mixed = for_all(t, And(given, shared), put(no_worse(LOSS), mixture), *facts)
    return theorem(given, Implies(shared, put(best, mixture)), mixed)


@proves(
    "thm-variance",
    "any loss, every n",
    on_paper="predictions that range over a set other than the reals",
)
def variance() -> Iterator[Theorem]:
    shared = mixtures()
    yield shared

    # Point masses at 0 and 2 both have variance 0, and their even mixture has variance 1.
    at_0, at_2 = sample([0, 2], [1, 0]), sample([0, 2], [0, 1])
    even = at_0 | {W: Lambda(i, HALF * at_0[W][i] + (1 - HALF) * at_2[W][i])}
    asks_for_variance = minimizes(LOSS, theta) == (theta == VARIANCE)
    zero = {theta: z3.RealVal(0)}
    laws = [put(asks_for_variance, law) for law in (at_0, at_2, even)]
    yield theorem(
        z3.BoolVal(True),
        Not(And([ForAll(theta, law) for law in laws])),
        instance(shared.fact, at_0 | {V: at_2[W], c: HALF} | zero),
        *(instance(specialize(theta, law), zero) for law in laws),
    )
