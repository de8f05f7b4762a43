"""No loss asks for the variance."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import average, exact, variance
from tests.theorems.strategies import points, shares, weights

pytestmark = pytest.mark.theorem("thm-variance")

# Any loss at all, as a table: a row for each of three predictions, a column for each outcome.
tables = st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=3, max_size=3)


def best_rows(table, p):
    risks = [average(row, p) for row in table]
    return {row for row, value in enumerate(risks) if value == min(risks)}


@given(tables, weights(3), weights(3), shares)
def test_a_minimizer_shared_by_two_distributions_minimizes_their_mixture(table, p, q, t):
    mixture = [t * pi / sum(p) + (1 - t) * qi / sum(q) for pi, qi in zip(p, q, strict=True)]
    assert best_rows(table, p) & best_rows(table, q) <= best_rows(table, mixture)


def test_two_distributions_share_a_variance_that_their_mixture_lacks():
    y = exact(0, 2)
    assert variance(y, [1, 0]) == variance(y, [0, 1]) == 0
    assert variance(y, [1, 1]) == ri.risk(ri.Square(), ri.mean(y), y) == 1


@given(points())
def test_two_moments_predicted_together_give_the_variance(y):
    first, second = ri.mean([(yi, yi**2) for yi in y])
    assert second - first**2 == variance(y)
