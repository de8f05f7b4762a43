"""Inputs on which well-known libraries have gone wrong, each with its right answer."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import reference_impl as ri
from reference_impl import Interval
from tests.library.oracle import LOSSES_OF_AMOUNTS

every_loss = pytest.mark.parametrize("loss", LOSSES_OF_AMOUNTS, ids=repr)
# Repeating the data changes no minimizer, and takes it through each path of the solver.
every_size = pytest.mark.parametrize("copies", [1, 50, 10_000])


@every_size
def test_sums_do_not_overflow(copies):
    assert ri.median([1.1e308, 1.5e308] * copies).midpoint == 1.3e308
    assert ri.mean([1.5e308, 1.5e308, 0.0] * copies) == 1e308
    assert ri.median([1, 2, 30] * copies, weights=[1e308] * 3 * copies) == Interval(2, 2)
    assert ri.mean([1, 2, 30] * copies, weights=[1e308] * 3 * copies) == 11
    assert ri.fractional_middle([1e200, 4e200] * copies) == pytest.approx(2e200, rel=1e-13)
    assert ri.risk(ri.Absolute(), -1e308, [1e308, -1e308] * copies) == 1e308


@every_size
def test_products_do_not_underflow(copies):
    middle = ri.fractional_middle([1e-200, 4e-200] * copies)
    assert middle == pytest.approx(2e-200, rel=1e-13, abs=0)
    tiny = [1e-200, 3e-200] * copies
    assert ri.mean(tiny, weights=[1e-200] * 2 * copies) == pytest.approx(2e-200, rel=1e-13, abs=0)
    assert ri.minimizers(ri.Percentage(), [5e-324, 1e-323, 1e-323] * copies).hi == 1e-323


def test_the_fractional_middle_of_two_huge_points_is_their_geometric_mean():
    assert ri.fractional_middle([1e200, 4e200]) == 2e200


@every_size
def test_the_mean_survives_cancellation(copies):
    assert ri.mean(np.array([2**25, 1, 1, -(2**25)] * copies, dtype=np.float32)) == 0.5
    assert ri.mean([1e300, 1e-300, -1e300, 3e-300] * copies) == 1e-300


@every_size
@every_loss
@pytest.mark.parametrize("weight", [None, 0.3])
def test_constant_data_give_that_constant(loss, weight, copies):
    weights = weight and [weight] * 3 * copies
    assert ri.minimizers(loss, [0.7] * 3 * copies, weights=weights) == Interval(0.7, 0.7)


@every_size
def test_small_integer_types_do_not_wrap(copies):
    medians = ri.median(np.array([-90, 110] * copies, dtype=np.int8))
    assert (medians, medians.midpoint) == (Interval(-90, 110), 10)
    y = np.array([3, 200] * copies, dtype=np.uint8)
    assert ri.risk(ri.Square(), 40, y) == 13484.5
    assert ri.Square()(np.uint8(40), y)[:2].tolist() == [37**2, 160**2]
    assert ri.median([True, False, True, False] * copies) == Interval(0, 1)
    assert ri.mean([1, 4] * copies, weights=np.array([200, 100] * copies, dtype=np.uint8)) == 2


@every_size
@pytest.mark.parametrize("base", [2**53, 2**63, 2**70, -(2**53) - 8])
def test_long_integers_keep_their_last_digit(base, copies):
    y = [base + 5, base + 1, base + 3] * copies
    assert ri.median(y) == Interval(base + 3, base + 3)
    assert ri.median(y).midpoint == base + 3
    assert base + 4 not in ri.median(y)
    assert ri.minimizers(ri.Square(), y) == Interval(base + 3, base + 3)
    assert ri.risk(ri.Absolute(), base + 3, y) == 4 / 3
    assert ri.Absolute()(base + 3, y[:3]).tolist() == [2, 2, 0]


def test_a_list_of_mixed_types_is_not_rounded():
    assert ri.median([0.5, 2**53 + 1, 2.0**60]).lo == 2**53 + 1
    assert ri.median([-1, 2**63 + 1, 2**63 + 3]).lo == 2**63 + 1
    assert ri.median([[0.5, 2**53 + 1]] * 3).lo.tolist() == [0.5, 2**53 + 1]
    assert ri.median([np.array([0.5]), np.array([2**53 + 1]), np.array([1e30])]).lo == [2**53 + 1]


@every_size
def test_levels_mean_what_was_typed(copies):
    assert ri.quantile([*range(10, 251, 10)] * copies, 0.28) == Interval(70, 80)
    assert ri.quantile([4, 7, 9] * copies, 1 / 3) == Interval(4, 7)
    assert ri.quantile([*range(10)] * copies, np.float32(0.3)) == Interval(2, 3)
    assert ri.quantile([*range(10)] * copies, Decimal("0.3")) == Interval(2, 3)
    assert ri.quantile([*range(10)] * copies, 0.1 * 3) == Interval(3, 3)


@every_size
@pytest.mark.parametrize(
    ("weights", "medians"),
    [
        ([0.1, 0.2, 0.3], (2, 9)),
        (np.array([0.1, 0.2, 0.3], dtype=np.float32), (2, 9)),
        (np.array([0.1, 0.2, 0.3], dtype=np.float16), (2, 9)),
        ([np.float32(0.1), 0.2, 0.3], (2, 9)),
        ([Fraction(1, 10), 0.2, Decimal("0.3")], (2, 9)),
        ([1 / 3, 1 / 6, 1 / 2], (2, 9)),
        ([1e22, 9e22, 1e23], (2, 9)),
        ([0.1, 0.2, 0.1 * 3], (9, 9)),
        ([4, 0, 4], (1, 9)),
        ([1e17, 1, 1e17], (2, 2)),
        ([5e-324, 4.4e-323, 5e-323], (9, 9)),
    ],
)
def test_weights_mean_what_was_typed(weights, medians, copies):
    repeated = np.tile(weights, copies) if isinstance(weights, np.ndarray) else weights * copies
    assert ri.median([1, 2, 9] * copies, weights=repeated) == Interval(*medians)


@every_size
def test_subnormal_weights_mean_what_was_typed_in_averages(copies):
    y, weights = [49.0, 0.0] * copies, [5e-324, 4.4e-323] * copies
    assert ri.mean(y, weights=weights) == 5
    assert ri.risk(ri.Absolute(), 0, y, weights=weights) == 5


def test_only_small_floats_are_read_as_simple_fractions():
    assert ri.Tilted(1 / 1000).tau == Fraction(1, 1000)
    assert ri.Tilted(1 / 999).tau == Fraction(1, 999)
    assert ri.Tilted(1 / 1001).tau == Fraction(str(1 / 1001))
    assert ri.Huber(10**9 - 1 / 3).delta == 10**9 - Fraction(1, 3)
    assert ri.Huber(10**9 + 1 / 3).delta == Fraction("1000000000.3333334")


def test_parameters_beyond_the_floats_keep_their_digits():
    assert ri.risk(ri.Tilted(5e-324), 0, [2.0**1000]) == float(Fraction("5e-324") * 2**1000)
    assert ri.Huber(10**400)(0, 3) == 4.5
    assert ri.risk(ri.Tilted(0.999999999999), 1, [0]) == 1e-12


@every_size
def test_points_of_weight_zero_do_not_count(copies):
    y = [-7, 6, 8] * copies
    assert ri.quantile(y, 0, weights=[0, 2, 1] * copies) == Interval(-math.inf, 6)
    assert ri.quantile(y, 1, weights=[1, 2, 0] * copies) == Interval(6, math.inf)
    assert ri.median([2, 5, 11] * copies, weights=[4, 0, 4] * copies) == Interval(2, 11)
    assert ri.risk(ri.Square(), 0, [2, 1e300] * copies, weights=[1, 0] * copies) == 4


def test_weights_follow_the_axis():
    medians = ri.median([[5, 1, 9], [2, 8, 4]], weights=[1, 1, 3], axis=1)
    assert medians.lo.tolist() == medians.hi.tolist() == [9, 4]


@pytest.mark.parametrize("scale", [1, 2.0**-40, 2.0**40, 2.0**-1000])
def test_scaling_the_data_scales_the_answer_and_nothing_else(scale):
    y = np.array([0, 1, 2, 3, 50]) * scale
    assert ri.minimizers(ri.Expectile(0.1), y).lo == 80 / 29 * scale
    assert ri.minimizers(ri.Huber(scale), [0, 10 * scale]) == Interval(scale, 9 * scale)
    assert ri.minimizers(ri.Huber(scale), [0, 0, 3 * scale]).lo == scale / 2
    assert ri.minimizers(ri.Percentage(), y[1:]) == Interval(scale, scale)


@every_size
def test_huber_loss_hears_a_light_point_between_two_heavy_ones(copies):
    y, weights = [-1e300, 0.25, 1e300] * copies, [1e17, 1, 1e17] * copies
    assert ri.minimizers(ri.Huber(1), y, weights=weights) == Interval(0.25, 0.25)


def test_a_risk_beyond_the_floats_is_infinite():
    assert ri.risk(ri.Square(), 0, [1e200]) == ri.Square()(0, 1e200) == math.inf


def test_a_minimizer_beyond_the_floats_is_a_data_point_or_an_error():
    assert ri.median([10**400]).midpoint == 10**400
    with pytest.raises(ValueError, match="beyond the range of float64"):
        ri.mean([-(10**400), 0])


@every_loss
def test_numpy_error_settings_change_nothing(loss):
    y, weights = np.geomspace(1e-310, 1e308, 41), np.geomspace(1e308, 1e-310, 41)
    expected = ri.minimizers(loss, y, weights=weights), ri.risk(loss, 1, y, weights=weights)
    with np.errstate(all="raise"):
        found = ri.minimizers(loss, y, weights=weights), ri.risk(loss, 1, y, weights=weights)
        assert ri.mean(y) > 0
    assert found == expected
