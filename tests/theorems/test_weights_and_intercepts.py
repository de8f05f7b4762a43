"""What a weight on the outcome asks for, and what an intercept guarantees."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import HALF, TINY, average, exact, loss_at
from tests.theorems.families import any_loss
from tests.theorems.strategies import (
    fractions,
    inner_levels,
    members,
    numbers,
    positives,
    predictions,
    problems,
    reals,
    samples,
)

weighting = pytest.mark.theorem("thm-weighting")
intercept = pytest.mark.theorem("thm-intercept")
SQUARE, ABSOLUTE = ri.Square(), ri.Absolute()

weight_functions = st.sampled_from(
    [abs, lambda y: 1 / (1 + y * y), lambda y: 1 + 9 * (y >= 1), lambda y: int(y <= 2)]
)


def best_of(loss, candidates, y, w):
    risks = {theta: average([loss(theta, yi) for yi in y], w) for theta in candidates}
    least = min(risks.values())
    return {theta for theta in risks if risks[theta] == least}


def around(answers, y):
    return {*predictions([*y, *answers]), *(t + step for t in answers for step in (-TINY, TINY))}


def reweighted(v, y, w):
    return [wi * v(yi) for yi, wi in zip(y, w or [1] * len(y), strict=True)]


def is_median(theta, y, w):
    return max(average([yi < theta for yi in y], w), average([yi > theta for yi in y], w)) <= HALF


@weighting
@any_loss
@given(weight_functions, st.data())
def test_the_minimizers_of_the_reweighted_data_are_best_under_the_weighted_loss(family, v, data):
    loss, y, w = data.draw(family.problems())
    new = reweighted(v, y, w)
    assume(any(new) and family.has_minimizer(y, new))
    for theta in members(ri.minimizers(loss, y, weights=new)):
        tried = {Fraction(theta), *family.moves(theta, -1), *family.moves(theta, 1)}
        assert theta in best_of(lambda t, yi: v(yi) * loss_at(loss, t, yi), tried, y, w)


@weighting
@given(weight_functions, samples(SQUARE))
def test_a_weighted_square_loss_asks_for_a_ratio_of_means(v, sample):
    y, w = sample
    total = average(map(v, y), w)
    assume(total > 0)
    ratio = average([v(yi) * yi for yi in y], w) / total
    assert best_of(lambda t, yi: v(yi) * (t - yi) ** 2, around([ratio], y), y, w) == {ratio}


def balanced_after(v, sample):
    """Divided by v, weights that were drawn to give ties give them again once reweighted."""
    y, w = sample
    return y, reweighted(lambda yi: Fraction(1) / (v(yi) or 1), y, w)


@weighting
@given(weight_functions, samples(ABSOLUTE))
def test_a_weighted_absolute_loss_asks_for_the_weighted_medians(v, sample):
    y, w = balanced_after(v, sample)
    assume(any(new := reweighted(v, y, w)))
    tried = around(y, y)
    medians = {theta for theta in tried if is_median(theta, y, new)}
    assert best_of(lambda t, yi: v(yi) * abs(t - yi), tried, y, w) == medians


def squared_percentage(theta, y):
    return ((theta - y) / y) ** 2


def share_of_outcome(theta, y):
    return abs(theta - y) / y


def share_of_prediction(theta, y):
    return abs(theta - y) / theta


@weighting
@pytest.mark.parametrize(
    ("loss", "v"), [(share_of_outcome, lambda y: 1 / y), (share_of_prediction, lambda y: y)]
)
@given(sample=samples(ABSOLUTE, positives))
def test_a_relative_error_asks_for_weighted_medians(loss, v, sample):
    y, w = balanced_after(v, sample)
    medians, tried = ri.median(y, weights=reweighted(v, y, w)), around(y, y)
    assert best_of(loss, tried, y, w) == {theta for theta in tried if theta in medians}


@weighting
@given(samples(SQUARE, positives))
def test_the_squared_percentage_error_asks_for_a_ratio_of_reciprocal_moments(sample):
    y, w = sample
    ratio = average([1 / yi for yi in y], w) / average([1 / yi**2 for yi in y], w)
    assert best_of(squared_percentage, around([ratio], y), y, w) == {ratio}


@weighting
def test_worked_relative_errors():
    losses = share_of_outcome, squared_percentage, share_of_prediction
    assert [ri.minimizers(loss, exact(1, 2, 4)) for loss in losses] == exact(1, "4/3", 4)


def risk(loss, fit, y, w=None):
    return average([loss_at(loss, fi, yi) for fi, yi in zip(fit, y, strict=True)], w)


def as_many(values, others):
    return st.lists(values, min_size=len(others), max_size=len(others))


STEPS = [TINY, *exact("1e-9", "1/3", 1, 1000)]


def no_shift_helps(loss, fit, y, w):
    shifts = [side * step for step in STEPS for side in (-1, 1)]
    return min(risk(loss, [fi + t for fi in fit], y, w) for t in shifts) >= risk(loss, fit, y, w)


def no_factor_helps(loss, fit, y, w):
    factors = [(1 + step) ** side for step in STEPS for side in (-1, 1)]
    return min(risk(loss, [t * fi for fi in fit], y, w) for t in factors) >= risk(loss, fit, y, w)


def shifted_fits(loss, z, w, data):
    """(fit, y, residuals): any fit with the residuals z, at its best shifts and at others."""
    fit = data.draw(as_many(reals, z))
    y = [fi + zi for fi, zi in zip(fit, z, strict=True)]
    for t in {*members(ri.minimizers(loss, z, weights=w)), *predictions(z)}:
        yield [fi + t for fi in fit], y, [zi - t for zi in z]


tilted = st.builds(ri.Tilted, inner_levels)
of_the_error = (
    st.sampled_from([SQUARE, ABSOLUTE, ri.Huber(1)])
    | tilted
    | st.builds(ri.Expectile, inner_levels)
)


@intercept
@given(problems(of_the_error), st.data())
def test_no_shift_helps_iff_zero_is_a_best_constant_for_the_residuals(problem, data):
    loss, z, w = problem
    for fit, y, residuals in shifted_fits(loss, z, w, data):
        assert no_shift_helps(loss, fit, y, w) == (0 in ri.minimizers(loss, residuals, weights=w))


@intercept
@given(samples(SQUARE), st.data())
def test_no_shift_lowers_the_square_risk_iff_the_residuals_sum_to_zero(sample, data):
    z, w = sample
    for fit, y, residuals in shifted_fits(SQUARE, z, w, data):
        assert no_shift_helps(SQUARE, fit, y, w) == (average(residuals, w) == 0)


@intercept
@given(problems(tilted), st.data())
def test_no_shift_lowers_the_tilted_risk_iff_few_enough_points_lie_on_each_side(problem, data):
    loss, z, w = problem
    for fit, y, residuals in shifted_fits(loss, z, w, data):
        below, above = (average([side * zi > 0 for zi in residuals], w) for side in (-1, 1))
        assert no_shift_helps(loss, fit, y, w) == (below <= loss.tau and above <= 1 - loss.tau)


@intercept
@given(samples(SQUARE, numbers(0)), st.data())
def test_no_factor_lowers_the_poisson_risk_iff_the_totals_match(sample, data):
    y, w = sample
    shape = data.draw(as_many(positives, y))
    for t in {1, average(y, w) / average(shape, w)} - {0}:
        fit = [t * each for each in shape]
        assert no_factor_helps(ri.Poisson(), fit, y, w) == (average(fit, w) == average(y, w))


@intercept
@given(samples(SQUARE, positives), st.data())
def test_no_factor_lowers_the_gamma_risk_iff_the_ratios_average_one(sample, data):
    y, w = sample
    shape = np.array(data.draw(as_many(positives, y)))
    for t in {1, average(y / shape, w), average(y, w) / average(shape, w)}:
        assert no_factor_helps(ri.Gamma(), t * shape, y, w) == (average(y / (t * shape), w) == 1)


@intercept
@given(tilted, st.lists(st.tuples(fractions(-9, 9), fractions(-9, 9)), min_size=2, max_size=6))
def test_a_best_line_leaves_few_enough_points_on_each_side(loss, pairs):
    x, y = np.array(pairs).T
    # Some best line passes through two of the points, if their x are not all the same.
    lines = [b + (d - b) / (c - a) * (x - a) for a, b in pairs for c, d in pairs if a < c]
    assume(lines)
    fit = min(lines, key=lambda line: risk(loss, line, y))
    assert average((y < fit).tolist()) <= loss.tau
    assert average((y > fit).tolist()) <= 1 - loss.tau


@intercept
def test_a_best_gamma_fit_can_miss_the_total():
    x, y, fit = np.arange(3), np.array(exact(1, 1, 100)), np.array(exact("0.7", 7, 70))
    # The risk of exp(a + b·x) is convex in a and b, and both of its derivatives are 0 here.
    assert sum(1 - y / fit) == sum(x * (1 - y / fit)) == 0
    assert no_factor_helps(ri.Gamma(), fit, y, None)
    assert not no_factor_helps(ri.Poisson(), fit, y, None)
    assert (sum(fit), sum(y)) == (Fraction("77.7"), 102)
