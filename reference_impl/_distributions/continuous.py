"""A law with a density."""

from typing import Any

import numpy as np

from .._numbers.scalars import LEFT, Array
from .expectation import Function
from .pieces import FURTHEST, Piecewise, gauss, parabola
from .tails import STEP

# In a piece this narrow, relative to where it lies, the spacing of the floats matters.
NARROW = 1e-5
# The quartiles must have this many floats between them.
FEWEST_FLOATS = 10_000


class Continuous(Piecewise):
    is_discrete = False

    def __init__(self, distribution: Any, ends: Array) -> None:
        """`ends` holds the ends of the support, and any known jumps of the density between them."""
        self._pdf, self._cdf = distribution.pdf, distribution.cdf
        is_frozen = hasattr(distribution, "ppf")
        self._sf = distribution.sf if is_frozen else distribution.ccdf
        quartiles = (distribution.ppf if is_frozen else distribution.icdf)([0.25, 0.5, 0.75])
        if np.isnan(quartiles).any():
            raise ValueError("distribution has invalid parameters: its quartiles are NaN")
        self.lo, self.hi = ends[[0, -1]]
        self.centre, self.spread = quartiles[1], quartiles[2] - quartiles[0]
        if not FEWEST_FLOATS * np.spacing(abs(self.centre)) < self.spread < np.inf:
            raise ArithmeticError(
                f"cannot tell: floats do not resolve a distribution with the quartiles {quartiles}"
            )
        self._corners = ends[np.isfinite(ends)]
        self._rows: dict[bytes, Array] = {}
        # Far from 0 an end is visibly rounded. A sliver on each side of it is left to F.
        jumps = self._corners[self._corners != 0]
        rounded = jumps[abs(np.spacing(jumps)) > 1e-12 * self.spread]
        slivers = 2 * np.spacing(rounded)
        self._survey(np.r_[jumps, rounded - slivers, rounded + slivers])

    def corners(self, lo: float, hi: float) -> Array:
        return self._corners

    def _reach(self, side: int, end: float) -> Array:
        if side != LEFT or end < 0:
            return super()._reach(side, end)
        # A positive law is followed down towards 0, where 1/y grows and floats get finer.
        ladder, bulk = self.centre / STEP ** np.arange(500), super()._reach(side, end)
        if end > 0:
            return np.append(ladder[ladder > end], bulk)
        ladder = ladder[ladder > max(self.centre / FURTHEST, np.finfo(float).tiny)]
        rungs = self._follow(ladder, 0.0, side)
        return np.append(rungs, bulk[bulk > rungs[-1]])

    def _height(self, y: Array) -> Array:
        return np.asarray(self._pdf(y))

    def _edges(self, points: Array) -> Array:
        return np.unique(points)

    def _integrals(self, g: Function, a: Array, b: Array) -> Array:
        narrow = b - a < NARROW * np.maximum(abs(a), self.spread)
        estimates = np.empty((2, len(a)))
        start = a[~narrow, None]
        estimates[:, ~narrow] = gauss(
            lambda x: g(start + x) * self._remembered(start + x), (b - a)[~narrow]
        )
        if narrow.any():
            estimates[:, narrow] = self._narrow_integrals(g, a[narrow], b[narrow])
        return estimates

    def _remembered(self, y: Array) -> Array:
        """The density on rows of nodes. Most rows recur for each θ, and some densities are slow."""
        keys = [row.tobytes() for row in y]
        new = [i for i, key in enumerate(keys) if key not in self._rows]
        if new:
            self._rows.update(zip([keys[i] for i in new], self._density(y[new]), strict=True))
        return np.reshape([self._rows[key] for key in keys], y.shape)

    def _narrow_integrals(self, g: Function, a: Array, b: Array) -> Array:
        """Interpolate between floats, and ask F for a probability that the density cannot give."""
        step = np.spacing(np.maximum(abs(a), abs(b)))[:, None]
        first, count = (np.floor(a[:, None] / step) + 1) * step, (b - a)[:, None] // step - 1

        def integrals(h: Function) -> Array:
            offset = first - a[:, None]
            return gauss(lambda x: parabola(h, first, step, count, (x - offset) / step)[0], b - a)

        mass, total = integrals(self._density), integrals(lambda y: g(y) * self._density(y))
        sliver = count[:, 0] < 4
        # A jump of the density is here, or a pole.
        rough = sliver | (abs(mass[0] - mass[1]) > 1e-12 * mass[0])
        if rough.any():
            average = np.where(sliver | (mass <= 0), g(a / 2 + b / 2), total / mass)
            total[:, rough] = average[:, rough] * self._probability(a[rough], b[rough])
        return np.asarray(total)

    def _probability(self, a: Array, b: Array) -> Array:
        below, above = self._cdf(b) - self._cdf(a), self._sf(a) - self._sf(b)
        return np.asarray(np.where(a < self.centre, below, above))
