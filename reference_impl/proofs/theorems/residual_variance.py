from collections.abc import Iterator

from z3 import And

from ..conditioning import (
    LIKELY,
    label_is_a_sample,
)
from ..core import Fact, Term, Theorem, instance
from ..lemmas import always, derive, theorem
from ..losses import square
from ..notation import (
    AT_LABEL,
    JOINT,
    ONE,
    SAMPLE,
    F,
    G,
    a,
    at_label,
    average,
    risk,
    theta,
    total,
    value,
    x,
    y,
)
from ..proof import FINITE, proves
from .true_risk import OTHER_LAWS

SQUARE = square.LOSS.loss


def bias(prediction: Term) -> Term:
    return average(y - prediction)


def spread(prediction: Term) -> Term:
    """The variance of the residual."""
    return average((y - prediction - bias(prediction)) * (y - prediction - bias(prediction)))


def variance_plus_bias(prediction: Term) -> Term:
    return risk(SQUARE, prediction) == spread(prediction) + bias(prediction) * bias(prediction)


def expand_the_square(prediction: Term) -> Fact:
    residual = y - prediction
    around_a = total((residual - a) * (residual - a)) + a * (2 * total(residual) - a * total(ONE))
    expanded = always(total(value(SQUARE, prediction)) == around_a)
    return derive(SAMPLE, variance_plus_bias(prediction), instance(expanded, {a: bias(prediction)}))


@proves("thm-residual-variance", FINITE, on_paper=OTHER_LAWS)
def residual_variance() -> Iterator[Theorem]:
    identity = expand_the_square(F[x])
    yield theorem(SAMPLE, variance_plus_bias(F[x]), identity)
    yield theorem(
        And(SAMPLE, bias(F[x]) == 0, bias(G[x]) == 0),
        (risk(SQUARE, F[x]) <= risk(SQUARE, G[x])) == (spread(F[x]) <= spread(G[x])),
        identity,
        instance(identity, {F: G}),
    )

    unbiased = (bias(theta) == 0) == (theta == square.MEAN)
    centred = derive(SAMPLE, unbiased, always(total(y - theta) == total(y) - theta * total(ONE)))
    for claim, fact in [(variance_plus_bias(theta), expand_the_square(theta)), (unbiased, centred)]:
        at_k = instance(fact, AT_LABEL)
        yield theorem(And(JOINT, LIKELY), at_label(claim), at_k, label_is_a_sample())
