"""What the tests that hold for every loss need to know about one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hypothesis import strategies as st

from tests.theorems import strategies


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
    # Whether it is defined only for θ, y > 0.
    positive: bool = False
    # (loss, θ, max |y|) ↦ the size against which a float minimizer's error is measured.
    # None if the ends of the minimizers are data points, which are never rounded.
    rounding_scale: Callable | None = None

    @property
    def kind(self):
        return type(self.examples[0])

    @property
    def losses(self):
        return st.just(self.examples[0]) if self.any_parameters is None else self.any_parameters

    @property
    def values(self):
        return strategies.positives if self.positive else strategies.reals

    def problems(self):
        return strategies.problems(self.losses, self.values)

    def moves(self, theta, side):
        return strategies.moves(theta, side, self.positive)
