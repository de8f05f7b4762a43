"""Keep the digits of a loss whose terms cancel as θ nears y."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import numpy as np

from .._numbers.scalars import Operand
from .loss import Formula
from .words import are_machine_numbers

Method = TypeVar("Method", bound=Callable[..., Operand])

# Beyond this share of y, terms of the size of y cancel in no more than 7 bits.
CLOSE = 1 / 8
# 1/3 + x/5 + x²/7 + …, as far as a float can tell while θ is that close.
_SERIES = 1 / np.arange(15, 2, -2)


def close_to_y(same_loss: Formula) -> Callable[[Method], Method]:
    """Another form of `value`, for floats where θ is close to a positive y."""

    def decorate(value: Any) -> Any:
        @wraps(value)
        def either(self: Any, theta: Operand, y: Operand) -> Operand:
            found = value(self, theta, y)
            if not are_machine_numbers(theta, y):
                return found
            found, (theta, y) = np.asarray(found), np.broadcast_arrays(theta, y)
            close = np.flatnonzero(abs(theta - y) < CLOSE * y)
            found.put(close, same_loss(theta.take(close), y.take(close)))
            return found[()]

        return either

    return decorate


def x_minus_log1p(x: Operand) -> Operand:
    """For small x. With s = x / (2 + x), log(1 + x) = 2(s + s³/3 + …) and x − 2s = xs."""
    s = x / (2 + x)
    return s * (x - 2 * s * s * np.polyval(_SERIES, s * s))
