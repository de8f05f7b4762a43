import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import reference_impl as ri
from reference_impl import Interval
from tests.library.oracle import stored


@pytest.mark.parametrize(
    ("interval", "text", "midpoint", "is_unique"),
    [
        (Interval(2, 9), "[2, 9]", 5.5, False),
        (Interval(7.0, 7.0), "7", 7.0, True),
        (Interval(-1.5, 10.0), "[-1.5, 10]", 4.25, False),
        (Interval(-math.inf, 6), "(-∞, 6]", 6.0, False),
        (Interval(6, math.inf), "[6, ∞)", 6.0, False),
        (Interval(-math.inf, math.inf), "(-∞, ∞)", 0.0, False),
        (Interval(Fraction(1, 3), Fraction(1)), "[1/3, 1]", Fraction(2, 3), False),
        (Interval(Decimal("0.1"), Decimal("0.1")), "0.1", Decimal("0.1"), True),
        (Interval(2**60 + 1, 2**60 + 3), f"[{2**60 + 1}, {2**60 + 3}]", 2**60 + 2, False),
    ],
)
def test_text_midpoint_and_uniqueness(interval, text, midpoint, is_unique):
    assert str(interval) == text
    assert (interval.midpoint, type(interval.midpoint)) == (midpoint, type(midpoint))
    assert interval.is_unique is is_unique


def test_membership_is_exact_and_closed():
    assert all(theta in Interval(2, 9) for theta in (2, 9.0, Fraction(5, 2), np.float32(3)))
    outside = (2 - Fraction(1, 10**30), math.nextafter(9, 10), math.nan, math.inf)
    assert not any(theta in Interval(2, 9) for theta in outside)
    assert np.int64(2**53 + 1) not in Interval(2.0**53, 2.0**53)
    assert -1e308 in Interval(-math.inf, 0)
    assert -math.inf not in Interval(-math.inf, 0)


def test_nan_is_no_member_however_often_it_is_asked():
    """Python compares floats in another way once a line has run a few times."""
    for interval in Interval(2, 9), Interval(2.0, math.inf), ri.median([[1, 5], [3, 5]]):
        assert not any(math.nan in interval or interval == math.nan for _ in range(100))


def test_an_interval_with_axes():
    medians = ri.median([[1, 5], [3, 5]])
    assert str(medians) == "[[1, 3], 5]"
    assert medians.midpoint.tolist() == [2, 5]
    assert medians.is_unique.tolist() == [False, True]
    assert [2, 5] in medians
    assert [2, 6] not in medians
    assert medians == ri.median([[3, 5], [1, 5]]) != ri.median([[1, 5], [4, 5]])


def test_equality():
    assert len({Interval(1, 2), Interval(1.0, 2.0), Interval(1, 3), Interval(0, 2)}) == 3
    assert Interval(1, 2) != (1, 2)
    assert Interval(1, 2) != Interval(np.array([1]), np.array([2]))


def test_both_ends_go_into_the_hash():
    assert len({hash(ri.Interval(lo, hi)) for lo in (1, 2) for hi in (3, 4)}) == 4


ENDS = [
    st.floats(allow_nan=False, allow_infinity=False),
    st.integers(-(2**70), 2**70) | st.integers(10**400, 10**400 + 3),
    st.fractions(),
    st.decimals(allow_nan=False, allow_infinity=False),
    st.sampled_from(["0.1", "0.1" + "0" * 30 + "1", "1e-400", f"{10**400}.5"]).map(Decimal),
    st.floats(-1e9, 1e9).map(lambda number: np.longdouble(number) / 3),
]


@pytest.mark.parametrize("ends", ENDS, ids=range(len(ENDS)))
@given(data=st.data())
def test_every_interval_contains_its_midpoint(ends, data):
    lo, hi = sorted([data.draw(ends), data.draw(ends)], key=stored)
    for interval in Interval(lo, hi), Interval(lo, lo), ri.quantile([lo], 0), ri.quantile([hi], 1):
        assert interval.midpoint in interval
    columns = ri.median([[lo, lo, 0.5], [lo, hi, 0.5]])
    assert columns.midpoint in columns


def test_the_fractional_middle_of_decimals_is_a_float():
    assert repr(ri.fractional_middle([Decimal("0.1")])) == "0.1"


@pytest.mark.parametrize("number", [2, 0.1, Fraction(1, 3), Decimal("0.1"), 2**60 + 1])
def test_one_point_is_that_number(number):
    point = ri.median([-9, number, 2**61])
    assert float(point) == float(number)
    assert point == number == point
    assert {number: "found"}[point] == "found"
    assert point != number + 1
    assert point in Interval(0, 2**61)


def test_equality_with_a_number_is_exact():
    assert Interval(2, 2) == np.float32(2)
    assert Interval(2**60 + 1, 2**60 + 1) != np.float64(2**60)
    assert all(Interval(2, 2) != other for other in (math.nan, "2", None, [2]))
    assert all(Interval(2, 4) != number for number in (2, 3, 4))
    assert Interval(np.array([2]), np.array([2])) != 2


USES = {
    "float": float,
    "risk": lambda theta: ri.risk(ri.Square(), theta, [1, 2, 9]),
    "certify": lambda theta: ri.certify(ri.Absolute(), theta, [1, 2, 9]),
    "score": lambda theta: ri.score(ri.Square(), theta, [1, 2, 9]),
    "in a list": lambda theta: ri.score(ri.Square(), [0.5, theta], [1, 9]),
    "loss": lambda theta: ri.Square()(theta, 9),
    "true_risk": lambda theta: ri.true_risk(ri.Square(), theta, stats.norm()),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_one_point_serves_as_a_prediction_and_more_are_refused(use):
    assert use(ri.median([1, 2, 9])) == use(2)
    with pytest.raises(TypeError, match=r"Interval \[1, 2\].*\.midpoint, \.lo or \.hi"):
        use(ri.median([1, 2]))


def test_points_with_axes_serve_as_predictions():
    y = [[1, 5], [2, 6], [9, 7]]
    assert ri.risk(ri.Absolute(), ri.median(y), y).tolist() == [8 / 3, 2 / 3]
    with pytest.raises(TypeError, match="midpoint"):
        ri.risk(ri.Absolute(), ri.median(y[:2]), y)


@pytest.mark.parametrize(
    ("interval", "text"),
    [
        (Interval(2, 4), "[2.00, 4.00]"),
        (Interval(7.0, 7.0), "7.00"),
        (Interval(Fraction(1, 3), math.inf), "[0.33, ∞)"),
        (Interval(-math.inf, Decimal("0.1")), "(-∞, 0.10]"),
        (Interval(np.array([1, 5]), np.array([3, 5])), "[[1.00, 3.00], 5.00]"),
    ],
)
def test_a_format_applies_to_both_ends(interval, text):
    assert f"{interval:.2f}" == text
    assert f"{interval}" == str(interval) != text
