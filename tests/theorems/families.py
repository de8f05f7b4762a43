"""The family of every loss of the package, and the marks that run a test on each."""

from math import inf

import pytest
from hypothesis import strategies as st

from reference_impl.losses import LOSSES
from tests.theorems.discovery import family_of

FAMILIES = [family_of(kind) for kind in LOSSES]
CONVEX_FAMILIES = [family for family in FAMILIES if family.is_convex]
# Those that take any positive prediction and outcome, and so a law with a density.
FAMILIES_OF_AMOUNTS = [family for family in FAMILIES if family.outcomes.hi == inf]
EXAMPLES = [loss for family in FAMILIES_OF_AMOUNTS for loss in family.examples]
LIMITING_CASES = [loss for family in FAMILIES for loss in family.limiting_cases]


def each_of(families):
    """Run a test for each family, and count each case as a check of that loss's own theorem."""
    cases = [
        pytest.param(family, id=family.kind.__name__, marks=pytest.mark.theorem(family.theorem))
        for family in families
    ]
    return pytest.mark.parametrize("family", cases)


def any_of(families):
    """For a theorem about losses in general: the cases count towards that theorem alone."""
    return pytest.mark.parametrize("family", families, ids=lambda family: family.kind.__name__)


every_loss, any_loss = each_of(FAMILIES), any_of(FAMILIES)
every_convex_loss, any_convex_loss = each_of(CONVEX_FAMILIES), any_of(CONVEX_FAMILIES)
some_family, some_convex_family = st.sampled_from(FAMILIES), st.sampled_from(CONVEX_FAMILIES)
