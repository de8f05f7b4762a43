"""Turn what a caller passes into an array of finite real numbers, or say what is wrong."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from .._numbers.interval import Interval, as_number
from .._numbers.scalars import (
    CHUNK,
    Array,
    Numbers,
    exact,
    fit_floats,
    gather,
    refuse_vast_exponent,
)
from .._numbers.sets import MinimizerSet
from .._numbers.typed import as_typed, widened
from .alerts import ragged
from .tables import Parts, is_one_array, opened

_REAL = (int, float, Fraction, Decimal, np.bool_, np.integer, np.floating)
# A range or a broadcast view takes no memory until it is read, so it can be of any size.
MOST_UNSTORED = 10**8
_PLAIN = (np.ndarray, list, float, int)
_NOT_REAL = {
    "c": "complex numbers",
    "m": "durations",
    "M": "dates",
    "S": "strings",
    "T": "strings",
    "U": "strings",
    "V": "records",
}


def real_array(values: Numbers, name: str, *, typed: bool = False) -> Array:
    """The same numbers as an array, with no digit lost.

    If one is a Fraction, all are. With `typed`, floats mean what they print as.
    """
    if isinstance(values, Interval):
        values = as_number(values, name)
    if isinstance(values, MinimizerSet):
        values = float(values)  # which says why it is no number
    if not isinstance(values, _PLAIN) and not is_one_array(values):
        found = opened(values, name)
        if isinstance(found, list):
            return _side_by_side(found, name, typed)
        values = values if found is None else found.contents()
    entry_types = _entry_types(values, name)
    if (
        isinstance(values, range)
        and max(map(abs, (values.start, values.stop, values.step))) < 2**53
    ):
        return values.start + values.step * np.arange(len(values))
    try:
        array = np.asarray(values)
    except ValueError as error:
        lengths = [len([*row]) if np.iterable(row) else None for row in values]
        raise ragged(name, lengths) from error
    kind = array.dtype.kind
    if kind in _NOT_REAL:
        raise TypeError(f"{name} must hold real numbers, not {_NOT_REAL[kind]}")
    # NumPy rounds a list of mixed types, or of very large integers, to floats.
    if kind == "O" or (kind == "f" and not entry_types <= {float, array.dtype.type}):
        return _from_objects(np.array(values, dtype=object), name, typed)
    if kind == "b":
        return array.astype(np.uint8)
    if kind == "f":
        _refuse_non_finite(array, name)
        if typed and array.itemsize < 8:
            return widened(array)
    return array


def one_number(value: Numbers, name: str, *, typed: bool = False) -> Any:
    """A single finite real number."""
    array = real_array(value, name, typed=typed)
    if array.ndim:
        raise TypeError(f"{name} must be one number, not an array of shape {array.shape}")
    return array.item()


def require(holds: Array | bool, array: Array, name: str, rule: str) -> None:
    """Name the first entry of `array` that breaks `rule`."""
    if holds is not True and not np.all(holds):
        index = _first(np.logical_not(holds))
        raise ValueError(f"{entry(name, index)} is {array[index]}, but {rule}")


def broadcast_shape(theta: tuple[int, ...], other: tuple[int, ...], name: str) -> tuple[int, ...]:
    """The shape that results when predictions of shape `theta` meet `name`."""
    try:
        return np.broadcast_shapes(theta, other)
    except ValueError as error:
        raise ValueError(
            f"theta has shape {theta}, which does not broadcast against {name}, of shape {other}"
        ) from error


def holds_fractions(array: Array) -> bool:
    """Whether an array from `real_array` is one of Fractions."""
    return array.size > 0 and isinstance(array.flat[0], Fraction)


def entry(name: str, index: tuple[int, ...]) -> str:
    """How a message points at one entry."""
    return f"{name}[{', '.join(map(str, index))}]" if index else name


def first_entry(name: str, flags: Any) -> str:
    return entry(name, _first(flags))


def fault(value: Any) -> str | None:
    """Why `value` can be neither a number nor a label, if that is so."""
    if value is None:
        return "None, a missing value"
    try:
        if value != value:
            return "NaN or a missing value"
    except (TypeError, ArithmeticError):  # pandas' NA and a signalling NaN refuse to compare
        return "NaN or a missing value"
    if isinstance(value, _REAL) and value in (math.inf, -math.inf):
        return "infinite"
    return None


def refuse_masked(values: Any, name: str) -> None:
    """Refuse masked entries, since NumPy would drop the mask and bring them back."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries: remove them first")


