"""The optimality condition in expectation, tested on finite distributions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import LEFT, RIGHT, average, minimizes
from tests.theorems.discovery import family_of
from tests.theorems.families import any_convex_loss
from tests.theorems.regions import NONNEGATIVE
from tests.theorems.strategies import inner_levels, positives, reals

pytestmark = pytest.mark.theorem("thm-true-slopes")


@any_convex_loss
@given(data=st.data())
def test_c_is_a_best_constant_iff_zero_lies_between_the_expected_slopes(family, data):
    loss = data.draw(family.losses)
    y, p = data.draw(family.laws(loss))
    best = ri.minimizers(loss, y, weights=p)
    for c in [*family.candidates(y), average(y, p)]:
        left = average([loss.slope(c, yi, LEFT) for yi in y], p)
        right = average([loss.slope(c, yi, RIGHT) for yi in y], p)
        assert (left <= 0 <= right) == minimizes(loss, c, y, p) == (c in best)


@given(reals, reals, inner_levels, family_of(ri.Huber).losses)
def test_bounds_that_tie_each_risk_to_a_moment_of_y(c, y, tau, huber):
    miss, m, delta = abs(c - y), min(tau, 1 - tau), huber.delta
    assert m * miss**2 <= ri.Expectile(tau)(c, y) <= miss**2
    assert m * miss <= ri.Tilted(tau)(c, y) <= miss
    assert delta * miss - delta**2 / 2 <= huber(c, y) <= delta * miss


@given(positives, positives)
def test_bounds_that_tie_the_relative_risks_to_the_mean_of_one_over_y(c, y):
    assert c / y - 1 <= ri.Percentage()(c, y) <= c / y + 1
    assert (c / y + y / c) / 2 - 1 <= ri.Fractional()(c, y) <= c / y + y / c


@given(positives, NONNEGATIVE.values)
def test_the_poisson_loss_grows_at_least_half_as_fast_as_y(c, y):
    assert ri.Poisson()(c, y) >= y / 2 - c
