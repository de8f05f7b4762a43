from collections.abc import Iterator
from functools import cache

from z3 import Abs, And, Implies

from ..._numbers.scalars import LEFT, RIGHT
from ...losses import Tilted
from ..convex import KINK, Convex
from ..core import Fact, Theorem
from ..lemmas import always, counts, theorem, weight
from ..notation import HALF, every, minimizes, share, tau, theta, value, w, y
from ..piecewise import (
    between_the_data,
    is_quantile,
    minimizers_are_quantiles,
    slopes_count_points,
)
from ..proof import EVERY_SAMPLE, proves
from ..symbols import with_symbols

LOSS = Convex(with_symbols(Tilted, tau=tau), curvature=KINK, parameters=And(tau >= 0, tau <= 1))
ONLY_QUANTILES = minimizes(LOSS.loss, theta) == is_quantile(theta, tau)


@cache
def slopes() -> Fact:
    return slopes_count_points(LOSS, tau, scale=1)


@cache
def only_quantiles() -> Fact:
    return minimizers_are_quantiles(LOSS, tau, slopes())


@proves("thm-quantile", f"{EVERY_SAMPLE}, every τ")
def quantile() -> Iterator[Theorem]:
    second_form = (HALF - tau) * (theta - y) + HALF * Abs(theta - y)
    yield theorem(LOSS.parameters, value(LOSS.loss, theta) == second_form)
    yield theorem(
        LOSS.given,
        And(
            LOSS.risk_slope(LEFT) == share(y < theta) - tau,
            LOSS.risk_slope(RIGHT) == 1 - tau - share(y > theta),
        ),
        slopes(),
    )
    yield theorem(LOSS.given, ONLY_QUANTILES, only_quantiles())
    yield from between_the_data(LOSS, tau, only_quantiles())

    # At τ = 0 no point of positive weight may lie below θ, and at τ = 1 none above.
    for level, beyond in [(0, y < theta), (1, y > theta)]:
        none_beyond = every(Implies(beyond, w == 0))
        yield theorem(
            And(LOSS.given, tau == level),
            minimizes(LOSS.loss, theta) == none_beyond,
            only_quantiles(),
            counts(theta),
            always(And(weight(beyond) >= 0, (weight(beyond) == 0) == none_beyond)),
        )

    yield from LOSS.basics(only_quantiles())
    data = [4, 7, 7, 8, 9]
    yield LOSS.worked(data, at={tau: "0.1"}, best=theta == 4, least="0.3")
    yield LOSS.worked(data, at={tau: "0.2"}, best=And(theta >= 4, theta <= 7), least="0.6")
    yield LOSS.worked(data, at={tau: "0.5"}, best=theta == 7, least="0.6")
