"""Predictors that see an input x: their risk, and the best prediction at each x."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np

from ._interval import Interval
from ._labels import rows_by_label
from ._losses import Loss, check_loss
from ._minimizers import interval_of
from ._numbers import Array, Numbers, gather
from ._risk import average_losses
from ._sample import Sample, split


def conditional_minimizers(
    loss: Loss, x: Any, y: Numbers, *, weights: Numbers = None
) -> dict[Any, Interval]:
    """The best predictions at each value of `x`.

    With probabilities as `weights`, (x, y, weights) is a finite joint distribution, and these
    minimize its true risk. A label of total weight 0 is left out.

    Args:
        loss: The price of each error.
        x: One hashable label, or one row of them, for each observation.
        y: The outcomes: one number, or one vector, for each observation.
        weights: How much each observation counts.

    Examples:
        >>> import reference_impl as ri
        >>> ri.conditional_minimizers(ri.Absolute(), ["a", "a", "b"], [1, 3, 10])
        {'a': Interval(lo=1, hi=3), 'b': Interval(lo=10, hi=10)}
    """
    samples, shape, groups = _grouped(loss, x, y, weights)
    best = {}
    for label, rows in groups.items():
        parts = [sample[rows] for sample in samples]
        if not all(part.has_weight for part in parts):
            raise ValueError(f"weights are all zero at the label {label!r} in a column of y")
        best[label] = interval_of(loss, parts, shape)
    return best


def conditional_risk(
    loss: Loss,
    predictor: Mapping[Any, Any] | Callable[[Any], Any],
    x: Any,
    y: Numbers,
    *,
    weights: Numbers = None,
) -> Any:
    """The weighted average loss of `predictor`, a mapping or a function from labels.

    A prediction that is an `Interval` stands for its midpoint, so the result of
    `conditional_minimizers` is a predictor.

    Examples:
        >>> import reference_impl as ri
        >>> x, y = ["a", "a", "b", "b"], [1, 3, 9, 11]
        >>> ri.conditional_risk(ri.Square(), {"a": 2, "b": 10}, x, y)
        1.0
    """
    samples, shape, groups = _grouped(loss, x, y, weights)
    predict = _as_function(predictor)
    predictions = [_prediction(loss, predict, label, shape) for label in groups]
    # Read together, so that one Fraction or one long integer keeps them all exact.
    table = loss._checked(predictions, "the predictions").reshape(len(groups), len(samples))
    rows = np.concatenate(list(groups.values()))
    sizes = [len(group) for group in groups.values()]
    risks = [
        average_losses(loss, np.repeat(column, sizes)[np.newaxis], sample[rows])[0]
        for column, sample in zip(table.T, samples, strict=True)
    ]
    return gather(risks, shape)


def _grouped(
    loss: Loss, x: Any, y: Numbers, weights: Numbers
) -> tuple[list[Sample], tuple[int, ...], dict[Hashable, Array]]:
    """The columns of y, their shape, and the rows of each label that has some weight."""
    check_loss(loss)
    samples, shape = split(loss._checked(y, "y"), weights, axis=0)
    groups = {
        label: rows
        for label, rows in rows_by_label(x, len(samples[0])).items()
        if any(sample[rows].has_weight for sample in samples)
    }
    return samples, shape, groups


def _as_function(predictor: Any) -> Any:
    if callable(predictor):
        return predictor
    if hasattr(predictor, "keys"):
        return predictor.__getitem__
    raise TypeError(f"predictor must be a mapping or a function, not {type(predictor).__name__}")


def _prediction(
    loss: Loss, predict: Callable[[Any], Any], label: Hashable, shape: tuple[int, ...]
) -> Any:
    try:
        prediction = predict(label)
    except KeyError as error:
        raise ValueError(f"predictor has no prediction for the label {label!r}") from error
    if isinstance(prediction, Interval):
        prediction = prediction.midpoint
    name = f"the prediction for the label {label!r}"
    checked = loss._checked(prediction, name)
    if checked.shape not in ((), shape):
        raise ValueError(f"{name} has shape {checked.shape}, but an outcome has shape {shape}")
    return np.broadcast_to(checked, shape).tolist()
