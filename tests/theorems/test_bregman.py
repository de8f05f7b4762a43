"""Every Bregman loss asks for the mean. Logarithms are taken to hundreds of digits."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import NEGLIGIBLE, average, exact, log, loss_at, possible_labels
from tests.theorems.family import Family
from tests.theorems.regions import BINARY, NONNEGATIVE, POSITIVE, PROBABILITIES
from tests.theorems.strategies import fractions, inner_levels, joint_laws, reals, samples, shares


def xlog(a, b):
    """a·log b, where 0·log 0 = 0."""
    return a * log(b) if a else 0


def asks_for_the_mean(loss, definition, **details):
    # No outcome is negative, so nothing cancels in the mean.
    rounded = {"is_rational": False, "rounding_scale": lambda loss, theta, largest: theta}
    return Family("thm-bregman", definition, [loss], **rounded, **details)


POISSON_FAMILY = asks_for_the_mean(
    ri.Poisson(),
    lambda loss, theta, y: theta - y + xlog(y, y) - xlog(y, theta),
    moments={1},
    predictions=POSITIVE,
    outcomes=NONNEGATIVE,
)
GAMMA_FAMILY = asks_for_the_mean(
    ri.Gamma(),
    lambda loss, theta, y: y / theta - log(y) + log(theta) - 1,
    moments={1},
    predictions=POSITIVE,
    outcomes=POSITIVE,
    is_convex=False,
)
LOG_LOSS_FAMILY = asks_for_the_mean(
    ri.LogLoss(),
    lambda loss, theta, y: -log(theta if y == 1 else 1 - theta),
    moments=set(),
    predictions=PROBABILITIES,
    outcomes=BINARY,
)


class Bregman(NamedTuple):
    phi: Callable
    phi_slope: Callable
    usual_form: Callable
    outcomes: st.SearchStrategy
    is_inside: Callable

    def loss(self, theta, y):
        return self.phi(y) - self.phi(theta) - self.phi_slope(theta) * (y - theta)

    def risk(self, theta, y, w=None):
        return average([self.loss(theta, yi) for yi in y], w)


SQUARE = Bregman(
    phi=lambda y: y**2,
    phi_slope=lambda t: 2 * t,
    usual_form=ri.Square(),
    outcomes=reals,
    is_inside=lambda t: True,
)
BRIER = SQUARE._replace(outcomes=shares, is_inside=lambda t: 0 < t < 1)
POISSON = Bregman(
    phi=lambda y: xlog(y, y) - y,
    phi_slope=log,
    usual_form=partial(loss_at, ri.Poisson()),
    outcomes=fractions(0, 9),
    is_inside=lambda t: t > 0,
)
GAMMA = Bregman(
    phi=lambda y: -log(y),
    phi_slope=lambda t: -1 / t,
    usual_form=partial(loss_at, ri.Gamma()),
    outcomes=fractions(1, 50),
    is_inside=lambda t: t > 0,
)
LOG_LOSS = Bregman(
    phi=lambda y: xlog(y, y) + xlog(1 - y, 1 - y),
    phi_slope=lambda t: log(t / (1 - t)),
    usual_form=lambda t, y: xlog(y, y / t) + xlog(1 - y, (1 - y) / (1 - t)),
    outcomes=st.sampled_from(exact(0, 1)) | shares,
    is_inside=lambda t: 0 < t < 1,
)
every_instance = pytest.mark.parametrize(
    "bregman",
    [SQUARE, BRIER, POISSON, GAMMA, LOG_LOSS],
    ids=["square", "brier", "poisson", "gamma", "log-loss"],
)


@pytest.mark.theorem("thm-bregman")
@every_instance
@given(data=st.data())
def test_each_named_loss_is_the_bregman_loss_of_its_phi(bregman, data):
    theta, y = data.draw(bregman.outcomes.filter(bregman.is_inside)), data.draw(bregman.outcomes)
    assert abs(bregman.loss(theta, y) - bregman.usual_form(theta, y)) < NEGLIGIBLE


@pytest.mark.theorem("thm-bregman", "thm-true-bregman")
@every_instance
@given(data=st.data())
def test_the_mean_is_the_only_minimizer_if_it_lies_inside(bregman, data):
    y, w = data.draw(samples(ri.Square(), bregman.outcomes))
    theta, mean = data.draw(bregman.outcomes.filter(bregman.is_inside)), ri.mean(y, weights=w)
    assume(bregman.is_inside(mean))
    excess = bregman.risk(theta, y, w) - bregman.risk(mean, y, w)
    assert abs(excess - bregman.loss(theta, mean)) < NEGLIGIBLE
    assert (excess > NEGLIGIBLE) == (theta != mean)


@pytest.mark.theorem("thm-true-bregman")
@every_instance
@given(data=st.data())
def test_the_conditional_mean_is_the_only_best_predictor(bregman, data):
    x, y, p = data.draw(joint_laws(ri.Square(), bregman.outcomes))
    best = ri.conditional_minimizers(ri.Square(), x, y, weights=p)
    means = {label: best[label].lo for label in possible_labels(x, p)}
    assume(all(map(bregman.is_inside, means.values())))
    other = bregman.outcomes.filter(bregman.is_inside)
    f = {label: data.draw(st.just(mean) | other) for label, mean in means.items()}

    def risk(f):
        return sum(pi * bregman.loss(f[xi], yi) for xi, yi, pi in zip(x, y, p, strict=True) if pi)

    excess = risk(f) - risk(means)
    assert excess > -NEGLIGIBLE
    assert (excess > NEGLIGIBLE) == (f != means)


@pytest.mark.theorem("thm-bregman")
@given(PROBABILITIES.values, BINARY.values)
def test_the_log_loss_is_that_bregman_loss_on_two_classes(theta, y):
    assert ri.LogLoss()(theta, y) == pytest.approx(LOG_LOSS.loss(theta, y), rel=1e-13, abs=0)


@pytest.mark.theorem("thm-bregman")
def test_the_gamma_loss_is_not_convex_in_theta():
    left, middle, right = (GAMMA.loss(theta, Fraction(1)) for theta in exact(2, 4, 6))
    assert middle > (left + right) / 2 + NEGLIGIBLE


@pytest.mark.theorem("thm-bregman")
@pytest.mark.parametrize(("bregman", "end"), [(POISSON, 0), (LOG_LOSS, 0), (LOG_LOSS, 1)])
@given(theta=inner_levels)
def test_if_the_mean_is_an_end_every_prediction_is_beaten_by_one_halfway_there(bregman, end, theta):
    y, halfway = exact(end, end, end), (theta + end) / 2
    gain = bregman.risk(theta, y) - bregman.risk(halfway, y)
    assert gain > NEGLIGIBLE
    assert abs(gain - 2 * bregman.loss(theta, halfway) - bregman.loss(halfway, theta)) < NEGLIGIBLE
