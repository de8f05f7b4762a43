"""Numbers change type or lose digits only where the documentation says so."""

import math
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import reference_impl as ri
from reference_impl._numbers.scalars import fit_floats, in_short, rounded

LONG = 2**53 + 1
TENTH = np.float32(0.1)


@pytest.mark.parametrize(("theta", "y"), [(LONG, 2.0**53), (2.0**53, LONG)])
def test_a_risk_rounds_neither_a_long_prediction_nor_a_long_outcome(theta, y):
    assert ri.risk(ri.Absolute(), theta, [y]) == 1


@pytest.mark.parametrize("number", [TENTH, np.array(TENTH)], ids=["scalar", "array"])
def test_a_narrow_float_is_a_parameter_as_typed_and_a_prediction_as_stored(number):
    assert ri.Huber(number).delta == ri.Tilted(number).tau == Fraction(1, 10)
    assert ri.certify(ri.Square(), number, [0]).left == 2 * Fraction(float(TENTH))


@pytest.mark.parametrize(
    ("number", "fits"), [(1e300, True), (2**53, True), (LONG, False), (-LONG, False)]
)
def test_which_numbers_floats_hold_exactly(number, fits):
    assert fit_floats(np.array([number])) is fits


def test_data_beside_a_fraction_keep_their_stored_value():
    assert ri.mean([0.1, Fraction(0)]) == Fraction(0.1) / 2


def test_a_list_may_hold_numpy_scalars_and_arrays_of_one_number():
    assert ri.median([np.array(LONG), 0.5, 1e300]).lo == LONG
    assert ri.median([np.int64(LONG), 2.0**53]) == ri.Interval(2**53, LONG)


@pytest.mark.parametrize("dtype", [bool, object])
def test_booleans_are_the_integers_0_and_1(dtype):
    assert repr(ri.median(np.array([True, False], dtype))) == "Interval(lo=0, hi=1)"


def test_fractions_as_weights_give_fractions_out():
    medians = ri.median([1, 2], weights=[Fraction(1), 1])
    assert (type(medians.lo), type(medians.hi)) == (Fraction, Fraction)


@pytest.mark.parametrize("theta", [np.empty(0, int), np.empty(0), np.empty(0, object)])
def test_no_predictions_give_no_risks(theta):
    assert ri.risk(ri.Square(), theta, [1, 2]).shape == (0,)


def test_membership_rounds_nothing_in_a_mixed_list():
    interval = ri.Interval(np.array([2**53, 0]), np.array([2**53, 1]))
    assert [2**53, 0.5] in interval
    assert [LONG, 0.5] not in interval


@pytest.mark.parametrize("sign", [-1, 1])
def test_a_number_past_the_floats_keeps_its_sign(sign):
    assert rounded(Fraction(sign * 10**400)) == sign * math.inf


@pytest.mark.parametrize(
    ("number", "text"),
    [
        ("1.2346e250", "1.235e+250"),
        ("-1.23451e400", "-1.235e+400"),
        ("9.9996e-401", "1e-400"),
        ("1e4000", "1e+4000"),
    ],
)
def test_a_number_of_any_size_prints_its_first_digits(number, text):
    assert in_short(Fraction(number)) == text


@pytest.mark.parametrize("delta", [sys.float_info.min, sys.float_info.max])
def test_a_bare_formula_takes_any_threshold_that_is_a_float(delta):
    assert ri.Huber(Fraction(delta)).slope(0.0, 0.0, 1) == 0


def test_a_bare_formula_on_floats_refuses_a_threshold_beyond_them():
    with pytest.raises(FloatingPointError, match=r"1e\+400 is outside the range of floats"):
        ri.Huber(Decimal("1e400")).slope(0.0, 0.0, 1)
