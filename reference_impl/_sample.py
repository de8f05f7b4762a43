"""Checked observations with their weights, and how an array splits into such samples."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ._inputs import holds_fractions, real_array, require
from ._numbers import Array, Numbers

# Temporary arrays of this many points stay in the processor's cache.
CHUNK = 2**17


@dataclass(frozen=True, eq=False)
class Sample:
    """One-dimensional data. No weights means a weight of 1 each."""

    y: Array
    weights: Array | None = None

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, index: slice | Array) -> "Sample":
        return Sample(self.y[index], None if self.weights is None else self.weights[index])

    def chunks(self) -> Iterator["Sample"]:
        return (self[start : start + CHUNK] for start in range(0, len(self), CHUNK))

    @cached_property
    def sorted(self) -> "Sample":
        return Sample(np.sort(self.y)) if self.weights is None else self[np.argsort(self.y)]

    @cached_property
    def extremes(self) -> tuple[Any, Any]:
        """The least and the greatest point of positive weight."""
        y = self.y if self.weights is None else self.y[self.weights > 0]
        return y.item(y.argmin()), y.item(y.argmax())

    @property
    def has_weight(self) -> bool:
        return self.weights is None or bool(self.weights.max() > 0)

    @property
    def is_native(self) -> bool:
        """Whether float64 arithmetic can approximate every number to within rounding."""
        arrays = [self.y] if self.weights is None else [self.y, self.weights]
        return all(np.can_cast(array.dtype, float) for array in arrays)

    @property
    def wants_fractions(self) -> bool:
        """Whether the data are Fractions, or integers with Fractions as their weights."""
        if self.weights is not None and self.y.dtype.kind in "iu":
            return holds_fractions(self.weights)
        return holds_fractions(self.y)


def join(parts: list[Sample]) -> Sample:
    weights = [part.weights for part in parts if part.weights is not None]
    y = np.concatenate([part.y for part in parts])
    return Sample(y, np.concatenate(weights) if weights else None)


def split(y: Array, weights: Numbers, axis: int | None) -> tuple[list[Sample], tuple[int, ...]]:
    """The samples that run along `axis`, and the shape of one answer for each."""
    if not y.size:
        raise ValueError("y holds no data")
    rows = _rows(y, axis)
    shape = rows.shape[:-1]
    if weights is None:
        return [Sample(rows[index]) for index in np.ndindex(shape)], shape

    w = real_array(weights, "weights", typed=True)
    if w.shape == y.shape:
        weight_rows = _rows(w, axis)
    elif w.shape == rows.shape[-1:]:
        weight_rows = np.broadcast_to(w, rows.shape)
    else:
        raise ValueError(
            f"weights has shape {w.shape}, but must have length {rows.shape[-1]}, "
            f"one for each observation, or the shape of y, {y.shape}"
        )
    require(w >= 0, w, "weights", "weights cannot be negative")
    samples = [Sample(rows[index], weight_rows[index]) for index in np.ndindex(shape)]
    if not all(sample.has_weight for sample in samples):
        raise ValueError("weights are all zero along the observations: one must be positive")
    return samples, shape


def _rows(array: Array, axis: int | None) -> Array:
    if axis is None:
        return array.reshape(-1)
    if not isinstance(axis, int | np.integer):
        raise TypeError(f"axis must be an integer or None, not {axis!r}")
    array = np.atleast_1d(array)
    if not -array.ndim <= axis < array.ndim:
        raise ValueError(f"axis {axis} is out of range for y of shape {array.shape}")
    return np.moveaxis(array, axis, -1)
