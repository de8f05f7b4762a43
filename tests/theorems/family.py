"""What the tests that hold for every loss need to know about one."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

from hypothesis import strategies as st

from tests.theorems import strategies
from tests.theorems.definitions import NEGLIGIBLE
from tests.theorems.regions import REALS, Region

ROUNDING = Fraction(1, 10**13)


class Family(NamedTuple):
    """A loss at every value of its parameter, as its page describes it."""

    theorem: str
    # (loss, θ, y) ↦ ℓ(θ, y) from the textbook, on Fractions. The loss only carries its parameter.
    definition: Callable
    # Ordinary members. The slower tests try only the first.
    examples: Sequence
    # The powers p for which a finite true risk needs a finite E|Y|^p.
    moments: set
    # Members whose minimizers are unbounded.
    limiting_cases: Sequence = ()
    # Draws a member, if the loss has a parameter.
    any_parameters: st.SearchStrategy | None = None
    predictions: Region = REALS
    outcomes: Region = REALS
    is_convex: bool = True
    # Whether its values are Fractions. If not, the package gives floats.
    is_rational: bool = True
    has_rational_slopes: bool = True
    # Whether the loss is 0 at θ = y, where that is a prediction. If not, it is never 0.
    reaches_zero: bool = True
    # (loss, θ, max |y|) ↦ the size against which a float minimizer's error is measured.
    # None if the ends of the minimizers are data points, which are never rounded.
    rounding_scale: Callable | None = None

    @property
    def kind(self):
        return type(self.examples[0])

    @property
    def losses(self):
        return st.just(self.examples[0]) if self.any_parameters is None else self.any_parameters

    def has_minimizer(self, y, w=None):
        """There is none only if all the weight lies on an outcome that no prediction meets."""
        counted = set(y if w is None else compress(y, w))
        return len(counted) > 1 or (self.reaches_zero and self.predictions.holds(*counted))

    def problems(self):
        """(loss, y, w) with a minimizer."""
        problems = strategies.problems(self.losses, self.outcomes.values)
        return problems.filter(lambda problem: self.has_minimizer(*problem[1:]))

    def laws(self, loss):
        """(y, p) with a minimizer."""
        return strategies.laws(loss, self.outcomes.values).filter(
            lambda law: self.has_minimizer(*law)
        )

    def joint_laws(self, loss):
        """(x, y, p) with a minimizer at every possible label."""
        return strategies.mixtures(self.laws(loss))

    def candidates(self, y):
        """Predictions at, between and beyond the data."""
        return list(filter(self.predictions.holds, strategies.predictions(y)))

    def moves(self, theta, side):
        """θ moved to one side by every scale from tiny to huge, within the predictions.

        A float θ is an irrational minimizer, rounded. Its moves start just beyond the rounding.
        """
        smallest = -14 if isinstance(theta, float) else -40
        steps = [Fraction(10) ** power for power in (smallest, -9, -3, -1, 0, 1, 9, 40)]
        return [self.predictions.moved(Fraction(theta), side * step) for step in steps]

    def is_slope(self, found, quotient):
        """Whether the package gives the limit of this quotient: exactly, or else as a float."""
        error = NEGLIGIBLE if self.has_rational_slopes else ROUNDING * max(abs(quotient), 1)
        return abs(Fraction(found) - quotient) < error

    def is_reported(self, found, expected):
        """Whether the package gives this value: exactly, or as a float if it takes a logarithm."""
        if self.is_rational:
            return found == expected
        return isinstance(found, float) and abs(Fraction(found) - expected) <= ROUNDING * expected
