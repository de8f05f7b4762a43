"""Computed results, written as they should read on a page."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import reference_impl as ri


def show(value: Any, places: int = 2) -> str:
    """A number, an Interval or a list of them, as plain text.

    A Fraction is exact, and a float is rounded to `places` decimals or, if it is smaller
    than 0.1, to as many significant digits.

    >>> show([42.6613, -4.0, 0.00123, Fraction(80, 29)])
    '42.66, −4, 0.0012, 80/29'
    >>> show(ri.quantile([4, 7], 0))
    '(−∞, 4]'
    """
    match value:
        case str():
            return value
        case ri.Interval() if value.is_unique:
            return show(value.lo, places)
        case ri.Interval():
            opening = "(" if value.lo == -math.inf else "["
            closing = ")" if value.hi == math.inf else "]"
            return opening + show([value.lo, value.hi], places) + closing
        case Iterable():
            return ", ".join(show(item, places) for item in value)
        case Fraction():
            return str(value).replace("-", "−")
        case _:
            return _rounded(float(value), places).replace("-", "−").replace("inf", "∞")


def table(header: Iterable[Any], rows: Iterable[Iterable[Any]], places: int = 2) -> str:
    """A Markdown table whose cells are written by `show`."""
    titles = list(header)
    lines = [titles, ["---"] * len(titles), *rows]
    return "\n".join(f"| {' | '.join(show(cell, places) for cell in line)} |" for line in lines)


def listed(words: Iterable[str]) -> str:
    """Words as a sentence lists them.

    >>> listed("abc"), listed("a")
    ('a, b and c', 'a')
    """
    *others, last = [*words] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def exact(*numbers: int | str) -> list[Fraction]:
    """Data as Fractions, so that the package answers in Fractions: `exact(1, "1/3", "0.4")`."""
    return [Fraction(number) for number in numbers]


def _rounded(number: float, places: int) -> str:
    if 0 < abs(number) < 0.1 and places:
        return f"{number:.{places}g}"
    return f"{round(number, places) + 0.0:.15g}"  # Adding 0.0 turns −0 into 0.
