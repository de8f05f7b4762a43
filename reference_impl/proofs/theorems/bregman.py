from collections.abc import Iterator

import z3

from ..core import Term, Theorem, instance
from ..lemmas import always, theorem
from ..losses.square import MEAN
from ..notation import ONE, SAMPLE, a, average, theta, total, y
from ..proof import proves

phi, phi_prime = (z3.Function(name, z3.RealSort(), z3.RealSort()) for name in ("φ", "φ′"))


def bregman_loss(prediction: Term, outcome: Term) -> Term:
    return phi(outcome) - phi(prediction) - phi_prime(prediction) * (outcome - prediction)


@proves(
    "thm-bregman",
    "the identity for the risk, for every n and any φ",
    on_paper="that strict convexity makes ℓ(θ, ȳ) positive, and a mean at an end of the interval",
)
def bregman() -> Iterator[Theorem]:
    linear = always(
        total(bregman_loss(theta, y))
        == total(bregman_loss(a, y))
        + bregman_loss(theta, a) * total(ONE)
        + (phi_prime(a) - phi_prime(theta)) * (total(y) - a * total(ONE))
    )
    at_theta, at_mean = average(bregman_loss(theta, y)), average(bregman_loss(MEAN, y))
    claim = at_theta == at_mean + bregman_loss(theta, MEAN)
    yield theorem(SAMPLE, claim, instance(linear, {a: MEAN}))
