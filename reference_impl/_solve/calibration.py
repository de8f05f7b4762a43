"""Whether a small shift of all the predictions would lower their average loss."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from .._data.groups import Groups
from .._data.inputs import holds_fractions
from .._formulas.recording import is_rational
from .._loss import Loss
from .._numbers.scalars import LEFT, RIGHT, Array, exact, in_short
from .probes import in_floats
from .risks import LOOSE_TOLERANCE, averaged, risks
from .shifts import each_slope, refuse_jumps, shift_slope, slopes_in_floats, two_slopes


@dataclass(frozen=True, repr=False)
class Calibration:
    """The average slopes at some predictions. It prints as a sentence.

    If the predictions are what the loss asks for, then `left` ≤ 0 ≤ `right` to within two
    standard errors, in about 95% of large samples. The converse fails: errors can cancel.
    """

    left: float | Fraction
    """The average slope from the left. If it is positive, lower predictions would score better."""
    right: float | Fraction
    """The same from the right. If it is negative, higher predictions would score better."""
    standard_error: float
    """Of these averages, or the larger if they differ. It is ∞ for one observation."""
    _evidence: str = field(compare=False)

    def __repr__(self) -> str:
        if self.standard_error == math.inf:
            verdict = "one observation cannot show a bias"
        elif self.right < -2 * self.standard_error:
            verdict = "predictions are too low"
        elif self.left > 2 * self.standard_error:
            verdict = "predictions are too high"
        else:
            verdict = "predictions show no clear bias"
        return f"{verdict}: {self._evidence}. Calibration is only a necessary condition."


@np.errstate(all="ignore")
def calibrate(loss: Loss, theta: Array, data: Groups) -> Calibration:
    """For one row of predictions, and their sample."""
    risks(loss, theta, data)  # A slope can have a value where its loss has none.
    theta = np.broadcast_to(theta, data.y.shape)
    if data.weights is not None:
        counted = np.flatnonzero(data.weights)
        theta, data = theta[:, counted], data.take(counted)
    floats = in_floats(data)
    refuse_jumps(loss, floats)
    shares = np.full(data.size, 1 / data.size) if floats.weights is None else floats.weights[0]
    slopes = {side: each_slope(loss, theta, data, side) for side in (LEFT, RIGHT)}
    left, right = (_average(loss, theta, data, side, shares * slopes[side]) for side in slopes)

    if data.size > 1 and loss.y_domain.has_two_values:
        error = max(_error_of_two_outcomes(loss, theta, side, shares) for side in slopes)
    elif data.size > 1 and (steps := two_slopes(loss, theta, data, slopes)):
        low, high = steps
        # The loss fixes the variance. The sample's own is 0 if no outcome falls in a thin tail.
        error = math.sqrt(-low) * math.sqrt(high * (shares @ shares))
        return Calibration(left, right, error, _in_shares(left, right, error, low, high))
    else:
        error = max(_standard_error(each, shares) for each in slopes.values())
    return Calibration(left, right, error, _in_slopes(left, right, error))


def _average(loss: Loss, theta: Array, data: Groups, side: int, terms: Array) -> Any:
    """With the right sign if the slope is rational, so that an exact balance comes out as 0."""
    if not is_rational(slope := shift_slope(loss, side)):
        return float(terms.sum())
    data = replace(data, wants_fractions=data.wants_fractions or holds_fractions(theta))
    return averaged(slope, theta, data, LOOSE_TOLERANCE).item()


def _standard_error(slopes: Array, shares: Array) -> float:
    """Of a weighted mean of independent terms. Under equal weights it is the usual s/√n."""
    if (freedom := shares @ (1 - shares)) == 0:
        return math.inf
    scale = abs(slopes).max() or 1  # or else a square could overflow
    deviations = slopes / scale - shares @ (slopes / scale)
    return float(scale * np.linalg.norm(shares * deviations) / math.sqrt(freedom))


def _error_of_two_outcomes(loss: Loss, theta: Array, side: int, shares: Array) -> float:
    """A slope of mean 0 that is a or b has the variance −ab, even if b is too rare to be seen."""
    a, b = (
        slopes_in_floats(loss, theta, Groups(np.full(theta.shape, outcome), None, False), side)
        for outcome in (loss.y_domain.lo, loss.y_domain.hi)
    )
    spreads = np.sqrt(abs(a)) * np.sqrt(abs(b)) * (np.sign(a) != np.sign(b))
    # An outcome whose slope is beyond floats is predicted never to occur, and adds nothing.
    return float(np.hypot.reduce(shares * np.where(np.isfinite(spreads), spreads, 0)))


def _in_slopes(left: Any, right: Any, error: float) -> str:
    first, last = (in_short(exact(slope), 3) for slope in (left, right))
    found = first if first == last else f"{first} on their left and {last} on their right"
    doubt = f" (standard error {error:.2g})" if error < math.inf else ""
    return f"the average slope is {found}, against 0 asked{doubt}"


def _in_shares(left: Any, right: Any, error: float, low: float, high: float) -> str:
    """A slope of two values counts the outcomes on each side. The thinner side is told."""

    def percent(slope: float) -> str:
        return f"{round(100 * slope / (high - low), 10) + 0:.3g}%"

    side, found, asked = (
        ("above", high - right, high) if high <= -low else ("below", left - low, -low)
    )
    ties = f" and {percent(right - left)} on them" if left != right else ""
    return (
        f"{percent(found)} of outcomes lie {side} them{ties}, against {percent(asked)} asked "
        f"(standard error {percent(error)})"
    )
