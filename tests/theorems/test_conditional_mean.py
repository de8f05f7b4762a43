"""The best predictor, tested on finite joint distributions: P(X = xᵢ, Y = yᵢ) = pᵢ."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import (
    average,
    joint_risk,
    law_given,
    minimizes,
    possible_labels,
    risk,
    variance,
)
from tests.theorems.families import any_loss, some_family
from tests.theorems.strategies import joint_laws, members, predictors, reals

SQUARE = ri.Square()


def conditional_mean(x, y, p):
    """E[Y | X] from the package, and 0 at a label of probability 0."""
    best = ri.conditional_minimizers(SQUARE, x, y, weights=p)
    assert all(interval.is_unique for interval in best.values())
    return dict.fromkeys(x, 0) | {label: interval.lo for label, interval in best.items()}


def residuals(f, x, y):
    return [yi - f[xi] for xi, yi in zip(x, y, strict=True)]


@pytest.mark.theorem("thm-pointwise")
@given(some_family, st.data())
def test_the_risk_is_the_expectation_of_the_conditional_risk(family, data):
    loss, f = data.draw(family.losses), data.draw(predictors(family.predictions.values))
    x, y, p = data.draw(family.joint_laws(loss))
    total = sum(
        sum(law_given(label, x, p)) * risk(loss, f[label], y, law_given(label, x, p))
        for label in possible_labels(x, p)
    )
    assert joint_risk(loss, f, x, y, p) == total
    assert family.is_reported(ri.conditional_risk(loss, f, x, y, weights=p), total)


@pytest.mark.theorem("thm-pointwise")
@any_loss
@given(data=st.data())
def test_a_predictor_is_best_iff_it_is_best_at_every_possible_x(family, data):
    loss, other = data.draw(family.losses), data.draw(predictors(family.predictions.values))
    x, y, p = data.draw(family.joint_laws(loss))
    best = ri.conditional_minimizers(loss, x, y, weights=p)
    assert sorted(best) == possible_labels(x, p)
    f_star = other | {label: best[label].midpoint for label in best}
    points = list(filter(family.predictions.holds, y))
    f = other | {
        a: data.draw(st.sampled_from([*members(best[a]), other[a], *points])) for a in best
    }
    excess = joint_risk(loss, f, x, y, p) - joint_risk(loss, f_star, x, y, p)
    assert excess >= 0
    assert (excess == 0) == all(f[label] in best[label] for label in best)


@pytest.mark.theorem("thm-conditional-mean")
@given(joint_laws(SQUARE), predictors())
def test_the_risk_is_the_noise_plus_the_squared_distance_from_the_conditional_mean(law, f):
    x, y, p = law
    m = conditional_mean(x, y, p)
    given_each = [law_given(label, x, p) for label in possible_labels(x, p)]
    noise = sum(sum(q) * variance(y, q) for q in given_each)  # E Var(Y | X)
    assert joint_risk(SQUARE, f, x, y, p) == noise + average([(f[a] - m[a]) ** 2 for a in x], p)


@pytest.mark.theorem("thm-conditional-mean")
@given(joint_laws(SQUARE), predictors())
def test_every_other_predictor_is_worse_unless_it_differs_with_probability_zero(law, change):
    x, y, p = law
    m = conditional_mean(x, y, p)
    f = {label: m[label] + change[label] for label in x}
    excess = joint_risk(SQUARE, f, x, y, p) - joint_risk(SQUARE, m, x, y, p)
    assert excess > 0 if any(change[label] for label in possible_labels(x, p)) else excess == 0


@pytest.mark.theorem("thm-conditional-mean")
@given(joint_laws(SQUARE), st.data())
def test_for_vectors_it_holds_coordinate_by_coordinate(law, data):
    x, first, p = law
    second = [data.draw(reals) for _ in first]
    best = ri.conditional_minimizers(SQUARE, x, list(zip(first, second, strict=True)), weights=p)
    for label in possible_labels(x, p):
        for theta, coordinate in zip(best[label].lo, (first, second), strict=True):
            assert minimizes(SQUARE, theta, coordinate, law_given(label, x, p))


@pytest.mark.theorem("thm-conditional-mean")
@given(joint_laws(SQUARE))
def test_the_laws_of_total_expectation_and_total_variance(law):
    x, y, p = law
    m = conditional_mean(x, y, p)
    means = [m[label] for label in x]
    assert average(y, p) == average(means, p)
    assert variance(y, p) == ri.conditional_risk(SQUARE, m, x, y, weights=p) + variance(means, p)


@pytest.mark.theorem("thm-residual-variance")
@given(joint_laws(SQUARE), predictors())
def test_the_risk_is_the_variance_of_the_residual_plus_its_mean_squared(law, f):
    x, y, p = law
    r = residuals(f, x, y)
    for q in [p, *(law_given(label, x, p) for label in possible_labels(x, p))]:
        square_risk = ri.conditional_risk(SQUARE, f, x, y, weights=q)
        assert square_risk == variance(r, q) + average(r, q) ** 2


@pytest.mark.theorem("thm-residual-variance")
@given(joint_laws(SQUARE), predictors())
def test_among_unbiased_predictors_the_risk_is_the_residual_variance(law, f):
    x, y, p = law
    unbiased = {label: f[label] + average(residuals(f, x, y), p) for label in f}
    spread = variance(residuals(unbiased, x, y), p)
    assert ri.conditional_risk(SQUARE, unbiased, x, y, weights=p) == spread
    assert spread >= variance(residuals(conditional_mean(x, y, p), x, y), p)


@pytest.mark.theorem("thm-residual-variance")
@given(joint_laws(SQUARE), predictors())
def test_only_the_conditional_mean_leaves_a_residual_of_conditional_mean_zero(law, other):
    x, y, p = law
    m = conditional_mean(x, y, p)
    for f in (m, other):
        for label in possible_labels(x, p):
            bias = average(residuals(f, x, y), law_given(label, x, p))
            assert (bias == 0) == (f[label] == m[label])
