"""How far moved points can take the mean and the median."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import HALF, average, exact
from tests.theorems.strategies import points, reals, samples

pytestmark = pytest.mark.theorem("thm-outliers")
anywhere = st.sampled_from(exact("-1e30", "1e30")) | reals


@given(points(), anywhere)
def test_one_moved_point_takes_the_mean_anywhere(y, target):
    others = y[1:]
    assert ri.mean([len(y) * target - sum(others), *others]) == target


@given(points(), st.data())
def test_while_fewer_than_half_move_every_median_stays_among_the_others(kept, data):
    moved = [data.draw(anywhere) for _ in range(len(kept) - 1)]
    for count in range(len(kept)):
        medians = ri.median(kept + moved[:count])
        assert min(kept) <= medians.lo <= medians.hi <= max(kept)


@given(samples(ri.Absolute()), anywhere)
def test_with_weights_it_is_less_than_half_of_the_weight_that_may_move(sample, outlier):
    y, w = sample
    assume(average([i == 0 for i in range(len(y))], w) < HALF)
    medians = ri.median([outlier, *y[1:]], weights=w)
    assert min(y[1:]) <= medians.lo <= medians.hi <= max(y[1:])


@given(points(), anywhere)
def test_half_of_the_points_can_take_a_median_anywhere(kept, target):
    assert target in ri.median(kept + [target] * len(kept))
