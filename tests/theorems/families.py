"""The list of losses. A loss added here inherits every test that is marked @every_loss."""

from typing import NamedTuple

import pytest
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems import strategies


class Family(NamedTuple):
    """A loss at every value of its parameter."""

    kind: type
    theorem: str
    losses: st.SearchStrategy
    positive: bool = False  # defined only for θ, y > 0

    @property
    def values(self):
        return strategies.positives if self.positive else strategies.reals

    def problems(self):
        return strategies.problems(self.losses, self.values)

    def moves(self, theta, side):
        return strategies.moves(theta, side, self.positive)


FAMILIES = [
    Family(ri.Square, "thm-mean", st.just(ri.Square())),
    Family(ri.Absolute, "thm-median", st.just(ri.Absolute())),
    Family(ri.Tilted, "thm-quantile", strategies.tilted_losses),
    Family(ri.Fractional, "thm-fractional-middle", st.just(ri.Fractional()), positive=True),
    Family(ri.Percentage, "thm-percentage", st.just(ri.Percentage()), positive=True),
    Family(ri.Expectile, "thm-expectile", strategies.expectile_losses),
    Family(ri.Huber, "thm-huber", strategies.huber_losses),
]
FAMILY = {family.kind: family for family in FAMILIES}


def each_of(families):
    """Run a test for each family, and count each case as a check of that loss's own theorem."""
    cases = [
        pytest.param(family, id=family.kind.__name__, marks=pytest.mark.theorem(family.theorem))
        for family in families
    ]
    return pytest.mark.parametrize("family", cases)


every_loss = each_of(FAMILIES)
# For a theorem about losses in general: the cases count towards that theorem alone.
any_loss = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.kind.__name__)
some_family = st.sampled_from(FAMILIES)
