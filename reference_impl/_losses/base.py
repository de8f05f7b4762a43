"""What every loss has in common."""

import math
from abc import ABC, abstractmethod
from contextlib import suppress
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np

from .._estimate import Amount
from .._inputs import broadcast_shape, holds_fractions, real_array, require
from .._numbers import Array, Numbers, Operand, as_typed, exact, fit_floats, gather, rounded
from .._sample import Sample
from .._search import search
from .._sums import Sums


class Loss(ABC):
    """The price ℓ(θ, y) of predicting θ when the outcome is y. It is convex in θ.

    `value` and `slope` are the bare formulas. They check nothing, and run alike on floats,
    on Fractions and on the prover's symbols, so the proofs are about this very code.
    """

    # Whether θ and y must be positive.
    _positive: ClassVar[bool] = False
    # The powers p for which a finite true risk needs a finite E|Y|^p.
    _moments: ClassVar[tuple[int, ...]] = (1,)

    @abstractmethod
    def value(self, theta: Operand, y: Operand) -> Operand:
        """The loss ℓ(θ, y)."""

    @abstractmethod
    def slope(self, theta: Operand, y: Operand, side: int) -> Operand:
        """The derivative of the loss in θ, from the left (`side` −1) or the right (+1)."""

    def __call__(self, theta: Numbers, y: Numbers) -> Any:
        """The loss, with `theta` and `y` checked and broadcast against each other.

        Examples:
            >>> import reference_impl as ri
            >>> ri.Absolute()(2, [1, 2, 5])
            array([1., 0., 3.])
        """
        theta, y = self._checked(theta, "theta"), self._checked(y, "y")
        shape = broadcast_shape(theta.shape, y.shape, "y")
        if fit_floats(theta, y):
            with suppress(FloatingPointError), np.errstate(all="raise"):
                values = self.value(theta.astype(float), y.astype(float))
                return values if shape else float(values)
        pairs = np.broadcast(theta.astype(object), y.astype(object))
        values = [self.value(*map(exact, pair)) for pair in pairs]
        wants_fractions = holds_fractions(theta) or holds_fractions(y)
        return gather(values if wants_fractions else list(map(rounded, values)), shape)

    def __repr__(self) -> str:
        arguments = (f"{name}={_as_written(value)!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({', '.join(arguments)})"

    # A loss describes its risk to the search in these three members.

    @property
    def _knots(self) -> tuple[Fraction | int, ...]:
        """The residuals θ − y at which the formula changes."""
        return (0,)

    def _risk_slope(self, sums: Sums, theta: Fraction, side: int) -> Amount:
        """The slope of the risk times the total weight, which has the same sign."""
        raise NotImplementedError(f"{type(self).__name__} has no solver for its minimizers")

    def _root(self, sums: Sums, knot: Fraction) -> Amount:
        """The zero of the slope just left of `knot`. A piecewise linear risk has none."""
        raise NotImplementedError

    def _minimizers(self, sums: Sums) -> tuple[Any, Any]:
        return search(self, sums)

    def _rounding_scale(self, theta: Fraction, sample: Sample) -> Fraction:
        """The size against which the rounding of a minimizer θ is measured."""
        return abs(theta)

    def _checked(self, values: Numbers, name: str) -> Array:
        array = real_array(values, name)
        if self._positive:
            require(array > 0, array, name, f"{type(self).__name__} loss needs positive values")
        return array


def check_loss(loss: object) -> None:
    if isinstance(loss, type) and issubclass(loss, Loss):
        raise TypeError(f"loss is the class {loss.__name__}: call it to make a loss")
    if not isinstance(loss, Loss):
        raise TypeError(f"loss must be a Loss such as Square(), not {type(loss).__name__}")


def _as_written(parameter: Any) -> Any:
    """A float if that would be read as the same parameter."""
    if isinstance(parameter, Fraction) and math.isfinite(nearest := rounded(parameter)):
        return nearest if as_typed(nearest) == parameter else parameter
    return parameter
