from collections.abc import Iterator

from ...losses import Poisson
from ..core import Fact, instance
from ..core.language import LOG
from ..lemmas.bregman import Bregman
from ..lemmas.convex import Convex
from ..lemmas.derivatives import excess_is
from ..lemmas.logarithms import log_gap, log_gap_bounds, log_product, log_tangent
from ..lemmas.logic import derive, scaled
from ..notation import HALF, size, t, theta, u, value, y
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
    """The loss in its parts, and that it grows with y, since the loss of 2θ is not negative."""
    loss, doubling = value(BREGMAN.loss, theta), LOG(2 * theta) - LOG(theta) - HALF
    parts = theta - y + y * LOG(y) - y * LOG(theta)
    form = derive(BREGMAN.point, loss == parts, BREGMAN.form(theta))
    growth = [
        instance(form, {theta: 2 * theta}),
        instance(BREGMAN.never_negative, {theta: 2 * theta, u: y}),
        derive(theta > 0, doubling >= 0, log_tangent(theta, 2 * theta)),
        scaled(y, doubling),
    ]
    return [form, derive(BREGMAN.point, loss >= y / 2 - theta, form, *growth)]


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
