"""The public functions on samples: read the input, call a solver, shape the answer."""

from collections.abc import Callable, Hashable, Mapping
from itertools import compress
from typing import Any

import numpy as np

from ._data.groups import Groups, along, spans
from ._data.inputs import broadcast_shape, holds_fractions, one_number
from ._data.labels import by_code, coded
from ._loss import Loss, outcomes, predictions
from ._numbers.interval import Interval, solved
from ._numbers.scalars import Array, Number, Numbers, gather
from ._solve import solve
from ._solve.averages import risks
from ._solve.certificate import Certificate, certificate
from .losses import Absolute, Fractional, Square, Tilted


def minimizers(
    loss: Loss, y: Numbers, *, weights: Numbers = None, axis: int | None = 0
) -> Interval:
    """Every constant prediction with the least risk.

    Args:
        loss: The price of each error.
        y: The observations.
        weights: How much each observation counts: nonnegative, not all zero, and of the
            length of `axis` or the shape of `y`.
        axis: The axis along which the observations run. None flattens `y`.

    Examples:
        >>> import reference_impl as ri
        >>> ri.minimizers(ri.Absolute(), [1, 2, 9], weights=[0.1, 0.2, 0.3])
        Interval(lo=2, hi=9)
    """
    data, shape = along(axis, outcomes(loss, y), weights)
    lo, hi = solve(loss, data.batches(), len(data))
    return solved(gather(lo, shape), gather(hi, shape))


def mean(y: Numbers, *, weights: Numbers = None, axis: int | None = 0) -> Any:
    """The only minimizer of the square risk. For rows of vectors, the vector mean.

    Examples:
        >>> import reference_impl as ri
        >>> ri.mean([0.7, 0.7, 0.7])
        0.7
        >>> ri.mean([[0, 10], [2, 30]])
        array([ 1., 20.])
    """
    found = np.asarray(minimizers(Square(), y, weights=weights, axis=axis).lo)
    return gather(found if holds_fractions(found) else found.astype(float), found.shape)


def median(y: Numbers, *, weights: Numbers = None, axis: int | None = 0) -> Interval:
    """The minimizers of the absolute risk.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.median([-3.3, -1.7, 0.4]))
        -1.7
        >>> print(ri.median([-3.3, -1.7, 0.4, 4.9]))
        [-1.7, 0.4]
    """
    return minimizers(Absolute(), y, weights=weights, axis=axis)


def quantile(y: Numbers, tau: Number, *, weights: Numbers = None, axis: int | None = 0) -> Interval:
    """The minimizers of the tilted risk at the level `tau`, between 0 and 1.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.quantile([4, 7, 7, 8, 9], 0.2))
        [4, 7]
        >>> print(ri.quantile([4, 7, 7, 8, 9], 1))
        [9, ∞)
    """
    return minimizers(Tilted(tau), y, weights=weights, axis=axis)


def fractional_middle(y: Numbers, *, weights: Numbers = None, axis: int | None = 0) -> Any:
    """The only minimizer of the fractional risk, for positive data.

    Examples:
        >>> import reference_impl as ri
        >>> ri.fractional_middle([1, 2, 24])
        4.0
    """
    return minimizers(Fractional(), y, weights=weights, axis=axis).midpoint


def risk(
    loss: Loss, theta: Numbers, y: Numbers, *, weights: Numbers = None, axis: int | None = 0
) -> Any:
    """The weighted average loss of the constant prediction `theta`.

    `theta` broadcasts against the result, so a grid of predictions gives a risk curve.

    Examples:
        >>> import reference_impl as ri
        >>> ri.risk(ri.Fractional(), 4, [1, 2, 24])
        3.0
        >>> ri.risk(ri.Square(), [0, 1, 2], [0, 2])
        array([2., 1., 2.])
    """
    theta = predictions(loss, theta)
    data, sample_shape = along(axis, outcomes(loss, y), weights)
    shape = broadcast_shape(theta.shape, sample_shape, "the result")
    # Each entry of the result pairs one prediction with one sample.
    thetas = np.broadcast_to(theta, shape).reshape(-1, 1)
    samples = np.broadcast_to(np.arange(len(data)).reshape(sample_shape), shape).ravel()
    found = [
        risks(loss, thetas[pairs], data[samples[pairs]]) for pairs in spans(len(thetas), data.size)
    ]
    return gather([each for part in found for each in part.tolist()], shape)


