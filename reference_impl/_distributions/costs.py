"""The expected loss of one prediction, and whether it is finite."""

import math
from functools import partial

import numpy as np

from .._loss import Loss, formula_of
from .cuts import cuts
from .expectation import Expectation
from .growth import NOTHING, unseen
from .law import Law

_MOMENTS = {1: "the first moment E|Y|", 2: "the second moment E[Y²]", -1: "the moment E[1/Y]"}


def expected_loss(loss: Loss, theta: float, law: Law) -> float:
    missed = out_of_sight(loss, theta, law)
    if math.isinf(missed.value):
        return float(missed.value)
    if math.isnan(missed.value):
        raise undecided(loss, theta)
    risk = integral(loss, theta, law)
    return risk._replace(error=risk.error + missed.error).checked()


def integral(loss: Loss, theta: float, law: Law) -> Expectation:
    cost = partial(loss.value, theta)
    risk = law.expect(cost, cuts(loss, theta))
    return risk._replace(error=risk.error + law.blur(cost))


def out_of_sight(loss: Loss, theta: float, law: Law) -> Expectation:
    """What the integral misses. A theorem says so for the package's own losses."""
    if formula := formula_of(loss):
        return unseen(formula, float(theta), law)
    return Expectation(math.inf, math.inf, 0.0) if missing_moment(loss, law) else NOTHING


def missing_moment(loss: Loss, law: Law) -> str | None:
    """The name of a moment that the loss declares and the law lacks, in a tail that it charges."""
    theta = np.float64(loss.theta_domain.typical)
    for power in () if formula_of(loss) else getattr(loss, "source", loss).moments:
        for tail in (tail for tail in law.tails if tail.lacks(power)):
            # An outcome on the side of θ that the tail is on.
            if loss.value(theta, theta + tail.side / 2) != 0:
                return _MOMENTS.get(power, f"the moment E|Y|^{power}")
    return None


def undecided(loss: Loss, theta: float) -> ArithmeticError:
    return ArithmeticError(
        f"cannot tell whether the risk of {loss} at θ = {theta:g} is finite: the loss grows "
        "about as fast as the probability fades, or without bound in both directions"
    )
