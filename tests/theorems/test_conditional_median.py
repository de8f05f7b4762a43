"""Conditional medians and quantiles, tested on finite joint distributions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import HALF, average, joint_risk, law_given, possible_labels
from tests.theorems.strategies import (
    inner_levels,
    joint_laws,
    members,
    positives,
    predictions,
    reals,
    samples,
)

ABSOLUTE = ri.Absolute()


def is_conditional_quantile(f, tau, x, y, p):
    """P(Y < f(x) | x) ≤ τ ≤ P(Y ≤ f(x) | x) at every possible x."""
    return all(
        average([yi < f[label] for yi in y], law_given(label, x, p))
        <= tau
        <= average([yi <= f[label] for yi in y], law_given(label, x, p))
        for label in possible_labels(x, p)
    )


def rivals(best, x, y):
    """Whole predictors, which at each label pick one of the minimizers or some other value."""
    anything = st.sampled_from(predictions(y))
    choices = {label: st.sampled_from(members(best[label])) | anything for label in best}
    return st.fixed_dictionaries(dict.fromkeys(x, anything) | choices)


@pytest.mark.theorem("thm-conditional-median")
@given(joint_laws(ABSOLUTE), st.data())
def test_f_minimizes_the_absolute_risk_iff_it_is_a_conditional_median(law, data):
    x, y, p = law
    best = ri.conditional_minimizers(ABSOLUTE, x, y, weights=p)
    f = data.draw(rivals(best, x, y))
    lowest = f | {label: best[label].lo for label in best}
    excess = joint_risk(ABSOLUTE, f, x, y, p) - joint_risk(ABSOLUTE, lowest, x, y, p)
    assert excess >= 0
    assert (excess == 0) == is_conditional_quantile(f, HALF, x, y, p)


@pytest.mark.theorem("thm-conditional-quantile")
@given(inner_levels, st.data())
def test_f_minimizes_the_tilted_risk_iff_it_is_a_conditional_quantile(tau, data):
    loss = ri.Tilted(tau)
    x, y, p = data.draw(joint_laws(loss))
    best = ri.conditional_minimizers(loss, x, y, weights=p)
    f = data.draw(rivals(best, x, y))
    lowest = f | {label: best[label].lo for label in best}
    excess = joint_risk(loss, f, x, y, p) - joint_risk(loss, lowest, x, y, p)
    assert excess >= 0
    assert (excess == 0) == is_conditional_quantile(f, tau, x, y, p)


@pytest.mark.theorem("thm-conditional-median", "thm-conditional-quantile")
@given(st.just(HALF) | inner_levels, st.data())
def test_the_lowest_is_where_the_conditional_distribution_function_reaches_tau(tau, data):
    loss = ABSOLUTE if tau == HALF else ri.Tilted(tau)
    x, y, p = data.draw(joint_laws(loss))
    for label, best in ri.conditional_minimizers(loss, x, y, weights=p).items():
        q = law_given(label, x, p)
        assert best.lo == min(c for c in y if average([yi <= c for yi in y], q) >= tau)
        assert best.hi == max(c for c in y if average([yi < c for yi in y], q) <= tau)


@pytest.mark.theorem("thm-conditional-median")
@given(joint_laws(ABSOLUTE), st.data())
def test_a_best_predictor_is_too_high_and_too_low_at_most_half_of_the_time(law, data):
    x, y, p = law
    best = ri.conditional_minimizers(ABSOLUTE, x, y, weights=p)
    f = dict.fromkeys(x, 0) | {a: data.draw(st.sampled_from(members(best[a]))) for a in best}
    errors = [f[xi] - yi for xi, yi in zip(x, y, strict=True)]
    assert average([e > 0 for e in errors], p) <= HALF <= average([e >= 0 for e in errors], p)


@pytest.mark.theorem("thm-conditional-quantile")
@given(inner_levels, samples(ABSOLUTE), reals, positives)
def test_a_trend_and_a_spread_carry_the_quantiles_of_the_noise(tau, noise, trend, spread):
    z, w = noise
    x, y = ["a"] * len(z), [trend + spread * zi for zi in z]
    best = ri.conditional_minimizers(ri.Tilted(tau), x, y, weights=w)["a"]
    of_noise = ri.quantile(z, tau, weights=w)
    assert best == ri.Interval(trend + spread * of_noise.lo, trend + spread * of_noise.hi)


@pytest.mark.theorem("thm-conditional-median")
@given(samples(ABSOLUTE), reals)
def test_the_mean_of_a_symmetric_law_is_one_of_its_medians(half, centre):
    z, w = half
    y, p = [centre + sign * zi for sign in (-1, 1) for zi in z], w and w + w
    assert ri.mean(y, weights=p) in ri.median(y, weights=p)
