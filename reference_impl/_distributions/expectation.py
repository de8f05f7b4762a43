"""An expectation that was computed in floats, and whether it can be believed."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from .._numbers.scalars import Array

Function: TypeAlias = Callable[[Array], Array]

# An expectation is refused if its estimated relative error is larger.
ACCURACY = 1e-8


class Expectation(NamedTuple):
    """E g(Y), with E|g(Y)| and an estimate of the error."""

    value: float
    size: float
    error: float

    def checked(self) -> float:
        if not self.error <= ACCURACY * self.size < np.inf:
            raise ArithmeticError(
                "cannot tell: an expectation under this distribution did not converge, or "
                f"overflowed (it came to {self.value:.6g}, give or take {self.error:.1g})"
            )
        return float(self.value)
