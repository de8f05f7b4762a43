from collections.abc import Iterator

import z3
from z3 import And, Implies, Lambda

from ..conditioning import (
    LIKELY,
    conditional,
    label_is_a_sample,
    nothing_if_unlikely,
    over_labels,
)
from ..core import Fact, Term, Theorem, induction, instance
from ..lemmas import always, derive, for_all, for_loss, same_for_all, theorem
from ..losses import square
from ..notation import (
    AT_LABEL,
    COORDINATE,
    IS_COORDINATE,
    JOINT,
    ONE,
    F,
    at_coordinate,
    at_each_label,
    at_label,
    average,
    d,
    in_each_coordinate,
    is_best_predictor,
    is_best_vector_predictor,
    j,
    k,
    over_coordinates,
    put,
    risk,
    theta,
    total,
    value,
    vector_risk,
    x,
)
from ..proof import FINITE, proves
from ..vectors import best_in_each_coordinate, coordinatewise
from .true_risk import OTHER_LAWS

SQUARE = square.LOSS.loss
IS_CONDITIONAL_MEAN = at_each_label(theta == square.MEAN)


def total_variance() -> tuple[Term, Fact]:
    """E Var(Y | X) + E (F(X) − E[Y | X])², and the fact that this is the risk of F."""
    means, variances = (z3.Array(name, z3.IntSort(), z3.RealSort()) for name in ("μ", "σ²"))
    actual = {
        means: Lambda(k, at_label(square.MEAN)),
        variances: Lambda(k, at_label(square.VARIANCE)),
    }
    loss, bias = value(SQUARE, F[x]), (F[x] - means[x]) * (F[x] - means[x])
    here = at_label(total(value(SQUARE, theta)))
    parts = at_label(total(ONE)) * (variances[k] + (F[k] - means[k]) * (F[k] - means[k]))
    split = derive(
        And(JOINT, LIKELY),
        put(here == parts, actual),
        instance(square.decomposition(), AT_LABEL),
        label_is_a_sample(),
    )
    facts = []
    for sign in (1, -1):
        gap = sign * (loss - variances[x] - bias)
        lemmas = [always(at_label(total(gap)) == sign * (here - parts)), nothing_if_unlikely(gap)]
        lemmas = [instance(lemma, actual) for lemma in lemmas]
        each = for_all(k, JOINT, put(at_label(total(gap)) <= 0, actual), split, *lemmas)
        in_all = derive(
            JOINT, put(total(gap) <= 0, actual), each, instance(over_labels(gap), actual)
        )
        linear = always(total(gap) == sign * (total(loss) - total(variances[x]) - total(bias)))
        facts += [in_all, instance(linear, actual)]
    both = put(average(variances[x]) + average(bias), actual)
    return both, derive(JOINT, risk(SQUARE, F[x]) == both, *facts)


def for_vectors(identity: Fact, parts: Term, means: Fact) -> Iterator[Theorem]:
    """The identity adds up over d coordinates, and a best predictor is the mean in each."""
    given, loss = And(JOINT, d >= 0), at_coordinate(value(SQUARE, F[x]))
    all_parts = over_coordinates(at_coordinate(parts))
    at_last = instance(instance(identity, COORDINATE), {j: d})
    summed = induction(d, Implies(JOINT, over_coordinates(average(loss)) == all_parts), at_last)
    yield theorem(given, vector_risk(SQUARE, F) == all_parts, coordinatewise(loss), summed)

    conditions = is_best_predictor(SQUARE), IS_CONDITIONAL_MEAN
    at_j = [Implies(IS_COORDINATE, at_coordinate(each)) for each in conditions]
    yield theorem(
        given,
        is_best_vector_predictor(SQUARE) == in_each_coordinate(IS_CONDITIONAL_MEAN),
        for_loss(SQUARE, best_in_each_coordinate()),
        same_for_all(j, given, at_j[0], at_j[1], instance(means, COORDINATE)),
    )


@proves("thm-conditional-mean", FINITE, on_paper=OTHER_LAWS)
def conditional_mean() -> Iterator[Theorem]:
    parts, identity = total_variance()
    yield theorem(JOINT, risk(SQUARE, F[x]) == parts, identity)
    means = conditional(SQUARE, JOINT, theta == square.MEAN, square.only_the_mean())
    yield theorem(JOINT, is_best_predictor(SQUARE) == IS_CONDITIONAL_MEAN, means)
    yield from for_vectors(identity, parts, means)
