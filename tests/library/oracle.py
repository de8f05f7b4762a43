"""Exact readings of test input, and the definition of the risk applied to rounded answers."""

import math
from fractions import Fraction

import numpy as np

import reference_impl as ri
from tests.theorems.definitions import loss_at

LOSSES = [
    ri.Square(),
    ri.Absolute(),
    ri.Tilted(0.25),
    ri.Fractional(),
    ri.Percentage(),
    ri.Expectile(0.1),
    ri.Huber(1.5),
]
POSITIVE = (ri.Fractional, ri.Percentage)
# These have data points as the ends of their minimizers, and so no rounding at all.
PIECEWISE_LINEAR = (ri.Absolute, ri.Tilted, ri.Percentage)

BOUND = Fraction(1, 10**13)
HALF_THE_SMALLEST_FLOAT = Fraction(1, 2**1075)


def stored(number):
    if isinstance(number, np.integer | np.bool_):
        return Fraction(int(number))
    return Fraction(*number.as_integer_ratio())


def typed(weight):
    """The documented reading of a float64 weight, found by trying every denominator."""
    if not isinstance(weight, float):
        return stored(weight)
    if weight < 1e9:
        for denominator in range(1, 1001):
            for numerator in (math.floor(weight * denominator), math.ceil(weight * denominator)):
                if numerator / denominator == weight:
                    return Fraction(numerator, denominator)
    return Fraction(str(weight))


class ExactRisk:
    """The risk of a sample by its definition."""

    def __init__(self, loss, y, weights=None):
        self.loss = loss
        weights = [1] * len(y) if weights is None else weights
        pairs = [(stored(point), typed(weight)) for point, weight in zip(y, weights, strict=True)]
        self.pairs = [(point, weight) for point, weight in pairs if weight]

    def __call__(self, theta):
        total = sum(weight * loss_at(self.loss, theta, point) for point, weight in self.pairs)
        return total / sum(weight for _, weight in self.pairs)

    def allowance(self, theta):
        """How far the documentation lets a rounded minimizer lie from the true one."""
        if isinstance(self.loss, PIECEWISE_LINEAR):
            return 0
        largest = max(abs(point) for point, _ in self.pairs)
        match self.loss:
            case ri.Fractional():
                scale = abs(theta)
            case ri.Huber(delta=delta):
                scale = min(largest, abs(theta) + delta)
            case _:
                scale = largest
        return BOUND * scale + HALF_THE_SMALLEST_FLOAT

    def is_least_on(self, interval):
        """Whether each end is within its allowance of the same end of the minimizers.

        Just outside the risk must rise strictly, and just inside it must not fall.
        """
        step = Fraction(1, 2**1200)
        for end, outward in ((stored(interval.lo), -1), (stored(interval.hi), +1)):
            outer, inner = end + outward * self.allowance(end), end - outward * self.allowance(end)
            if self(outer + outward * step) <= self(outer):
                return False
            if self(inner - outward * step) < self(inner):
                return False
        return True
