"""Warn when arguments that are paired by position carry labels that would pair them otherwise."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np

from .alerts import warn
from .tables import is_frame, is_lazy, library_of


class Axis(NamedTuple):
    """The labels along one axis of an argument, with the code that gets and that reorders them."""

    labels: Any = None
    getter: str = ""
    reorderer: str = ""
    dimension: Hashable = None


def warn_of_other_orders(arguments: dict[str, Any], ndim: int, axis: int | None) -> None:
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
            warn(complaint)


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
    def complaint(what: str, call: str) -> str:
        return (
            f"{first} and {second} have the same {what} in a different order, but are paired by "
            f"position: to pair them by their {what}, write {second}.{call}"
        )

    places = {axis.dimension: place for place, axis in first_axes.items()}
    for place, axis in second_axes.items():
        if axis.dimension is not None and places.get(axis.dimension, place) != place:
            is_alike = len(first_axes) == len(second_axes)
            call = f"transpose(*{first}.dims)" if is_alike else f"broadcast_like({first})"
            yield complaint("dimensions", call)
    for place in first_axes.keys() & second_axes.keys():
        model, axis = first_axes[place], second_axes[place]
        if _is_reordering(model.labels, axis.labels):
            yield complaint("labels", axis.reorderer.replace("…", f"{first}.{model.getter}"))


def _is_reordering(first: Any, second: Any) -> bool:
    """Whether two pandas indexes, or lists of names, hold the same entries in another order."""
    if first is None or second is None or len(first) != len(second):
        return False
    if isinstance(first, list) or isinstance(second, list):
        return list(first) != list(second) and Counter(first) == Counter(second)
    if first.equals(second):
        return False
    codes = first.append(second).factorize()[0].reshape(2, -1)
    return not np.array_equal(*codes) and np.array_equal(*np.sort(codes))
