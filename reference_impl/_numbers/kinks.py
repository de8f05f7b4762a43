"""Find where a formula changes from one expression to another, by following it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from .arithmetic import UNSUPPORTED, Arithmetic


def kinks(formula: Callable[[Any, Any], Any], other: Any) -> tuple[list[Any], bool]:
    """The x at which `formula(x, other)` may change, and whether it is straight between them.

    A formula that cannot be followed is taken to change where x equals `other`.
    """
    try:
        followed = Lines.of(formula(Lines([(Fraction(1), Fraction(0))]), Lines.of(other)))
    except UNSUPPORTED:
        return [other], False
    return list(followed.kinks), bool(followed.lines)


@dataclass(eq=False)
class Lines(Arithmetic):
    """A function that follows one of the lines a·x + b at each x. A curve has no lines."""

    lines: list[tuple[Any, Any]]
    kinks: tuple[Any, ...] = ()

    @classmethod
    def of(cls, number: Any) -> "Lines":
        return number if isinstance(number, Lines) else cls([(Fraction(0), number)])

    def add(self, other: "Lines", operation: Any = np.add) -> "Lines":
        pairs = product(self.lines, other.lines)
        return self._with(other, [(operation(a, c), operation(b, d)) for (a, b), (c, d) in pairs])

    def multiply(self, other: "Lines", operation: Any = np.multiply) -> "Lines":
        if not all(_is_zero(c) for c, _ in other.lines):
            can_swap = operation is np.multiply and all(_is_zero(a) for a, _ in self.lines)
            return other * self if can_swap else self._with(other, [])
        pairs = product(self.lines, other.lines)
        lines = [
            (a if _is_zero(a) else operation(a, d), operation(b, d)) for (a, b), (_, d) in pairs
        ]
        return self._with(other, lines)

    def divide(self, other: "Lines") -> "Lines":
        return self.multiply(other, np.divide)

    def negative(self) -> Any:
        return 0 - self

    def absolute(self) -> "Lines":
        return self.maximum(-self)

    def maximum(self, other: "Lines") -> "Lines":
        return self.compare(other, np.greater).where(self, other)

    minimum = maximum

    def compare(self, other: "Lines", _: Any) -> "Lines":
        if not (gap := self - other).lines:
            raise TypeError("only lines can be seen to cross")
        # A gradient that depends on the other variable may be 0 in places. Any point will do there.
        crossings = [-b / (a + (a == 0)) for a, b in gap.lines if not _is_zero(a)]
        return Lines([(Fraction(0), 0), (Fraction(0), 1)], (*gap.kinks, *crossings))

    def where(self, if_true: "Lines", if_false: "Lines") -> "Lines":
        lines = if_true.lines + if_false.lines if if_true.lines and if_false.lines else []
        return self._with(if_true._with(if_false, []), lines)

    def _with(self, other: "Lines", lines: list[tuple[Any, Any]]) -> "Lines":
        return Lines(lines, tuple({id(kink): kink for kink in self.kinks + other.kinks}.values()))


def _is_zero(gradient: Any) -> bool:
    return isinstance(gradient, Fraction) and not gradient
