from collections.abc import Iterator

from ...losses import LogLoss
from ..core import Fact
from ..core.language import LOG
from ..lemmas.bregman import Bregman
from ..lemmas.convex import Convex
from ..lemmas.derivatives import excess_is
from ..lemmas.logarithms import log_gap, log_gap_bounds, log_product, log_tangent
from ..lemmas.logic import derive
from ..notation import ONE, ZERO, size, t, theta, value, y
from ..proof import proves
from ..statement import Statement

BREGMAN = Bregman(
    LogLoss(),
    phi=lambda t: t * LOG(t) + (1 - t) * LOG(1 - t),
    phi_prime=lambda t: LOG(t) - LOG(1 - t),
    steps=lambda: [log_tangent(theta, t), log_tangent(1 - theta, 1 - t), log_product(ONE, ONE)],
    assumed=[],
)


def gaps() -> list[Fact]:
    one, zero = (t, theta), (1 - t, 1 - theta)
    fractions = (1 - y) * (1 / (1 - theta)) - y * (1 / theta)
    mixture = -y * LOG(theta) - (1 - y) * LOG(1 - theta)
    form = derive(BREGMAN.point, value(BREGMAN.loss, theta) == mixture)
    form = excess_is(BREGMAN, y * log_gap(*one) + (1 - y) * log_gap(*zero), fractions, form)
    return [form, log_gap_bounds(y, *one), log_gap_bounds(1 - y, *zero)]


LOSS = Convex(
    LogLoss(),
    curvature=y * (2 / (theta * theta)) + (1 - y) * (2 / ((1 - theta) * (1 - theta))),
    loss_bound=size(LOG(theta)) + size(LOG(1 - theta)),
    moment_bound=ZERO,
    gaps=gaps,
)


@proves("thm-bregman", part=None)
def shipped_code() -> Iterator[Statement]:
    yield from BREGMAN.basics(LOSS.derivatives)
