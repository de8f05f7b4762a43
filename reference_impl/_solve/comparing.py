"""The risks of actions, and the verdict that comes of comparing them, with no solver."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction

import numpy as np

from .._data.groups import Groups
from .._loss import LabelLoss
from .._numbers.scalars import TOLERANCE, Array, gather, in_short
from .certificate import Certificate
from .finite import in_whole_units, whole_weights
from .risks import averaged


def average_costs(costs: list[Fraction], places: Array, data: Groups) -> Array:
    """The weighted average of the cost that each point has in `costs`."""
    whole, unit = in_whole_units(np.array(costs, dtype=object))
    paid, no_theta = replace(data, y=gather(whole, whole.shape)[places]), np.zeros((len(data), 1))
    return averaged(lambda _, cost: cost / unit, no_theta, paid, float(TOLERANCE))


def compare(loss: LabelLoss, labels: list[Hashable], theta: Hashable, data: Groups) -> Certificate:
    """The verdict on one action, for one sample of codes."""
    shares: dict[Hashable, int] = defaultdict(int)
    for code, weight in zip(data.y[0].tolist(), whole_weights(data)[0].tolist(), strict=True):
        shares[labels[code]] += weight
    whole = sum(shares.values())
    own = sum(loss.value(theta, label) * share for label, share in shares.items())
    risks = loss.risks(shares, whole)
    best = min(risks, key=risks.__getitem__)
    risk, least = (in_short(Fraction(total) / whole) for total in (own, risks[best]))
    if own <= risks[best]:
        finding = f"is optimal: its risk is {risk}, and no action has a lower one."
        return Certificate(None, None, None, repr(theta), finding)
    finding = f"is not optimal: its risk is {risk}, and θ = {best!r} has the lower risk {least}."
    return Certificate(None, None, best, repr(theta), finding)
