"""Forecasts as models make them are scored, and classes that cannot match are refused."""

import math
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import reference_impl as ri

LOG_LOSS, ZERO_ONE = ri.LogLoss(), ri.ZeroOne()


@pytest.mark.parametrize(
    ("loss", "theta", "y", "weights", "expected"),
    [
        (LOG_LOSS, [1, 0, 0.75], [1, 0, 1], None, -math.log(0.75) / 3),
        (LOG_LOSS, [1, 0, Fraction(3, 4)], [1, 0, 1], [1, 2, 3], -math.log(0.75) / 2),
        (LOG_LOSS, [1, 0], [1, 0], None, 0),
        (LOG_LOSS, 0, [0, 0], None, 0),
        (LOG_LOSS, [1, 0.5], [0, 1], None, math.inf),
        (LOG_LOSS, [0, 0.5], [1, 1], [1e-300, 1], math.inf),
        (LOG_LOSS, [0, 0.5], [1, 1], [0, 1], math.log(2)),
        (LOG_LOSS, [0, 0.5], [0, 1], [1, 0], 0),
        (ri.Poisson(), [0, 2], [0, 0], None, 1),
        (ri.Poisson(), [0, 2], [1, 2], None, math.inf),
        (ri.Percentage(), [0, 5], [2, 4], None, 0.625),
        (ri.Percentage(), [-3, 5], [-4, 4], None, 0.25),
    ],
)
def test_a_score_at_the_edge(loss, theta, y, weights, expected):
    assert ri.score(loss, theta, y, weights=weights) == pytest.approx(expected, rel=1e-13, abs=0)


def test_each_column_and_each_label_has_its_own_sure_forecasts():
    theta, y = [[1, 1, 0.5], [0.5, 0, 0.5]], [[1, 0, 1], [0, 0, 0]]
    assert ri.score(LOG_LOSS, theta, y) == pytest.approx([math.log(2) / 2, math.inf, math.log(2)])
    found = ri.conditional_risk(LOG_LOSS, {"a": 1, "b": 0.5}, list("aabb"), [1, 1, 0, 1])
    assert found == pytest.approx(math.log(2) / 2)


def test_skill_at_the_edge():
    assert ri.skill(LOG_LOSS, [1, 0], [1, 0]) == 1
    assert ri.skill(LOG_LOSS, [0, 0], [1, 0]) == -math.inf
    # The best constant is −1, with risk (0 + 1/2 + 5/4) / 3.
    assert ri.skill(ri.Percentage(), [0, -2, 4], [-1, -2, 4]) == pytest.approx(3 / 7)


def test_the_percentage_error_of_signed_data_is_scikit_learns():
    theta, y = np.random.default_rng(0).normal(size=(2, 500))
    expected = metrics.mean_absolute_percentage_error(y, theta)
    assert ri.score(ri.Percentage(), theta, y) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("loss", "theta", "y", "cause"),
    [
        (LOG_LOSS, [1.01], [1], "at least 0 and at most 1"),
        (ri.Poisson(), [-1], [1], "not negative"),
        (ri.Percentage(), [1], [0], r"y\[0\] is 0, but Percentage loss needs values other than 0"),
        (ZERO_ONE, [1, -1, -1], [1, 0, 0], "code their classes as −1/\\+1, but y as 0/1"),
        (ZERO_ONE, [True, False], [1.0, -1.0], "code their classes as 0/1, but y as −1/\\+1"),
        (ZERO_ONE, -1, [1, 0], "code their classes"),
        (ZERO_ONE, [0.9, 0.2], [1, 0], "such as 0.9 are not classes"),
        (ZERO_ONE, 1, ["0", "1", "1"], "holds 1, of type int, but the labels in y are of another"),
        (ZERO_ONE, ["1", "0"], [1, 0], "of type str"),
        (ZERO_ONE, [b"a"], ["a"], "of type bytes"),
        (ZERO_ONE, ["True"], [True], "of type str"),
    ],
)
def test_what_cannot_be_scored_is_named(loss, theta, y, cause):
    for function in ri.score, ri.skill:
        with pytest.raises((TypeError, ValueError), match=cause):
            function(loss, theta, y)


def test_a_constant_of_another_type_is_refused_everywhere():
    for function in ri.risk, ri.certify, lambda loss, theta, y: loss(theta, y):
        with pytest.raises(TypeError, match="another type"):
            function(ZERO_ONE, 1, ["0", "1"])


@pytest.mark.parametrize(
    ("theta", "y", "expected"),
    [
        ([1, 1, 1], [1, 0, 0], 2 / 3),
        ([1, -1], [1, 1], 1 / 2),
        ([0, 2], [0, 1], 1 / 2),
        ([-1, 0, 1], [0, 0, 1], 1 / 3),
        ([-1, 1, 1], [-1, 0, 1], 1 / 3),
        (["cat", "eel"], np.array(["cat", "dog"]), 1 / 2),
        ([1, Decimal(2)], [0.5, 1.5], 1),
        ([pd.Timestamp(2020, 1, 2)], [datetime(2020, 1, 1)], 1),
    ],
)
def test_a_class_that_is_never_predicted_or_never_seen_is_no_error(theta, y, expected):
    assert ri.score(ZERO_ONE, theta, y) == pytest.approx(expected)
