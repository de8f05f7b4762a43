from collections.abc import Iterator

from z3 import And

from ...losses import Gamma
from ..core import Fact
from ..core.language import LOG
from ..lemmas.bregman import Bregman
from ..lemmas.derivatives import derivatives, excess_is
from ..lemmas.logarithms import log_gap, log_gap_bounds, log_product, log_tangent
from ..lemmas.logic import derive, scaled
from ..lemmas.samples import stated_for_samples
from ..notation import ONE, t, theta, value, y
from ..proof import proves
from ..statement import Statement

BREGMAN = Bregman(
    Gamma(),
    phi=lambda t: -LOG(t),
    phi_prime=lambda t: -1 / t,
    steps=lambda: [log_tangent(t, theta), log_product(t / theta, theta)],
    assumed=[y, LOG(y)],
)
BEND = 2 / (theta * theta * theta)


def gaps() -> list[Fact]:
    """The excess is y times the height of 1/t above its tangent, less the gap of log."""
    fall, near = 1 / (theta * theta), And(theta > 0, 2 * t >= theta)
    height, parabola = 1 / t - 1 / theta + fall * (t - theta), BEND * (t - theta) * (t - theta)
    apart = y * (1 / theta) - 1 - LOG(y) + LOG(theta)
    form = derive(BREGMAN.point, value(BREGMAN.loss, theta) == apart, log_product(y / theta, theta))
    return [
        excess_is(BREGMAN, y * height - log_gap(t, theta), 1 / theta - y * fall, form),
        derive(near, height >= 0),
        derive(near, height <= parabola),
        scaled(y, height),
        scaled(y, parabola - height),
        log_gap_bounds(ONE, t, theta),
    ]


@proves("thm-bregman", part=None)
def shipped_code() -> Iterator[Statement]:
    """The loss is not convex, so its shape needs a proof of its own."""
    curvature = 2 / (theta * theta) + y * BEND
    yield from BREGMAN.basics(derivatives(BREGMAN, curvature, *gaps()))
    yield stated_for_samples(BREGMAN.one_valley)
