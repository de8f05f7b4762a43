from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, ForAll, Q

from ...losses import Absolute
from ..core import Fact, define, instance
from ..lemmas.convex import Convex
from ..lemmas.expectations import expect
from ..lemmas.logic import conclusion, derive, exhibit, obtain, show, such_that, use
from ..lemmas.lowest import lowest_exists, steps_suffice
from ..lemmas.quantiles import Quantiles, counts, ordered
from ..lemmas.ranks import EQUALLY, IN_ORDER, in_order_around, ranks
from ..lemmas.samples import ON_SAMPLE, for_samples, on_samples
from ..notation import (
    HALF,
    OMEGA,
    TRUE,
    ZERO,
    Y,
    a,
    b,
    c,
    chance,
    exists,
    integrable,
    is_lowest_quantile,
    is_median,
    k,
    minimizes,
    n,
    put,
    size,
    t,
    tau,
    theta,
    y,
)
from ..proof import proves
from ..statement import Statement

LOSS = Convex(Absolute(), curvature=ZERO, loss_bound=1 + size(theta), moment_bound=1 + size(theta))
MEDIANS = Quantiles(LOSS, HALF, unit=2)
IS_BEST = minimizes(LOSS.loss, theta)


@cache
def only_medians() -> Fact:
    return derive(LOSS.data, IS_BEST == is_median(theta), MEDIANS.minimizers, counts(theta))


MEDIANS_FROM_A_TO_B = And(a <= b, ForAll(t, is_median(t) == And(a <= t, t <= b)))


@cache
def closed_interval() -> Fact:
    """The medians run from the lowest of y to minus the lowest of −y."""
    some, lowest = (
        exists(theta, is_lowest_quantile(theta, HALF)),
        instance(steps_suffice(), {tau: HALF}),
    )
    by_steps = lowest_exists(MEDIANS)
    low = obtain(
        conclusion(by_steps), [theta], LOSS.data, some, by_steps, lowest, exhibit(some, theta)
    )
    high = define(low, y, -y)
    ends = such_that(some, a), such_that(conclusion(high), c)

    steps = [
        expect(TRUE, And(chance(-y < p) == chance(y > q), chance(-y <= p) == chance(y >= q)))
        for p, q in [(c, -c), (-t, t)]
    ]
    steps += [
        *map(counts, (a, -c, t)),
        ordered(a, t),
        expect(t <= -c, chance(y < t) <= chance(y < -c)),
    ]
    steps += [use(ends[0], t), use(ends[0], -c), use(ends[1], -t)]
    found = show(And(ends), put(MEDIANS_FROM_A_TO_B, {b: -c}), *steps)

    claim, given = exists(a, exists(b, MEDIANS_FROM_A_TO_B)), And(LOSS.data, integrable(-y))
    steps = [found, exhibit(claim, a), exhibit(such_that(claim, a), -c)]
    from_a = obtain(conclusion(high), [c], And(given, ends[0]), claim, high, *steps)
    return obtain(some, [a], given, claim, low, from_a)


@proves("thm-median-slopes", part=1)
def slopes() -> Iterator[Statement]:
    left, right = 2 * chance(y < theta) - 1, 1 - 2 * chance(y > theta)
    yield from MEDIANS.piecewise_linear(left, right)


def between_the_middle(
    count: z3.ArithRef, first: z3.ArithRef, last: z3.ArithRef, example: int
) -> Statement:
    """Of `count` sorted points, the minimizers run from the one at `first` to the one at `last`."""
    lo, hi = Y(first), Y(last)
    middle = And(in_order_around(first), in_order_around(last))
    # Fewer than half of the points come before the first of them, and fewer after the last.
    shares = And(
        And(chance(OMEGA < first) < HALF, chance(OMEGA <= first) >= HALF),
        And(chance(OMEGA > last) < HALF, chance(OMEGA >= last) >= HALF),
    )
    steps = [
        expect(And(middle, theta >= lo), chance(y > theta) <= 1 - chance(OMEGA <= first)),
        expect(And(middle, theta <= hi), chance(y < theta) <= 1 - chance(OMEGA >= last)),
        expect(And(middle, theta < lo), chance(y > theta) >= 1 - chance(OMEGA < first)),
        expect(And(middle, theta > hi), chance(y < theta) >= 1 - chance(OMEGA > last)),
    ]
    claim = IS_BEST == (theta == lo if first is last else And(lo <= theta, theta <= hi))
    general = on_samples(And(LOSS.data, middle, shares), claim, only_medians(), *steps)
    return Statement(
        And(k >= 1, n == count, IN_ORDER),
        put(put(claim, ON_SAMPLE), EQUALLY),
        instance(general, EQUALLY),
        *ranks(first),
        *ranks(last),
        example={n: z3.IntVal(example)},
    )


@proves("thm-median", part=1)
def odd_count() -> Iterator[Statement]:
    yield between_the_middle(2 * k - 1, k, k, example=3)


@proves("thm-median", part=2)
def even_count() -> Iterator[Statement]:
    yield between_the_middle(2 * k, k, k + 1, example=4)


@proves("thm-median", part=3)
def medians() -> Iterator[Statement]:
    yield for_samples(LOSS.data, IS_BEST == is_median(theta), only_medians())
    yield MEDIANS.off_the_data()


@proves("thm-median", part=None)
def shipped_code() -> Iterator[Statement]:
    yield from LOSS.basics(only_medians())
    yield LOSS.worked(["-3.3", "-1.7", "0.4"], best=theta == Q(-17, 10), least="37/30")
    between = And(Q(-17, 10) <= theta, theta <= Q(4, 10))
    yield LOSS.worked(["-3.3", "-1.7", "0.4", "4.9"], best=between, least="2.575")
