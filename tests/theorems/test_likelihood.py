"""Greatest likelihood is least risk, and at a best constant the pseudo-residuals can cancel."""

from collections.abc import Callable
from fractions import Fraction
from math import exp, factorial, pi, prod, sqrt
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import reference_impl as ri
from tests.theorems.definitions import (
    HALF,
    LEFT,
    NEGLIGIBLE,
    RIGHT,
    average,
    exact,
    joint_risk,
    log,
    minimizes,
    risk,
    slope,
)
from tests.theorems.families import any_convex_loss
from tests.theorems.strategies import (
    classes,
    fractions,
    inner_levels,
    joint_laws,
    levels,
    members,
    points,
    positives,
    predictions,
    predictors,
    reals,
    shares,
)


class Model(NamedTuple):
    """A row of the page's table. The density is its constant times exp(exponent(θ, y))."""

    loss: ri.Loss
    scale: Fraction
    constant: float
    exponent: Callable
    in_scipy: Callable
    thetas: st.SearchStrategy = fractions(-9, 9)
    outcomes: st.SearchStrategy = fractions(-9, 9)

    def log_likelihood(self, thetas, y, w=None):
        """Less the logarithm of the constant."""
        return average(map(self.exponent, thetas, y), w)


def gaussian(sigma):
    return Model(
        ri.Square(),
        2 * sigma**2,
        1 / (sigma * sqrt(2 * pi)),
        lambda theta, y: -((y - theta) ** 2) / (2 * sigma**2),
        lambda theta, y: stats.norm.pdf(y, theta, float(sigma)),
    )


def laplace(b):
    return Model(
        ri.Absolute(),
        b,
        1 / (2 * b),
        lambda theta, y: -abs(y - theta) / b,
        lambda theta, y: stats.laplace.pdf(y, theta, float(b)),
    )


def asymmetric_laplace(b, tau):
    kappa, width = sqrt(tau / (1 - tau)), b / sqrt(tau * (1 - tau))
    return Model(
        ri.Tilted(tau),
        b,
        tau * (1 - tau) / b,
        lambda theta, y: (-tau if y >= theta else 1 - tau) * (y - theta) / b,
        lambda theta, y: stats.laplace_asymmetric.pdf(y, kappa, theta, width),
    )


POISSON = Model(
    ri.Poisson(),
    1,
    1,
    lambda theta, y: log(theta**y / factorial(int(y))) - theta,
    lambda theta, y: stats.poisson.pmf(y, theta),
    thetas=fractions(1, 9),
    outcomes=st.integers(0, 9).map(Fraction),
)
BERNOULLI = Model(
    ri.LogLoss(),
    1,
    1,
    lambda theta, y: log(theta**y * (1 - theta) ** (1 - y)),
    lambda theta, y: stats.bernoulli.pmf(y, theta),
    thetas=inner_levels,
    outcomes=classes,
)
spreads = fractions(7, 20)
MODELS = {
    "gaussian": spreads.map(gaussian),
    "laplace": spreads.map(laplace),
    "asymmetric-laplace": st.builds(asymmetric_laplace, spreads, inner_levels),
    "poisson": st.just(POISSON),
    "bernoulli": st.just(BERNOULLI),
}
every_model = pytest.mark.parametrize("models", MODELS.values(), ids=MODELS)


@pytest.mark.theorem("thm-likelihood")
@every_model
@given(data=st.data())
def test_the_table_gives_the_densities_of_scipy(models, data):
    model = data.draw(models)
    theta, y = data.draw(model.thetas), data.draw(model.outcomes)
    density = model.constant * exp(model.exponent(theta, y))
    assert density == pytest.approx(model.in_scipy(float(theta), float(y)), rel=1e-9, abs=0)


@pytest.mark.theorem("thm-likelihood")
@every_model
@given(data=st.data())
def test_a_gain_in_log_likelihood_is_a_fall_in_risk_whatever_the_true_law(models, data):
    model = data.draw(models)
    x, y, p = data.draw(joint_laws(model.loss, model.outcomes))
    f, g = data.draw(predictors(model.thetas)), data.draw(predictors(model.thetas))
    of_f, of_g = (model.log_likelihood(map(each.get, x), y, p) for each in (f, g))
    fall = joint_risk(model.loss, g, x, y, p) - joint_risk(model.loss, f, x, y, p)
    assert abs(of_f - of_g - fall / model.scale) < NEGLIGIBLE


