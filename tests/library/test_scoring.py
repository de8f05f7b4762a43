"""`score` and `skill`, against scikit-learn and against their definitions."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics

import reference_impl as ri


def tweedie(theta, y):
    """The deviance of power 1.5."""
    return 4 * (theta**0.5 - 2 * y**0.5 + y / theta**0.5)


class Cubic(ri.Loss):
    def value(self, theta, y):
        return abs(theta - y) ** 3


# Our function and loss, their metric and its options, and their answer as a multiple of ours.
FOR_COLUMNS_TOO = [
    (ri.score, ri.Square(), "mean_squared_error", {}, 1),
    (ri.score, ri.Absolute(), "mean_absolute_error", {}, 1),
    (ri.score, ri.Tilted(0.9), "mean_pinball_loss", {"alpha": 0.9}, 1),
    (ri.score, ri.Percentage(), "mean_absolute_percentage_error", {}, 1),
    (ri.score, lambda t, y: (np.log1p(t) - np.log1p(y)) ** 2, "mean_squared_log_error", {}, 1),
    (ri.skill, ri.Square(), "r2_score", {}, 1),
    (ri.skill, lambda t, y: (t - y) ** 2, "r2_score", {}, 1),
    (ri.skill, ri.Absolute(), "d2_absolute_error_score", {}, 1),
    (ri.skill, ri.Tilted(0.9), "d2_pinball_score", {"alpha": 0.9}, 1),
]
FOR_ONE_SAMPLE = [
    (ri.score, ri.Poisson(), "mean_poisson_deviance", {}, 2),
    (ri.score, ri.Gamma(), "mean_gamma_deviance", {}, 2),
    (ri.score, tweedie, "mean_tweedie_deviance", {"power": 1.5}, 1),
    (ri.score, ri.LogLoss(), "log_loss", {}, 1),
    (ri.skill, ri.Poisson(), "d2_tweedie_score", {"power": 1}, 1),
    (ri.skill, ri.Gamma(), "d2_tweedie_score", {"power": 2}, 1),
    (ri.skill, tweedie, "d2_tweedie_score", {"power": 1.5}, 1),
    (ri.skill, ri.LogLoss(), "d2_log_loss_score", {}, 1),
]


def forecasts(loss, shape, weighted):
    random = np.random.default_rng(0)
    theta, weights = random.lognormal(size=shape), random.random(shape[0]) if weighted else None
    if isinstance(loss, ri.LogLoss):
        return theta / (1 + theta), random.binomial(1, theta / (1 + theta)), weights
    if isinstance(loss, ri.Poisson) or loss is tweedie:
        return theta, random.poisson(theta), weights
    return theta, theta * random.lognormal(0, 0.5, shape), weights


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("size", [21, 40_000])
@pytest.mark.parametrize("case", FOR_COLUMNS_TOO + FOR_ONE_SAMPLE, ids=lambda case: case[2])
def test_scikit_learn_agrees(case, size, weighted):
    function, loss, metric, options, factor = case
    theta, y, weights = forecasts(loss, (size,), weighted)
    expected = getattr(metrics, metric)(y, theta, sample_weight=weights, **options)
    found = function(loss, theta, y, weights=weights)
    assert type(found) is float
    assert factor * found == pytest.approx(expected, rel=1e-11)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("case", FOR_COLUMNS_TOO, ids=lambda case: case[2])
def test_scikit_learn_agrees_on_each_column(case, weighted):
    function, loss, metric, options, _ = case
    theta, y, weights = forecasts(loss, (51, 3), weighted)
    options = options | {"sample_weight": weights, "multioutput": "raw_values"}
    expected = pytest.approx(getattr(metrics, metric)(y, theta, **options), rel=1e-11)
    assert function(loss, theta, y, weights=weights) == expected
    assert function(loss, theta.T, y.T, weights=weights, axis=1) == expected
    assert function(loss, theta, y, axis=None) == function(loss, theta.ravel(), y.ravel())


def pinball(tau):
    return lambda theta, y: max(tau * (y - theta), (tau - 1) * (y - theta))


@pytest.mark.parametrize(
    ("loss", "definition"),
    [
        (ri.Square(), lambda theta, y: (theta - y) ** 2),
        (ri.Tilted(0.3), pinball(Fraction(3, 10))),
        (ri.Percentage(), lambda theta, y: abs(theta / y - 1)),
        (lambda t, y: np.maximum(t - y, 2 * (y - t)), lambda t, y: max(t - y, 2 * (y - t))),
    ],
)
@given(
    rows=st.lists(
        st.tuples(*[st.fractions(1, 9, max_denominator=6)] * 2, st.integers(0, 3)), min_size=2
    )
)
def test_the_definitions_hold_exactly(loss, definition, rows):
    theta, y, weights = zip(*rows, strict=True)
    assume(len({point for _, point, weight in rows if weight}) > 1)

    def average(predictions):
        return np.dot(weights, [*map(definition, predictions, y)]) / sum(weights)

    # These risks are least at a data point or at the mean.
    least = min(average([c] * len(y)) for c in (*y, np.dot(weights, y) / sum(weights)))
    assert ri.score(loss, theta, y, weights=weights) == average(theta)
    assert ri.skill(loss, theta, y, weights=weights) == 1 - average(theta) / least


def test_one_number_is_a_prediction_for_all():
    assert ri.score(Cubic(), 1, [[0, 1], [3, 1]]).tolist() == [4.5, 0]
    assert ri.skill(Cubic(), 1, [0, 2]) == 0
    assert ri.score(ri.Square(), 1, 3) == ri.score(ri.Square(), [1], [3]) == 4


@pytest.mark.parametrize("function", [ri.score, ri.skill, ri.calibration])
@pytest.mark.parametrize(
    ("shape", "y_shape"),
    [((3, 1), (3,)), ((3,), (3, 1)), ((3,), (3, 3)), ((1,), (3,)), ((2,), (3,))],
)
def test_predictions_never_broadcast(function, shape, y_shape):
    with pytest.raises(ValueError, match="must be one prediction or have the shape of y") as error:
        function(ri.Square(), np.ones(shape), np.ones(y_shape))
    assert ("squeeze" in str(error.value)) == (math.prod(shape) == math.prod(y_shape))


@pytest.mark.parametrize("function", [ri.score, ri.skill, ri.calibration])
def test_bad_predictions_are_named(function):
    with pytest.raises(ValueError, match=r"predictions\[1\] is -1, but Poisson"):
        function(ri.Poisson(), [1, -1], [1, 2])
    with pytest.raises(ValueError, match=r"predictions\[1\] is NaN"):
        function(ri.Square(), [1, math.nan], [1, 2])
    with pytest.raises(ValueError, match="NaN or infinite at θ = -1, y = 2"):
        function(lambda theta, y: (np.log(theta) - np.log(y)) ** 2, [1, -1], [1, 2])


@pytest.mark.parametrize("function", [ri.score, ri.skill, ri.calibration])
def test_tables_are_paired_by_position(function):
    y, expected = pd.Series([1, 2, 9]), function(ri.Square(), [7, 2, 0], [1, 2, 9])
    assert function(ri.Square(), pl.Series([7, 2, 0]), y) == expected
    with pytest.raises(ValueError, match=r"predictions\.reindex\(y\.index\)"):
        function(ri.Square(), pd.Series([0, 2, 7])[::-1], y)


@pytest.mark.parametrize(
    ("loss", "y", "reason"),
    [
        (ri.Square(), [0.1] * 50, "a constant has risk 0"),
        (ri.Square(), [3], "a constant has risk 0"),
        (ri.Square(), [[1, 2], [3, 2]], r"for entry \[1\] of the result: a constant has risk 0"),
        (ri.Gamma(), [0.1] * 3, "a constant has risk 0"),
        (tweedie, [3, 3], "a constant has risk 0"),
        (ri.Tilted(1), [1, 2], "a constant has risk 0"),
        (lambda theta, y: np.maximum(abs(theta - y) - 1, 0), [1, 2], "a constant has risk 0"),
        (ri.Poisson(), [0, 0], "least risk of a constant, but Poisson.. has no minimizer"),
        (ri.LogLoss(), [1, 1], "has no minimizer"),
        (lambda theta, y: theta - y * np.log(theta), [5, 9], "can be negative"),
        (lambda theta, y: (theta - y) ** 2 - 1, [10, 90], "can be negative, and is -1"),
    ],
)
def test_undefined_skill_is_an_error(loss, y, reason):
    with pytest.raises(ValueError, match=reason):
        ri.skill(loss, 0.5, y)


@pytest.mark.parametrize("outcome", [2, 3, 5, 7, 0.1])
def test_the_last_digits_of_a_root_are_not_a_risk(outcome):
    assert ri.skill(tweedie, [outcome, 4], [outcome, 4]) == 1
    with pytest.raises(ValueError, match="a constant has risk 0"):
        ri.skill(tweedie, 1, [outcome, outcome])


@pytest.mark.parametrize("loss", [ri.Poisson(), ri.Gamma(), tweedie])
def test_a_tiny_least_risk_is_still_a_risk(loss):
    assert ri.skill(loss, 3, [3, 3 + 2**-40]) == pytest.approx(-1, rel=1e-4)


def test_skill_against_a_half_line_of_minimizers():
    assert ri.skill(lambda theta, y: 1 + np.maximum(y - theta, 0), [0, 2], [1, 2]) == -0.5


@pytest.mark.parametrize("copies", [1, 50])
@pytest.mark.parametrize(("offset", "unit"), [(2.0**53, 2), (0, 2.0**700), (0, 2.0**-700)])
def test_skill_does_not_depend_on_the_units(offset, unit, copies):
    theta, y = offset + unit * np.tile([[0.0, 1, 1, 1], [0, 0, 1, 1]], copies)
    assert ri.skill(ri.Square(), theta, y) == 0
    assert ri.skill(ri.Square(), y, y) == 1
