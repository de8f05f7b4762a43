from collections.abc import Iterator
from functools import cache

from z3 import And, If, Q

from ..._numbers.scalars import LEFT, RIGHT
from ...losses import Absolute
from ..convex import KINK, Convex
from ..core import Fact, Term, Theorem, instance
from ..lemmas import add_up, counts, derive, ordered, theorem, weight
from ..notation import (
    HALF,
    ONE,
    SAMPLE,
    a,
    b,
    c,
    every,
    k,
    minimizes,
    n,
    share,
    sorted_at,
    theta,
    total,
    w,
    y,
)
from ..piecewise import between_the_data, minimizers_are_quantiles, slopes_count_points
from ..proof import EVERY_SAMPLE, proves

LOSS = Convex(Absolute(), curvature=KINK)


def is_median(point: Term) -> Term:
    return And(share(y < point) <= HALF, share(y > point) <= HALF)


ONLY_MEDIANS = minimizes(LOSS.loss, theta) == is_median(theta)
# The weight passes one half at a going up, and at b going down.
MEDIANS_FROM_A_TO_B = And(
    And(2 * weight(y < a) < total(ONE), total(ONE) <= 2 * weight(y <= a)),
    And(2 * weight(y > b) < total(ONE), total(ONE) <= 2 * weight(y >= b)),
)


@cache
def slopes() -> Fact:
    return slopes_count_points(LOSS, HALF, scale=2)


@cache
def only_medians() -> Fact:
    return derive(SAMPLE, ONLY_MEDIANS, minimizers_are_quantiles(LOSS, HALF, slopes()))


@cache
def interval_of_medians() -> Fact:
    claim = is_median(theta) == And(a <= theta, theta <= b)
    return derive(And(SAMPLE, MEDIANS_FROM_A_TO_B), claim, ordered(theta, a), ordered(theta, b))


def sorted_data() -> Iterator[Theorem]:
    """With equal weights: the middle value for odd n, and between the middle two for even n."""
    for size, last, example in [(2 * k + 1, k, 3), (2 * k + 2, k + 1, 4)]:
        middle = And(n == size, k >= 0, sorted_at(k, a), sorted_at(last, b))
        yield theorem(
            And(SAMPLE, every(w == 1), middle),
            minimizes(LOSS.loss, theta) == And(a <= theta, theta <= b),
            only_medians(),
            interval_of_medians(),
            counts(a),
            counts(b),
            instance(_rank(), {c: a}),
            instance(_rank(), {k: last, c: b}),
            points=example,
        )


@cache
def _rank() -> Fact:
    """In sorted data of unit weights, at most k points lie below Y[k] and n − k − 1 above."""
    before, after = If(n < k, n, k), If(n > k, n - k - 1, 0)
    claim = And(total(ONE) == n, weight(y < c) <= before, weight(y > c) <= after)
    return add_up(And(every(w == 1), k >= 0, sorted_at(k, c)), claim)


@proves("thm-median", EVERY_SAMPLE)
def median() -> Iterator[Theorem]:
    yield theorem(
        LOSS.given,
        And(
            LOSS.risk_slope(LEFT) == 2 * share(y < theta) - 1,
            LOSS.risk_slope(RIGHT) == 1 - 2 * share(y > theta),
            LOSS.risk_slope(RIGHT) - LOSS.risk_slope(LEFT) == 2 * share(y == theta),  # the kinks
        ),
        slopes(),
        counts(theta),
    )
    yield theorem(SAMPLE, ONLY_MEDIANS, only_medians())
    yield from between_the_data(LOSS, HALF, only_medians())
    yield from sorted_data()

    yield from LOSS.basics(only_medians())
    yield LOSS.worked(["-3.3", "-1.7", "0.4"], best=theta == Q(-17, 10), least="37/30")
    between = And(Q(-17, 10) <= theta, theta <= Q(4, 10))
    yield LOSS.worked(["-3.3", "-1.7", "0.4", "4.9"], best=between, least="2.575")
