"""Predictors with an input: the best one, and the risk of any."""

from collections.abc import Callable, Hashable, Mapping
from itertools import compress
from typing import Any

import numpy as np

from .._data.codes import by_code
from .._data.groups import Groups
from .._data.labels import coded
from .._data.predictors import as_function
from .._loss import LossLike
from .._numbers.scalars import Array, Numbers, gather
from .reading import Solver, samples, scorer_for, solver_for


def conditional_minimizers(
    loss: LossLike, x: Any, y: Numbers, *, weights: Numbers = None
) -> dict[Any, Any]:
    """The best predictions at each value of `x`.

    With probabilities as `weights`, (x, y, weights) is a finite joint distribution, and these
    minimize its true risk. A label of total weight 0 is left out.

    Args:
        loss: The price of each error.
        x: One hashable label, or one row of them, for each observation.
        y: The outcomes: one number or label, or one vector, for each observation.
        weights: How much each observation counts.

    Examples:
        >>> import reference_impl as ri
        >>> ri.conditional_minimizers(ri.Absolute(), ["a", "a", "b"], [1, 3, 10])
        {'a': Interval(lo=1, hi=3), 'b': Interval(lo=10, hi=10)}
    """
    solver = solver_for(loss)
    data, shape, labels, codes = _labelled(solver, x, y, weights)
    if data.weights is not None:
        has_weight = np.all([np.bincount(codes, row > 0) for row in data.weights], axis=0)
        if not has_weight.all():
            label = labels[has_weight.argmin()]
            raise ValueError(f"weights are all zero at the label {label!r} in a column of y")
    in_order = data.take(by_code(codes))
    found = solver.solve(
        in_order.batches(np.bincount(codes)),
        len(data) * len(labels),
        lambda place: f"at the label {labels[place % len(labels)]!r}",
    )
    by_label = [part.reshape(len(data), len(labels)).T for part in found]
    parts = (
        [gather(row, shape) for row in part] if shape else part[:, 0].tolist() for part in by_label
    )
    return dict(zip(labels, map(solver.as_set, *parts), strict=True))


def conditional_risk(
    loss: LossLike,
    predictor: Mapping[Any, Any] | Callable[[Any], Any],
    x: Any,
    y: Numbers,
    *,
    weights: Numbers = None,
) -> Any:
    """The weighted average loss of `predictor`, a mapping or a function from labels.

    A prediction that is an `Interval` stands for its midpoint, and a frozenset for its first
    label in alphabetical order. So the result of `conditional_minimizers` is a predictor.

    Examples:
        >>> import reference_impl as ri
        >>> x, y = ["a", "a", "b", "b"], [1, 3, 9, 11]
        >>> ri.conditional_risk(ri.Square(), {"a": 2, "b": 10}, x, y)
        1.0
    """
    solver = scorer_for(loss)
    data, shape, labels, codes = _labelled(solver, x, y, weights)
    predict = as_function(predictor)
    each = [_prediction(solver, predict(label), label, shape) for label in labels]
    table = solver.joined(each).reshape(len(labels), len(data))
    return gather(solver.risks(table.T[:, codes], data), shape)


def _labelled(
    solver: Solver, x: Any, y: Numbers, weights: Numbers
) -> tuple[Groups, tuple[int, ...], list[Hashable], Array]:
    """The columns of y and their shape, the labels that have some weight, and each row's label."""
    data, shape = samples(solver, y, weights, x=x)
    labels, codes = coded(x, data.size)
    if data.weights is None:
        return data, shape, labels, codes
    is_kept = np.bincount(codes, (data.weights > 0).any(axis=0)) > 0
    rows = np.flatnonzero(is_kept[codes])
    return (
        data.take(rows),
        shape,
        list(compress(labels, is_kept)),
        (is_kept.cumsum() - 1)[codes[rows]],
    )


def _prediction(solver: Solver, prediction: Any, label: Hashable, shape: tuple[int, ...]) -> Any:
    name = f"the prediction for the label {label!r}"
    checked = solver.predictions(solver.member(prediction), name)
    if checked.shape not in ((), shape):
        raise ValueError(f"{name} has shape {checked.shape}, but an outcome has shape {shape}")
    return (np.broadcast_to(checked, shape) if shape else checked).tolist()
