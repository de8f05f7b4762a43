from collections.abc import Iterator

from z3 import Abs, And, If, Implies, Not, Q

from ...losses import Huber
from ..convex import SIDES, Convex
from ..core import Fact, Theorem, instance
from ..lemmas import add_up, derive, ordered, theorem, weight
from ..notation import ONE, a, b, delta, minimizes, put, t, theta, total, value, y
from ..proof import proves
from ..symbols import with_symbols
from .absolute import MEDIANS_FROM_A_TO_B

LOSS = Convex(with_symbols(Huber, delta=delta), curvature=ONE, parameters=delta > 0)
IS_BEST = minimizes(LOSS.loss, theta)
u = theta - y
CLIPPED = total(If(u > delta, delta, If(u < -delta, -delta, u)))


def when_an_interval(zero_sum: Fact) -> Iterator[Theorem]:
    """With medians [a, b]: all of [a + δ, b − δ] minimizes, and two minimizers lie within it."""
    given = And(LOSS.given, MEDIANS_FROM_A_TO_B)
    inside = And(a + delta <= theta, theta <= b - delta)
    bounds = And(
        delta * (2 * weight(y <= a) - total(ONE)) <= CLIPPED,
        delta * (total(ONE) - 2 * weight(y >= b)) >= CLIPPED,
    )
    flat = derive(And(given, inside), IS_BEST, zero_sum, add_up(And(LOSS.data, inside), bounds))

    # The sum stays level from θ to t only if every residual is clipped all the way.
    low, high, later = theta - delta, t + delta, put(CLIPPED, {theta: t})
    all_clipped = And(
        delta * (2 * weight(y <= low) - total(ONE)) == CLIPPED,
        delta * (total(ONE) - 2 * weight(y >= high)) == CLIPPED,
    )
    level = add_up(
        And(LOSS.data, theta < t), And(later >= CLIPPED, Implies(later == CLIPPED, all_clipped))
    )
    two = And(given, theta < t, IS_BEST, minimizes(LOSS.loss, t))
    halves = And(2 * weight(y <= low) == total(ONE), 2 * weight(y >= high) == total(ONE))
    split = derive(two, halves, zero_sum, instance(zero_sum, {theta: t}), level)
    spread = derive(two, And(a <= low, high <= b), split, ordered(a, low), ordered(b, high))

    # Compare θ with each end of the interval.
    from_a = [instance(flat, {theta: a + delta}), instance(spread, {t: a + delta})]
    from_b = [instance(flat, {theta: b - delta}), instance(spread, {theta: b - delta, t: theta})]
    yield theorem(And(given, b - a > 2 * delta), inside == IS_BEST, flat, *from_a, *from_b)
    unique = Not(And(IS_BEST, minimizes(LOSS.loss, t)))
    yield theorem(And(given, b - a <= 2 * delta, theta < t), unique, spread)


@proves(
    "thm-huber",
    "the condition and the interval, for every n and δ",
    on_paper="that a minimizer exists when b − a ≤ 2δ",
)
def huber() -> Iterator[Theorem]:
    two_pieces = If(Abs(u) <= delta, u * u / 2, delta * (Abs(u) - delta / 2))
    yield theorem(LOSS.parameters, value(LOSS.loss, theta) == two_pieces)
    slopes = [add_up(LOSS.data, LOSS.pull(side) == CLIPPED) for side in SIDES]
    zero_sum = theorem(LOSS.given, (CLIPPED == 0) == IS_BEST, LOSS.optimality, *slopes)
    yield zero_sum
    yield from when_an_interval(zero_sum.fact)

    yield from LOSS.basics()
    yield LOSS.worked([0, 10], at={delta: 1}, best=And(theta >= 1, theta <= 9), least="4.5")
    yield LOSS.worked([0, 0, 3], at={delta: 1}, best=theta == Q(1, 2), least="3/4")
