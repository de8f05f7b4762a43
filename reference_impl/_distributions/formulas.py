"""SciPy's functions for one distribution, under the same names for each of its kinds."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .._numbers.scalars import Array
from .expectation import Function


class Formulas:
    """In theory any of these gives the others. In floats each loses its digits somewhere."""

    def __init__(self, distribution: Any, is_discrete: bool) -> None:
        self._distribution, self._is_frozen = distribution, hasattr(distribution, "ppf")
        self.density: Function = distribution.pmf if is_discrete else distribution.pdf
        self.log_density: Function = distribution.logpmf if is_discrete else distribution.logpdf
        self.below: Function = distribution.cdf
        self.above: Function = distribution.sf if self._is_frozen else distribution.ccdf

    def density_from_log(self, y: Array) -> Array:
        return np.asarray(np.exp(self.log_density(y)))

    def quantiles(self, levels: Array) -> Iterator[Array]:
        """The same quantiles, by each of SciPy's routes in turn."""
        if self._is_frozen:
            yield self._distribution.ppf(levels)
            yield self._distribution.isf(1 - levels)
        else:
            yield self._distribution.icdf(levels)
            yield self._distribution.ilogcdf(np.log(levels))
            yield self._distribution.ilogccdf(np.log1p(-levels))
