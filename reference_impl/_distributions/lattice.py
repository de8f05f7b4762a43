"""A law on the integers."""

from typing import Any

import numpy as np

from .._numbers.scalars import LARGEST_WHOLE_FLOAT, Array
from .expectation import Expectation, Function
from .formulas import Formulas
from .gauss import gauss, parabola
from .pieces import Piecewise

# A piece with more integers than this is not added up term by term.
SHORT = 256


class Lattice(Piecewise):
    """The piece from a to b holds the integers k with a ≤ k < b."""

    # Both estimates of a long sum err alike, and must still be close enough to show a tie.
    _settled = 1e-13
    _step = 1

    def __init__(self, distribution: Any, lo: float, hi: float) -> None:
        self._formulas = Formulas(distribution, is_discrete=True)
        self.lo, self.hi, self.spread = lo, hi, 1.0
        # SciPy may find the median of a heavy tail by listing every integer below it.
        self.centre = lo if distribution.pmf(lo) > 1e-12 else float(distribution.median())
        if np.isnan(self.centre):
            self.centre = float(np.round(distribution.mean()))
        if not abs(self.centre) < LARGEST_WHOLE_FLOAT / 2:
            raise ArithmeticError("cannot tell: floats do not resolve the values of this law")
        self._survey(np.array([hi + 1] if hi < np.inf else []))

    def corners(self, lo: float, hi: float) -> Array:
        k = np.add.outer(np.floor(np.linspace(lo, hi, 3)), [-1, 0, 1, 2])
        return np.unique(np.clip(k, self.lo, self.hi))

    def possible(self, y: Array) -> Array:
        return np.unique(np.clip([np.floor(y), np.ceil(y)], self.lo, self.hi))

    def expect(self, g: Function, cuts: Array) -> Expectation:
        return super().expect(g, np.add.outer(np.floor(cuts), [-1, 0, 1, 2]).ravel())

    def _edges(self, points: Array) -> Array:
        return np.unique(np.ceil(points))

    def _integrals(self, g: Function, a: Array, b: Array) -> Array:
        def term(k: Array) -> Array:
            return np.asarray(g(k) * self._density(k))

        first, count = np.ceil(a), np.ceil(b) - np.ceil(a)
        short = count <= SHORT
        piece, place = np.nonzero(short[:, None] & (np.arange(SHORT) < count[:, None]))
        sums = np.bincount(piece, term(first[piece] + place), minlength=len(a))
        estimates = np.array([sums, sums], dtype=float)

        def smoothed(x: Array) -> Array:
            # By Euler and Maclaurin, h(k) is the integral of h − h″/24 from k − ½ to k + ½.
            value, bend = parabola(term, first[~short, None], 1, count[~short, None], x - 0.5)
            return value - bend / 24

        if not short.all():
            estimates[:, ~short] = gauss(smoothed, count[~short])
        return estimates
