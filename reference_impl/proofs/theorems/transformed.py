from collections.abc import Iterator

import z3
from z3 import And, Lambda

from ..core import Term, Theorem, instance, specialize
from ..lemmas import add_up, derive, for_all, theorem, weight
from ..losses import absolute, square
from ..notation import SAMPLE, Y, a, every, i, minimizes, no_worse, put, risk, t, theta, y
from ..proof import proves

g = z3.Function("g", z3.RealSort(), z3.RealSort())
RESCALED = {Y: Lambda(i, g(y)), theta: g(theta)}


def keeps_order(point: Term) -> Term:
    """What is used of g being strictly increasing."""
    return every(And((g(y) < g(point)) == (y < point), (g(y) > g(point)) == (y > point)))


@proves(
    "thm-transformed",
    "every n, any strictly increasing g",
    on_paper="that g takes the mean of the g(yᵢ) as a value, and that a median exists",
)
def transformed() -> Iterator[Theorem]:
    # If g(a) is the mean of the g(y), then a beats every θ that g tells apart from it.
    at_theta = put(risk(square.LOSS.loss, theta), RESCALED)
    splits = instance(square.decomposition(), RESCALED)
    given = And(SAMPLE, g(a) == put(square.MEAN, RESCALED), g(theta) != g(a))
    claim = put(at_theta, {theta: a}) < at_theta
    yield theorem(given, claim, splits, instance(splits, {theta: a}))

    # A median a is no worse than any θ, and θ does as well iff it is a median too.
    loss = absolute.LOSS.loss
    at_theta = put(risk(loss, theta), RESCALED)
    at_a = put(at_theta, {theta: a})
    best, is_median = put(minimizes(loss, theta), RESCALED), absolute.is_median(theta)
    same_sides = [
        add_up(keeps_order(theta), put(weight(side), RESCALED) == weight(side))
        for side in (y < theta, y > theta)
    ]
    medians = derive(
        And(SAMPLE, keeps_order(theta)),
        best == is_median,
        instance(absolute.only_medians(), RESCALED),
        *same_sides,
    )
    unbeaten = instance(specialize(t, no_worse(loss)), RESCALED)
    from_a = instance(unbeaten, {theta: a})
    as_good = And(put(best, {theta: a}), at_theta == at_a)
    yield theorem(
        And(SAMPLE, keeps_order(theta), keeps_order(a), absolute.is_median(a)),
        And(at_a <= at_theta, (at_theta == at_a) == is_median),
        medians,
        instance(medians, {theta: a}),
        instance(from_a, {t: g(theta)}),
        instance(unbeaten, {t: g(a)}),
        for_all(t, as_good, put(no_worse(loss), RESCALED), from_a),
    )
