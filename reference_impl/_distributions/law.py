"""What the search needs to know about a distribution, and its simplest kinds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from .._numbers.scalars import Array
from .expectation import Expectation, Function
from .flanks import Flank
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
    # Whether the probabilities were given as numbers, and so have no error from a formula.
    is_exact = False

    @abstractmethod
    def expect(self, g: Function, cuts: Array) -> Expectation:
        """E g(Y), for a function that is smooth and of one sign between the `cuts`."""

    @abstractmethod
    def corners(self, lo: float, hi: float) -> Array:
        """Atoms and ends of the support, where a flat stretch of F can end.

        Of those from `lo` to `hi`, at least the first, a middle one and the last.
        """

    @abstractmethod
    def possible(self, y: Array) -> Array:
        """Those of these points that are in the support, or the atoms next to them."""

    @property
    @abstractmethod
    def outcomes(self) -> Array:
        """Sorted outcomes from all over the bulk of the law."""

    def blur(self, g: Function) -> float:
        """How far E g(Y) may be off because probability is piled up between adjacent floats."""
        return 0.0

    def flanks(self, lo: float, hi: float) -> list[Flank]:
        """The law as it lies on either side of a nearly empty stretch, if it can be so divided."""
        return []


class Atoms(Law):
    """Finitely many sorted values, with their probabilities."""

    def __init__(self, values: Array, probabilities: Array, is_exact: bool = False) -> None:
        self.is_exact = is_exact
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

    def possible(self, y: Array) -> Array:
        return self.grid

    @property
    def outcomes(self) -> Array:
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

    def possible(self, y: Array) -> Array:
        return np.unique(np.concatenate([part.possible(y) for part in self.parts]))

    @property
    def outcomes(self) -> Array:
        return np.unique(np.concatenate([part.outcomes for part in self.parts]))

    def blur(self, g: Function) -> float:
        return float(self.weights @ [part.blur(g) for part in self.parts])

    def flanks(self, lo: float, hi: float) -> list[Flank]:
        divided = [part.flanks(lo, hi) for part in self.parts]
        weighted = zip(self.weights, divided, strict=True) if all(divided) else ()
        return [flank._replace(weight=weight) for weight, flanks in weighted for flank in flanks]


class Shifted(Law):
    """A discrete law plus a constant. SciPy's own shift rounds some atoms off the lattice."""

    def __init__(self, law: Law, shift: float) -> None:
        self.law, self.shift, self.is_exact = law, shift, law.is_exact
        self.lo, self.hi, self.centre = law.lo + shift, law.hi + shift, law.centre + shift
        self.spread, self.grid = law.spread, law.grid + shift
        self.tails = [tail.shifted(shift) for tail in law.tails]

    def expect(self, g: Function, cuts: Array) -> Expectation:
        return self.law.expect(lambda y: g(y + self.shift), cuts - self.shift)

    def corners(self, lo: float, hi: float) -> Array:
        return self.law.corners(lo - self.shift, hi - self.shift) + self.shift

    def possible(self, y: Array) -> Array:
        return self.law.possible(y - self.shift) + self.shift

    @property
    def outcomes(self) -> Array:
        return self.law.outcomes + self.shift
