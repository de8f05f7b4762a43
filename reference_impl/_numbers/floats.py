"""Finding one float: where a condition ends, or the plainest in a stretch."""

from collections.abc import Callable
from typing import Any

import numpy as np


def boundary(holds: Callable[[Any], Any], inside: float, outside: float) -> tuple[float, float]:
    """Two points as close as floats allow, at the first of which a condition still holds."""
    for _ in range(11):  # 32 to this power is finer than a float.
        points = np.linspace(inside, outside, 33)
        index = int(np.argmin(np.r_[holds(points[1:-1]), False]))
        inside, outside = points[index : index + 2]
    return inside, outside


def plainest(lo: float, hi: float) -> float:
    """The float with the fewest decimal digits from lo to hi."""
    if lo <= 0 <= hi:
        return 0.0
    candidates = (float(f"{lo / 2 + hi / 2:.{digits}e}") for digits in range(17))
    return next((plain for plain in candidates if lo <= plain <= hi), float(lo))
