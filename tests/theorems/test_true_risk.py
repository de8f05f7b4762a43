"""The best constant for a distribution, tested on finite ones: P(Y = yᵢ) = pᵢ."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import HALF, average, loss_at, minimizes, risk, variance
from tests.theorems.strategies import inner_levels, laws, predictions, reals


@pytest.mark.theorem("thm-true-mean")
@given(laws(ri.Square()), reals)
def test_the_square_risk_is_the_variance_plus_the_squared_bias(law, c):
    y, p = law
    expectation = ri.mean(y, weights=p)
    assert risk(ri.Square(), c, y, p) == variance(y, p) + (expectation - c) ** 2
    assert ri.minimizers(ri.Square(), y, weights=p) == ri.Interval(expectation, expectation)


@pytest.mark.theorem("thm-true-median")
@given(laws(ri.Absolute()))
def test_c_is_a_best_constant_iff_it_is_a_median(law):
    y, p = law
    best = ri.minimizers(ri.Absolute(), y, weights=p)
    for c in predictions(y):
        is_median = average([yi < c for yi in y], p) <= HALF <= average([yi <= c for yi in y], p)
        assert is_median == minimizes(ri.Absolute(), c, y, p) == (c in best)


@pytest.mark.theorem("thm-true-quantile")
@given(inner_levels, st.data())
def test_c_is_a_best_constant_iff_it_is_a_tau_quantile(tau, data):
    y, p = data.draw(laws(ri.Tilted(tau)))
    best = ri.minimizers(ri.Tilted(tau), y, weights=p)
    for c in predictions(y):
        is_quantile = average([yi < c for yi in y], p) <= tau <= average([yi <= c for yi in y], p)
        assert is_quantile == minimizes(ri.Tilted(tau), c, y, p) == (c in best)


@pytest.mark.theorem("thm-true-quantile")
@given(inner_levels, laws(ri.Absolute()), reals, reals)
def test_the_risk_changes_by_the_integral_of_f_minus_tau(tau, law, a, b):
    (y, p), (a, b) = law, sorted([a, b])
    steps = pairwise(sorted({a, b, *(yi for yi in y if a < yi < b)}))
    integral = sum((average([yi <= s for yi in y], p) - tau) * (t - s) for s, t in steps)
    at_a, at_b = ri.risk(ri.Tilted(tau), [a, b], y, weights=p)
    assert at_b - at_a == integral


@pytest.mark.theorem("thm-true-quantile")
@given(inner_levels, reals, reals)
def test_subtracting_the_loss_at_zero_leaves_a_bound_that_needs_no_moment(tau, c, y):
    loss = ri.Tilted(tau)
    assert abs(loss(c, y) - loss_at(loss, 0, y)) <= max(tau, 1 - tau) * abs(c)
