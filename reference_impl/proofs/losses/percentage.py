from collections.abc import Iterator

from z3 import And, Implies, Or

from ..._losses import Percentage
from ..._numbers import LEFT, RIGHT
from ..convex import KINK, Convex
from ..core import Theorem, instance
from ..lemmas import add_up, counts, derive, theorem, weight
from ..notation import ONE, a, b, every, minimizes, only, put, theta, total, y
from ..registry import EVERY_SAMPLE, proves
from .absolute import MEDIANS_FROM_A_TO_B

LOSS = Convex(Percentage(), curvature=KINK / y)
IS_BEST = minimizes(LOSS.loss, theta)


def weighted_medians() -> Theorem:
    """The minimizers are the medians under the weights 1/y."""
    whole, below, above = (total(only(part, 1 / y)) for part in (True, y < theta, y > theta))
    slopes = And(LOSS.pull(LEFT) == 2 * below - whole, LOSS.pull(RIGHT) == whole - 2 * above)
    claim = And(below <= whole / 2, above <= whole / 2) == IS_BEST
    return theorem(LOSS.given, claim, LOSS.optimality, add_up(LOSS.data, slopes))


def never_above_the_medians() -> Theorem:
    """No minimizer exceeds the greatest median b, and some is at most the least median a."""
    given = And(LOSS.given, MEDIANS_FROM_A_TO_B)
    left_at_a, right_at_a = (put(LOSS.pull(side), {theta: a}) for side in (LEFT, RIGHT))
    # Points up to a cut weigh at least 1/cut each, and the points above it at most that.
    beyond_b, beyond_a = (
        add_up(And(LOSS.data, cut > 0, where), cut * pull >= 2 * weight(y <= cut) - total(ONE))
        for cut, where, pull in [(b, b < theta, LOSS.pull(LEFT)), (a, True, right_at_a)]
    )
    rising = add_up(And(LOSS.data, a < theta), left_at_a <= LOSS.pull(LEFT))
    positive = [add_up(And(every(y > 0), cut <= 0), weight(y <= cut) == 0) for cut in (a, b)]
    ends = derive(given, And(a > 0, b > 0), counts(b), *positive)
    return theorem(
        given,
        Implies(IS_BEST, And(theta <= b, Or(theta <= a, minimizes(LOSS.loss, a)))),
        derive(And(given, IS_BEST), theta <= b, LOSS.optimality, beyond_b, ends, counts(b)),
        derive(
            *(And(given, IS_BEST, a < theta), minimizes(LOSS.loss, a)),
            *(LOSS.optimality, instance(LOSS.optimality, {theta: a}), beyond_a, rising, ends),
        ),
    )


@proves("thm-percentage", EVERY_SAMPLE)
def percentage() -> Iterator[Theorem]:
    yield weighted_medians()
    yield never_above_the_medians()

    yield from LOSS.basics()
    yield LOSS.worked([1, 3], best=theta == 1, least="1/3")
    yield LOSS.worked([1, 2, 2], best=And(theta >= 1, theta <= 2), least="1/3")
