"""Laws that SciPy gives by a density, or by probabilities at the integers."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from .._numbers.floats import boundary, plainest
from .._numbers.scalars import LEFT, RIGHT, Array
from .law import Law
from .quadrature import Expectation, Function, integrals, one, refined, sums, total
from .tails import Pile, Tail, steady_power

# Cells grow by these factors away from the centre. The square of the last is still a float.
LADDER = np.r_[0, 1, 2, 4, 8.0 ** np.arange(1, 8), 64.0 ** np.arange(4, 73)]
# The search gets about so many cells of equal probability.
SEARCH_CELLS = 1500
# Below this a density is about to lose digits to underflow.
FAINT = 1e-280
# A density has a jump where it changes by this share within a few floats.
JUMP = 1e-4


@dataclass(frozen=True)
class Description:
    """SciPy's account of one distribution, under the same names for each of its kinds."""

    is_discrete: bool
    lo: float
    hi: float
    centre: float
    spread: float
    density: Function
    log_density: Function
    below: Function
    above: Function
    # Whether those two are formulas. The moments are NaN if they are not.
    has_cdf: bool
    mean: float
    variance: float


class Integrated(Law):
    """Cells on which the density is smooth, and the tails past them."""

    # The probability between each two points of the grid.
    masses: Array

    def __init__(self, given: Description) -> None:
        self.given = given
        self.tails: list[Tail | Pile] = []
        self.lo, self.hi, self.centre, self.spread = given.lo, given.hi, given.centre, given.spread
        self._remembered: dict[bytes, Array] = {}
        edges = self._edges(LEFT, self.lo), self._edges(RIGHT, self.hi)
        # There is one cell even where SciPy's density fails throughout, so that the total shows it.
        self.grid = np.unique(
            np.r_[*edges, self.centre + min(self.spread, (self.hi - self.centre) / 2)]
        )

    def expect(self, g: Function, cuts: Array) -> Expectation:
        edges = np.union1d(self.grid, np.clip(cuts, *self.grid[[0, -1]]))
        _, _, value, error = refined(partial(self._shares, g), edges)
        inside = Expectation(value.sum(), abs(value).sum(), error.sum())
        return total([inside, *(tail.remainder(g, inside.size) for tail in self.tails)])

    def log_density(self, y: Array) -> Array:
        return np.asarray(self.given.log_density(y))

    def cells(self) -> Array:
        pieces = np.floor(SEARCH_CELLS * self.masses) + np.where(self.masses > 1e-12, 4, 1)
        edges = np.interp(np.arange(pieces.sum() + 1), np.r_[0, pieces.cumsum()], self.grid)
        edges = np.unique(np.ceil(edges) if self.is_discrete else edges)
        a, b = edges[:-1], edges[1:]
        ends = [[*sorted([x.edge, x.end]), x.mass] for x in self.tails if x.mass > 1e-16]
        return np.column_stack([[a, b - self.is_discrete, self._shares(one, a, b)[0]], *ends])

    def _shares(self, g: Function, a: Array, b: Array) -> Array:
        """The `Rule` for the part of E g(Y) in each cell."""

        def height(y: Array) -> Array:
            density = self._density(y)
            return np.where(density > 0, g(y) * density, 0)

        return (sums if self.is_discrete else integrals)(height, a, b)

    def _density(self, y: Array) -> Array:
        """Any probability that is lost where SciPy fails shows in the total."""
        # Most rows of nodes recur for each θ, and some densities are slow.
        rows = np.atleast_2d(y)
        keys = [row.tobytes() for row in rows]
        if new := [i for i, key in enumerate(keys) if key not in self._remembered]:
            found = np.nan_to_num(self.given.density(rows[new]), nan=0, posinf=0)
            self._remembered.update(zip([keys[i] for i in new], found, strict=True))
        return np.reshape([self._remembered[key] for key in keys], y.shape)

    def _edges(self, side: int, end: float) -> Array:
        """Points from the centre towards an end, as far as the density shows. A tail goes on."""
        origin = self.centre - side * self.spread
        ladder = self.centre + side * self.spread * LADDER
        ladder = ladder[(side * ladder < side * end) & (abs(ladder) < 1e150)]
        if side == LEFT and end >= 0 and not self.is_discrete:
            # A positive law is followed down towards 0, where 1/y grows and floats get finer.
            falling = (self.centre + self.spread) / LADDER[2:]
            ladder = np.union1d(ladder, falling[falling > max(end, 1e-300)])[::-1]
            origin = origin if end else 0.0
        faint = FAINT / min(self.spread, 1)
        rungs: Array = ladder[: _visible(self._density, ladder, faint)]
        is_open = np.isinf(end) or end == origin
        power = steady_power(self._density, rungs, origin) if is_open else None
        if power is None and len(rungs) < len(ladder):
            seen, past = rungs[-1], ladder[len(rungs)]
            brink, past = boundary(lambda y: self._density(y) > faint, seen, past)
            y = np.array([brink, 0.99 * brink + 0.01 * self.centre, seen])
            heights = self._density(y)
            _, near_brink, at_last_rung = heights * abs(y - origin)
            is_sudden = heights[0] > 1e10 * faint and not self.is_discrete
            # It has truly ended. Had it lost this much by breaking down, the total would show it.
            if is_sudden and (np.isfinite(end) or near_brink > 1e-5):
                return np.append(rungs, past) if np.isinf(end) else np.append(ladder, end)
            # Just before it breaks down a density is noise, so that part is left out if it can be.
            if not (is_sudden and at_last_rung < 1e-30):
                rungs = np.append(rungs, np.round(brink) if self.is_discrete else brink)
        elif not is_open:
            return np.append(rungs, end)
        self.tails.append(Tail(origin, rungs[-1], end, self.log_density, power))
        return rungs


