"""Runs the shipped NumPy formulas on Z3 terms, refusing whatever it could misread."""

import operator
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np
import z3
from numpy.lib.mixins import NDArrayOperatorsMixin

from .._loss import Loss
from .._numbers.curves import SOFTPLUS, Curve
from .core import Term, Unproved, prove
from .core.language import EXP, LOG, require, size

SomeLoss = TypeVar("SomeLoss", bound=Loss)
# What is known of the parameters, while a constructor runs.
_GIVEN: ContextVar[Term | None] = ContextVar("given", default=None)

_MEANINGS: dict[Any, Callable[..., Term]] = {
    np.add: operator.add,
    np.subtract: operator.sub,
    np.multiply: operator.mul,
    np.divide: operator.truediv,
    np.negative: operator.neg,
    np.less: lambda a, b: z3.Not(a - b >= 0),
    np.less_equal: lambda a, b: b - a >= 0,
    np.greater: lambda a, b: z3.Not(b - a >= 0),
    np.greater_equal: lambda a, b: a - b >= 0,
    np.equal: operator.eq,
    np.not_equal: operator.ne,
    np.absolute: size,
    np.minimum: lambda a, b: z3.If(b - a >= 0, a, b),
    np.maximum: lambda a, b: z3.If(a - b >= 0, a, b),
    np.where: z3.If,
    np.bitwise_and: z3.And,
    np.bitwise_or: z3.Or,
    np.log: LOG,
    np.log1p: lambda a: LOG(1 + a),
    np.exp: EXP,
    SOFTPLUS: lambda a: LOG(1 + EXP(a)),
}


class Symbol(NDArrayOperatorsMixin):
    """A real number or a truth value that NumPy can compute with, but Python cannot branch on."""

    def __init__(self, term: Term) -> None:
        # Z3's integers divide with rounding.
        self.term = z3.ToReal(term) if z3.is_int(term) else term

    @classmethod
    def of(cls, operand: Any) -> "Symbol":
        return cls(term_of(operand))

    def __array_ufunc__(self, ufunc: Any, method: str, *args: Any, **options: Any) -> Any:
        return _apply(ufunc if method == "__call__" else method, args, options)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        return _apply(function, args, options)

    def apply(self, curve: Curve) -> "Symbol":
        return _apply(curve if curve in _MEANINGS else curve.in_floats, (self,), {})

    def __pow__(self, power: Any) -> "Symbol":
        if not isinstance(power, int):
            raise TypeError(f"the power {power!r} is not an integer")
        product = z3.Product([self.term] * abs(power)) if power else z3.RealVal(1)
        return Symbol(product if power >= 0 else 1 / product)

    def __bool__(self) -> bool:
        if (given := _GIVEN.get()) is None:
            raise TypeError("a formula cannot branch on a symbol: use np.where")
        with suppress(Unproved):
            return bool(prove(z3.Implies(given, self.term)))
        return not prove(z3.Implies(given, z3.Not(self.term)))


def term_of(operand: Any) -> Term:
    """Always a real or a truth value."""
    if isinstance(operand, Symbol):
        return operand.term
    if isinstance(operand, int | Fraction):
        return z3.RealVal(operand)
    raise TypeError(f"{operand!r} is not exact: write constants as integers or Fractions")


def with_symbols(kind: type[SomeLoss], given: Term, **parameters: Term) -> SomeLoss:
    """A shipped loss, made by its own constructor. `given` must decide each of its input checks."""
    require(z3.Solver().check(given) == z3.sat, "no parameter meets this")
    token = _GIVEN.set(given)
    try:
        return kind(**{name: Symbol(term) for name, term in parameters.items()})
    finally:
        _GIVEN.reset(token)


def _apply(function: Any, operands: tuple[Any, ...], options: dict[str, Any]) -> Symbol:
    if function not in _MEANINGS or options:
        raise TypeError(f"the proofs give no meaning to this use of {function!r}")
    terms = [term_of(operand) for operand in operands]
    if function is np.add and all(map(z3.is_bool, terms)):
        raise TypeError("NumPy reads a sum of two truth values as |, so write that")
    return Symbol(_MEANINGS[function](*terms))
