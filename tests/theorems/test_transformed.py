"""Losses that compare g(θ) with g(y), for a continuous and strictly increasing g."""

from math import exp, prod

import pytest
from hypothesis import given

import reference_impl as ri
from tests.theorems.definitions import NEGLIGIBLE, average, log, risk
from tests.theorems.strategies import fractions, points, positives, predictions, samples

pytestmark = pytest.mark.theorem("thm-transformed")
SQUARE, ABSOLUTE = ri.Square(), ri.Absolute()

# Each g comes with its inverse, and both keep fractions exact.
every_g = pytest.mark.parametrize(
    ("g", "inverse"),
    [
        pytest.param(lambda y: -1 / y, lambda z: -1 / z, id="harmonic-mean"),
        pytest.param(lambda y: y / (1 + y), lambda z: z / (1 - z), id="odds"),
        pytest.param(lambda y: max(y, 3 * y - 4), lambda z: min(z, (z + 4) / 3), id="kinked"),
    ],
)


@every_g
@given(sample=samples(SQUARE, positives))
def test_the_square_form_asks_for_the_inverse_of_the_mean_of_g(g, inverse, sample):
    y, w = sample
    z = [g(yi) for yi in y]
    best = inverse(ri.mean(z, weights=w))
    for theta in set(predictions([*y, best])) - {best}:
        assert risk(SQUARE, g(theta), z, w) > risk(SQUARE, g(best), z, w)


@every_g
@given(sample=samples(ABSOLUTE, positives))
def test_the_absolute_form_still_asks_for_the_medians(g, inverse, sample):
    y, w = sample
    risks = {theta: risk(ABSOLUTE, g(theta), [g(yi) for yi in y], w) for theta in predictions(y)}
    medians, least = ri.median(y, weights=w), min(risks.values())
    assert all((risks[theta] == least) == (theta in medians) for theta in risks)
    assert inverse(ri.median([g(yi) for yi in y], weights=w).lo) == medians.lo


@given(points(fractions(1, 50)))
def test_a_model_fitted_to_logs_predicts_the_geometric_mean_which_is_too_low(y):
    fitted = ri.mean([log(yi) for yi in y])
    assert abs(len(y) * fitted - log(prod(y))) < NEGLIGIBLE
    assert (fitted < log(average(y)) - NEGLIGIBLE) == (len(set(y)) > 1)


def test_worked_geometric_mean():
    assert exp(ri.mean([log(1), log(100)])) == pytest.approx(10, rel=1e-14)
