"""How far moved points can take the mean and the median."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import HALF, RIGHT, TINY, average, exact
from tests.theorems.discovery import family_of
from tests.theorems.strategies import inner_levels, points, positives, reals, samples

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


@given(points(), inner_levels, anywhere)
def test_a_quantile_stays_while_the_share_that_moves_is_below_tau_and_its_complement(y, tau, z):
    moved = min(tau, 1 - tau) - TINY
    quantiles = ri.quantile([*y, z], tau, weights=[(1 - moved) / len(y)] * len(y) + [moved])
    assert min(y) <= quantiles.lo <= quantiles.hi <= max(y)


@given(points(positives), positives)
def test_the_fractional_middle_follows_the_square_root_of_a_far_outlier(kept, beyond):
    target = max(kept) + beyond + 1 / sum(1 / yi for yi in kept)
    outlier = target**2 * sum(1 / yi for yi in kept)
    assert ri.fractional_middle([*kept, outlier]) == target


@given(points(positives), positives)
def test_one_small_point_takes_the_relative_losses_towards_zero(kept, bound):
    y = [*kept, bound / 10**60]
    assert ri.fractional_middle(y) < bound
    assert ri.minimizers(ri.Percentage(), y).hi < bound


@given(family_of(ri.Expectile).losses, points(), anywhere)
def test_one_moved_point_takes_an_expectile_anywhere(loss, kept, target):
    pull = sum(loss.slope(target, yi, RIGHT) for yi in kept)
    outlier = target + pull / (2 * (loss.tau if pull > 0 else 1 - loss.tau))
    assert ri.minimizers(loss, [*kept, outlier]).lo == target
