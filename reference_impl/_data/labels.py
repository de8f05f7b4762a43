"""Read the inputs x of a conditional problem as labels."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Set
from itertools import count as counter
from typing import Any

import numpy as np

from .._numbers.scalars import Array
from .inputs import fault, refuse_masked

# The types of column whose entries are equal exactly when NumPy finds them so.
_MACHINE = re.compile(r"(u?int|float)(8|16|32|64)$|datetime64")


def coded(x: Any, count: int) -> tuple[list[Hashable], Array]:
    """The labels in order of first appearance, and which of them each observation has."""
    refuse_masked(x, "x")
    is_machine_column = len(getattr(x, "shape", ())) == 1 and _MACHINE.match(str(x.dtype).lower())
    labels, codes = _coded_column(x) if is_machine_column else _coded_objects(_labels(x))
    if len(codes) != count:
        raise ValueError(f"x has length {len(codes)}, but y has {count} observations")
    for code, label in enumerate(labels):
        if type(label) not in (int, str) and (cause := _fault_within(label)):
            subject = "an entry of " if isinstance(label, tuple) else ""
            raise ValueError(f"{subject}x[{np.argmax(codes == code)}] is {cause}")
    return labels, codes


def by_code(codes: Array) -> Array:
    """The rows, one label after another. NumPy sorts keys of 16 bits in linear time."""
    shifts = range(0, max(1, int(codes.max()).bit_length()), 16)
    return np.lexsort([(codes >> shift).astype(np.uint16) for shift in shifts])


def _coded_objects(each: list[Any]) -> tuple[list[Hashable], Array]:
    codes: dict[Hashable, int] = defaultdict(counter().__next__)
    try:
        found = np.fromiter(map(codes.__getitem__, each), int, len(each))
    except TypeError as error:
        raise TypeError(f"x must hold hashable labels, or rows of them: {error}") from error
    return list(codes), found


def _coded_column(x: Any) -> tuple[list[Hashable], Array]:
    """The same, making a Python object only of each label's first appearance."""
    keys = np.asarray(x)
    if not (
        keys.dtype.kind in "iu" and len(keys) and 0 <= keys.min() <= keys.max() < 4 * len(keys)
    ):
        keys = np.unique(keys, return_inverse=True)[1]
    first = np.full(int(keys.max(initial=0)) + 1, len(keys))
    np.minimum.at(first, keys, np.arange(len(keys)))
    rows = np.sort(first[first < len(keys)])
    first[keys[rows]] = np.arange(len(rows))
    return _entries(getattr(x, "iloc", x)[rows]), first[keys]


def _labels(x: Any) -> list[Any]:
    if hasattr(x, "columns"):  # a data frame iterates by column
        return list(zip(*(x[column] for column in x.columns), strict=True))
    if isinstance(x, Mapping | Set | str) or not isinstance(x, Iterable):
        raise TypeError(f"x must hold one label for each observation, not be a {type(x).__name__}")
    labels: list[Any] = _entries(x)
    if not any(issubclass(kind, list | np.ndarray) for kind in set(map(type, labels))):
        return labels
    rows = list(map(_as_row, labels))
    if len({len(row) if isinstance(row, tuple) else None for row in rows}) > 1:
        raise ValueError("x is ragged: its rows differ in length")
    return rows


def _entries(values: Any) -> Any:
    refuse_masked(values, "x")
    # `tolist` would turn dates with nanoseconds into integers.
    is_plain_array = isinstance(values, np.ndarray) and values.dtype.kind not in "mM"
    return values.tolist() if is_plain_array else list(values)


def _as_row(label: Any) -> Any:
    return tuple(map(_as_row, _entries(label))) if isinstance(label, list | np.ndarray) else label


def _fault_within(label: Any) -> str | None:
    if isinstance(label, tuple):
        return next(filter(None, map(_fault_within, label)), None)
    return fault(label)
