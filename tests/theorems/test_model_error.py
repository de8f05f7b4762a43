"""The parts of a model's error. An expectation over samples is taken by listing every sample."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import (
    average,
    exact,
    joint_risk,
    law_given,
    loss_at,
    possible_labels,
    risk,
    variance,
)
from tests.theorems.families import any_loss
from tests.theorems.strategies import joint_laws, laws, points, predictors, reals, weights

SQUARE = ri.Square()
small_laws = laws(SQUARE).filter(lambda law: len(law[0]) <= 4)
sample_sizes = st.integers(1, 3)


def over_samples(statistic, y, p, n):
    """Its expectation over n independent draws."""
    samples, chances = product(y, repeat=n), map(prod, product(p, repeat=n))
    return average(map(statistic, samples), chances)


def best_predictor(loss, x, y, p):
    best = ri.conditional_minimizers(loss, x, y, weights=p)
    return dict.fromkeys(x, next(iter(best.values())).lo) | {k: v.lo for k, v in best.items()}


def hypothesis_spaces(family):
    return st.lists(predictors(family.predictions.values), min_size=1, max_size=4)


@pytest.mark.theorem("thm-excess-risk")
@given(joint_laws(SQUARE), st.lists(predictors(), min_size=1, max_size=4))
def test_no_hypothesis_space_gets_below_the_bayes_risk(law, space):
    bayes = joint_risk(SQUARE, best_predictor(SQUARE, *law), *law)
    assert bayes <= min(joint_risk(SQUARE, f, *law) for f in space)


def estimation_error_and_gap(true, empirical):
    """The worst error of a predictor of least empirical risk, and the largest gap."""
    pairs = list(zip(true, empirical, strict=True))
    fitted = max(ours for ours, seen in pairs if seen == min(empirical))
    return fitted - min(true), max(abs(ours - seen) for ours, seen in pairs)


@pytest.mark.theorem("thm-excess-risk")
@any_loss
@given(data=st.data())
def test_the_estimation_error_is_at_most_twice_the_largest_gap(family, data):
    loss, space = data.draw(family.losses), data.draw(hypothesis_spaces(family))
    x, y, p = data.draw(family.joint_laws(loss))
    counts = data.draw(weights(len(y)))
    risks = ([joint_risk(loss, f, x, y, w) for f in space] for w in (p, counts))
    error, gap = estimation_error_and_gap(*risks)
    assert error <= 2 * gap


@pytest.mark.theorem("thm-excess-risk")
@given(st.permutations([0, 1, 2]), weights(3), weights(3))
def test_the_bound_holds_where_the_sample_can_reverse_the_ranking(row, p, counts):
    """The predictors share the same three losses, each in another order."""
    table = [row[k:] + row[:k] for k in range(3)]
    risks = ([average(losses, w) for losses in table] for w in (p, counts))
    error, gap = estimation_error_and_gap(*risks)
    assert error <= 2 * gap


@pytest.mark.theorem("thm-excess-risk")
def test_the_factor_of_two_is_reached():
    law, y = exact(0, 1, 1, 1), exact(0, 1)
    assert risk(SQUARE, 0, y) == risk(SQUARE, 1, y)
    gap = max(abs(risk(SQUARE, c, y) - risk(SQUARE, c, law)) for c in (0, 1))
    assert risk(SQUARE, 0, law) - risk(SQUARE, 1, law) == 2 * gap > 0


@pytest.mark.theorem("thm-excess-risk")
@given(joint_laws(SQUARE), reals)
def test_the_constants_miss_the_variance_of_the_conditional_mean(law, other):
    x, y, p = law
    in_class = risk(SQUARE, ri.mean(y, weights=p), y, p)
    assert in_class <= risk(SQUARE, other, y, p)
    bayes = joint_risk(SQUARE, best_predictor(SQUARE, *law), *law)
    given_label = [law_given(label, x, p) for label in possible_labels(x, p)]
    means, chances = [average(y, w) for w in given_label], [*map(sum, given_label)]
    assert in_class - bayes == variance(means, chances)


@pytest.mark.theorem("thm-excess-risk")
@given(small_laws, sample_sizes)
def test_the_sample_mean_has_the_expected_estimation_error_var_over_n(law, n):
    in_class = risk(SQUARE, average(*law), *law)
    error = over_samples(lambda sample: risk(SQUARE, ri.mean(sample), *law) - in_class, *law, n)
    assert error == variance(*law) / n


def three_terms(thetas, q, y, p):
    return variance(y, p) + (average(thetas, q) - average(y, p)) ** 2 + variance(thetas, q)


@pytest.mark.theorem("thm-bias-variance")
@given(laws(SQUARE), laws(SQUARE))
def test_an_independent_prediction_pays_noise_squared_bias_and_variance(prediction, law):
    thetas, q = prediction
    assert average([risk(SQUARE, theta, *law) for theta in thetas], q) == three_terms(
        thetas, q, *law
    )


@pytest.mark.theorem("thm-bias-variance")
@given(points(st.tuples(reals, reals)), st.data())
def test_any_other_prediction_is_off_by_twice_its_covariance(pairs, data):
    (thetas, y), p = zip(*pairs, strict=True), data.draw(weights(len(pairs)))
    covariance = average(map(prod, pairs), p) - average(thetas, p) * average(y, p)
    error = average([loss_at(SQUARE, *pair) for pair in pairs], p)
    assert error == three_terms(thetas, p, y, p) - 2 * covariance


@pytest.mark.theorem("thm-bias-variance")
@given(small_laws, sample_sizes)
def test_the_sample_mean_loses_on_new_data_what_it_gains_on_its_own(law, n):
    true = over_samples(lambda sample: risk(SQUARE, ri.mean(sample), *law), *law, n)
    empirical = over_samples(lambda sample: risk(SQUARE, ri.mean(sample), sample), *law, n)
    assert true == (1 + Fraction(1, n)) * variance(*law)
    assert empirical == (1 - Fraction(1, n)) * variance(*law)


@pytest.mark.theorem("thm-bias-variance")
def test_uncorrelated_draws_need_not_be_independent():
    """Two tosses of a coin, and whether they differ."""
    samples = [(a, b, a ^ b) for a, b in product((0, 1), repeat=2)]
    true = average([risk(SQUARE, average(y), [0, 1]) for y in samples])
    empirical = average([risk(SQUARE, average(y), y) for y in samples])
    assert [each / variance([0, 1]) for each in (true, empirical)] == exact("4/3", "2/3")


@pytest.mark.theorem("thm-bias-variance")
@given(small_laws.filter(lambda law: variance(*law) > 0), sample_sizes, reals)
def test_no_other_factor_shrinks_the_mean_as_well(law, n, other):
    def expected_risk(alpha):
        return over_samples(lambda sample: risk(SQUARE, alpha * average(sample), *law), *law, n)

    best = average(*law) ** 2 / (average(*law) ** 2 + variance(*law) / n)
    assert expected_risk(best) < expected_risk(other) or other == best
