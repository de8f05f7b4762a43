"""The set of minimizers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from .scalars import exact, gather, rounded


@dataclass(frozen=True, eq=False)
class Interval:
    """A whole closed set of minimizers, from `lo` to `hi`.

    Examples:
        >>> import reference_impl as ri
        >>> medians = ri.median([1, 2, 7, 30])
        >>> print(medians)
        [2, 7]
        >>> medians.midpoint, medians.is_unique, 3 in medians
        (4.5, False, True)
    """

    lo: Any
    """The least minimizer, or −∞. An array when the result has axes."""
    hi: Any
    """The greatest minimizer, or ∞. An array when the result has axes."""

    def __post_init__(self) -> None:
        if np.shape(self.lo) != np.shape(self.hi) or not np.all(self.lo <= self.hi):
            raise ValueError(f"an Interval needs lo ≤ hi, not {self.lo} and {self.hi}")

    @property
    def midpoint(self) -> Any:
        """The middle, rounded unless the ends are Fractions; the finite end of a half-line."""
        return gather([_midpoint(lo, hi) for lo, hi in self._ends()], np.shape(self.lo))

    @property
    def is_unique(self) -> Any:
        """Whether there is only one minimizer."""
        return gather([bool(lo == hi) for lo, hi in self._ends()], np.shape(self.lo))

    def __contains__(self, theta: Any) -> bool:
        """Whether `theta` lies between the ends, exactly, and in every coordinate."""
        comparable = np.frompyfunc(_comparable, 1, 1)
        lo, theta, hi = (comparable(np.array(v, dtype=object)) for v in (self.lo, theta, self.hi))
        return bool(np.all((lo <= theta) & (theta <= hi) & (abs(theta) != math.inf)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Interval):
            return NotImplemented
        return np.shape(self.lo) == np.shape(other.lo) and [*self._ends()] == [*other._ends()]

    def __hash__(self) -> int:
        return hash(tuple(self._ends()))

    def __str__(self) -> str:
        texts = np.array([_text(lo, hi) for lo, hi in self._ends()]).reshape(np.shape(self.lo))
        return np.array2string(texts, separator=", ", formatter={"all": str})

    def _ends(self) -> Iterator[tuple[Any, Any]]:
        return zip(np.ravel(self.lo).tolist(), np.ravel(self.hi).tolist(), strict=True)


def solved(lo: Any, hi: Any) -> Interval:
    """An Interval from a solver. Checking its ends would take longer than finding them."""
    interval = object.__new__(Interval)
    interval.__dict__["lo"], interval.__dict__["hi"] = lo, hi
    return interval


def _comparable(number: Any) -> Any:
    """NumPy would round a large integer to compare it with a float."""
    return exact(number) if number == number and abs(number) != math.inf else float(number)


def _midpoint(lo: Any, hi: Any) -> Any:
    if type(lo) is type(hi) is float and math.isfinite(lo + hi):
        return (lo + hi) / 2
    ends = [end for end in (lo, hi) if abs(end) != math.inf] or [0.0]
    middle = (exact(ends[0]) + exact(ends[-1])) / 2
    if isinstance(ends[0], Fraction):
        return middle
    nearest = rounded(middle)
    # Integers past 2⁵³ can have no float between them, and a larger number no float near it.
    if math.isinf(nearest) or (isinstance(ends[0], int) and not lo <= nearest <= hi):
        return round(middle)
    return nearest


def _text(lo: Any, hi: Any) -> str:
    first, last = (str(end).removesuffix(".0").replace("inf", "∞") for end in (lo, hi))
    opening, closing = "(" if lo == -math.inf else "[", ")" if hi == math.inf else "]"
    return first if lo == hi else f"{opening}{first}, {last}{closing}"
