"""Integrals and sums over cells, by SciPy's tanh-sinh rule, and whether to believe them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .._numbers.scalars import Array

Function: TypeAlias = Callable[[Any], Any]
# Three rows: the integral over each cell from a to b, its error, and how much of an error the
# rounding of the nodes explains.
Rule: TypeAlias = Callable[[Array, Array], Array]

# An expectation is refused if its estimated relative error is larger.
ACCURACY = 1e-8
# So small an error is allowed at any size. It comes from where a density is about to underflow.
UNDERFLOW = 1e-260
# Cells are split until their errors add up to this share, or there are too many.
SETTLED, MOST_CELLS = 1e-12, 3000
# Where along a cell it is split. A spike is at an end, so the parts there are short.
SPLITS = np.array([1 / 64, 1 / 4, 1 / 2, 3 / 4, 63 / 64])
# A cell with more integers than this is not added up term by term.
MOST_TERMS = 2048


class Expectation(NamedTuple):
    """E g(Y), with E|g(Y)| and an estimate of the error."""

    value: float
    size: float
    error: float

    @property
    def diverges(self) -> bool:
        """Whether it is known to be infinite. One that only overflows has an error."""
        return bool(self.size == np.inf and self.error == 0)

    def accurate_value(self) -> float:
        if not self.error <= ACCURACY * self.size + UNDERFLOW < np.inf:
            raise ArithmeticError(
                "cannot tell: an expectation under this distribution did not converge, or "
                f"overflowed (it came to {self.value:.6g}, give or take {self.error:.1g})"
            )
        return float(self.value)


def total(parts: Sequence[Expectation]) -> Expectation:
    """Their sum. A part that diverges decides it."""
    return Expectation(*np.sum([part for part in parts if part.diverges] or parts, axis=0))


def one(y: Any) -> Any:
    """The integrand of a probability, on any kind of number."""
    return 0 * y + 1


def refined(
    rule: Rule, edges: Array, inner: Callable[[Array, Array], Array] | None = None
) -> tuple[Array, Array, Array, Array]:
    """The ends a and b, the integrals and the errors of cells, once the worst have been split.

    With `inner`, a cell is split at the point that it gives, and in the middle.
    """
    cells = np.array([edges[:-1], edges[1:], *rule(edges[:-1], edges[1:])])
    before = np.inf
    for _ in range(100):
        a, b, value, error, rounding = cells
        # Splitting cures neither rounding, which is large beside a cusp, nor noise in the density.
        curable = np.where(error <= rounding, 0, error)
        size, doubt = abs(value).sum(), curable.sum()
        has_stalled = before / 1.5 < doubt < ACCURACY / 10 * size
        if not doubt > SETTLED * size + error.sum() / 10 or has_stalled or len(a) > MOST_CELLS:
            break
        worst = curable >= curable.max() / 100
        a, b, before = a[worst], b[worst], doubt
        cuts = [inner(a, b), a / 2 + b / 2] if inner else a + np.outer(SPLITS, b - a)
        points = np.sort([a, *cuts, b], axis=0)
        a, b = (ends[points[:-1] < points[1:]] for ends in (points[:-1], points[1:]))
        cells = np.hstack([cells[:, ~worst], [a, b, *rule(a, b)]])
    a, b, value, error, _ = cells[:, cells[0].argsort()]
    return a, b, value, error


def integrals(h: Function, a: Array, b: Array) -> Array:
    """The rule that integrates h. Its error is the distance from a coarser integral.

    h gets a row of points for each cell, and never an end. SciPy's own estimate of the error
    would assume a smooth integrand of about the size 1.
    """
    from scipy.integrate import tanhsinh

    first, last = np.nextafter(a, b)[:, None], np.nextafter(b, a)[:, None]
    # Floats are finest at the end nearer to 0, so nodes are measured from there.
    start, width = np.where(abs(a) < abs(b), [a, b - a], [b, a - b])[:, :, None]
    (overflow, rounding), levels = np.zeros((2, len(a))), []

    def height(x: Array) -> Array:
        y = np.clip(start + np.maximum(x.reshape(len(a), -1), 1e-100) * width, first, last)
        found = h(y) * abs(width)
        # SciPy would put a neighbour in the place of a value that is not finite.
        is_finite = np.isfinite(found)
        overflow[:] += np.where(is_finite, 0, found).sum(axis=1)
        found = np.where(is_finite, found, 0)
        rounding[:] = np.fmax(rounding, abs(found * (np.spacing(y) / width)).max(axis=1))
        return np.asarray(found.reshape(x.shape))

    def note(so_far: Any) -> None:
        levels.append(so_far.integral.copy())

    tanhsinh(height, 0 * a, 1, minlevel=2, maxlevel=3, rtol=0, preserve_shape=True, callback=note)
    return np.array([levels[-1] + overflow, abs(levels[-1] - levels[-2]) + abs(overflow), rounding])


def sums(h: Function, a: Array, b: Array) -> Array:
    """The rule that adds up h(k) over the integers a ≤ k < b."""
    first, count = np.ceil(a), np.ceil(b) - np.ceil(a)
    is_long = count > MOST_TERMS
    cell = np.repeat(np.arange(len(a)), np.where(is_long, 0, count).astype(int))
    k = first[cell] + (np.arange(len(cell)) - np.searchsorted(cell, cell))
    found = np.vstack([np.bincount(cell, h(k), len(a)), np.zeros((2, len(a)))])
    first, count = first[is_long], count[is_long]

    def smoothed(offset: Array) -> Array:
        # h is known only at the integers, so it is read off a parabola through the nearest three.
        middle = np.clip(np.round(offset), 1, count[:, None] - 2)
        left, centre, right = (h(first[:, None] + middle + side) for side in (-1, 0, 1))
        bend, x = (right - centre) + (left - centre), offset - middle
        # By Euler and Maclaurin, h(k) is the integral of h − h″/24 from k − ½ to k + ½.
        return np.asarray(centre + x * (right - left + x * bend) / 2 - bend / 24)

    if is_long.any():
        found[:, is_long] = integrals(smoothed, 0 * count - 0.5, count - 0.5)
    return found
