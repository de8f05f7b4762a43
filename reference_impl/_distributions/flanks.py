"""A law that is all but empty on a stretch, as the flanks that lie on either side of it.

Were θ past all of each flank, their expected slopes would cancel. What is left of the slope is
what each leaks past θ. That is lost in the rounding of a total, but can be computed on its own.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .._numbers.scalars import LEFT, RIGHT, Array
from .expectation import Function
from .gauss import gauss
from .tails import STEP

# Distances that resolve a leak on any scale near that of the stretch.
LADDER = np.append(0, STEP ** np.arange(-26, 27))


class Flank(NamedTuple):
    """Probability that lies to one `side` of a stretch, and thins out towards its `end`."""

    side: int
    end: float
    log_density: Function
    weight: float = 1.0

    def log_leak(self, g: Function, cuts: Array, scale: float) -> Array:
        """Two estimates of log E|g(Y)|, for a g that is 0 on the flank's own side of the cuts."""
        edges = np.subtract.outer(cuts, self.side * scale * LADDER)
        edges = np.unique((np.minimum if self.side == LEFT else np.maximum)(edges, self.end))
        if len(edges) == 1:
            return np.full(2, -np.inf)
        # The leak may underflow, so it is measured against the density where that is highest.
        top = np.nanmax(self.log_density(np.append(edges, edges[:-1] / 2 + edges[1:] / 2)))

        def height(x: Array) -> Array:
            y = edges[:-1, None] + x
            return np.asarray(np.nan_to_num(abs(g(y)) * np.exp(self.log_density(y) - top)))

        return np.asarray(top + np.log(self.weight * gauss(height, np.diff(edges)).sum(axis=1)))


def outweighs(flanks: Sequence[Flank], side: int, log_leak: Callable[[Flank], Array]) -> Array:
    """By each estimate, whether the flanks on this side leak more than the others."""
    leaks = {LEFT: np.full(2, -np.inf), RIGHT: np.full(2, -np.inf)}
    for flank in flanks:
        leaks[flank.side] = np.logaddexp(leaks[flank.side], log_leak(flank))
    return np.asarray(leaks[side] > leaks[-side])
