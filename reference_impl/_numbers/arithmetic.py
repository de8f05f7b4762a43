"""The base of each kind of number on which a loss's formula can run."""

from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from .curves import CURVES

_OPERATIONS = (
    np.add,
    np.multiply,
    np.divide,
    np.negative,
    np.absolute,
    np.minimum,
    np.maximum,
    np.where,
)
# On truth values, which are 0 and 1.
_LOGIC = {np.bitwise_and: np.minimum, np.bitwise_or: np.maximum}
COMPARISONS = (np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal)
# What a formula raises when it asks more of its numbers than an Arithmetic gives.
UNSUPPORTED = (TypeError, AttributeError)


class Arithmetic(NDArrayOperatorsMixin):
    """Sends each operator to the method of its NumPy name, or else to `add`, `compare` or `apply`.

    The operands first pass through `of`, which makes plain numbers into this kind.
    """

    of: Any
    compare: Any

    def __array_function__(self, function: Any, types: Any, operands: Any, options: Any) -> Any:
        function = _LOGIC.get(function, function)
        if options or function not in (*_OPERATIONS, *COMPARISONS, np.subtract, *CURVES):
            return NotImplemented
        first, *others = map(self.of, operands)
        if function in CURVES:
            return first.apply(CURVES[function])
        if function in _OPERATIONS:
            return getattr(first, function.__name__)(*others)
        return (first.add if function is np.subtract else first.compare)(*others, function)

    def __array_ufunc__(self, function: Any, method: str, *operands: Any, **options: Any) -> Any:
        return self.__array_function__(function, (), operands, options or method != "__call__")

    def minimum(self, other: Any) -> Any:
        return self.compare(other, np.less).where(self, other)

    def maximum(self, other: Any) -> Any:
        return self.compare(other, np.greater).where(self, other)

    def __pow__(self, power: Any) -> Any:
        if type(power) is not int or power < 1:
            raise TypeError(f"the power {power!r} is not a positive integer")
        return self if power == 1 else self ** (power - 1) * self

    def __bool__(self) -> NoReturn:
        raise TypeError("a formula cannot branch on an array: use np.where")