def refuse_unstored(values: Any, name: str) -> None:
    is_view = isinstance(values, np.ndarray) and values.size > MOST_UNSTORED and 0 in values.strides
    if is_view or (isinstance(values, range) and values[MOST_UNSTORED:]):
        raise ValueError(
            f"{name} is a {'broadcast view' if is_view else 'range'} of more than "
            f"{MOST_UNSTORED:,} entries, which is the limit for one"
        )


def _refuse_non_finite(floats: Array, name: str) -> None:
    # A finite sum vouches for every entry, and einsum takes it faster than they can be tested.
    if floats.size > CHUNK and np.isfinite(np.einsum(floats, range(floats.ndim), [])):
        return
    if np.count_nonzero(is_finite := np.isfinite(floats)) < floats.size:
        index = _first(~is_finite)
        raise ValueError(f"{entry(name, index)} is {fault(floats[index])}")


def _side_by_side(columns: Parts, name: str, typed: bool) -> Array:
    """Read each column in its own type, and join them in a type that rounds none."""
    arrays = []
    for title, column in columns:
        try:
            arrays.append(real_array(column, name, typed=typed))
        except (TypeError, ValueError) as error:
            raise type(error)(f"{error}, in the column {title!r}") from None
    if not arrays:
        return np.empty((0, 0))
    if len({array.shape for array in arrays}) > 1:
        raise ValueError(f"{name} has a column of lists beside columns of another shape")
    if np.result_type(*{array.dtype for array in arrays}).kind in "iu" or all(
        map(fit_floats, arrays)
    ):
        return np.stack(arrays).swapaxes(0, 1)
    objects = np.stack(arrays, axis=1, dtype=object)
    if any(map(holds_fractions, arrays)):
        return _from_objects(objects, name, typed)
    return np.asarray(gather(objects, objects.shape))


def _first(flags: Any) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(np.argmax(flags), np.shape(flags))))


def _entry_types(values: Any, name: str) -> set[type]:
    """The types inside nested lists and arrays, before NumPy makes them one."""
    refuse_masked(values, name)
    refuse_unstored(values, name)
    if isinstance(values, np.ndarray):
        return {values.dtype.type}
    if isinstance(values, range):
        return {int}
    if not isinstance(values, Sequence) or isinstance(values, str | bytes):
        return set()
    types = set(map(type, values))
    if any(issubclass(kind, list | tuple | range | np.ndarray) for kind in types):
        return set().union(*(_entry_types(row, name) for row in values))
    return types


def _from_objects(array: Array, name: str, typed: bool) -> Array:
    numbers = []
    for index, value in np.ndenumerate(array):
        refuse_masked(value, name)
        if isinstance(value, Interval):
            value = as_number(value, entry(name, index))
        if isinstance(value, np.ndarray) and not value.ndim:
            value = value[()]
        if isinstance(value, list | tuple | np.ndarray):
            raise ValueError(f"{name} is ragged: {entry(name, index)} is a row among its numbers")
        if cause := fault(value):
            raise ValueError(f"{entry(name, index)} is {cause}")
        if not isinstance(value, _REAL) or isinstance(value, np.timedelta64):
            raise TypeError(
                f"{name} must hold real numbers, "
                f"but {entry(name, index)} is of type {type(value).__name__}"
            )
        if isinstance(value, Decimal):
            refuse_vast_exponent(value, entry(name, index))
        if typed and isinstance(value, np.float16 | np.float32):
            value = float(str(value))
        numbers.append(value.item() if isinstance(value, np.generic) else value)
    if any(isinstance(number, Fraction) for number in numbers):
        numbers = list(map(as_typed if typed else exact, numbers))
    plain: Array = gather(numbers, (array.size,)).reshape(array.shape)
    return plain.astype(np.uint8) if plain.dtype == bool else plain
