import pytest

import reference_impl as ri
from tests.theorems.discovery import family_of


@pytest.fixture(scope="session", autouse=True)
def _families_found():
    """Finding them imports other test files, which Hypothesis forbids inside a property test."""
    family_of(ri.Square)
