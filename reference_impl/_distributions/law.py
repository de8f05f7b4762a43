"""What the search needs to know about a distribution, and its simplest kinds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from .._numbers.scalars import Array
from .expectation import Expectation, Function
from .tails import Tail


class Law(ABC):
    """A distribution on the real line."""

    # The ends of the support.
    lo: float
    hi: float
    # A typical outcome, and a typical distance between outcomes.
    centre: float
    spread: float
    # Sorted points that span the support, for a search to start from.
    grid: Array
    tails: Sequence[Tail] = ()
    is_discrete = True

    @abstractmethod
    def expect(self, g: Function, cuts: Array) -> Expectation:
        """E g(Y), for a function that is smooth and of one sign between the `cuts`."""

    @abstractmethod
    def corners(self, lo: float, hi: float) -> Array:
        """Atoms and ends of the support, where a flat stretch of F can end.

        Of those from `lo` to `hi`, at least the first, a middle one and the last.
        """


class Atoms(Law):
    """Finitely many sorted values, with their probabilities."""

    def __init__(self, values: Array, probabilities: Array) -> None:
        possible = probabilities > 0
        self.grid = values[possible]
        self.weights = probabilities[possible] / probabilities.sum()
        self.lo, self.hi = self.grid[[0, -1]]
        self.centre = self.grid[len(self.grid) // 2]
        self.spread = self.hi - self.lo

    def expect(self, g: Function, cuts: Array) -> Expectation:
        terms = g(self.grid) * self.weights
        return Expectation(terms.sum(), abs(terms).sum(), 0.0)

    def corners(self, lo: float, hi: float) -> Array:
        return self.grid


class Mixture(Law):
    """Continuous laws, each integrated at its own location and scale."""

    is_discrete = False

    def __init__(self, parts: Sequence[Law], weights: Array) -> None:
        self.parts, self.weights = parts, weights
        self.lo, self.hi = min(part.lo for part in parts), max(part.hi for part in parts)
        self.centre = parts[int(weights.argmax())].centre
        self.spread = min(part.spread for part in parts)
        self.grid = np.unique(np.concatenate([part.grid for part in parts]))
        self.tails = [tail for part in parts for tail in part.tails]

    def expect(self, g: Function, cuts: Array) -> Expectation:
        return Expectation(*self.weights @ [part.expect(g, cuts) for part in self.parts])

    def corners(self, lo: float, hi: float) -> Array:
        return np.concatenate([part.corners(lo, hi) for part in self.parts])


class Shifted(Law):
    """A discrete law plus a constant. SciPy's own shift rounds some atoms off the lattice."""

    def __init__(self, law: Law, shift: float) -> None:
        self.law, self.shift = law, shift
        self.lo, self.hi, self.centre = law.lo + shift, law.hi + shift, law.centre + shift
        self.spread, self.grid, self.tails = law.spread, law.grid + shift, law.tails

    def expect(self, g: Function, cuts: Array) -> Expectation:
        return self.law.expect(lambda y: g(y + self.shift), cuts - self.shift)

    def corners(self, lo: float, hi: float) -> Array:
        return self.law.corners(lo - self.shift, hi - self.shift) + self.shift
