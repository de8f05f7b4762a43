from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, If, Implies

from ...losses import Square
from ..convex import Convex
from ..core import Fact, Theorem, induction, instance, specialize
from ..lemmas import always, derive, for_all, theorem
from ..notation import (
    COLUMNS,
    ONE,
    SAMPLE,
    Y,
    a,
    average,
    d,
    every_coordinate,
    j,
    minimizes,
    no_worse,
    over_coordinates,
    put,
    risk,
    t,
    theta,
    total,
    value,
    y,
)
from ..proof import EVERY_SAMPLE, proves
from ..vectors import coordinatewise

LOSS = Convex(Square(), curvature=ONE)
MEAN = average(y)
VARIANCE = average((y - MEAN) * (y - MEAN))

DECOMPOSITION = risk(LOSS.loss, theta) == VARIANCE + (theta - MEAN) * (theta - MEAN)
ONLY_THE_MEAN = minimizes(LOSS.loss, theta) == (theta == MEAN)


@cache
def decomposition() -> Fact:
    """The risk at θ is the variance plus the squared distance from θ to the mean."""
    around_a = always(
        total(value(LOSS.loss, theta))
        == total((y - a) * (y - a))
        + 2 * (theta - a) * (a * total(ONE) - total(y))
        + (theta - a) * (theta - a) * total(ONE)
    )
    return derive(SAMPLE, DECOMPOSITION, instance(around_a, {a: MEAN}))


@cache
def only_the_mean() -> Fact:
    splits = [instance(decomposition(), {theta: each}) for each in (theta, t, MEAN)]
    enough = for_all(t, And(SAMPLE, theta == MEAN), no_worse(LOSS.loss), *splits[:2])
    against_mean = instance(specialize(t, no_worse(LOSS.loss)), {t: MEAN})
    return derive(SAMPLE, ONLY_THE_MEAN, enough, against_mean, splits[0], splits[2])


def vector_mean() -> Theorem:
    """The same for points with d coordinates, by induction on d."""
    point = z3.Array("Θ", z3.IntSort(), z3.RealSort())
    coordinate = {Y: COLUMNS[j], theta: point[j]}
    loss, mean = put(value(LOSS.loss, theta), coordinate), put(MEAN, coordinate)
    vector_risk = average(over_coordinates(loss))
    trace = over_coordinates(put(VARIANCE, coordinate))
    distance = over_coordinates((point[j] - mean) * (point[j] - mean))
    is_mean = every_coordinate(point[j] == mean)

    scalar = instance(instance(decomposition(), coordinate), {j: d})
    splits = over_coordinates(average(loss)) == trace + distance
    return theorem(
        And(SAMPLE, d >= 0),
        And(
            vector_risk == trace + distance, If(is_mean, vector_risk == trace, vector_risk > trace)
        ),
        coordinatewise(loss),
        induction(d, Implies(SAMPLE, splits), scalar),
        induction(d, If(is_mean, distance == 0, distance > 0)),
    )


@proves("thm-mean", f"{EVERY_SAMPLE}, in every dimension")
def mean() -> Iterator[Theorem]:
    yield theorem(SAMPLE, DECOMPOSITION, decomposition())
    yield theorem(SAMPLE, ONLY_THE_MEAN, only_the_mean())
    yield vector_mean()

    yield from LOSS.basics(only_the_mean())
    yield LOSS.worked([0, 2], best=theta == 1, least=1)
    yield LOSS.worked([1, 2, 9], best=theta == 4, least="38/3")
