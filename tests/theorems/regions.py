"""The numbers that a prediction or an outcome may be, as the pages state them."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from tests.theorems import strategies


class Region(NamedTuple):
    holds: Callable
    lo: float
    hi: float
    values: st.SearchStrategy
    # Takes an array of floats to members of the region.
    fitted: Callable
    # (x, step) ↦ x moved up by a positive step, or down by a negative one, and still inside.
    moved: Callable | None = None


def scaled(x, step):
    return x * (1 + step) if step > 0 else x / (1 - step)


def from_odds(odds):
    return odds / (1 + odds)


def to_class(x):
    """By the first digits, so that numbers of any size fall into both classes."""
    return np.floor(8 * np.frexp(x)[0]) % 2


REALS = Region(lambda x: True, -inf, inf, strategies.reals, lambda x: x, lambda x, step: x + step)
POSITIVE = Region(lambda x: x > 0, 0, inf, strategies.positives, lambda x: abs(x) + 0.1, scaled)
NONNEGATIVE = Region(lambda x: x >= 0, 0, inf, strategies.numbers(0), abs)
PROBABILITIES = Region(
    lambda x: 0 < x < 1,
    0,
    1,
    strategies.positives.map(from_odds),
    lambda x: from_odds(abs(x) + 0.1),
    lambda x, step: from_odds(scaled(x / (1 - x), step)),
)
BINARY = Region(lambda x: x in (0, 1), 0, 1, strategies.classes, to_class)
SIGNS = Region(lambda x: x in (-1, 1), -1, 1, strategies.signs, lambda x: 2 * to_class(x) - 1)
# Any real number, but drawn and moved so that its exponential can be written down.
SCORES = REALS._replace(
    values=strategies.fractions(-50, 50), moved=lambda x, step: x + max(-30, min(step, 30))
)
