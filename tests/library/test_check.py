"""`check` passes right functions, and fails wrong ones on a simple input."""

import math
import statistics
from fractions import Fraction

import numpy as np
import pytest

import reference_impl as ri
from reference_impl import textbook
from tests.library.oracle import LOSSES
from tests.theorems.definitions import risk

ALARM = ri.Costs({"ring": {"calm": 1, "fire": 0}, "wait": {"calm": 0, "fire": 4}})


def exactly(function, *level):
    return lambda y, w: function([*map(Fraction, y)], [*map(Fraction, w)], *level)


def stock_cost(theta, y):
    return np.maximum(theta - y, 3 * (y - theta))


class Share(ri.Square):
    y_domain = ri.Domain(above=100, below=100.5)


@pytest.mark.parametrize(
    ("function", "loss", "weights"),
    [
        (np.mean, ri.Square(), False),
        (np.mean, Share(), False),
        (np.mean, ri.LogLoss(), False),
        (np.median, ri.Absolute(), False),
        (lambda y: np.quantile(y, 0.9, method="inverted_cdf"), ri.Tilted(0.9), False),
        (lambda y, w: np.quantile(y, 0.75, method="inverted_cdf", weights=w), stock_cost, True),
        (lambda y, w: np.average(y, weights=w), ri.Poisson(), True),
        (textbook.median, ri.Absolute(), True),
        (textbook.fractional_middle, ri.Fractional(), True),
        (exactly(textbook.quantile, Fraction(37, 100)), ri.Tilted(0.37), True),
        (exactly(textbook.quantile, 1), ri.Tilted(1), True),
        (textbook.mode, ri.ZeroOne(), True),
        (statistics.mode, ri.ZeroOne(), False),
        (statistics.multimode, ri.ZeroOne(), False),
        (lambda y: "ring" if np.mean(y == "fire") > 0.2 else "wait", ALARM, False),
    ],
)
def test_a_right_function_passes(function, loss, weights):
    found = ri.check(function, loss, weights=weights)
    assert found
    assert (found.y, found.weights) == (None, None)
    assert str(found).startswith("Passed on all ")


@pytest.mark.parametrize("loss", LOSSES, ids=repr)
def test_every_loss_fails_an_answer_that_is_a_little_off(loss):
    found = ri.check(lambda y: ri.minimizers(loss, y).hi + 1e-6, loss)
    assert not found
    assert len(found.y) <= 2


def swapped_sums(y):
    """The mistake of taking the values below θ, and the reciprocals above."""
    y = np.sort(y)
    cut = max(len(y) // 2, 1)
    return math.sqrt(y[:cut].sum() / (1 / y[-(len(y) - cut) :]).sum())


@pytest.mark.parametrize(
    ("function", "loss"),
    [(lambda y: np.quantile(y, 0.9), ri.Tilted(0.9)), (swapped_sums, ri.Fractional())],
)
def test_the_usual_mistakes_fail_on_three_points(function, loss):
    y = ri.check(function, loss).y
    assert len(y) <= 3
    assert risk(loss, function(y), y) > risk(loss, ri.minimizers(loss, y).lo, y)


def in_place(y):
    y.sort()
    return np.median(y)


@pytest.mark.parametrize(
    ("function", "sentence"),
    [
        (
            np.mean,
            "y = [1, 1, 2]: it returned 1.33333333333, with risk 0.4444. "
            "The minimizer is 1, with risk 0.3333.",
        ),
        (
            lambda y: [np.median(y)] * 2,
            "(1.5, 1.5), with risk 0.5. The minimizers are all of [1, 2]",
        ),
        (lambda y: y[len(y) // 2], "y = [1, 2, 1]"),
        (in_place, "y = [2, 1]: it changed its input, to [1, 2]."),
        (lambda y: y[1], "y = [1]: it raised IndexError: index 1 is out of bounds"),
        (lambda y: math.nan, "it returned nan, which is no prediction. The minimizer is 1"),
        (lambda y: math.inf, "it returned inf"),
        (lambda y: None, "it returned None, which is neither a number nor a pair"),
        (lambda y: "1", "it returned '1', which is neither"),
        (lambda y: np.median(abs(y)), "y = [-14.9]"),
        (lambda y: np.median(np.round(y)), "it returned"),
        (lambda y: np.median(y[:64]), "65 in all"),
    ],
)
def test_a_failure_says_what_came_back_and_what_is_right(function, sentence):
    found = ri.check(function, ri.Absolute())
    assert not found
    assert sentence in repr(found)
    assert len(repr(found)) < 240, "pytest would cut it short"
    assert repr(ri.check(function, ri.Absolute())) == repr(found)


def test_weights_ties_and_balances_are_tried():
    found = ri.check(lambda y, w: np.median(y), ri.Absolute(), weights=True)
    assert (found.y.tolist(), found.weights.tolist()) == ([1, 2], [1, 2])
    assert (
        0
        in ri.check(
            lambda y, w: ri.median(y, weights=w + 1e-9 * (w == 0)), ri.Absolute(), weights=True
        ).weights
    )
    lower = ri.check(lambda y: [ri.quantile(y, 0.37).lo] * 2, ri.Tilted(0.37))
    assert len(lower.y) == 100
    one_mode = ri.check(lambda y: {statistics.mode(y.tolist())}, ri.ZeroOne())
    assert "it returned {0}, with risk 0.5. The minimizers are {0, 1}" in str(one_mode)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((ri.Square(), np.mean), {}, "swap the two"),
        ((4.0, ri.Square()), {}, "your function and then the loss"),
        ((np.mean, ri.Square()), {"weights": [1, 2]}, "True or False"),
        ((np.mean, lambda theta, y: theta - y), {}, "no sample could be checked"),
    ],
)
def test_a_wrong_call_is_named(arguments, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ri.check(*arguments, **options)
