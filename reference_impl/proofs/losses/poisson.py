from collections.abc import Iterator

from ...losses import Poisson
from ..core import Fact
from ..core.language import LOG
from ..lemmas.bregman import Bregman
from ..lemmas.convex import Convex
from ..lemmas.derivatives import excess_is
from ..lemmas.logarithms import log_gap, log_gap_bounds, log_product, log_tangent
from ..notation import ONE, size, t, theta, y
from ..proof import proves
from ..statement import Statement

BREGMAN = Bregman(
    Poisson(),
    phi=lambda t: t * LOG(t) - t,
    phi_prime=LOG,
    steps=lambda: [log_tangent(theta, t), log_product(t / theta, theta)],
    assumed=[y, y * LOG(y)],
)


def logs() -> list[Fact]:
    # The loss grows with y at least as y·log 2 does, and log 2 > ½.
    growth = log_tangent(2 * ONE, y / theta), log_tangent(ONE, 2 * ONE), log_product(ONE, ONE)
    return [log_product(y / theta, theta), *growth]


def gaps() -> list[Fact]:
    form = excess_is(BREGMAN, y * log_gap(t, theta), 1 - y * (1 / theta), BREGMAN.form(theta))
    return [form, log_gap_bounds(y, t, theta)]


LOSS = Convex(
    Poisson(),
    curvature=y * (2 / (theta * theta)),
    loss_bound=1 + theta + size(LOG(theta)),
    moment_bound=4 + 4 * theta + size(LOG(theta)),
    logs=logs,
    gaps=gaps,
    other_moments=[y * LOG(y)],
)


@proves("thm-bregman", part=None)
def shipped_code() -> Iterator[Statement]:
    yield from BREGMAN.basics(LOSS.derivatives)
