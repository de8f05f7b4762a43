from collections.abc import Iterator

from ...losses import Gamma
from ..core.language import LOG
from ..lemmas.bregman import Bregman
from ..lemmas.derivatives import derivatives
from ..lemmas.logarithms import log_chord, log_product, log_tangent
from ..lemmas.samples import stated_for_samples
from ..notation import t, theta, y
from ..proof import proves
from ..statement import Statement

BREGMAN = Bregman(
    Gamma(),
    phi=lambda t: -LOG(t),
    phi_prime=lambda t: -1 / t,
    steps=lambda: [log_tangent(t, theta), log_product(t / theta, theta)],
    assumed=[y, LOG(y)],
)


@proves("thm-bregman", part=None)
def shipped_code() -> Iterator[Statement]:
    """The loss is not convex, so its shape needs a proof of its own."""
    logs = *log_chord(theta, t), *(log_product(y / p, p) for p in (theta, t))
    curvature = 2 * (1 + y / theta) / (theta * theta)
    yield from BREGMAN.basics(derivatives(BREGMAN, curvature, *logs))
    yield stated_for_samples(BREGMAN.one_valley)
