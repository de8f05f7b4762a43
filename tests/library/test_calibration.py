import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import reference_impl as ri

HUNDRED = np.arange(1, 101)


def stock_cost(theta, y):
    return np.maximum(theta - y, 9 * (y - theta))


@pytest.mark.parametrize(
    ("loss", "theta", "y", "sentence"),
    [
        (ri.Tilted(0.9), 77.5, HUNDRED, "too low: 23% of outcomes lie above them, against 10%"),
        (stock_cost, 77.5, HUNDRED, "too low: 23% of outcomes lie above them, against 10%"),
        (ri.Tilted(0.1), 23.5, HUNDRED, "too high: 23% of outcomes lie below them, against 10%"),
        (ri.Tilted(0.9), 101, HUNDRED, "too high: 0% of outcomes lie above them, against 10%"),
        (ri.Tilted(1), 99.5, HUNDRED, "too low: 1% of outcomes lie above them, against 0%"),
        (ri.Tilted(0.9), 9, [1, 2, 3], "no clear bias: 0% of outcomes lie above them"),
        (ri.Absolute(), 0, [0] * 80 + [1] * 20, "bias: 20% of outcomes lie above them and 80% on"),
        (ri.Square(), 40, HUNDRED, "too low: the average slope is -21, against 0 asked"),
        (ri.Square(), 60, HUNDRED, "too high: the average slope is 19, against 0 asked"),
        (ri.Square(), 50.5, HUNDRED, "no clear bias: the average slope is 0, against 0 asked"),
        (ri.Percentage(), 1, [1, 2], "slope is -0.75 on their left and 0.25 on their right"),
        (ri.Square(), 0, [5], "one observation cannot show a bias: the average slope is -10"),
        (ri.Tilted(0.9), 0, [5], "one observation cannot show a bias"),
    ],
)
def test_the_sentence(loss, theta, y, sentence):
    found = ri.calibration(loss, theta, y)
    assert sentence in str(found)
    assert str(found).endswith("only a necessary condition.")
    assert str(pickle.loads(pickle.dumps(found))) == str(found)


@pytest.mark.parametrize("loss", [ri.Tilted(0.3), ri.Fractional(), ri.Poisson(), stock_cost])
@pytest.mark.parametrize("theta", [Fraction(2), Fraction(7, 2)])
def test_a_constant_has_the_slopes_of_its_certificate(loss, theta):
    y, weights = [1, 2, 2, 9, 4], [1, 2, 3, 4, 0]
    found = ri.calibration(loss, theta, y, weights=weights)
    expected = ri.certify(loss, theta, y, weights=weights)
    assert (found.left, found.right) == (expected.left, expected.right)
    assert type(found.left) is Fraction


def test_an_exact_balance_is_not_lost_to_rounding():
    found = ri.calibration(ri.Tilted(0.9), 899.5, np.arange(1000.0))
    assert found.left == found.right == 0


def test_the_slopes_of_a_curve():
    theta, y, weights = np.random.default_rng(0).random((3, 50))
    found = ri.calibration(lambda theta, y: np.log(np.cosh(theta - y)), theta, y, weights=weights)
    assert found.left == pytest.approx(np.average(np.tanh(theta - y), weights=weights))


@pytest.mark.parametrize("unit", [1, 1e200, 1e-200])
def test_without_weights_the_standard_error_is_the_usual_one(unit):
    theta, y = np.random.default_rng(0).random((2, 30))
    found = ri.calibration(ri.Square(), unit * theta, unit * y)
    assert found.standard_error / unit == pytest.approx(stats.sem(2 * (theta - y)))


@pytest.mark.parametrize("loss", [ri.Square(), ri.Absolute()])
def test_only_the_ratios_of_positive_weights_matter(loss):
    found = ri.calibration(loss, 3, [1, 2, 9], weights=[1, 2, 3]).standard_error
    scaled = ri.calibration(loss, 3, [1, 2, 9, 50], weights=[100, 200, 300, 0])
    assert scaled.standard_error == pytest.approx(found)
    assert ri.calibration(loss, 3, [1, 2], weights=[1, 0]).standard_error == math.inf


def covers_zero(found):
    return found.left - 2 * found.standard_error <= 0 <= found.right + 2 * found.standard_error


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("loss", "statistic"),
    [(ri.Square(), 4), (ri.Gamma(), 4), (ri.Tilted(0.9), stats.gamma(4).ppf(0.9))],
    ids=repr,
)
@pytest.mark.slow
def test_two_standard_errors_cover_95_percent(loss, statistic, weighted):
    """The outcomes are skewed, and their spread and their weight both grow with the input."""
    random, covered = np.random.default_rng(0), []
    for _ in range(1000):
        scale = random.uniform(1, 5, 400)
        weights = scale**2 * random.random(400) if weighted else None
        found = ri.calibration(loss, statistic * scale, random.gamma(4, scale), weights=weights)
        assert covers_zero(found) == ("no clear bias" in str(found))
        covered.append(covers_zero(found))
    assert np.mean(covered) == pytest.approx(0.954, abs=0.02)


def test_a_rare_event_that_did_not_happen_is_no_bias():
    found = ri.calibration(ri.LogLoss(), 0.01, [0] * 50)
    assert found.standard_error == pytest.approx((50 * 0.01 * 0.99) ** -0.5)
    assert "no clear bias" in str(found)
    assert "too high" in str(ri.calibration(ri.LogLoss(), 0.01, [0] * 1000))


def test_two_standard_errors_cover_rare_events():
    random, covered = np.random.default_rng(0), []
    for theta, weights in random.uniform(0.002, 0.05, (1000, 2, 400)):
        found = ri.calibration(ri.LogLoss(), theta, random.binomial(1, theta), weights=weights)
        covered.append(covers_zero(found))
    assert np.mean(covered) == pytest.approx(0.954, abs=0.02)


def test_a_prediction_at_the_end_of_the_domain_cannot_be_too_low():
    class Stock(ri.Loss):
        theta_domain = ri.Domain(at_least=0, at_most=5)

        def value(self, theta, y):
            return abs(theta - y)

    assert "no clear bias" in str(ri.calibration(Stock(), 5, HUNDRED))
    assert "too low" in str(ri.calibration(Stock(), 4.5, HUNDRED))
    assert "too high" in str(ri.calibration(Stock(), 5, -HUNDRED))


@pytest.mark.parametrize(
    ("loss", "y", "reason"),
    [
        (lambda theta, y: abs(theta - y) + 5 * (theta < y), [1, 3], "jumps at θ = 1, y = 1"),
        (lambda theta, y: abs(theta - y) ** 0.5, [2, 3], "not finite in floats at θ = 2, y = 2"),
        (ri.Square(), [[1, 2], [3, 4]], "one-dimensional"),
    ],
)
def test_what_slopes_cannot_tell_is_an_error(loss, y, reason):
    with pytest.raises(ValueError, match=reason):
        ri.calibration(loss, 2, y)
