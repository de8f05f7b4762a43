"""Refuse to pair arguments by position when their labels would pair them otherwise."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np

from .._numbers.scalars import Array
from .labels import codes_in
from .tables import is_frame, is_lazy, library_of


class Axis(NamedTuple):
    """The labels along one axis of an argument, with the code that gets and that reorders them."""

    labels: Any = None
    getter: str = ""
    reorderer: str = ""
    dimension: Hashable = None


def refuse_other_labels(arguments: dict[str, Any], ndim: int, axis: int | None) -> None:
    """Compare the arguments that go with a y of `ndim` axes, observed along `axis`."""
    labelled = [name for name, values in arguments.items() if library_of(values)]
    if len(labelled) < 2:
        return
    axes = {name: _paired_axes(name, arguments[name], ndim, axis) for name in labelled}
    for position, second in enumerate(labelled):
        complaints = (
            complaint
            for first in labelled[:position]
            for complaint in _complaints(first, axes[first], second, axes[second])
        )
        if complaint := next(complaints, None):
            raise ValueError(complaint)


def _paired_axes(name: str, values: Any, ndim: int, axis: int | None) -> dict[int, Axis]:
    """The axes of an argument, each under the number of the axis of y that it runs along."""
    axes = _axes(values)
    # The columns of x make up one label, and have nothing to do with those of y.
    axes = axes[:1] if name == "x" else axes
    if len(axes) == 1 and ndim > 1:
        return {} if axis is None else {axis % ndim: axes[0]}
    return dict(enumerate(axes, ndim - len(axes)))


def _axes(values: Any) -> list[Axis]:
    library = library_of(values)
    if library == "xarray":
        indexes = getattr(values, "indexes", {})
        return [
            Axis(indexes.get(dim), f"indexes[{dim!r}]", f"reindex({{{dim!r}: …}})", dim)
            for dim in getattr(values, "dims", ())
        ]
    if library == "pandas" and hasattr(values, "axes"):
        rows, *columns = values.axes
        return [
            Axis(rows, "index", "reindex(…)"),
            *(Axis(labels, "columns", "reindex(columns=…)") for labels in columns),
        ]
    if is_frame(values) and not is_lazy(values):
        getter = "column_names" if library == "pyarrow" else "columns"
        return [Axis(), Axis(getattr(values, getter), getter, "select(…)")]
    return []


def _complaints(
    first: str, first_axes: dict[int, Axis], second: str, second_axes: dict[int, Axis]
) -> Iterator[str]:
    def complaint(cause: str, cure: str) -> str:
        return (
            f"{first} and {second} {cause}. To pair them by position, pass np.asarray({second}). "
            f"To pair them by name, {cure}"
        )

    places = {axis.dimension: place for place, axis in first_axes.items()}
    for place, axis in second_axes.items():
        if axis.dimension is not None and places.get(axis.dimension, place) != place:
            is_alike = len(first_axes) == len(second_axes)
            call = f"transpose(*{first}.dims)" if is_alike else f"broadcast_like({first})"
            yield complaint("have the same dimensions in another order", f"pass {second}.{call}")
    for place in first_axes.keys() & second_axes.keys():
        model, axis = first_axes[place], second_axes[place]
        if (codes := _codes_if_unequal(model.labels, axis.labels)) is None:
            continue
        if np.array_equal(*np.sort(codes)):
            call = axis.reorderer.replace("…", f"{first}.{model.getter}")
            yield complaint("have the same labels in another order", f"pass {second}.{call}")
        elif np.isin(*codes).any() and not (_is_default(model.labels) or _is_default(axis.labels)):
            at = np.argmax(codes[0] != codes[1])
            yield complaint(
                f"have labels that overlap but differ, as {model.labels[at]} does from "
                f"{axis.labels[at]} at position {at}",
                f'keep the shared ones, as pandas does in {first}.align({second}, join="inner")',
            )


def _codes_if_unequal(first: Any, second: Any) -> Array | None:
    """Two rows of codes, for two pandas indexes or lists of names of one length."""
    if first is None or second is None or len(first) != len(second):
        return None
    if isinstance(first, list) or isinstance(second, list):
        codes = codes_in({}, [*first, *second]).reshape(2, -1)
    elif first.equals(second):
        return None
    else:
        codes = first.append(second).factorize()[0].reshape(2, -1)
    return None if np.array_equal(*codes) else codes


def _is_default(labels: Any) -> bool:
    """Whether they are 0, 1, 2, …, which pandas gives to what has no labels."""
    array = np.asarray(labels)
    return array.dtype.kind == "i" and np.array_equal(array, np.arange(len(array)))
