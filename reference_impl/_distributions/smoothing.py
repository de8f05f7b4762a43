"""The density of a narrow bell, freed of its rounding noise.

The logarithm of such a density is computed as a small difference of huge terms, so it is noisy.
But it is as well known thousands of deviations out as at the centre. A polynomial through all of
that gives the shape of the bell, and the distribution function places it and checks it.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from .._numbers.scalars import Array
from .expectation import ACCURACY, Function
from .formulas import Formulas
from .gauss import gauss

# A density whose relative noise is below this is integrated as it is.
NOISY = 2e-10
# The degree of the polynomial, and the number of points that it is fitted to.
DEGREE, POINTS = 16, 4096
# Distances are in widths. A bell of height 1/width underflows within this many of its centre.
REACH = 20
# The radii to fit over, the best first.
RADII = REACH * 2.0 ** np.arange(20, -1, -1)


@dataclass(frozen=True)
class Bell:
    """A density whose logarithm is a polynomial in the distance from the centre."""

    centre: float
    width: float
    shape: Polynomial

    def __call__(self, y: Array) -> Array:
        u = (y - self.centre) / self.width
        return np.where(abs(u) < REACH, np.exp(self.shape(u)), 0) / self.width

    def below(self, y: Array, step: int) -> Array:
        """P(Y ≤ y), for outcomes that are `step` apart. A continuum has a step of 0."""
        u = (y - self.centre + step / 2) / self.width
        # This is what a sum lacks of its integral, by Euler and Maclaurin.
        lack = (step / self.width) ** 2 / 24 * self.shape.deriv()(u) * np.exp(self.shape(u))
        return np.asarray([self._area(end) for end in u] - lack)

    def normalized(self) -> "Bell":
        return replace(self, shape=self.shape - np.log(self._area(REACH)))

    def moved_left(self, distance: float) -> "Bell":
        # The distance can be less than the spacing of the floats at the centre.
        return replace(self, shape=self.shape(Polynomial([distance / self.width, 1])))

    def _area(self, end: float) -> float:
        edges = np.linspace(-REACH, end, 2 * REACH)
        fine, _ = gauss(lambda x: np.exp(self.shape(edges[:-1, None] + x)), np.diff(edges))
        return float(fine.sum())


def smoothed(formulas: Formulas, centre: float, room: float, step: int) -> Bell | None:
    """A bell to stand in for a noisy density. The support has this much `room` on either side."""
    width = 1 / formulas.density(np.array([centre]))[0]
    radii = RADII[RADII * width < room / 4]
    if not len(radii) or not noise(formulas.density, centre, step) > NOISY:
        return None
    scatter = noise(formulas.density_from_log, centre, step)
    fits = (_fit(formulas.log_density, centre, width, radius, step, scatter) for radius in radii)
    if (bell := next(filter(None, fits), None)) is None:
        return None
    y = _snapped(centre + width * np.array([0, -0.8, -0.4, 0.4, 0.8]), step)
    below = formulas.below(y)
    bell = bell.moved_left((below - bell.below(y, step))[0] / bell(y)[0])
    # A far tail magnifies an error in the position about a hundred times.
    return bell if all(abs(below - bell.below(y, step)) < ACCURACY / 100) else None


def noise(density: Function, at: float, step: int) -> float:
    """The relative scatter of a density, among points too close for its shape to show."""
    y = _snapped(at + np.linspace(1e-4, 3e-3, 32) / density(np.array([at])), step)
    values = np.log(density(y))
    if not np.isfinite(values).all() or len(np.unique(y)) < 8:
        return np.nan
    return float(abs(values - Chebyshev.fit(y - at, values, 5)(y - at)).max())


def _fit(
    log_density: Function, centre: float, width: float, radius: float, step: int, scatter: float
) -> Bell | None:
    """The bell that follows the log density to within its scatter, if there is one."""
    y = _snapped(centre + width * radius * np.cos(np.linspace(0, np.pi, POINTS)), step)
    if not np.isfinite(log_density(y[[0, -1]])).all():
        return None
    u, values = (y - centre) / width, log_density(y)
    fit = Chebyshev.fit(u, values, DEGREE)
    if not abs(values - fit(u)).max() < 20 * scatter:
        return None
    # In powers of the distance, no large terms are left to cancel near the centre.
    shape = fit.convert(kind=Polynomial)
    return Bell(centre, width, shape - shape(0)).normalized()


def _snapped(y: Array, step: int) -> Array:
    return np.round(y) if step else y
