import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from scipy import fft, stats
from sklearn import datasets, linear_model

import reference_impl as ri
from reference_impl._forecasts import sampling

HUNDRED = np.arange(1, 101)


def stock_cost(theta, y):
    return np.maximum(theta - y, 9 * (y - theta))


def own_log_loss(p, y):
    return -np.where(y == 1, np.log(p), np.log(1 - p))


def tweedie(theta, y):
    return 2 * y / np.sqrt(theta) + 2 * np.sqrt(theta)


@pytest.mark.parametrize(
    ("loss", "theta", "y", "sentence"),
    [
        (ri.Tilted(0.9), 77.5, HUNDRED, "too low: 23% of outcomes lie above them, against 10%"),
        (stock_cost, 77.5, HUNDRED, "too low: 23% of outcomes lie above them, against 10%"),
        (ri.Tilted(0.1), 23.5, HUNDRED, "too high: 23% of outcomes lie below them, against 10%"),
        (ri.Tilted(0.9), 101, HUNDRED, "too high: 0% of outcomes lie above them, against 10%"),
        (ri.Tilted(1), 90.5, HUNDRED, "too low: 10% of outcomes lie above them, against 0%"),
        (ri.Tilted(0.9), 9, range(8), "no clear bias: 0% of outcomes lie above them"),
        (ri.Absolute(), 0, [0] * 80 + [1] * 20, "bias: 20% of outcomes lie above them and 80% on"),
        (ri.Square(), 40, HUNDRED, "too low: prediction minus outcome averages -10.5, against 0"),
        (ri.Gamma(), 60, HUNDRED, "averages 9.5, against 0 asked (95% interval 3.74 to 15.3)"),
        (ri.Square(), 50.5, HUNDRED, "no clear bias: prediction minus outcome averages 0, against"),
        (ri.Huber(1), 90.5, HUNDRED, "too high: the average slope is 0.8, against 0 asked"),
        (ri.Percentage(), 1, [1, 2] * 5, "averages -0.375 on their left and 0.125 on their right"),
        (ri.Square(), 0, [5], "too little data to tell: a verdict needs 6 independent rows"),
        (ri.Tilted(0.9), 0, [5] * 5, "too little data to tell"),
    ],
)
def test_the_sentence(loss, theta, y, sentence):
    found = ri.calibration(loss, theta, y, lags=0)
    assert sentence in str(found)
    assert found.verdict in str(found)
    assert str(found).endswith("only a necessary condition.")
    assert str(pickle.loads(pickle.dumps(found))) == str(found)


@pytest.mark.parametrize(
    "loss",
    [
        ri.LogLoss(),
        ri.Poisson(),
        ri.Square(),
        own_log_loss,
        lambda p, y: -y * np.log(p) - (1 - y) * np.log(1 - p),
        tweedie,
    ],
)
def test_every_loss_of_the_mean_tests_the_same_bias(loss):
    found = ri.calibration(loss, [1e-7] + [0.9] * 100, [0] * 101)
    assert (found.verdict, found.bias) == ("too high", pytest.approx(90 / 101))
    assert 0.8 < found.interval.lo < found.bias < found.interval.hi < 1
    assert found.left > 2 * found.standard_error


@pytest.mark.parametrize(
    ("loss", "extreme", "theta", "y"),
    [
        (ri.Gamma(), (1e-7, 1), 9, 1),
        (ri.Percentage(), (1e-7, 2e-7), 9, 1),
        (ri.Fractional(), (1e-7, 2e-7), 9, 1),
        (ri.Logistic(), (-800, 1), 2, -1),
        (ri.Exponential(), (-800, 1), 2, -1),
        (lambda t, y: np.exp(-y * t), (-30, 1), 2, -1),
        (lambda t, y: abs(np.log(t / y)), (1e-7, 1), 9, 1),
    ],
)
def test_one_extreme_forecast_does_not_hide_the_rest(loss, extreme, theta, y):
    found = ri.calibration(loss, [extreme[0]] + [theta] * 100, [extreme[1]] + [y] * 100)
    assert found.verdict == "too high"


def test_a_real_classifier_passes_and_fails_once_its_probabilities_are_cut():
    x, y = datasets.load_breast_cancer(return_X_y=True)
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    p = linear_model.LogisticRegression().fit(x[::2], y[::2]).predict_proba(x[1::2])[:, 1]
    assert ri.calibration(ri.LogLoss(), p, y[1::2]).verdict == "no clear bias"
    assert ri.calibration(ri.LogLoss(), p / 10, y[1::2]).verdict == "too low"


def test_sure_forecasts():
    found = ri.calibration(ri.LogLoss(), [1, 0, 0.75, 1] * 25, [1, 0, 1, 0] * 25)
    assert (found.verdict, found.bias) == ("too high", pytest.approx(0.1875))
    assert ri.calibration(ri.LogLoss(), [0, 1] * 9, [0, 1] * 9).interval == 0
    assert ri.calibration(ri.Poisson(), 0, [0, 1] * 9).verdict == "too low"
    assert ri.calibration(ri.Percentage(), [0, -9] * 9, [2, -4] * 9).verdict == "too low"


