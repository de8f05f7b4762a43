"""Conditional medians and quantiles, tested on finite joint distributions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import HALF, average, joint_risk, law_given, possible_labels
from tests.theorems.strategies import inner_levels, joint_laws, members, predictions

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
