from collections.abc import Iterator
from functools import cache

from z3 import And, Implies

from ..._numbers.scalars import LEFT, RIGHT
from ...losses import Percentage
from ..core import Fact
from ..lemmas.convex import Convex
from ..lemmas.expectations import expect
from ..lemmas.logic import conclusion, derive
from ..lemmas.quantiles import counts
from ..lemmas.samples import for_samples
from ..notation import ZERO, E, a, chance, is_median, minimizes, only, size, theta, y
from ..proof import proves
from ..statement import Statement

LOSS = Convex(Percentage(), curvature=ZERO, loss_bound=1 + theta, moment_bound=1 / theta)
IS_BEST = minimizes(LOSS.loss, theta)


@cache
def only_weighted_medians() -> Fact:
    whole, below, above = E(1 / y), E(only(y < theta, 1 / y)), E(only(y > theta, 1 / y))
    pulls = And(LOSS.pull(LEFT) == 2 * below - whole, LOSS.pull(RIGHT) == whole - 2 * above)
    claim = IS_BEST == And(theta > 0, below <= whole / 2, above <= whole / 2)
    return derive(LOSS.data, claim, LOSS.optimality, LOSS.on_average(LOSS.given, pulls))


@proves("thm-percentage", part=1)
def weighted_medians() -> Iterator[Statement]:
    yield for_samples(LOSS.data, conclusion(only_weighted_medians()), only_weighted_medians())


@proves("thm-percentage", part=2)
def never_above_a_median() -> Iterator[Statement]:
    low = chance(y <= a)
    positive = expect(And(LOSS.data, a <= 0), low == 0)
    # Outcomes up to a weigh at least 1/a each, and no other pulls θ up by more than 1/θ.
    pulled_down = a * theta * LOSS.pull(LEFT) >= theta * low - a * (1 - low)
    beyond_a = LOSS.on_average(And(LOSS.data, a > 0, a < theta), pulled_down)
    given, claim = And(LOSS.data, is_median(a)), Implies(IS_BEST, theta <= a)
    yield for_samples(given, claim, LOSS.optimality, counts(a), positive, beyond_a)


@proves("thm-percentage", part=None)
def shipped_code() -> Iterator[Statement]:
    # The shortcut weighs by 1/|y|, so that it also serves the scores of negative outcomes.
    parts = E, lambda weight: E(only(y < theta, weight)), lambda weight: E(only(y > theta, weight))
    same = expect(LOSS.data, And([part(1 / size(y)) == part(1 / y) for part in parts]))
    yield from LOSS.basics(only_weighted_medians(), same)
    yield LOSS.worked([1, 3], best=theta == 1, least="1/3")
    yield LOSS.worked([1, 2, 2], best=And(theta >= 1, theta <= 2), least="1/3")
