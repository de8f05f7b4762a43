"""The family of every loss of the package, and the marks that run a test on each."""

import pytest
from hypothesis import strategies as st

from reference_impl.losses import LOSSES
from tests.theorems.discovery import family_of

FAMILIES = [family_of(kind) for kind in LOSSES]
EXAMPLES = [loss for family in FAMILIES for loss in family.examples]
LIMITING_CASES = [loss for family in FAMILIES for loss in family.limiting_cases]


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