def certify(loss: Loss, theta: Number, y: Numbers, *, weights: Numbers = None) -> Certificate:
    """Check whether `theta` minimizes the risk: left slope ≤ 0 ≤ right slope.

    An integer, Fraction or Decimal is judged exactly. A float passes if a true minimizer lies
    within 10⁻¹³ of it, relative to |θ|, or to max |y| for the losses whose sums can cancel.
    `y` is one-dimensional.

    Examples:
        >>> import reference_impl as ri
        >>> ri.certify(ri.Absolute(), 2, [1, 2, 9]).optimal
        True
        >>> verdict = ri.certify(ri.Absolute(), 4, [1, 2, 9])
        >>> verdict.left, verdict.right, verdict.better
        (Fraction(1, 3), Fraction(1, 3), 3.0)
    """
    given, y = one_number(predictions(loss, theta), "theta"), outcomes(loss, y)
    if y.ndim > 1:
        raise ValueError(f"y must be one-dimensional to be certified, not of shape {y.shape}")
    ((_, data),) = along(0, y, weights)[0].batches()
    return certificate(loss, given, data)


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
    data, shape, labels, codes = _labelled(loss, x, y, weights)
    if data.weights is not None:
        has_weight = np.all([np.bincount(codes, row > 0) for row in data.weights], axis=0)
        if not has_weight.all():
            label = labels[has_weight.argmin()]
            raise ValueError(f"weights are all zero at the label {label!r} in a column of y")
    in_order = data.take(by_code(codes))
    ends = solve(loss, in_order.batches(np.bincount(codes)), len(data) * len(labels))
    by_label = [end.reshape(len(data), len(labels)).T for end in ends]
    lo, hi = (
        [gather(row, shape) for row in end] if shape else end[:, 0].tolist() for end in by_label
    )
    return dict(zip(labels, map(solved, lo, hi), strict=True))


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
    data, shape, labels, codes = _labelled(loss, x, y, weights)
    if not (callable(predictor) or hasattr(predictor, "keys")):
        raise TypeError(
            f"predictor must be a mapping or a function, not {type(predictor).__name__}"
        )
    each = [_prediction(loss, predictor, label, shape) for label in labels]
    # Read together, so that one Fraction or one long integer keeps them all exact.
    table = predictions(loss, each, "the predictions").reshape(len(labels), len(data))
    return gather(risks(loss, table.T[:, codes], data), shape)


def _labelled(
    loss: Loss, x: Any, y: Numbers, weights: Numbers
) -> tuple[Groups, tuple[int, ...], list[Hashable], Array]:
    """The columns of y and their shape, the labels that have some weight, and each row's label."""
    data, shape = along(0, outcomes(loss, y), weights)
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


def _prediction(loss: Loss, predictor: Any, label: Hashable, shape: tuple[int, ...]) -> Any:
    try:
        prediction = predictor(label) if callable(predictor) else predictor[label]
    except KeyError as error:
        raise ValueError(f"predictor has no prediction for the label {label!r}") from error
    if isinstance(prediction, Interval):
        prediction = prediction.midpoint
    name = f"the prediction for the label {label!r}"
    checked = predictions(loss, prediction, name)
    if checked.shape not in ((), shape):
        raise ValueError(f"{name} has shape {checked.shape}, but an outcome has shape {shape}")
    return (np.broadcast_to(checked, shape) if shape else checked).tolist()
