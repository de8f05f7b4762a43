from collections.abc import Iterator

from ...losses import LogLoss
from ..core.language import LOG
from ..lemmas.bregman import Bregman
from ..lemmas.convex import Convex
from ..lemmas.logarithms import log_chord, log_product, log_tangent
from ..notation import ONE, ZERO, size, t, theta
from ..proof import proves
from ..statement import Statement

BREGMAN = Bregman(
    LogLoss(),
    phi=lambda t: t * LOG(t) + (1 - t) * LOG(1 - t),
    phi_prime=lambda t: LOG(t) - LOG(1 - t),
    steps=lambda: [log_tangent(theta, t), log_tangent(1 - theta, 1 - t), log_product(ONE, ONE)],
    assumed=[],
)
LOSS = Convex(
    LogLoss(),
    curvature=2 / (theta * theta) + 2 / ((1 - theta) * (1 - theta)),
    loss_bound=size(LOG(theta)) + size(LOG(1 - theta)),
    moment_bound=ZERO,
    logs=lambda: [*log_chord(theta, t), *log_chord(1 - theta, 1 - t)],
)


@proves("thm-bregman", part=None)
def shipped_code() -> Iterator[Statement]:
    yield from BREGMAN.basics(LOSS.derivatives)
