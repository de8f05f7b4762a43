"""Convexity, one-sided slopes and the optimality condition."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import HALF, LEFT, RIGHT, exact, minimizes, risk, slope
from tests.theorems.families import any_loss, every_convex_loss, every_loss, some_convex_family
from tests.theorems.strategies import reals, shares


@pytest.mark.theorem("thm-convex-risk")
@every_convex_loss
@given(data=st.data(), t=shares)
def test_the_risk_lies_on_or_below_its_chords(family, data, t):
    loss, y, w = data.draw(family.problems())
    a, b = data.draw(family.predictions.values), data.draw(family.predictions.values)
    at_a, at_b, between = (risk(loss, theta, y, w) for theta in (a, b, t * a + (1 - t) * b))
    assert between <= t * at_a + (1 - t) * at_b


@pytest.mark.theorem("thm-convex-risk")
@given(some_convex_family, st.data())
def test_the_slopes_of_a_loss_never_decrease(family, data):
    loss, y = data.draw(family.losses), data.draw(family.outcomes.values)
    thetas = family.candidates([y, data.draw(family.predictions.values)])
    slopes = [loss.slope(theta, y, side) for theta in thetas for side in (LEFT, RIGHT)]
    assert slopes == sorted(slopes)


@pytest.mark.theorem("thm-convex-risk")
@given(some_convex_family, st.data())
def test_the_slope_of_a_chord_grows_as_either_end_moves_right(family, data):
    loss, y, w = data.draw(family.problems())
    a, t, b = sorted(data.draw(st.sets(family.predictions.values, min_size=3, max_size=3)))
    at_a, at_t, at_b = (risk(loss, theta, y, w) for theta in (a, t, b))
    assert (at_t - at_a) / (t - a) <= (at_b - at_a) / (b - a) <= (at_b - at_t) / (b - t)


@pytest.mark.theorem("thm-convex-risk")
def test_a_convex_loss_need_not_give_a_risk_convex_in_the_parameters():
    for model in (lambda a: a**2, abs):
        left, middle, right = (ri.risk(ri.Square(), model(a), [1]) for a in exact(-1, 0, 1))
        assert left == right == 0 < middle


@pytest.mark.theorem("thm-convex-risk")
@given(y=reals, residual=reals)
def test_doubling_a_residual_quadruples_the_square_loss_and_doubles_the_absolute(y, residual):
    assert ri.Square()(y + 2 * residual, y) == 4 * ri.Square()(y + residual, y)
    assert ri.Absolute()(y + 2 * residual, y) == 2 * ri.Absolute()(y + residual, y)


@pytest.mark.theorem("thm-optimality")
@every_loss
@given(data=st.data())
def test_the_slopes_are_the_limits_of_difference_quotients(family, data):
    loss, y, w = data.draw(family.problems())
    theta = data.draw(st.sampled_from(family.candidates(y)) | family.predictions.values)
    certificate = ri.certify(loss, theta, y, weights=w)
    assert family.is_slope(certificate.left, slope(loss, theta, LEFT, y, w))
    assert family.is_slope(certificate.right, slope(loss, theta, RIGHT, y, w))


@pytest.mark.theorem("thm-optimality")
@any_loss
@given(data=st.data())
def test_theta_minimizes_iff_zero_lies_between_its_slopes(family, data):
    loss, y, w = data.draw(family.problems())
    for theta in family.candidates(y):
        at = ri.certify(loss, theta, y, weights=w)
        assert (at.left <= 0 <= at.right) == minimizes(loss, theta, y, w) == at.optimal
        assert at.optimal or risk(loss, at.better, y, w) < risk(loss, theta, y, w)


@pytest.mark.theorem("thm-optimality")
def test_the_absolute_value_is_least_at_its_kink():
    at_zero = ri.certify(ri.Absolute(), 0, [0])
    assert (at_zero.left, at_zero.right, at_zero.optimal) == (-1, 1, True)
    assert not ri.certify(ri.Absolute(), HALF, [0]).optimal
