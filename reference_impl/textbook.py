"""The algorithms as the book prints them. Each is proved from this very text, for every n.

The outcomes `y` may come unsorted and with ties. The weights `w`, one for each, are not negative
and not all 0. On Fractions every step is exact, but for one square root. Nothing checks the input.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import inf, sqrt


def mean(y: list, w: list) -> Fraction | float:
    """The minimizer of the square risk."""
    return sum(wi * yi for yi, wi in zip(y, w, strict=True)) / sum(w)


def median(y: list, w: list) -> tuple:
    """The least and the greatest minimizer of the absolute risk."""
    total = sum(w)
    lo, hi, passed = -inf, inf, 0
    for yi, wi in sorted(zip(y, w, strict=True)):
        if 2 * passed < total:  # less than half lies before it
            lo = yi
        passed += wi
        if 2 * passed > total:  # less than half lies after it
            hi = yi
            break
    return lo, hi


def quantile(y: list, w: list, tau: Fraction) -> tuple:
    """The least and the greatest minimizer of the tilted risk."""
    target = tau * sum(w)
    lo, hi, passed = -inf, inf, 0
    for yi, wi in sorted(zip(y, w, strict=True)):
        if passed < target:  # less than τ lies before it
            lo = yi
        passed += wi
        if passed > target:  # less than 1 − τ lies after it
            hi = yi
            break
    return lo, hi


def fractional_middle(y: list, w: list) -> float:
    """The minimizer of the fractional risk, for positive y."""
    last, below = 0, 0
    above = sum(wi * yi for yi, wi in zip(y, w, strict=True))
    for yi, wi in sorted(zip(y, w, strict=True)):
        if above <= yi * yi * below:  # the risk has stopped falling
            break
        last = yi
        below += wi / yi
        above -= wi * yi
    return max(last, sqrt(above / below))


def expectile(y: list, w: list, tau: Fraction) -> Fraction:
    """The minimizer of the expectile risk, for 0 < τ < 1."""
    # It is a mean, in which points count τ above it and 1 − τ below.
    total = tau * sum(wi * yi for yi, wi in zip(y, w, strict=True))
    weight = tau * sum(w)
    for yi, wi in sorted(zip(y, w, strict=True)):
        if total <= yi * weight:  # the remaining points are not below it
            break
        total += (1 - 2 * tau) * wi * yi
        weight += (1 - 2 * tau) * wi
    return total / weight


def mode(y: list, w: list) -> set:
    """The minimizers of the 0–1 risk."""
    weight: dict = defaultdict(int)
    for yi, wi in zip(y, w, strict=True):
        weight[yi] += wi
    most = max(weight.values())
    return {label for label in weight if weight[label] == most}


def conditional(best: Callable, x: list, y: list, w: list) -> dict:
    """For each x of positive weight, the best of its own outcomes."""
    outcomes: dict = defaultdict(list)
    weights: dict = defaultdict(list)
    for xi, yi, wi in zip(x, y, w, strict=True):
        if wi > 0:
            outcomes[xi].append(yi)
            weights[xi].append(wi)
    return {xi: best(outcomes[xi], weights[xi]) for xi in outcomes}
