"""Four losses have a best constant and a best predictor, tested on finite distributions."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import (
    LEFT,
    RIGHT,
    average,
    joint_risk,
    law_given,
    minimizes,
    possible_labels,
    risk,
)
from tests.theorems.discovery import family_of
from tests.theorems.strategies import predictions

pytestmark = pytest.mark.theorem("thm-true-existence")

four_losses = pytest.mark.parametrize(
    "kind", [ri.Expectile, ri.Huber, ri.Percentage, ri.Fractional]
)
NUDGE = 1 + Fraction(1, 10**9)


@four_losses
@given(data=st.data())
def test_a_best_constant_exists(kind, data):
    loss = data.draw(family_of(kind).losses)
    y, p = data.draw(family_of(kind).laws(loss))
    best = ri.minimizers(loss, y, weights=p)
    if kind in (ri.Expectile, ri.Fractional):
        assert best.is_unique
    if isinstance(best.lo, Fraction):
        assert minimizes(loss, best.lo, y, p)
    else:  # An irrational answer is rounded, but the convex risk must still turn beside it.
        c = Fraction(best.lo)
        assert risk(loss, c / NUDGE, y, p) > risk(loss, c, y, p) < risk(loss, c * NUDGE, y, p)


@four_losses
@given(data=st.data())
def test_a_predictor_is_best_iff_zero_lies_between_its_conditional_slopes(kind, data):
    loss = data.draw(family_of(kind).losses)
    x, y, p = data.draw(family_of(kind).joint_laws(loss))
    found = ri.conditional_minimizers(loss, x, y, weights=p)
    f = {label: data.draw(st.sampled_from(predictions(y))) for label in x}
    best = f | {label: Fraction(found[label].lo) for label in found}

    def slope(label, side):
        return average([loss.slope(f[label], yi, side) for yi in y], law_given(label, x, p))

    excess = joint_risk(loss, f, x, y, p) - joint_risk(loss, best, x, y, p)
    assert excess >= 0
    assert (excess == 0) == all(
        slope(label, LEFT) <= 0 <= slope(label, RIGHT) for label in possible_labels(x, p)
    )
