"""What a variable may hold: a real number, or a tuple, list or dict of such."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import z3

from ..core import Term
from ..core.language import require
from ..core.rules import i

Value = Any
# The reader's own unknowns start with this, and no statement may speak of them.
OWN = "run."
PLACE, KEY = i, z3.Real(f"{OWN}key")
# It is any number at all. That is safe, since the reader lets no operation but copying see it.
INFINITY = z3.Real("∞")


@dataclass(frozen=True)
class List:
    length: Term
    item: Value  # the one at PLACE, counted from 1


@dataclass(frozen=True)
class Dict:
    has: Term  # whether it has KEY
    item: Value  # the one at KEY, or the default. In a set it is the empty tuple.


@dataclass(frozen=True)
class Called:
    """Whatever the function that was passed in returns for these arguments."""

    arguments: tuple[Value, ...]


def mapped(function: Callable[..., Term], *values: Value, at: tuple[Term, ...] = ()) -> Value:
    """`function(at, *terms)` for each term of like values, which may vary with the indices `at`."""
    first = values[0]
    if all(map(z3.is_expr, values)):
        return function(at, *values)
    require(len({type(each) for each in values}) == 1, "a variable changes its type")
    if isinstance(first, tuple):
        return tuple(mapped(function, *parts, at=at) for parts in zip(*values, strict=True))
    if isinstance(first, Called):
        return Called(mapped(function, *(each.arguments for each in values), at=at))
    if isinstance(first, List):
        length = function(at, *(each.length for each in values))
        return List(length, mapped(function, *(each.item for each in values), at=(*at, PLACE)))
    require(isinstance(first, Dict), "this is no value")
    has = function((*at, KEY), *(each.has for each in values))
    return Dict(has, mapped(function, *(each.item for each in values), at=(*at, KEY)))


def substituted(value: Value, variable: Term, term: Term) -> Value:
    return mapped(lambda _, each: z3.substitute(each, (variable, term)), value)


def either(condition: Term, one: Value, other: Value) -> Value:
    return one if z3.is_true(condition) else mapped(lambda _, *a: z3.If(condition, *a), one, other)


def unknown(names: Iterator[str], like: Value, *arguments: Term) -> Value:
    """A value of the same type, about which nothing is known."""

    def function(at: tuple[Term, ...], term: Term) -> Term:
        indices = *arguments, *at
        return z3.Function(next(names), *(each.sort() for each in indices), term.sort())(*indices)

    return mapped(function, like)


def pairs(one: Value, other: Value) -> list[tuple[tuple[Term, ...], Term, Term]]:
    """The terms of two values side by side, each with its indices."""
    found = []
    mapped(lambda *each: found.append(each), one, other)
    return found


def for_all(variables: tuple[Term, ...], condition: Term) -> Term:
    return z3.ForAll(variables[0], for_all(variables[1:], condition)) if variables else condition