@pytest.mark.theorem("thm-likelihood")
@every_model
@given(data=st.data())
def test_the_minimizers_are_more_likely_than_every_other_constant(models, data):
    model = data.draw(models)
    is_allowed = model.loss.theta_domain.holds
    y = data.draw(points(model.outcomes).filter(lambda y: is_allowed(average(y))))
    best = ri.minimizers(model.loss, y)
    [greatest] = {model.log_likelihood([theta] * len(y), y) for theta in members(best)}
    nearby = [best.lo - Fraction(1, 10**9), best.hi + Fraction(1, 10**9)]
    for theta in filter(is_allowed, [*predictions(y), *nearby, data.draw(model.thetas)]):
        assert (model.log_likelihood([theta] * len(y), y) >= greatest) == (theta in best)


@pytest.mark.theorem("thm-likelihood")
def test_a_factor_that_depends_on_theta_moves_the_most_likely_constant():
    def likelihood(theta):
        return prod(stats.norm.pdf([1, 3], theta, theta))

    def suggested_risk(theta):
        return average([(theta - y) ** 2 / theta**2 for y in (1, 3)])

    grid = [k / 100 for k in range(100, 300)]
    assert max(grid, key=likelihood) == round(sqrt(6) - 1, 2)
    assert min(grid, key=suggested_risk) == 2.5


def pseudo_residuals(loss, theta, y):
    """The least and the greatest, from difference quotients of the definition."""
    return [-slope(loss, theta, side, [y]) for side in (RIGHT, LEFT)]


def is_near(found, expected):
    return all(abs(a - b) < NEGLIGIBLE for a, b in zip(found, expected, strict=True))


@pytest.mark.theorem("thm-pseudo-residuals")
@any_convex_loss
@given(data=st.data())
def test_pseudo_residuals_can_cancel_exactly_where_no_prediction_does_better(family, data):
    loss, y, w = data.draw(family.problems())
    best = ri.minimizers(loss, y, weights=w)
    # An irrational minimizer is rounded, and so is no minimizer.
    found = [theta for theta in members(best) if not isinstance(theta, float)]
    for theta in {*family.candidates(y), *map(Fraction, found)}:
        ends = zip(*(pseudo_residuals(loss, theta, yi) for yi in y), strict=True)
        least, greatest = (average(each, w) for each in ends)
        can_cancel = least < NEGLIGIBLE and greatest > -NEGLIGIBLE
        assert can_cancel == minimizes(loss, theta, y, w)
        assert can_cancel or theta not in found


@pytest.mark.theorem("thm-pseudo-residuals")
@any_convex_loss
@given(data=st.data())
def test_any_choice_of_pseudo_residuals_bounds_what_a_move_can_gain(family, data):
    """So where they cancel, no move gains anything."""
    loss, y, w = data.draw(family.problems())
    theta = data.draw(st.sampled_from(family.candidates(y)))
    ends = [pseudo_residuals(loss, theta, yi) for yi in y]
    pull = average([lo + data.draw(shares) * (hi - lo) for lo, hi in ends], w)
    for rival in family.candidates(y):
        gain = risk(loss, theta, y, w) - risk(loss, rival, y, w)
        assert gain <= pull * (rival - theta) + NEGLIGIBLE


@pytest.mark.theorem("thm-pseudo-residuals")
@given(reals, st.just(0) | reals, levels, positives)
def test_the_table_of_pseudo_residuals(theta, residual, tau, delta):
    def jump(below, above):
        return [above if residual > 0 else below, below if residual < 0 else above]

    table = [
        (ri.Square(), [2 * residual] * 2),
        (ri.Absolute(), jump(-1, 1)),
        (ri.Tilted(tau), jump(tau - 1, tau)),
        (ri.Huber(delta), [max(-delta, min(residual, delta))] * 2),
    ]
    for loss, expected in table:
        assert is_near(pseudo_residuals(loss, theta, theta + residual), expected)


@pytest.mark.theorem("thm-pseudo-residuals")
def test_the_points_at_the_median_take_up_the_slack():
    y, chosen = exact(1, 2, 2, 9, 9), [-1, -HALF, -HALF, 1, 1]
    for yi, pull in zip(y, chosen, strict=True):
        least, greatest = pseudo_residuals(ri.Absolute(), 2, yi)
        assert least <= pull <= greatest
    assert sum(chosen) == 0
    assert ri.median(y) == ri.Interval(2, 2)
