from collections.abc import Iterator

from z3 import And, Implies

from ..._numbers.scalars import LEFT, RIGHT
from ...losses import Percentage
from ..convex import KINK, Convex
from ..core import Theorem
from ..lemmas import add_up, derive, theorem, weight
from ..notation import ONE, a, minimizes, only, theta, total, y
from ..proof import EVERY_SAMPLE, proves
from .absolute import MEDIANS_FROM_A_TO_B

LOSS = Convex(Percentage(), curvature=KINK / y)
IS_BEST = minimizes(LOSS.loss, theta)


def weighted_medians() -> Theorem:
    """The minimizers are the medians under the weights 1/y."""
    whole, below, above = total(1 / y), total(only(y < theta, 1 / y)), total(only(y > theta, 1 / y))
    slopes = And(LOSS.pull(LEFT) == 2 * below - whole, LOSS.pull(RIGHT) == whole - 2 * above)
    claim = And(below <= whole / 2, above <= whole / 2) == IS_BEST
    return theorem(LOSS.given, claim, LOSS.optimality, add_up(LOSS.data, slopes))


def never_above_the_medians() -> Theorem:
    """No minimizer exceeds the least median a."""
    given = And(LOSS.given, MEDIANS_FROM_A_TO_B)
    positive = derive(given, a > 0, add_up(And(LOSS.data, a <= 0), weight(y <= a) == 0))
    # Points up to a weigh at least 1/a each, and no other pulls θ up by more than 1/θ.
    low = weight(y <= a)
    pulled_down = a * theta * LOSS.pull(LEFT) >= theta * low - a * (total(ONE) - low)
    beyond_a = add_up(And(LOSS.data, a > 0, a < theta), pulled_down)
    return theorem(given, Implies(IS_BEST, theta <= a), LOSS.optimality, positive, beyond_a)


@proves("thm-percentage", EVERY_SAMPLE)
def percentage() -> Iterator[Theorem]:
    medians = weighted_medians()
    yield medians
    yield never_above_the_medians()

    yield from LOSS.basics(medians.fact)
    yield LOSS.worked([1, 3], best=theta == 1, least="1/3")
    yield LOSS.worked([1, 2, 2], best=And(theta >= 1, theta <= 2), least="1/3")
