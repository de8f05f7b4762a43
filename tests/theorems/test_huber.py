"""The Huber risk is least where the clipped residuals sum to zero."""

import pytest
from hypothesis import given

import reference_impl as ri
from tests.theorems.definitions import average, minimizes
from tests.theorems.strategies import huber_losses, members, predictions, problems

pytestmark = pytest.mark.theorem("thm-huber")


@given(problems(huber_losses))
def test_theta_minimizes_iff_the_clipped_residuals_sum_to_zero(problem):
    loss, y, w = problem
    best = ri.minimizers(loss, y, weights=w)
    for theta in members(best) + predictions(y):
        clipped = [max(-loss.delta, min(theta - yi, loss.delta)) for yi in y]
        assert (average(clipped, w) == 0) == minimizes(loss, theta, y, w) == (theta in best)


def test_worked_huber_minimizers():
    assert ri.minimizers(ri.Huber(1), [0, 10]) == ri.Interval(1, 9)
    assert ri.minimizers(ri.Huber(1), [0, 0, 3]) == ri.Interval(0.5, 0.5)
