"""The fractional middle minimizes the fractional risk."""

from fractions import Fraction
from math import isqrt

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import (
    LEFT,
    NEGLIGIBLE,
    RIGHT,
    average,
    exact,
    log,
    minimizes,
    risk,
    slope,
)
from tests.theorems.family import Family
from tests.theorems.regions import POSITIVE
from tests.theorems.strategies import points, positives, predictions, samples

pytestmark = pytest.mark.theorem("thm-fractional-middle")
FRACTIONAL = ri.Fractional()
FAMILY = Family(
    theorem="thm-fractional-middle",
    definition=lambda loss, theta, y: max(theta / y, y / theta) - 1,
    examples=[FRACTIONAL],
    moments={1, -1},
    predictions=POSITIVE,
    outcomes=POSITIVE,
    rounding_scale=lambda loss, theta, largest: theta,
)
ROUNDING = Fraction(1, 10**14)


def agree(a, b):
    """Equal, or within rounding if either is a float, which stands for an irrational number."""
    rounded = isinstance(a, float) or isinstance(b, float)
    return abs(Fraction(a) / Fraction(b) - 1) <= (ROUNDING if rounded else 0)


def is_square(number):
    return all(isqrt(part) ** 2 == part for part in number.as_integer_ratio())


@given(positives, positives)
def test_the_loss_is_the_exponential_of_the_distance_between_logs_less_one(theta, y):
    assert abs(log(FRACTIONAL(theta, y) + 1) - abs(log(theta) - log(y))) < NEGLIGIBLE


@given(samples(FRACTIONAL, positives))
def test_theta_minimizes_iff_both_inequalities_hold(sample):
    y, w = sample
    best = ri.minimizers(FRACTIONAL, y, weights=w)
    for theta in predictions(y):
        left = average([theta**2 / yi if yi < theta else -yi for yi in y], w)
        right = average([theta**2 / yi if yi <= theta else -yi for yi in y], w)
        assert (left <= 0 <= right) == minimizes(FRACTIONAL, theta, y, w) == (theta in best)


@given(points(positives))
@example(exact(1, 2, 24))
@example(exact(1, 2, 3))
def test_the_closed_form_is_the_minimizer(y):
    y, n = sorted(y), len(y)
    ratio = {k: sum(y[k:]) / sum(1 / yi for yi in y[:k]) for k in range(1, n + 1)}  # Bₖ/Aₖ
    k = next((k for k in range(1, n) if ratio[k] <= y[k] ** 2), n)
    square = max(y[k - 1] ** 2, ratio[k])
    theta = ri.fractional_middle(y)
    assert agree(theta**2, square)
    assert isinstance(theta, Fraction) == is_square(square)


@given(samples(FRACTIONAL, positives))
@example((exact(1, 2), None))
def test_the_exact_slope_changes_sign_at_the_answer_even_if_it_is_irrational(sample):
    y, w = sample
    answer = Fraction(ri.fractional_middle(y, weights=w))
    for side in (LEFT, RIGHT):
        theta = answer * (1 + side * ROUNDING)
        exact_slope = average([1 / yi if yi < theta else -yi / theta**2 for yi in y], w)
        assert abs(exact_slope - slope(FRACTIONAL, theta, LEFT, y, w)) < NEGLIGIBLE
        assert side * exact_slope > 0


@given(points(positives))
def test_the_risk_has_a_kink_at_each_data_point(y):
    for yi in y:
        at = ri.certify(FRACTIONAL, yi, y)
        assert at.right - at.left == 2 * y.count(yi) / (len(y) * yi)


@given(samples(FRACTIONAL, positives), positives, positives)
def test_the_risk_is_strictly_convex_in_log_theta_so_the_minimizer_is_unique(sample, theta, step):
    y, w = sample
    ends = [risk(FRACTIONAL, theta * (1 + step) ** side, y, w) for side in (LEFT, RIGHT)]
    assert risk(FRACTIONAL, theta, y, w) < average(ends)
    assert ri.minimizers(FRACTIONAL, y, weights=w).is_unique


@given(samples(FRACTIONAL, positives), positives)
def test_it_commutes_with_scaling_and_with_reciprocals(sample, scale):
    y, w = sample
    theta = ri.fractional_middle(y, weights=w)
    assert agree(ri.fractional_middle([scale * yi for yi in y], weights=w), scale * theta)
    assert agree(ri.fractional_middle([1 / yi for yi in y], weights=w), 1 / theta)


@given(positives, positives)
def test_for_two_points_it_is_the_geometric_mean(a, b):
    assert agree(ri.fractional_middle([a, b]) ** 2, a * b)


@given(points(positives), positives)
def test_the_risk_is_the_greatest_of_the_curves_that_split_the_sorted_data(y, theta):
    y, n = sorted(y), len(y)
    curves = [(sum(theta / yi for yi in y[:j]) + sum(y[j:]) / theta) / n - 1 for j in range(n + 1)]
    assert ri.risk(FRACTIONAL, theta, y) == max(curves) == curves[sum(yi <= theta for yi in y)]


@given(positives, positives, positives, positives)
def test_for_two_weighted_points_it_is_clipped_to_lie_between_them(a, b, v, w):
    a, b = sorted([a, b])
    theta = ri.fractional_middle([a, b], weights=[v, w])
    assert agree(theta**2, min(max(a**2, a * b * w / v), b**2))


@given(positives, st.integers(0, 5))
def test_for_a_geometric_progression_it_is_the_geometric_middle(q, m):
    assert agree(ri.fractional_middle([q**k for k in range(m + 1)]) ** 2, q**m)


def test_worked_fractional_middles():
    assert ri.fractional_middle([1, 2, 24]) == 4
    assert ri.risk(FRACTIONAL, 4, [1, 2, 24]) == 3
    assert ri.fractional_middle([1, 2, 4]) == 2
    assert ri.fractional_middle([1, 4]) == 2