class Continuous(Integrated):
    """A law with a density."""

    def __init__(self, given: Description, follows_cdf: bool = False) -> None:
        """With `follows_cdf`, a cell is also split until it holds what the CDF says it does."""
        super().__init__(given)

        def masses(a: Array, b: Array) -> Array:
            mass, error, rounding = self._shares(one, a, b)
            if follows_cdf:
                stated = given.below(b) - given.below(a)
                error = np.maximum(error, abs(mass - stated) - 1e-15)
            return np.array([mass, error, rounding])

        a, b, self.masses, _ = refined(masses, self.grid, self._jump_within)
        self.grid = np.r_[a, b[-1]]
        self._stretches = self._support()
        self.lo, self.hi = self._stretches.min(initial=np.inf), self._stretches.max(initial=-np.inf)

    def possible(self, y: Array) -> Array:
        starts, ends = self._stretches
        place = np.searchsorted(starts, y) - 1
        return np.asarray(y[(place >= 0) & (y < ends[place])])

    def corners(self, y: Array) -> Array:
        return np.asarray(self._stretches[np.isfinite(self._stretches)])

    def _edges(self, side: int, end: float) -> Array:
        """Beside a pole of the density they close in on the end, and a pile holds the rest."""
        edges, step = super()._edges(side, end), np.spacing(abs(end))
        if end == 0 or np.isinf(end):  # Towards 0 there are floats to spare.
            return edges
        near, further = self._density(end - side * step * np.array([64, 1024]))
        if not near > 1.1 * further > 0:
            return edges
        # A wider pile would blur the loss. Beside a narrower one, floats would blur the density.
        width = min(2**22 * step, np.sqrt(step * self.spread) / 4)
        rungs = end - side * width * LADDER[1:12]
        beyond = self.given.below if side == LEFT else self.given.above
        self.tails.append(Pile(rungs[0], end, float(beyond(rungs[0]))))
        is_clear, is_on_this_side = side * edges < side * rungs[0], side * (rungs - self.centre) > 0
        return np.append(edges[is_clear], rungs[is_on_this_side])

    def _support(self) -> Array:
        """The starts and the ends of the stretches between jumps of the density, but for gaps."""
        grid, rounding = self.grid, 8 * np.spacing(abs(self.grid))
        low, high = np.sort([self._density(grid - rounding), self._density(grid + rounding)], 0)
        # Only a density that jumps to 0 leaves a gap. One that fades to 0 has underflowed.
        is_jump = (high - low > JUMP * high) & (high > FAINT)
        jumps = map(plainest, (grid - rounding)[is_jump], (grid + rounding)[is_jump])
        ends = np.unique([self.lo, *(y for y in jumps if self.lo < y < self.hi), self.hi])
        stretch = np.searchsorted(ends[1:-1], grid[:-1] / 2 + grid[1:] / 2)
        is_wide = np.diff(grid) > 4 * rounding[1:]
        gaps = np.setdiff1d(stretch[is_wide], stretch[is_wide & (self.masses > 0)])
        return np.delete([ends[:-1], ends[1:]], gaps, axis=1)

    def _jump_within(self, a: Array, b: Array) -> Array:
        """Where the density jumps in each cell, or else the start."""
        lo, hi, cell = np.nextafter(a, b), np.nextafter(b, a), np.arange(len(a))
        for _ in range(19):  # Eight to this power is finer than a float.
            y = np.linspace(lo, hi, 9)
            height = self._density(y.ravel()).reshape(y.shape)
            place = abs(np.diff(height, axis=0)).argmax(axis=0)
            lo, hi = y[place, cell], y[place + 1, cell]
            is_jump = np.ptp(height, axis=0) > JUMP * height.max(axis=0)
            if not is_jump.any():
                return a
        return np.where(is_jump, hi, a)


class Lattice(Integrated):
    """A law on the integers. The cell from a to b holds those with a ≤ k < b."""

    is_discrete = True

    def __init__(self, given: Description) -> None:
        super().__init__(given)
        edges = np.unique(np.ceil(np.r_[self.grid, self.grid[-1] + 1]))
        a, b, self.masses, _ = refined(partial(self._shares, one), edges)
        self.grid = np.r_[a, b[-1]]

    def expect(self, g: Function, cuts: Array) -> Expectation:
        return super().expect(g, np.add.outer(np.floor(cuts), [-1, 0, 1, 2]).ravel())

    def log_density(self, y: Array) -> Array:
        return super().log_density(np.round(y))

    def possible(self, y: Array) -> Array:
        return np.unique(np.clip(np.add.outer(np.floor(y), [-1, 0, 1, 2]), self.lo, self.hi))

    corners = possible

    def atoms(self) -> tuple[Array, Array] | None:
        if self.grid[-1] - self.grid[0] > 1e6:
            return None
        k = np.arange(self.grid[0], self.grid[-1])
        return k, self._density(k)

    def _density(self, y: Array) -> Array:
        return super()._density(np.round(y))


def _visible(density: Function, points: Array, faint: float) -> int:
    """How many points lead up to the last one at which the density shows."""
    count = 1
    # Eight at a time, since a light tail may be slow or wrong far past its underflow.
    for start in range(1, len(points), 8):
        seen = np.flatnonzero(density(points[start : start + 8]) > faint)
        count = start + int(seen.max(initial=-1)) + 1
        if count < start + 8:
            break
    return count
