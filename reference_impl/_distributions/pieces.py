"""Expectations over a support that is cut into pieces, each split until its integral settles."""

from abc import abstractmethod
from dataclasses import replace
from functools import cached_property

import numpy as np

from .._numbers.scalars import LEFT, RIGHT, Array
from .expectation import ACCURACY, Expectation, Function
from .formulas import Formulas
from .law import Law
from .smoothing import noise, smoothed
from .tails import FAINT, STEP, Tail, follow

# How far a tail is followed. The square of such a number is still a float.
FURTHEST = 1e130
# A density that adds up to 1 as closely as this has kept its digits.
SOUND = 1e-11
# When to give up splitting.
MOST_ROUNDS, MOST_PIECES = 100, 5000
# The quantiles that stand for a law.
LEVELS = np.r_[1e-6, 1e-3, np.arange(1, 32, 2) / 32, 1 - 1e-3, 1 - 1e-6]


class Piecewise(Law):
    """A law given by a density, or by probabilities at the integers."""

    # A piece is settled when its two estimates agree this well. The better one is far closer.
    _settled = 1e-10

    # The distance between outcomes, which is 0 in a continuum.
    _step: int
    _formulas: Formulas

    @abstractmethod
    def _integrals(self, g: Function, a: Array, b: Array) -> Array:
        """Two estimates, the better first, of the part of E g(Y) in each piece from a to b."""

    @abstractmethod
    def _edges(self, points: Array) -> Array:
        """Sorted edges of pieces that cut the support at these points."""

    def expect(self, g: Function, cuts: Array) -> Expectation:
        inside = cuts[(self.grid[0] <= cuts) & (cuts <= self.grid[-1])]
        total, _ = self._refine(g, np.append(self.grid, inside), cuts)
        return Expectation(*np.divide(total, self._mass))

    @cached_property
    def outcomes(self) -> Array:
        a, b = self.grid[:-1], self.grid[1:]
        (bulk,) = np.nonzero(self._integrals(np.ones_like, a, b)[0] > LEVELS[0] / 100)
        edges = self._edges(np.linspace(a[bulk], b[bulk], 2 + 512 // len(bulk)).ravel())
        a, b = edges[:-1], edges[1:]
        below = self._integrals(np.ones_like, a, b)[0].cumsum()
        middles = np.floor(a / 2 + b / 2) if self._step else a / 2 + b / 2
        return np.unique(middles[np.searchsorted(below, LEVELS * below[-1])])

    def _log_density(self, y: Array) -> Array:
        return self._formulas.log_density(np.round(y) if self._step else y)

    def _density(self, y: Array) -> Array:
        # Any probability that is lost this way shows in the total.
        height = self._height(np.round(y) if self._step else y)
        return np.where(np.isfinite(height), height, 0)

    def _survey(self, landmarks: Array) -> None:
        """Choose a form of the density that adds up to 1, and cover the support with it."""
        formulas, room = self._formulas, min(self.centre - self.lo, self.hi - self.centre)
        density = smoothed(formulas, self.centre, room, self._step) or formulas.density
        total = self._cover(density, landmarks)
        if _flaw(total) > SOUND and self._log_may_help():
            from_log = self._cover(formulas.density_from_log, landmarks)
            total = from_log if _flaw(from_log) <= SOUND else self._cover(density, landmarks)
        self._mass = total.value
        if not _flaw(total) <= ACCURACY:
            raise ArithmeticError(
                f"cannot tell: the probabilities of this distribution came to {self._mass:.12g}, "
                f"give or take {total.error:.1g}. Its density is inaccurate or too irregular"
            )

    def _cover(self, density: Function, landmarks: Array) -> Expectation:
        """Find the tails, and pieces on which this density is smooth. Returns its total."""
        self._height = density
        self.tails: list[Tail] = []
        points = np.r_[landmarks, self._reach(LEFT, self.lo), self._reach(RIGHT, self.hi)]
        total, self.grid = self._refine(np.ones_like, points, np.empty(0))
        return total

    def _log_may_help(self) -> bool:
        """Whether the log density is the same density, rounded otherwise and not mere noise."""
        y = np.round(self.grid) if self._step else self.grid
        y = y[:: 1 + len(y) // 32]
        height, from_log = self._density(y), self._formulas.density_from_log
        agree = np.isclose(height, from_log(y), rtol=SOUND, atol=0)[height > FAINT]
        if len(agree) and (agree.all() or not agree.any()):
            return False
        return not noise(from_log, self.centre, self._step) > SOUND

    def _reach(self, side: int, end: float) -> Array:
        """Points ever further from the centre, up to one end of the support."""
        distances = np.append(0, self.spread * STEP ** np.arange(500))
        ladder = self.centre + side * distances[distances < FURTHEST * max(self.spread, 1)]
        if np.isinf(end):
            return self._follow(ladder, self.centre, side)
        return np.append(ladder[side * ladder < side * end], end)

    def _follow(self, ladder: Array, origin: float, side: int) -> Array:
        rungs, tails = follow(self._density, origin, ladder, side, FAINT / min(self.spread, 1))
        self.tails += [replace(t, origin=origin, log_density=self._log_density) for t in tails]
        return rungs

    def _refine(self, g: Function, points: Array, cuts: Array) -> tuple[Expectation, Array]:
        """E g(Y), and the edges of the pieces on which it settled."""
        edges = self._edges(points)
        a, b = edges[:-1], edges[1:]
        total = np.reshape([tail.beyond(g, cuts) for tail in self.tails], (-1, 3)).sum(axis=0)
        for rounds_left in reversed(range(MOST_ROUNDS)):
            fine, coarse = self._integrals(g, a, b)
            size, error = abs(fine), abs(fine - coarse)
            rough = error > self._settled * size + 1e-14 * (total[1] + size.sum())
            rough &= rounds_left > 0 and len(edges) < len(points) + MOST_PIECES
            total += fine[~rough].sum(), size[~rough].sum(), error[~rough].sum()
            if not rough.any():
                break
            quarters = np.linspace(a[rough], b[rough], 5)
            a, b = quarters[:-1].ravel(), quarters[1:].ravel()
            edges = np.union1d(edges, a)
        return Expectation(*total), edges


def _flaw(total: Expectation) -> float:
    return abs(total.value - 1) + total.error
