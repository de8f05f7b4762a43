"""The expectile balances the weighted shortfall against the weighted excess."""

from fractions import Fraction

import pytest
from hypothesis import given

import reference_impl as ri
from tests.theorems.definitions import HALF, average, exact
from tests.theorems.family import Family
from tests.theorems.strategies import inner_levels, predictions, problems, samples

pytestmark = pytest.mark.theorem("thm-expectile")
expectile_losses = inner_levels.map(ri.Expectile)
FAMILY = Family(
    theorem="thm-expectile",
    definition=lambda loss, theta, y: (1 - loss.tau if theta >= y else loss.tau) * (theta - y) ** 2,
    examples=[ri.Expectile(0.1), ri.Expectile(0.8), ri.Expectile(0.9)],
    any_parameters=expectile_losses,
    moments={2},
    rounding_scale=lambda loss, theta, largest: largest,
)


@given(problems(expectile_losses))
def test_the_only_minimizer_is_the_only_solution_of_the_balance(problem):
    loss, y, w = problem
    best = ri.minimizers(loss, y, weights=w)
    assert best.is_unique
    for theta in [best.lo, *predictions(y)]:
        shortfall = average([max(yi - theta, 0) for yi in y], w)
        excess = average([max(theta - yi, 0) for yi in y], w)
        assert (loss.tau * shortfall == (1 - loss.tau) * excess) == (theta in best)


@given(problems(expectile_losses))
def test_it_is_the_mean_with_weight_tau_above_it_and_one_minus_tau_elsewhere(problem):
    loss, y, w = problem
    theta = ri.minimizers(loss, y, weights=w).lo
    v = [(loss.tau if yi > theta else 1 - loss.tau) * (w[i] if w else 1) for i, yi in enumerate(y)]
    assert min(y) <= theta == average(y, v) <= max(y)


@given(inner_levels)
def test_for_two_points_it_moves_steadily_from_one_to_the_other(tau):
    assert ri.minimizers(ri.Expectile(tau), exact(0, 10)).lo == 10 * tau


@given(samples(ri.Square()))
def test_at_one_half_it_is_the_mean(sample):
    y, w = sample
    assert ri.minimizers(ri.Expectile(HALF), y, weights=w).lo == average(y, w)


def test_worked_expectiles():
    assert ri.minimizers(ri.Expectile(0.9), [0, 10]) == ri.Interval(9, 9)
    assert ri.minimizers(ri.Expectile(0.1), exact(0, 1, 2, 3, 50)).lo == Fraction(80, 29)
