"""The τ-quantiles minimize the tilted risk."""

from itertools import pairwise
from math import ceil, floor, inf

import pytest
from hypothesis import assume, given

import reference_impl as ri
from tests.theorems.definitions import HALF, LEFT, RIGHT, average, minimizes, slope
from tests.theorems.family import Family
from tests.theorems.strategies import (
    inner_levels,
    levels,
    points,
    positives,
    predictions,
    problems,
    reals,
    samples,
    shares,
)

pytestmark = pytest.mark.theorem("thm-quantile")
tilted_losses = levels.map(ri.Tilted)


def tilted(loss, theta, y):
    return (1 - loss.tau) * (theta - y) if theta >= y else loss.tau * (y - theta)


FAMILY = Family(
    theorem="thm-quantile",
    definition=tilted,
    examples=[ri.Tilted(0.25), ri.Tilted(0.2)],
    limiting_cases=[ri.Tilted(1)],
    any_parameters=tilted_losses,
    moments={1},
)


@given(problems(tilted_losses))
def test_theta_minimizes_iff_it_is_a_tau_quantile(problem):
    loss, y, w = problem
    quantiles = ri.quantile(y, loss.tau, weights=w)
    for theta in predictions(y):
        below = average([yi < theta for yi in y], w)
        above = average([yi > theta for yi in y], w)
        is_quantile = below <= loss.tau <= 1 - above
        assert is_quantile == minimizes(loss, theta, y, w) == (theta in quantiles)
        assert theta in y or is_quantile == (below == loss.tau)


@given(problems(tilted_losses))
def test_the_slopes_compare_the_counts_with_tau(problem):
    loss, y, w = problem
    for theta in predictions(y):
        below = average([yi < theta for yi in y], w)
        above = average([yi > theta for yi in y], w)
        assert slope(loss, theta, LEFT, y, w) == below - loss.tau
        assert slope(loss, theta, RIGHT, y, w) == 1 - loss.tau - above


@given(problems(tilted_losses), shares)
def test_the_risk_is_straight_between_the_data(problem, t):
    loss, y, w = problem
    for a, b in pairwise(sorted(y)):
        at_a, at_b, between = ri.risk(loss, [a, b, t * a + (1 - t) * b], y, weights=w)
        assert between == t * at_a + (1 - t) * at_b


@given(levels, reals, reals)
def test_the_tilted_loss_is_half_the_absolute_loss_plus_a_tilt(tau, theta, y):
    assert ri.Tilted(tau)(theta, y) == (HALF - tau) * (theta - y) + HALF * abs(theta - y)


@given(levels, reals, positives)
def test_predicting_too_low_costs_more_iff_tau_is_above_one_half(tau, y, miss):
    loss = ri.Tilted(tau)
    assert (loss(y - miss, y) > loss(y + miss, y)) == (tau > HALF)


@given(samples(ri.Absolute()))
def test_the_quantiles_at_zero_and_one_are_half_lines(sample):
    y, w = sample
    counted = [yi for i, yi in enumerate(y) if w is None or w[i] > 0]
    assert ri.quantile(y, 0, weights=w) == ri.Interval(-inf, min(counted))
    assert ri.quantile(y, 1, weights=w) == ri.Interval(max(counted), inf)


@given(points(), inner_levels)
def test_on_sorted_data_the_quantiles_are_read_off_at_n_times_tau(y, tau):
    ordered, position = sorted(y), len(y) * tau
    assert ri.quantile(y, tau) == ri.Interval(ordered[ceil(position) - 1], ordered[floor(position)])


@given(problems(tilted_losses), levels)
def test_quantiles_do_not_cross(problem, level):
    loss, y, w = problem
    assume(level != loss.tau)
    lower, upper = (ri.quantile(y, tau, weights=w) for tau in sorted([level, loss.tau]))
    assert lower.hi <= upper.lo


@given(points(positives), positives, inner_levels)
def test_the_newsvendor_does_best_at_a_quantile_of_the_demand(demand, price, cost_share):
    cost = cost_share * price
    profit = {
        t: average([price * min(t, y) - cost * t for y in demand]) for t in predictions(demand)
    }
    best = ri.quantile(demand, (price - cost) / price)
    assert all((profit[order] == max(profit.values())) == (order in best) for order in profit)


def test_worked_quantiles():
    y = [4, 7, 7, 8, 9]
    assert ri.quantile(y, 0.1) == ri.Interval(4, 4)
    assert ri.quantile(y, 0.2) == ri.Interval(4, 7)
    assert ri.quantile(y, 0.5) == ri.Interval(7, 7)
