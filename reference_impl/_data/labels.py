"""Read the inputs x of a conditional problem as labels."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Set
from itertools import count as counter
from typing import Any, TypeAlias

import numpy as np

from .._numbers.scalars import Array
from .inputs import fault, refuse_masked
from .tables import opened

# The labels in order of first appearance, and which of them each observation has.
Coding: TypeAlias = tuple[list[Hashable], Array]


def coded(x: Any, count: int) -> Coding:
    """The labels of so many observations, none of which may be missing."""
    labels, codes = _coded(x)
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


def _coded(x: Any) -> Coding:
    found = opened(x, "x")
    if isinstance(found, list):
        return _coded_rows([_coded(column) for _, column in found])
    if found is not None:
        if (stand_ins := found.stand_ins()) is None:
            return _coded_objects(found.entries())
        rows, codes = _first_appearances(stand_ins)
        return found.labels_at(rows), codes
    refuse_masked(x, "x")
    x = np.asarray(x) if hasattr(x, "__array__") else x
    if isinstance(x, np.ndarray) and x.ndim == 1 and x.dtype.kind in "iufM":
        rows, codes = _first_appearances(x)
        return _entries(x[rows]), codes
    if isinstance(x, Mapping | Set | str) or not np.iterable(x):
        raise TypeError(f"x must hold one label for each observation, not be a {type(x).__name__}")
    return _coded_objects(_entries(x))


def _coded_rows(columns: list[Coding]) -> Coding:
    """Two rows have the same label if they do in every column."""
    if not columns:
        raise ValueError("x has no columns")
    rows, codes = _first_appearances(columns[0][1])
    for labels, column in columns[1:]:
        rows, codes = _first_appearances(codes * len(labels) + column)
    entries = (map(labels.__getitem__, column[rows].tolist()) for labels, column in columns)
    return list(zip(*entries, strict=True)), codes


def _coded_objects(entries: list[Any]) -> Coding:
    each = _with_rows_as_tuples(entries)
    codes: dict[Hashable, int] = defaultdict(counter().__next__)
    try:
        found = np.fromiter(map(codes.__getitem__, each), int, len(each))
    except TypeError as error:
        raise TypeError(f"x must hold hashable labels, or rows of them: {error}") from error
    return list(codes), found


def _first_appearances(keys: Array) -> tuple[Array, Array]:
    """The rows in which a new key appears, and which of those keys each row has."""
    if not (
        keys.dtype.kind in "iu" and len(keys) and 0 <= keys.min() <= keys.max() < 4 * len(keys)
    ):
        keys = np.unique(keys, return_inverse=True)[1]
    first = np.full(int(keys.max(initial=0)) + 1, len(keys))
    np.minimum.at(first, keys, np.arange(len(keys)))
    rows = np.sort(first[first < len(keys)])
    first[keys[rows]] = np.arange(len(rows))
    return rows, first[keys]


def _with_rows_as_tuples(labels: list[Any]) -> list[Any]:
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
