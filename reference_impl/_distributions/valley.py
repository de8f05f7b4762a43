"""Where a density vanishes inside its support, though the law does not declare it."""

from collections.abc import Callable

import numpy as np

from .expectation import ACCURACY, Function
from .tails import FAINT


def valley(log_density: Function, lo: float, hi: float) -> tuple[float, float] | None:
    """The ends of a gap between `lo` and `hi`, or twice the point where the density touches 0."""
    bottom = _lowest(log_density, lo, hi)
    rim = log_density(np.array(bottom)) + np.log(2)

    def is_low(y: float) -> bool:
        return bool(log_density(np.array(y)) <= rim)

    ends = np.array([first(is_low, lo, bottom), first(is_low, hi, bottom)])
    if np.ptp(ends) <= ACCURACY * (hi - lo) + 4 * np.spacing(abs(bottom)):
        return bottom, bottom
    # A density that fades away before it is 0 has only underflowed.
    banks = log_density(ends + ACCURACY * np.array([lo - hi, hi - lo]))
    is_gap = rim == -np.inf and all(banks > np.log(FAINT))
    return (ends[0], ends[1]) if is_gap else None


def first(holds: Callable[[float], bool], start: float, end: float) -> float:
    """The first point on the way from `start` to `end` at which a lasting condition holds."""
    for _ in range(70):  # Two to this power is finer than a float.
        middle = start / 2 + end / 2
        if middle in (start, end):
            break
        start, end = (start, middle) if holds(middle) else (middle, end)
    return end


def _lowest(h: Function, lo: float, hi: float) -> float:
    for _ in range(14):  # Thirty-two to this power is finer than a float.
        y = np.linspace(lo, hi, 65)
        lowest = int(h(y).argmin())
        lo, hi = y[max(lowest - 1, 0)], y[min(lowest + 1, 64)]
    return float(y[lowest])
