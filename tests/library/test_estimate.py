"""Arithmetic on estimates never loses the true value."""

import operator
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference_impl._estimate import Estimate, Unsettled, sign, square_root

sizes = st.fractions(Fraction(1, 100), 100, max_denominator=100)
numbers = sizes | sizes.map(operator.neg)


@st.composite
def estimates(draw, centres=numbers):
    centre = draw(centres)
    return Estimate(centre, abs(centre) * draw(st.integers(1, 9)) / 10)


def ends(amount):
    if isinstance(amount, Estimate):
        return amount.centre - amount.radius, amount.centre + amount.radius
    return (amount,)


def assert_tightly_encloses(operation, a, b):
    result = operation(a, b)
    assert result.radius == max(
        abs(operation(s, t) - result.centre) for s in ends(a) for t in ends(b)
    )


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.truediv])
@given(estimates(), estimates() | numbers)
def test_sums_and_quotients(operation, a, b):
    assert_tightly_encloses(operation, a, b)
    assert_tightly_encloses(operation, b, a)


@given(estimates(), numbers)
def test_multiples(a, factor):
    assert_tightly_encloses(operator.mul, factor, a)


@given(estimates(sizes) | sizes)
def test_square_roots(amount):
    roots = ends(square_root(amount))
    assert all(max(roots[0], 0) ** 2 <= end <= roots[-1] ** 2 for end in ends(amount))


@pytest.mark.parametrize("centre", [-1, 0, 1])
def test_an_estimate_that_may_be_zero_has_no_sign_quotient_or_root(centre):
    rough = Estimate(Fraction(centre), Fraction(1))
    for question in (sign, square_root, lambda divisor: Fraction(1) / divisor):
        with pytest.raises(Unsettled):
            question(rough)
