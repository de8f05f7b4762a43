"""Expectations over a support that is cut into pieces, each split until its integral settles."""

from abc import abstractmethod

import numpy as np

from .._numbers.scalars import LEFT, RIGHT, Array
from .expectation import ACCURACY, Expectation, Function
from .law import Law
from .tails import STEP, Tail, follow

# Two Gauss rules. One is odd, or both would split their weight evenly about a jump in the middle.
ORDERS = 48, 25
# How far a tail is followed. The square of such a number is still a float.
FURTHEST = 1e130
# Below this a density is about to lose digits to underflow.
FAINT = 1e-280
# A bounded support may be this many spreads wide before its density can underflow unnoticed.
WIDEST = 1e80
# When to give up splitting.
MOST_ROUNDS, MOST_PIECES = 100, 5000


class Piecewise(Law):
    """A law given by a density, or by probabilities at the integers."""

    # A piece is settled when its two estimates agree this well. The better one is far closer.
    _settled = 1e-10

    @abstractmethod
    def _height(self, y: Array) -> Array:
        """The density, or the probability of each point, as SciPy gives it."""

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

    def _density(self, y: Array) -> Array:
        # Any probability that is lost this way shows in the total.
        height = self._height(y)
        return np.where(np.isfinite(height), height, 0)

    def _survey(self, landmarks: Array) -> None:
        """Find the tails, and pieces on which the density is smooth and adds up to 1."""
        self.tails: list[Tail] = []
        points = np.r_[landmarks, self._reach(LEFT, self.lo), self._reach(RIGHT, self.hi)]
        total, self.grid = self._refine(np.ones_like, points, np.empty(0))
        self._mass = total.value
        if not abs(self._mass - 1) + total.error <= ACCURACY:
            raise ArithmeticError(
                f"cannot tell: the probabilities of this distribution came to {self._mass:.12g}, "
                f"give or take {total.error:.1g}. Its density is inaccurate or too irregular"
            )

    def _reach(self, side: int, end: float) -> Array:
        """Points ever further from the centre, up to one end of the support."""
        distances = np.append(0, self.spread * STEP ** np.arange(500))
        ladder = self.centre + side * distances[distances < FURTHEST * max(self.spread, 1)]
        if np.isinf(end):
            return self._follow(ladder, self.centre, side)
        if abs(end - self.centre) > WIDEST * self.spread:
            raise ArithmeticError("cannot tell: this distribution spans too many powers of ten")
        return np.append(ladder[side * ladder < side * end], end)

    def _follow(self, ladder: Array, origin: float, side: int) -> Array:
        rungs, tails = follow(self._density, origin, ladder, side, FAINT / min(self.spread, 1))
        self.tails += tails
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


def gauss(h: Function, width: Array) -> Array:
    """Two estimates of the integral of h from 0 to each width. h gets a row for each piece."""
    from scipy.integrate import fixed_quad

    def integrand(u: Array) -> Array:
        # This substitution crowds the nodes towards the ends, where a jump could hide from them.
        share, speed = u**3 * (10 - 15 * u + 6 * u**2), 30 * (u * (1 - u)) ** 2
        return np.asarray(h(width[:, None] * share) * speed)

    return np.array([width * fixed_quad(integrand, 0, 1, n=order)[0] for order in ORDERS])


def parabola(
    h: Function, first: Array, step: Array | int, count: Array, at: Array
) -> tuple[Array, Array]:
    """Interpolate an h that is known only at `count` points, `step` apart from `first` on.

    Returns its value and its second difference `at` steps past the first point.
    """
    nearest = np.clip(np.round(at), 1, count - 2)
    before, here, after = (h(first + (nearest + k) * step) for k in (-1, 0, 1))
    t, bend = at - nearest, after - 2 * here + before
    return here + t * (after - before) / 2 + t**2 * bend / 2, bend
