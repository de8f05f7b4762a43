"""The medians minimize the absolute risk."""

from itertools import pairwise

import pytest
from hypothesis import given

import reference_impl as ri
from tests.theorems.definitions import HALF, LEFT, RIGHT, average, minimizes, slope, variance
from tests.theorems.family import Family
from tests.theorems.strategies import members, points, predictions, samples, shares

pytestmark = pytest.mark.theorem("thm-median")
ABSOLUTE = ri.Absolute()
FAMILY = Family(
    theorem="thm-median",
    definition=lambda loss, theta, y: abs(theta - y),
    examples=[ABSOLUTE],
    moments={1},
)


@given(samples(ABSOLUTE))
def test_theta_minimizes_iff_at_most_half_the_data_lie_on_each_side(sample):
    y, w = sample
    medians = ri.median(y, weights=w)
    for theta in predictions(y):
        below = average([yi < theta for yi in y], w)
        above = average([yi > theta for yi in y], w)
        is_median = below <= HALF and above <= HALF
        assert is_median == minimizes(ABSOLUTE, theta, y, w) == (theta in medians)
        assert theta in y or is_median == (below == HALF)


@pytest.mark.theorem("thm-median-slopes")
@given(samples(ABSOLUTE))
def test_the_slopes_count_the_points_on_each_side(sample):
    y, w = sample
    for theta in predictions(y):
        assert slope(ABSOLUTE, theta, LEFT, y, w) == 2 * average([yi < theta for yi in y], w) - 1
        assert slope(ABSOLUTE, theta, RIGHT, y, w) == 1 - 2 * average([yi > theta for yi in y], w)


@pytest.mark.theorem("thm-median-slopes")
@given(points(), shares)
def test_the_risk_is_straight_between_the_data_and_has_a_kink_at_each(y, t):
    for a, b in pairwise(sorted(y)):
        at_a, at_b, between = ri.risk(ABSOLUTE, [a, b, t * a + (1 - t) * b], y)
        assert between == t * at_a + (1 - t) * at_b
    assert all(slope(ABSOLUTE, yi, LEFT, y) < slope(ABSOLUTE, yi, RIGHT, y) for yi in y)


@given(points())
def test_the_median_is_the_middle_value_or_the_interval_between_the_two(y):
    ordered, middle = sorted(y), len(y) // 2
    if len(y) % 2 == 1:
        assert ri.median(y) == ri.Interval(ordered[middle], ordered[middle])
    else:
        assert ri.median(y) == ri.Interval(ordered[middle - 1], ordered[middle])


@given(samples(ABSOLUTE))
def test_every_median_is_within_one_standard_deviation_of_the_mean(sample):
    y, w = sample
    for theta in members(ri.median(y, weights=w)):
        assert (average(y, w) - theta) ** 2 <= variance(y, w)


def test_worked_medians():
    assert ri.median([-3.3, -1.7, 0.4]) == ri.Interval(-1.7, -1.7)
    assert ri.median([-3.3, -1.7, 0.4, 4.9]) == ri.Interval(-1.7, 0.4)
