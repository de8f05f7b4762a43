from collections.abc import Iterator
from functools import cache

from z3 import And, If, Implies, Q

from ..._numbers.scalars import LEFT, RIGHT
from ...losses import Expectile
from ..core import Fact
from ..lemmas.calculus import SIDES
from ..lemmas.convex import Convex
from ..lemmas.existence import unique_minimizer
from ..lemmas.logic import derive
from ..lemmas.samples import for_samples, stated_for_samples
from ..notation import HALF, ONE, E, a, b, minimizes, only, surely, t, tau, theta, y
from ..proof import proves
from ..statement import Statement
from ..symbols import with_symbols

IS_LEVEL = And(tau > 0, tau < 1)
LOSS = Convex(
    with_symbols(Expectile, IS_LEVEL, tau=tau),
    parameters=IS_LEVEL,
    curvature=ONE,
    loss_bound=2 + 2 * theta * theta,
    moment_bound=2 * theta * theta + 2 / If(tau < HALF, tau, 1 - tau),
)
IS_BEST = minimizes(LOSS.loss, theta)


@cache
def uniqueness() -> Fact:
    """The slope rises strictly, so it is zero at most once."""
    rising = LOSS.pull(RIGHT) < LOSS.pull(LEFT, t)
    return unique_minimizer(LOSS, LOSS.data, LOSS.on_average(And(LOSS.data, theta < t), rising, t))


@proves("thm-expectile", part=1)
def exactly_one_minimizer() -> Iterator[Statement]:
    yield stated_for_samples(uniqueness())


@cache
def balanced() -> Fact:
    shortfall, excess = E(only(y > theta, y - theta)), E(only(theta > y, theta - y))
    pulls = And([LOSS.pull(side) == 2 * ((1 - tau) * excess - tau * shortfall) for side in SIDES])
    claim = IS_BEST == (tau * shortfall == (1 - tau) * excess)
    return derive(LOSS.data, claim, LOSS.optimality, LOSS.on_average(LOSS.data, pulls))


@proves("thm-expectile", part=2)
def balance() -> Iterator[Statement]:
    yield stated_for_samples(balanced())


@proves("thm-expectile", part=3)
def within_the_data() -> Iterator[Statement]:
    given = And(LOSS.data, surely(And(a <= y, y <= b)))
    back = [
        LOSS.on_average(And(given, theta < a), LOSS.pull(RIGHT) < 0),
        LOSS.on_average(And(given, theta > b), LOSS.pull(LEFT) > 0),
    ]
    claim, example = Implies(IS_BEST, And(a <= theta, theta <= b)), {y: ONE, theta: ONE}
    yield for_samples(given, claim, LOSS.optimality, *back, example=example)


@proves("thm-expectile", part=None)
def shipped_code() -> Iterator[Statement]:
    yield from LOSS.basics()
    yield LOSS.worked([0, 10], at=tau == "0.9", best=theta == 9, least="4.5")
    yield LOSS.worked([0, 10], at=tau == "0.25", best=theta == Q(5, 2), least="9.375")
