"""The Huber risk is least where the clipped residuals sum to zero."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import average, exact, minimizes
from tests.theorems.family import Family
from tests.theorems.strategies import members, points, predictions, problems

pytestmark = pytest.mark.theorem("thm-huber")
huber_losses = st.sampled_from(exact(1, "1/10", "1/2", 30)).map(ri.Huber)


def huber(loss, theta, y):
    miss = abs(theta - y)
    return miss**2 / 2 if miss <= loss.delta else loss.delta * (miss - loss.delta / 2)


FAMILY = Family(
    theorem="thm-huber",
    definition=huber,
    examples=[ri.Huber(1.5), ri.Huber(0.5)],
    any_parameters=huber_losses,
    moments={1},
    rounding_scale=lambda loss, theta, largest: min(largest, abs(theta) + loss.delta),
)


@given(problems(huber_losses))
def test_theta_minimizes_iff_the_clipped_residuals_sum_to_zero(problem):
    loss, y, w = problem
    best = ri.minimizers(loss, y, weights=w)
    for theta in members(best) + predictions(y):
        clipped = [max(-loss.delta, min(theta - yi, loss.delta)) for yi in y]
        assert (average(clipped, w) == 0) == minimizes(loss, theta, y, w) == (theta in best)


@given(problems(huber_losses))
def test_the_minimizers_are_an_interval_iff_the_medians_are_over_two_deltas_apart(problem):
    loss, y, w = problem
    best, medians = ri.minimizers(loss, y, weights=w), ri.median(y, weights=w)
    if medians.hi - medians.lo > 2 * loss.delta:
        assert best == ri.Interval(medians.lo + loss.delta, medians.hi - loss.delta)
    else:
        assert best.is_unique


@given(problems(huber_losses))
def test_every_minimizer_is_within_delta_of_a_median(problem):
    loss, y, w = problem
    best, medians = ri.minimizers(loss, y, weights=w), ri.median(y, weights=w)
    assert medians.lo - loss.delta <= best.lo <= best.hi <= medians.hi + loss.delta


@given(huber_losses, points())
def test_it_is_the_mean_of_the_near_points_shifted_towards_the_far_ones(loss, y):
    theta = ri.minimizers(loss, y).lo
    near = [yi for yi in y if abs(yi - theta) <= loss.delta]
    far_above = sum(yi > theta + loss.delta for yi in y)
    far_below = sum(yi < theta - loss.delta for yi in y)
    assert theta == average(near) + loss.delta * (far_above - far_below) / len(near)


def test_worked_huber_minimizers():
    assert ri.minimizers(ri.Huber(1), [0, 10]) == ri.Interval(1, 9)
    assert ri.minimizers(ri.Huber(1), [0, 0, 3]) == ri.Interval(0.5, 0.5)


def test_a_single_minimizer_may_lie_exactly_delta_from_a_point():
    assert ri.minimizers(ri.Huber(3), [0, 0, 0, 4]) == ri.Interval(1, 1)
