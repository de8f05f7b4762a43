"""From a caller's outcomes, weights and predictions to checked samples."""

from typing import Any

import numpy as np

from .._data.groups import Groups, along
from .._data.inputs import entry
from .._data.pairing import warn_of_other_orders
from .._loss import Loss, outcomes, predictions
from .._numbers.scalars import Array, Numbers


def samples(
    loss: Loss, y: Numbers, weights: Numbers, axis: int | None = 0, **paired: Any
) -> tuple[Groups, tuple[int, ...]]:
    """The samples along `axis`, and the shape of one answer for each.

    `paired` holds the caller's other arguments that have an entry for each observation.
    """
    numbers = outcomes(loss, y)
    found = along(axis, numbers, weights)
    warn_of_other_orders({"y": y, "weights": weights, **paired}, numbers.ndim, axis)
    return found


def pairs(
    loss: Loss, predicted: Numbers, y: Numbers, weights: Numbers, axis: int | None = 0
) -> tuple[Array, Groups, tuple[int, ...]]:
    """A row of predictions for each sample, and then what `samples` gives."""
    theta, numbers = predictions(loss, predicted, "predictions"), outcomes(loss, y)
    data, shape = along(axis, numbers, weights)
    # Broadcasting would score a column of n predictions against all of n outcomes.
    if theta.shape not in ((), numbers.shape):
        is_padded = theta.squeeze().shape == numbers.squeeze().shape
        raise ValueError(
            f"predictions has shape {theta.shape}, but must be one number or have the shape of y, "
            f"{numbers.shape}{': drop the axis of length 1, as np.squeeze does' * is_padded}"
        )
    warn_of_other_orders({"y": y, "weights": weights, "predictions": predicted}, numbers.ndim, axis)
    rows = along(axis, theta, None)[0].y if theta.ndim else np.broadcast_to(theta, (len(data), 1))
    return rows, data, shape


def one_sample(loss: Loss, y: Numbers, weights: Numbers, purpose: str, **paired: Any) -> Groups:
    data, shape = samples(loss, y, weights, **paired)
    refuse_columns(data, shape, purpose)
    return data


def refuse_columns(data: Groups, shape: tuple[int, ...], purpose: str) -> None:
    if shape:
        raise ValueError(f"y must be one-dimensional {purpose}, not of shape {(data.size, *shape)}")


def which_sample(shape: tuple[int, ...], place: int) -> str:
    """How a message points at one sample of many."""
    index = tuple(map(int, np.unravel_index(place, shape))) if shape else ()
    return f"for {entry('entry ', index)} of the result" if shape else ""
