from collections.abc import Iterator

from z3 import And, Implies, Not, Q

from ..._numbers.scalars import LEFT, RIGHT
from ...losses import Expectile
from ..convex import SIDES, Convex
from ..core import Theorem, instance
from ..lemmas import add_up, theorem
from ..notation import ONE, a, b, every, minimizes, only, put, t, tau, theta, total, y
from ..proof import proves
from ..symbols import with_symbols

LOSS = Convex(with_symbols(Expectile, tau=tau), curvature=ONE, parameters=And(tau > 0, tau < 1))
IS_BEST = minimizes(LOSS.loss, theta)


@proves(
    "thm-expectile",
    "the equation and uniqueness, for every n and τ",
    on_paper="that a minimizer exists",
)
def expectile() -> Iterator[Theorem]:
    shortfall, excess = total(only(y > theta, y - theta)), total(only(theta > y, theta - y))
    balance = (1 - tau) * excess - tau * shortfall
    slopes = [add_up(LOSS.data, LOSS.pull(side) == 2 * balance) for side in SIDES]
    claim = (tau * shortfall == (1 - tau) * excess) == IS_BEST
    yield theorem(LOSS.given, claim, LOSS.optimality, *slopes)

    # The slope rises strictly, so it is zero at most once.
    rise = put(LOSS.pull(LEFT), {theta: t}) - LOSS.pull(RIGHT)
    rising = add_up(And(LOSS.data, theta < t), And(rise >= 0, Implies(total(ONE) > 0, rise > 0)))
    yield theorem(
        And(LOSS.given, theta < t),
        Not(And(IS_BEST, minimizes(LOSS.loss, t))),
        LOSS.optimality,
        instance(LOSS.optimality, {theta: t}),
        rising,
    )

    # Outside the data the slope points back towards them.
    within = And(LOSS.data, every(And(a <= y, y <= b)))
    back = [
        add_up(And(within, outside), And(pull >= 0, Implies(total(ONE) > 0, pull > 0)))
        for outside, pull in [(theta < a, -LOSS.pull(RIGHT)), (theta > b, LOSS.pull(LEFT))]
    ]
    between = Implies(IS_BEST, And(a <= theta, theta <= b))
    yield theorem(And(LOSS.given, within), between, LOSS.optimality, *back)

    yield from LOSS.basics()
    yield LOSS.worked([0, 10], at={tau: "0.9"}, best=theta == 9, least="4.5")
    yield LOSS.worked([0, 10], at={tau: "0.25"}, best=theta == Q(5, 2), least="9.375")
