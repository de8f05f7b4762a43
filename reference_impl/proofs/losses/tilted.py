from collections.abc import Iterator

from z3 import And

from ...losses import Tilted
from ..lemmas.convex import Convex
from ..lemmas.expectations import expect, only_if_surely
from ..lemmas.quantiles import Quantiles, counts
from ..lemmas.samples import for_samples
from ..notation import (
    HALF,
    TRUE,
    ZERO,
    chance,
    minimizes,
    one_y,
    size,
    surely,
    tau,
    theta,
    value,
    y,
)
from ..proof import proves
from ..statement import Statement
from ..symbols import with_symbols

STRICTLY_BETWEEN = And(tau > 0, tau < 1)
IS_LEVEL = And(tau >= 0, tau <= 1)
LOSS = Convex(
    with_symbols(Tilted, IS_LEVEL, tau=tau),
    parameters=IS_LEVEL,
    curvature=ZERO,
    loss_bound=1 + size(theta),
    moment_bound=size(theta) + 1 / (tau * (1 - tau)),
    two_sided=STRICTLY_BETWEEN,
)
QUANTILES = Quantiles(LOSS, tau, unit=1)
IS_BEST = minimizes(LOSS.loss, theta)


@proves("thm-quantile", part=1)
def slopes() -> Iterator[Statement]:
    yield from QUANTILES.piecewise_linear(chance(y < theta) - tau, 1 - tau - chance(y > theta))


@proves("thm-quantile", part=2)
def quantiles() -> Iterator[Statement]:
    claim = IS_BEST == And(chance(y < theta) <= tau, tau <= 1 - chance(y > theta))
    yield for_samples(LOSS.data, claim, QUANTILES.minimizers, counts(theta))
    yield QUANTILES.off_the_data()


@proves("thm-quantile", part=3)
def extreme_levels() -> Iterator[Statement]:
    for level, beyond, within in [(0, y < theta, theta <= y), (1, y > theta, theta >= y)]:
        yield for_samples(
            And(LOSS.data, tau == level),
            IS_BEST == surely(within),
            QUANTILES.minimizers,
            counts(theta),
            expect(surely(within), chance(beyond) == 0),
            only_if_surely(TRUE, chance(beyond) >= 0, within),
        )


@proves("thm-quantile", part=None)
def shipped_code() -> Iterator[Statement]:
    second_form = (HALF - tau) * (theta - one_y) + HALF * size(theta - one_y)
    yield Statement(LOSS.parameters, value(LOSS.loss, theta, one_y) == second_form)
    yield from LOSS.basics(QUANTILES.minimizers, counts(theta))
    data = [4, 7, 7, 8, 9]
    yield LOSS.worked(data, at=tau == "0.1", best=theta == 4, least="0.3")
    yield LOSS.worked(data, at=tau == "0.2", best=And(theta >= 4, theta <= 7), least="0.6")
    yield LOSS.worked(data, at=tau == "0.5", best=theta == 7, least="0.6")