@pytest.mark.parametrize(
    ("loss", "theta", "y", "verdict"),
    [
        (ri.LogLoss(), [0.3] * 200 + [0.31] * 200, [0] * 400, "too high"),
        (ri.LogLoss(), 1e-6, ([0] * 99 + [1]) * 4, "too low"),
        (ri.LogLoss(), 0, ([0] * 99 + [1]) * 4, "too low"),
        (ri.Percentage(), 0, [2] * 100, "too low"),
        (ri.Square(), 0, range(1, 401), "too low"),
    ],
)
def test_a_plain_bias_is_found_under_a_drift_a_trend_or_rare_events(loss, theta, y, verdict):
    assert ri.calibration(loss, theta, y).verdict == verdict


def test_weights_are_not_counts():
    found = ri.calibration(ri.LogLoss(), 0.5, [1, 0], weights=[9000, 1000])
    assert found.verdict == "too little data"
    assert "Weights are not counts here" in str(found)
    assert found.interval == ri.Interval(-math.inf, math.inf)


def test_dependence_is_mentioned_when_it_matters():
    errors = np.convolve(np.random.default_rng(1).normal(size=411), np.ones(12), "valid")
    found, alone, given = (ri.calibration(ri.Square(), 0, errors, lags=k) for k in (None, 0, 11))
    assert "dependent" not in str(alone)
    assert found.standard_error > 2 * alone.standard_error < given.standard_error
    assert "allows for dependent rows, up to 11 apart. Calibration" in str(given)
    assert 'pass lags=0, which gives "too low"' in str(ri.calibration(ri.Square(), 40, HUNDRED))
    shuffled = np.random.default_rng(0).permutation(HUNDRED)
    assert "dependent" not in str(ri.calibration(ri.Square(), 40, shuffled))
    assert ri.calibration(ri.Square(), 40, shuffled, lags=20).verdict == "too little data"


@pytest.mark.parametrize("lags", [-1, 1.5, "3"])
def test_lags_are_a_count(lags):
    with pytest.raises(ValueError, match="lags must be None or a whole number"):
        ri.calibration(ri.Square(), 0, HUNDRED, lags=lags)


@pytest.mark.parametrize("freedom", [3, 4, 9.5, 30, 1000])
def test_the_quantile_of_students_t(freedom):
    assert sampling.student_quantile(freedom) == pytest.approx(stats.t.isf(0.025, freedom), 2e-3)


@pytest.mark.parametrize("count", [7, 64])
def test_the_cosine_series(count):
    x = np.random.default_rng(0).normal(size=count)
    assert sampling.cosine_coefficients(x)[1:] == pytest.approx(fft.dct(x, norm="ortho")[1:])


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
    found = ri.calibration(ri.Square(), unit * theta, unit * y, lags=0)
    assert found.standard_error / unit == pytest.approx(stats.sem(2 * (theta - y)))


@pytest.mark.parametrize("loss", [ri.Square(), ri.Absolute()])
def test_only_the_ratios_of_positive_weights_matter(loss):
    found = ri.calibration(loss, 3, [1, 2, 9] * 9, weights=[1, 2, 3] * 9).standard_error
    scaled = ri.calibration(loss, 3, [1, 2, 9, 50] * 9, weights=[100, 200, 300, 0] * 9)
    assert scaled.standard_error == pytest.approx(found) != math.inf
    assert ri.calibration(loss, 3, [1, 2], weights=[1, 0]).standard_error == math.inf


@pytest.mark.parametrize("loss", [ri.LogLoss(), ri.Poisson(), ri.Square(), ri.Expectile(0.9)])
def test_a_rare_event_that_did_not_happen_is_no_bias(loss):
    assert ri.calibration(loss, 0.001, [0] * 50).verdict == "no clear bias"
    assert ri.calibration(loss, 0.1, [0] * 1000).verdict == "too high"


def test_the_variance_of_an_event_is_known():
    found = ri.calibration(ri.LogLoss(), 0.01, [0] * 50)
    assert found.standard_error == pytest.approx((50 * 0.01 * 0.99) ** -0.5)


@pytest.mark.slow
def test_weighted_rows_raise_few_false_alarms():
    """The outcomes are skewed, and their spread and their weight both grow with the input."""
    random, alarms = np.random.default_rng(0), 0
    for scale in random.uniform(1, 5, (500, 400)):
        weights = scale**2 * random.random(400)
        found = ri.calibration(ri.Square(), 4 * scale, random.gamma(4, scale), weights=weights)
        alarms += 0 not in found.interval
    assert 0.02 < alarms / 500 < 0.08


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
