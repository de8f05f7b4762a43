"""Read the inputs x of a conditional problem as labels."""

from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any

import numpy as np

from ._inputs import fault, refuse_masked
from ._numbers import Array


def rows_by_label(x: Any, count: int) -> dict[Hashable, Array]:
    """The positions of each label among `count` observations, in order of first appearance."""
    labels = _labels(x)
    if len(labels) != count:
        raise ValueError(f"x has length {len(labels)}, but y has {count} observations")
    codes: dict[Hashable, int] = {}
    try:
        coded = np.array([codes.setdefault(label, len(codes)) for label in labels])
    except TypeError as error:
        raise TypeError(f"x must hold hashable labels, or rows of them: {error}") from error
    groups = np.split(np.argsort(coded, kind="stable"), np.cumsum(np.bincount(coded))[:-1])
    for label, rows in zip(codes, groups, strict=True):
        if cause := _fault_within(label):
            subject = "an entry of " if isinstance(label, tuple) else ""
            raise ValueError(f"{subject}x[{rows[0]}] is {cause}")
    return dict(zip(codes, groups, strict=True))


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
