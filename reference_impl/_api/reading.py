"""From a caller's outcomes and weights to checked samples."""

from typing import Any

from .._data.groups import Groups, along
from .._data.pairing import warn_of_other_orders
from .._loss import Loss, outcomes
from .._numbers.scalars import Numbers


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


def one_sample(loss: Loss, y: Numbers, weights: Numbers, purpose: str, **paired: Any) -> Groups:
    data, shape = samples(loss, y, weights, **paired)
    if shape:
        raise ValueError(f"y must be one-dimensional {purpose}, not of shape {(data.size, *shape)}")
    return data
