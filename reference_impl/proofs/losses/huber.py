from collections.abc import Iterator
from functools import cache

from z3 import And, If, Or, Q

from ...losses import Huber
from ..core import Fact, Term, instance
from ..lemmas.calculus import SIDES
from ..lemmas.convex import Convex
from ..lemmas.existence import unique_minimizer
from ..lemmas.expectations import expect, only_if_surely
from ..lemmas.logic import conclusion, derive, use
from ..lemmas.quantiles import counts
from ..lemmas.samples import for_samples, stated_for_samples
from ..notation import (
    FALSE,
    OMEGA,
    ONE,
    E,
    a,
    b,
    chance,
    delta,
    minimizes,
    one_y,
    put,
    size,
    surely,
    t,
    theta,
    value,
    y,
)
from ..proof import proves
from ..statement import Statement
from ..symbols import with_symbols
from .absolute import MEDIANS_FROM_A_TO_B, closed_interval

LOSS = Convex(
    with_symbols(Huber, delta > 0, delta=delta),
    parameters=delta > 0,
    curvature=ONE,
    loss_bound=delta * (1 + size(theta)),
    moment_bound=size(theta) + delta + 1 / delta,
)
IS_BEST = minimizes(LOSS.loss, theta)
CLIPPED = E(If(theta - y > delta, delta, If(theta - y < -delta, -delta, theta - y)))


@cache
def zero_sum() -> Fact:
    clipped = And([LOSS.pull(side) == CLIPPED for side in SIDES])
    pulls = expect(LOSS.data, clipped, LOSS.finite_slopes)
    return derive(LOSS.data, IS_BEST == (CLIPPED == 0), LOSS.optimality, pulls)


@proves("thm-huber", part=1)
def clipped_residuals() -> Iterator[Statement]:
    yield for_samples(LOSS.data, conclusion(zero_sum()), zero_sum())


def far_apart(given: Term) -> Fact:
    """The sum stays 0 from θ to t only if every residual is clipped all the way."""
    low, high, later = theta - delta, t + delta, put(CLIPPED, {theta: t})
    two, outside = And(given, theta < t), Or(y <= low, y >= high)
    clipped = only_if_surely(two, CLIPPED <= later, outside)
    shares = And(
        CLIPPED == delta * (1 - 2 * chance(y > low)),
        CLIPPED == delta * (2 * chance(y < high) - 1),
    )
    medians = [use(MEDIANS_FROM_A_TO_B, point) for point in (low, high)]
    steps = clipped, expect(And(two, surely(outside)), shares), counts(low), counts(high), *medians
    return derive(And(two, CLIPPED == 0, later == 0), And(a <= low, high <= b), *steps)


@proves("thm-huber", part=2)
def interval_or_point() -> Iterator[Statement]:
    yield stated_for_samples(closed_interval())

    given = And(LOSS.data, MEDIANS_FROM_A_TO_B)
    inside = And(a + delta <= theta, theta <= b - delta)
    bounds = And(
        delta * (1 - 2 * chance(y > a)) <= CLIPPED, delta * (2 * chance(y < b) - 1) >= CLIPPED
    )
    ends = [use(MEDIANS_FROM_A_TO_B, end) for end in (a, b)]
    flat = derive(And(given, inside), CLIPPED == 0, expect(And(given, inside), bounds), *ends)

    # Compare θ with each end of the interval.
    spread = far_apart(given)
    from_a = [instance(flat, {theta: a + delta}), instance(spread, {t: a + delta})]
    from_b = [instance(flat, {theta: b - delta}), instance(spread, {theta: b - delta, t: theta})]
    steps = zero_sum(), flat, *from_a, *from_b
    yield for_samples(
        And(given, b - a > 2 * delta), IS_BEST == inside, *steps, example={y: 3 * OMEGA}
    )

    two = And(given, b - a <= 2 * delta, theta < t, IS_BEST, minimizes(LOSS.loss, t))
    never = derive(two, FALSE, spread, zero_sum(), instance(zero_sum(), {theta: t}))
    unique = unique_minimizer(LOSS, And(given, b - a <= 2 * delta), never)
    yield stated_for_samples(unique)


@proves("thm-huber", part=None)
def shipped_code() -> Iterator[Statement]:
    u = theta - one_y
    two_pieces = If(size(u) <= delta, u * u / 2, delta * (size(u) - delta / 2))
    yield Statement(LOSS.parameters, value(LOSS.loss, theta, one_y) == two_pieces)
    yield from LOSS.basics()
    yield LOSS.worked([0, 10], at=delta == 1, best=And(theta >= 1, theta <= 9), least="4.5")
    yield LOSS.worked([0, 0, 3], at=delta == 1, best=theta == Q(1, 2), least="3/4")
