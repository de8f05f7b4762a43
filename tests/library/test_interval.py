import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import reference_impl as ri
from reference_impl import Interval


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
        (Interval(Decimal("0.1"), Decimal("0.1")), "0.1", 0.1, True),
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
