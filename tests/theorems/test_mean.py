"""The mean minimizes the square risk."""

import pytest
from hypothesis import given

import reference_impl as ri
from tests.theorems.definitions import average, risk, variance
from tests.theorems.family import Family
from tests.theorems.strategies import positives, reals, samples, vector_samples

pytestmark = pytest.mark.theorem("thm-mean")
SQUARE = ri.Square()
FAMILY = Family(
    theorem="thm-mean",
    definition=lambda loss, theta, y: (theta - y) ** 2,
    examples=[SQUARE],
    moments={2},
    rounding_scale=lambda loss, theta, largest: largest,
)


def squared_distance(a, b):
    return sum((aj - bj) ** 2 for aj, bj in zip(a, b, strict=True))


def vector_risk(theta, y, w):
    return average([squared_distance(theta, yi) for yi in y], w)


@given(samples(SQUARE), reals)
def test_the_risk_is_its_minimum_plus_the_squared_distance_from_the_mean(sample, theta):
    y, w = sample
    mean = ri.mean(y, weights=w)
    assert risk(SQUARE, theta, y, w) == risk(SQUARE, mean, y, w) + (theta - mean) ** 2


@given(samples(SQUARE))
def test_the_mean_is_the_only_minimizer_and_its_risk_is_the_variance(sample):
    y, w = sample
    mean = average(y, w)
    assert ri.minimizers(SQUARE, y, weights=w) == ri.Interval(mean, mean)
    assert ri.risk(SQUARE, mean, y, weights=w) == variance(y, w)


@given(samples(SQUARE), reals)
def test_the_slope_is_twice_the_distance_from_the_mean(sample, theta):
    y, w = sample
    at = ri.certify(SQUARE, theta, y, weights=w)
    assert at.left == at.right == 2 * (theta - ri.mean(y, weights=w))


@given(vector_samples())
def test_the_same_identity_holds_for_vectors(sample):
    y, w, theta = sample
    mean = ri.mean(y, weights=w)
    assert vector_risk(theta, y, w) == vector_risk(mean, y, w) + squared_distance(theta, mean)
    assert vector_risk(theta, y, w) == sum(ri.risk(SQUARE, theta, y, weights=w))


@given(vector_samples())
def test_the_least_vector_risk_is_the_trace_of_the_covariance(sample):
    y, w, _ = sample
    trace = sum(variance(coordinate, w) for coordinate in zip(*y, strict=True))
    assert vector_risk(ri.mean(y, weights=w), y, w) == trace


@pytest.mark.theorem("thm-optimality")
@given(vector_samples())
def test_the_gradient_is_zero_at_the_mean_and_nowhere_else(sample):
    y, w, other = sample
    mean = list(ri.mean(y, weights=w))
    for theta in (mean, other):
        gradient = [average([2 * (t - yi[j]) for yi in y], w) for j, t in enumerate(theta)]
        assert (not any(gradient)) == (vector_risk(theta, y, w) == vector_risk(mean, y, w))


@given(samples(SQUARE), positives, reals)
def test_a_penalty_on_theta_squared_shrinks_the_mean(sample, strength, other):
    y, w = sample
    best = ri.mean(y, weights=w) / (1 + strength)
    at_best, at_other = (risk(SQUARE, t, y, w) + strength * t**2 for t in (best, other))
    assert at_other - at_best == (1 + strength) * (other - best) ** 2
