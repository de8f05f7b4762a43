"""Each wrong claim on the page of mistakes fails on its counterexample."""

from fractions import Fraction
from math import inf, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import reference_impl as ri
from tests.theorems.definitions import HALF, exact, log, minimizes, risk
from tests.theorems.strategies import fractions, points, positives, reals, samples


def swapped_formula(y, k):
    """The wrong fractional middle of sorted data: the two branches of the loss are swapped."""
    return sqrt(sum(y[:k]) / sum(1 / yi for yi in y[k:]))


@pytest.mark.theorem("thm-fractional-middle")
def test_the_swapped_formula_misses_the_fractional_middle():
    y = exact(1, 2, 24)
    wrong = [swapped_formula(y, k) for k in (1, 2)]
    assert [round(theta, 3) for theta in wrong] == [1.359, 8.485]
    assert [round(float(risk(ri.Fractional(), theta, y)), 2) for theta in wrong] == [5.83, 4.19]
    assert risk(ri.Fractional(), ri.fractional_middle(y), y) == 3


@pytest.mark.theorem("thm-fractional-middle")
@given(positives, positives)
def test_two_points_hide_the_swapped_formula(a, b):
    y = sorted([a, b])
    assert swapped_formula(y, 1) / ri.fractional_middle(y) == pytest.approx(1, rel=1e-14)


@pytest.mark.theorem("thm-fractional-middle")
def test_the_fractional_middle_can_be_a_kink_where_no_slope_is_zero():
    assert ri.fractional_middle([1, 2, 3]) == 2
    at_two = ri.certify(ri.Fractional(), 2, [1, 2, 3])
    assert at_two.left < 0 < at_two.right


@pytest.mark.theorem("thm-median")
def test_counting_distinct_values_admits_a_false_median():
    y = [0, 0, 1]
    assert len({yi for yi in y if yi < HALF}) <= len(y) / 2
    assert len({yi for yi in y if yi > HALF}) <= len(y) / 2
    assert HALF not in ri.median(y)
    assert [risk(ri.Absolute(), theta, y) for theta in (HALF, 0)] == exact("1/2", "1/3")


@pytest.mark.theorem("thm-median")
def test_an_even_count_can_have_a_unique_median():
    assert ri.median([1, 1]).is_unique


@pytest.mark.theorem("thm-mean")
def test_the_least_square_risk_has_divisor_n():
    y = [0, 2]
    assert ri.risk(ri.Square(), ri.mean(y), y) == 1
    assert np.var(y, ddof=1) == 2


@pytest.mark.theorem("thm-conditional-median")
@given(fractions(1, 9))
def test_the_conditional_medians_do_not_determine_the_median(middle):
    x, y, p = list("aabb"), [0, middle, 10, middle], [0.3, 0.2, 0.3, 0.2]
    medians = ri.conditional_minimizers(ri.Absolute(), x, y, weights=p)
    assert medians == {"a": ri.Interval(0, 0), "b": ri.Interval(10, 10)}
    assert ri.median(y, weights=p) == ri.Interval(middle, middle)


@pytest.mark.theorem("thm-true-mean")
def test_a_finite_mean_does_not_make_the_square_risk_finite():
    law = stats.pareto(2)  # density 2/y³ on [1, ∞)
    assert law.mean() == 2
    assert [ri.true_risk(ri.Square(), c, law) for c in (0, 2, 10)] == [inf, inf, inf]


@pytest.mark.theorem("thm-true-median")
def test_a_median_does_not_make_the_absolute_risk_finite():
    law = stats.cauchy()
    assert law.median() == 0
    assert [ri.true_risk(ri.Absolute(), c, law) for c in (-1, 0, 10)] == [inf, inf, inf]


@pytest.mark.theorem("thm-quantile")
@given(samples(ri.Absolute()), reals)
def test_at_one_half_the_tilted_loss_is_only_half_the_absolute_loss(sample, theta):
    y, w = sample
    assert ri.risk(ri.Tilted(HALF), theta, y, weights=w) == risk(ri.Absolute(), theta, y, w) / 2
    assert ri.quantile(y, HALF, weights=w) == ri.median(y, weights=w)


@pytest.mark.theorem("thm-quantile")
def test_an_interpolated_quantile_need_not_minimize():
    y, loss = [4, 7, 7, 8, 9], ri.Tilted(0.1)
    assert np.quantile(y, 0.1) == pytest.approx(5.2)
    assert ri.minimizers(loss, y) == ri.Interval(4, 4)
    assert [risk(loss, theta, y) for theta in (Fraction("5.2"), 4)] == exact("0.42", "0.30")


@pytest.mark.theorem("thm-quantile")
@given(points(fractions(-50, 50)), st.data())
def test_an_interpolated_quantile_does_minimize_when_n_times_tau_is_whole(y, data):
    tau = Fraction(data.draw(st.integers(0, len(y))), len(y))
    assert np.quantile(y, tau) in ri.quantile(y, tau)


@pytest.mark.theorem("thm-logistic")
def test_class_weights_do_not_leave_probabilities_alone():
    y, balancing = [1] + [-1] * 9, [9] + [1] * 9
    honest = log(Fraction(1, 9))  # the score of the probability 1/10
    assert minimizes(ri.Logistic(), honest, y)
    assert risk(ri.Logistic(), honest, y, balancing) > risk(ri.Logistic(), 0, y, balancing)
    assert ri.minimizers(ri.Logistic(), y, weights=balancing) == 0


@pytest.mark.theorem("thm-hinge")
def test_a_hinge_score_is_not_a_probability():
    for weights in [51, 49], [99, 1]:
        assert minimizes(ri.Hinge(), 1, [1, -1], weights)
        assert ri.minimizers(ri.Hinge(), [1, -1], weights=weights) == ri.Interval(1, 1)
