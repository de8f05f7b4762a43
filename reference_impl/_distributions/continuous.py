"""A law with a density."""

from functools import cached_property
from typing import Any

import numpy as np

from .._numbers.scalars import LEFT, RIGHT, Array
from .expectation import Expectation, Function
from .flanks import Flank
from .formulas import Formulas
from .gauss import gauss, parabola
from .locating import OUTSKIRTS, locate
from .pieces import FURTHEST, Piecewise
from .smoothing import Bell
from .tails import STEP
from .valley import valley

# In a piece this narrow, relative to where it lies, the spacing of the floats matters.
NARROW = 1e-5


class Continuous(Piecewise):
    is_discrete = False
    _step = 0

    def __init__(self, distribution: Any, ends: Array) -> None:
        """`ends` holds the ends of the support, and any known jumps of the density between them."""
        self._formulas = Formulas(distribution, is_discrete=False)
        self.lo, self.hi = ends[[0, -1]]
        self._median, self.centre, self.spread = locate(self._formulas, self.lo, self.hi)
        self._corners = ends[np.isfinite(ends)]
        # Far from 0 an end is visibly rounded. A sliver on each side of it is left to F.
        jumps = self._corners[self._corners != 0]
        rounded = jumps[abs(np.spacing(jumps)) > 1e-12 * self.spread]
        slivers = 2 * np.spacing(rounded)
        self._survey(np.r_[jumps, rounded - slivers, rounded + slivers])

    def corners(self, lo: float, hi: float) -> Array:
        return self._corners

    def possible(self, y: Array) -> Array:
        return y[(self.lo < y) & (y < self.hi)]

    def flanks(self, lo: float, hi: float) -> list[Flank]:
        log_density = self._formulas.log_density
        if self._median < lo and self._formulas.above(np.array(hi)) < OUTSKIRTS:
            return [Flank(LEFT, self.hi, log_density)]
        if self._median > hi and self._formulas.below(np.array(lo)) < OUTSKIRTS:
            return [Flank(RIGHT, self.lo, log_density)]
        if ends := valley(log_density, lo, hi):
            return [Flank(LEFT, ends[0], log_density), Flank(RIGHT, ends[1], log_density)]
        return []

    def blur(self, g: Function) -> float:
        poles, near = self._poles
        if not len(poles):
            return 0.0
        return float(abs(g(near) - g(poles)) @ self._probability(*np.sort([poles, near], axis=0)))

    @cached_property
    def _poles(self) -> tuple[Array, Array]:
        """Points at which the density is unbounded, each with a point a few floats from it."""
        points = np.setdiff1d(np.append(self._corners, self._median), 0)
        points, steps = np.tile(points, 2), np.outer([LEFT, RIGHT], abs(np.spacing(points))).ravel()
        near, further = self._density(points + np.outer([4, 16], steps))
        is_pole = near > 1.1 * further
        return points[is_pole], (points + 4 * steps)[is_pole]

    def _cover(self, density: Function, landmarks: Array) -> Expectation:
        self._rows: dict[bytes, Array] = {}
        return super()._cover(density, landmarks)

    def _reach(self, side: int, end: float) -> Array:
        if side != LEFT or end < 0:
            return super()._reach(side, end)
        # A positive law is followed down towards 0, where 1/y grows and floats get finer.
        ladder, bulk = self.centre / STEP ** np.arange(512), super()._reach(side, end)
        if end > 0:
            return np.append(ladder[ladder > end], bulk)
        ladder = ladder[ladder > max(self._median / FURTHEST, np.finfo(float).tiny)]
        rungs = self._follow(ladder, 0.0, side)
        return np.append(rungs, bulk[bulk > rungs[-1]])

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
        # A smoothed density has neither, and is more exact than F in its tails.
        if not rough.any() or isinstance(self._height, Bell):
            return np.asarray(total)
        # What the density misses lies at the end where it is higher.
        start, end = first[:, 0], (first + (count - 1) * step)[:, 0]
        higher = np.where(self._density(start) > self._density(end), start, end)
        missed_at = np.where(sliver, a / 2 + b / 2, higher)
        mass[:, sliver] = total[:, sliver] = 0
        missed = self._probability(a[rough], b[rough]) - mass[:, rough]
        total[:, rough] += missed * g(missed_at)[rough]
        return np.asarray(total)

    def _probability(self, a: Array, b: Array) -> Array:
        # The ends of the support are rounded, and may leave out all that a pole holds.
        y = np.array([a, b])
        y = np.select([y <= self.lo, y >= self.hi], [-np.inf, np.inf], y)
        below, above = self._formulas.below(y), self._formulas.above(y)
        return np.asarray(np.where(a < self.centre, below[1] - below[0], above[0] - above[1]))
