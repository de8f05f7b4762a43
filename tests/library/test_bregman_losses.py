"""The Poisson, Gamma and log losses: their domains have ends, and their values logarithms."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.library.oracle import ExactRisk, is_close, stored

POISSON, GAMMA, LOG_LOSS = ri.Poisson(), ri.Gamma(), ri.LogLoss()
every_size = pytest.mark.parametrize("copies", [1, 50])
every_end = pytest.mark.parametrize(("loss", "end"), [(POISSON, 0), (LOG_LOSS, 0), (LOG_LOSS, 1)])


def no_minimizer(loss, end, place=""):
    reason = f"every outcome is {end}, and its risk keeps falling as θ goes to {end}"
    name = type(loss).__name__
    return pytest.raises(ValueError, match=rf"^{place}{name}\(\) has no minimizer: {reason}$")


@every_end
@every_size
@pytest.mark.parametrize("kind", [int, float, bool, Fraction])
def test_outcomes_that_all_lie_at_an_end_have_no_minimizer(loss, end, kind, copies):
    with no_minimizer(loss, end):
        ri.minimizers(loss, [kind(end)] * copies)
    with no_minimizer(loss, end):
        ri.minimizers(loss, [kind(1 - end), kind(end)] * copies, weights=[0, 0.3] * copies)


@every_end
@every_size
def test_the_group_or_the_column_without_a_minimizer_is_named(loss, end, copies):
    with no_minimizer(loss, end, ".*'b', "):
        ri.conditional_minimizers(loss, list("aabbcc") * copies, [0, 1, end, end, 1, 0] * copies)
    with no_minimizer(loss, end, r".*\b2\b.*, "):
        ri.minimizers(loss, [[0, 1, end, 0], [1, 0, end, 1]] * copies)


@every_end
@pytest.mark.parametrize("theta", [1e-300, 0.5, 1 - 1e-9, Fraction(1, 10**400)], ids=float)
def test_without_a_minimizer_every_prediction_is_beaten(loss, end, theta):
    better = ri.certify(loss, theta, [end, end]).better
    assert 0 < better < 1
    assert abs(Fraction(better) - end) < abs(Fraction(theta) - end)


@every_end
@every_size
def test_a_mean_that_rounds_to_an_end_stays_a_prediction(loss, end, copies):
    y, weights = [end, 1 - end] * copies, [1e300, 1e-300] * copies
    best = ri.minimizers(loss, y, weights=weights).lo
    assert best == np.nextafter(end, 0.5)
    assert ri.certify(loss, best, y, weights=weights).optimal


@pytest.mark.parametrize("loss", [POISSON, GAMMA], ids=repr)
def test_equal_outcomes_below_the_floats_are_not_taken_for_zeros(loss):
    assert ri.minimizers(loss, [Decimal("1e-400")] * 2).lo > 0


@pytest.mark.parametrize(
    "call",
    [
        lambda loss, y: ri.minimizers(loss, y, weights=[1, 0]),
        lambda loss, y: ri.risk(loss, 0.5, y),
        lambda loss, y: ri.certify(loss, 0.5, y),
        lambda loss, y: ri.conditional_minimizers(loss, ["a", "b"], y),
        lambda loss, y: loss(0.5, y),
    ],
)
@pytest.mark.parametrize(
    ("loss", "outside", "rule"),
    [
        (POISSON, -1e-300, "values that are not negative"),
        (GAMMA, 0, "positive values"),
        *((LOG_LOSS, outside, "the values 0 and 1") for outside in (-1, 0.5, 2)),
    ],
)
def test_an_outcome_outside_the_domain(call, loss, outside, rule):
    with pytest.raises(ValueError, match=rf"^y\[1\] is {outside}, but \w+ loss needs {rule}"):
        call(loss, [1, outside])


@pytest.mark.parametrize("call", [ri.risk, ri.certify, ri.Loss.__call__])
@pytest.mark.parametrize(("loss", "end"), [(POISSON, 0), (GAMMA, 0), (LOG_LOSS, 0), (LOG_LOSS, 1)])
def test_an_end_is_no_prediction(call, loss, end):
    with pytest.raises(ValueError, match=rf"^theta is {end}, but \w+ loss needs"):
        call(loss, end, [1])


@every_size
@pytest.mark.parametrize(
    ("loss", "y", "mean", "slope"),
    [
        (POISSON, [0, 2], Fraction(4, 3), Fraction(-5, 3)),
        (GAMMA, [1, 3], Fraction(7, 3), Fraction(-22, 3)),
        (LOG_LOSS, [0, 1], Fraction(2, 3), Fraction(-2, 3)),
    ],
)
def test_fractions_give_exact_minimizers_and_slopes_but_rounded_risks(loss, y, mean, slope, copies):
    y, weights = [Fraction(point) for point in y] * copies, [0.1, 0.2] * copies
    best = ri.minimizers(loss, y, weights=weights)
    assert (best.lo, best.hi, type(best.lo)) == (mean, mean, Fraction)
    assert ri.certify(loss, mean, y, weights=weights).optimal
    assert not ri.certify(loss, mean + Fraction(1, 10**50), y, weights=weights).optimal
    assert ri.certify(loss, Fraction(1, 2), y, weights=weights).left == slope
    least = ri.risk(loss, mean, y, weights=weights)
    assert type(least) is float
    assert is_close(least, ExactRisk(loss, y, weights)(mean))


def assert_values_are_close(loss, theta, y):
    expected = ExactRisk(loss, [y])(stored(theta))
    assert is_close(loss(theta, y), expected)
    assert is_close(loss([theta] * 2, y)[1], expected)
    assert is_close(ri.risk(loss, theta, [y] * 40), expected)


@pytest.mark.parametrize("loss", [POISSON, GAMMA], ids=repr)
@pytest.mark.parametrize("scale", [1e-300, 1e-150, 1, 1e300])
@given(y=st.floats(1, 10), gap=st.floats(-0.9, 0.9), bits=st.integers(0, 4) | st.integers(0, 52))
def test_a_loss_keeps_its_digits_next_to_the_outcome(loss, scale, y, gap, bits):
    assert_values_are_close(loss, scale * y * (1 + gap / 2**bits), scale * y)


@pytest.mark.parametrize("loss", [POISSON, GAMMA], ids=repr)
@pytest.mark.parametrize("digits", [5, 16, 17, 18, 40, 100])
def test_a_fraction_keeps_its_digits_closer_than_any_float(loss, digits):
    assert_values_are_close(loss, 3 + Fraction(1, 10**digits), 3)


EXTREMES = [5e-324, 1e-300, 1, 1e300, 1.7e308]


@pytest.mark.parametrize("loss", [POISSON, GAMMA], ids=repr)
@pytest.mark.parametrize("theta", EXTREMES)
@pytest.mark.parametrize("y", EXTREMES)
def test_a_ratio_beyond_the_floats_does_no_harm(loss, theta, y):
    assert_values_are_close(loss, theta, y)


@pytest.mark.parametrize("loss", [POISSON, LOG_LOSS], ids=repr)
@pytest.mark.parametrize("theta", [5e-324, 1e-300, 1e-17, 1e-9, 1 - 1e-9, 1 - 2**-53])
@pytest.mark.parametrize("y", [0, 1])
def test_a_prediction_next_to_an_end_keeps_its_digits(loss, theta, y):
    assert_values_are_close(loss, theta, y)


@pytest.mark.parametrize(
    "container", [list, np.array, pd.Series, pl.Series, lambda y: np.array(y, np.float32)]
)
def test_truth_values_are_classes(container):
    y = container([True, False, True, True] * 10)
    assert ri.minimizers(LOG_LOSS, y) == ri.Interval(0.75, 0.75)
    assert is_close(ri.risk(LOG_LOSS, 0.1, y), ExactRisk(LOG_LOSS, [1, 0, 1, 1])(0.1))


@pytest.mark.parametrize("loss", [POISSON, LOG_LOSS], ids=repr)
def test_long_groups_and_columns_with_zeros_meet_the_definition(loss):
    random = np.random.default_rng(0)
    y, weights = random.integers(2, size=(50_000, 3)), random.integers(4, size=(50_000, 3))
    x = np.tile(range(3), len(y))
    columns = ri.minimizers(loss, y, weights=weights)
    groups = ri.conditional_minimizers(loss, x, y.ravel(), weights=weights.ravel())
    risks = ri.risk(loss, columns.lo, y, weights=weights)
    for k, totals in enumerate(map(np.bincount, y.T, weights.T)):
        definition = ExactRisk(loss, [0, 1], totals.tolist())
        assert definition.is_least_on(groups[k])
        assert definition.is_least_on(ri.Interval(columns.lo[k], columns.hi[k]))
        assert is_close(risks[k], definition(columns.lo[k]))
