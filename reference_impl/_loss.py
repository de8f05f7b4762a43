"""What a loss is (a formula, two domains and a shape), and the words to write one in."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields
from enum import Enum, auto
from fractions import Fraction
from functools import wraps
from typing import Any, ClassVar, Protocol, TypeAlias, TypeVar, dataclass_transform

import numpy as np

from ._data.inputs import broadcast_shape, holds_fractions, one_number, real_array, require
from ._numbers.estimates import Estimate
from ._numbers.rationals import Rationals, exactly
from ._numbers.scalars import RIGHT, Array, Numbers, fit_floats, gather, rounded
from ._numbers.scalars import Number as Number
from ._numbers.scalars import Operand as Operand
from ._numbers.typed import as_typed

HALF = Fraction(1, 2)
# The least and the greatest member of a set, for each of many samples.
Ends: TypeAlias = tuple[Array, Array]
Kind = TypeVar("Kind", bound=type)


@dataclass(frozen=True)
class Domain:
    """The numbers that θ or y may be: in words, as a formula, and by their ends."""

    words: str
    holds: Callable[[Operand], Operand]
    lo: float = -math.inf
    hi: float = math.inf

    def end(self, side: int) -> float:
        return self.hi if side == RIGHT else self.lo


REALS = Domain("real values", lambda _: True)
POSITIVE = Domain("positive values", lambda x: x > 0, lo=0.0)


class Shape(Enum):
    """Why the slopes of the risk decide where it is least."""

    CONVEX = auto()
    # Every risk falls strictly and then rises strictly, though it need not be convex.
    ONE_VALLEY = auto()
    UNKNOWN = auto()


class Data(Protocol):
    """What a loss may ask of weighted samples."""

    def crossing(self, loss: "Loss") -> Ends:
        """The θ at which the average slope is ≤ 0 on the left and ≥ 0 on the right."""

    def mean(self) -> Ends:
        """The weighted mean."""

    def split_points(self, below: Fraction, weight: Callable[[Any], Any] | None = None) -> Ends:
        """The θ with at most this share of the weight below them, and at most the rest above."""

    def root_of_ratio(self, above: Callable[[Any], Any], below: Callable[[Any], Any]) -> Ends:
        """The θ whose square meets or passes the ratio of a sum above θ to a sum below it."""


class Loss(ABC):
    """The price ℓ(θ, y) of predicting θ when the outcome is y. It is convex in θ.

    `value` and `slope` are the bare formulas. They check nothing, and run alike on floats,
    on Fractions and on the prover's symbols, so the proofs are about this very code.
    """

    risk_shape: ClassVar[Shape] = Shape.UNKNOWN
    theta_domain: ClassVar[Domain] = REALS
    y_domain: ClassVar[Domain] = REALS
    # The powers p for which a finite true risk needs a finite E|Y|^p.
    moments: ClassVar[tuple[int, ...]] = (1,)

    def __init__(self, **parameters: Fraction) -> None:
        vars(self).update(parameters)

    @abstractmethod
    def value(self, theta: Operand, y: Operand) -> Operand:
        """The loss ℓ(θ, y)."""

    @abstractmethod
    def slope(self, theta: Operand, y: Operand, side: int) -> Operand:
        """The derivative of the loss in θ, from the left (`side` −1) or the right (+1)."""

    def minimizers(self, data: Data) -> Ends:
        """The general solver. A loss may put its theorem in its place."""
        return data.crossing(self)

    def __call__(self, theta: Numbers, y: Numbers) -> Any:
        """The loss, with `theta` and `y` checked and broadcast against each other.

        Examples:
            >>> import reference_impl as ri
            >>> ri.Absolute()(2, [1, 2, 5])
            array([1., 0., 3.])
        """
        theta, y = predictions(self, theta), outcomes(self, y)
        shape = broadcast_shape(theta.shape, y.shape, "y")
        if fit_floats(theta) and fit_floats(y):
            with suppress(FloatingPointError), np.errstate(all="raise"):
                values = self.value(theta.astype(float), y.astype(float))
                return values if shape else float(values)
        values = exactly(
            self.value, *(Rationals.of(a.ravel()) for a in np.broadcast_arrays(theta, y))
        )
        wants_fractions = holds_fractions(theta) or holds_fractions(y)
        return gather((values.fractions() if wants_fractions else values.rounded()), shape)

    def __repr__(self) -> str:
        arguments = (f"{name}={_as_written(value)!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({', '.join(arguments)})"


def slope_on(loss: Loss, side: int) -> Callable[[Operand, Operand], Operand]:
    return lambda theta, y: loss.slope(theta, y, side)


def predictions(loss: Loss, theta: Numbers, name: str = "theta") -> Array:
    return _within(checked(loss).theta_domain, real_array(theta, name), name, loss)


def outcomes(loss: Loss, y: Numbers) -> Array:
    return _within(checked(loss).y_domain, real_array(y, "y"), "y", loss)


def checked(loss: object) -> Loss:
    if isinstance(loss, Loss):
        return loss
    if isinstance(loss, type) and issubclass(loss, Loss):
        raise TypeError(f"loss is the class {loss.__name__}: call it to make a loss")
    raise TypeError(f"loss must be a Loss such as Square(), not {type(loss).__name__}")


def _within(domain: Domain, array: Array, name: str, loss: Loss) -> Array:
    require(domain.holds(array), array, name, f"{type(loss).__name__} loss needs {domain.words}")
    return array


def _as_written(parameter: Any) -> Any:
    """A float if that would be read as the same parameter."""
    if isinstance(parameter, Fraction) and math.isfinite(nearest := rounded(parameter)):
        return nearest if as_typed(nearest) == parameter else parameter
    return parameter


@dataclass_transform(frozen_default=True)
def formula(kind: Kind) -> Kind:
    """Make a loss a value, whose exact parameters are rounded only where they meet floats."""
    dataclass(frozen=True, repr=False)(kind)
    for name in ("value", "slope") if fields(kind) else ():
        setattr(kind, name, _on_floats_too(getattr(kind, name)))
    return kind


def _on_floats_too(method: Callable[..., Operand]) -> Callable[..., Operand]:
    @wraps(method)
    def either(self: Loss, theta: Operand, y: Operand, *side: int, **named: int) -> Operand:
        are_arrays = [np.asarray(x) for x in (theta, y) if isinstance(x, _MACHINE)]
        if len(are_arrays) < 2 or any(x.dtype == object for x in are_arrays):
            return method(self, theta, y, *side, **named)
        return Estimate.of(method(self, Estimate(theta), Estimate(y), *side, **named)).centre

    return either


_MACHINE = int | float | np.number | np.ndarray


def too_high(theta: Operand, y: Operand, side: int) -> Operand:
    """Whether θ exceeds y once it has moved a little to `side`."""
    return theta >= y if side == RIGHT else theta > y


def where(condition: Operand, if_true: Operand, if_false: Operand) -> Operand:
    """`np.where`, but numbers give a number."""
    chosen = np.where(condition, if_true, if_false)
    return chosen.item() if isinstance(chosen, np.ndarray) and not chosen.ndim else chosen


def minimum(a: Operand, b: Operand) -> Operand:
    return np.minimum(a, b)


def maximum(a: Operand, b: Operand) -> Operand:
    return np.maximum(a, b)


def parameter(number: Number, name: str) -> Fraction:
    """One number, as it was typed."""
    return as_typed(one_number(number, name, typed=True))


def level(tau: Number) -> Fraction:
    """A level τ in [0, 1], as it was typed."""
    value = parameter(tau, "tau")
    if not 0 <= value <= 1:
        hint = f"; for {tau}% write {float(value / 100)}" if 1 < value <= 100 else ""
        raise ValueError(f"tau is {tau}, but must lie in [0, 1]{hint}")
    return value
