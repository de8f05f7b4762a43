"""Where a continuous law lies, and how wide it is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .expectation import ACCURACY
from .formulas import Formulas

# The quartiles must have this many floats between them.
FEWEST_FLOATS = 10_000
# A law with less probability than this beyond a point has only its tail there.
OUTSKIRTS = 1e-6
# A bounded support may be this many spreads wide before its density can underflow unnoticed.
WIDEST = 1e80


class Place(NamedTuple):
    median: float
    centre: float
    spread: float


def locate(formulas: Formulas, lo: float, hi: float) -> Place:
    """The first place that floats resolve, and that is not lost in the support from lo to hi."""
    ends = np.array([end for end in (lo, hi) if np.isfinite(end)])
    cause = None
    for place, floats in _places(formulas):
        if (
            lo <= place.centre <= hi
            and floats * np.spacing(abs(place.centre)) < place.spread < np.inf
        ):
            if all(abs(ends - place.centre) <= WIDEST * place.spread):
                return place
            cause = "this distribution spans too many powers of ten"
    median = next(formulas.quantiles(np.array(0.5)))
    if np.isnan(median):
        raise ValueError("distribution has invalid parameters: its quartiles are NaN")
    cause = cause or f"floats do not resolve a distribution that lies so close to {median:g}"
    raise ArithmeticError(f"cannot tell: {cause}")


def _places(formulas: Formulas) -> Iterator[tuple[Place, float]]:
    """Places, the best first, each with the number of floats that its spread must hold."""
    for lo, median, hi in formulas.quantiles(np.array([0.25, 0.5, 0.75])):
        yield Place(median, median, hi - lo), FEWEST_FLOATS
    # A pole can hold the quartiles within one float, though the rest of the law is wide.
    for lo, median, hi in formulas.quantiles(np.array([OUTSKIRTS, 0.5, 1 - OUTSKIRTS])):
        yield Place(median, lo / 2 + hi / 2, hi - lo), 1 / ACCURACY
