"""The risk of a reader's loss is finite, infinite or undecided, and never the wrong one."""

import math

import numpy as np
import pytest
from scipy import special, stats

import reference_impl as ri
from reference_impl._distributions.magnitudes import Magnitude
from reference_impl._formulas.recording import record
from tests.library import own


def mirrored_linex(theta, y):
    return own.linex(y, theta)


def percentage(theta, y):
    return abs((theta - y) / y)


@pytest.mark.parametrize(
    ("loss", "theta", "law", "risk"),
    [
        (own.linex, 0, stats.norm(0, 2), math.exp(0.5) - 1),
        (own.linex, 0, stats.laplace(), 1 / 3),
        (mirrored_linex, 0, stats.expon(), 0.5),
        (own.cauchy, 0, stats.cauchy(), math.log(4)),
        (own.cubic, 0, stats.pareto(3.01), 301),
        (own.doubled, 0, stats.lognorm(5), 4 * math.exp(50)),
        (lambda theta, y: abs(theta - y) > 1, 0, stats.cauchy(), 0.5),
        (lambda theta, y: theta != y, 3, stats.poisson(3), 1 - 4.5 * math.exp(-3)),
        (lambda theta, y: (theta - 2 * y) ** 2 < 1e-8, 0.6, stats.uniform(), 1e-4),
        (lambda theta, y: np.exp(y * y / 4), 0, stats.norm(), math.sqrt(2)),
        (lambda theta, y: 1 / abs(y), 0, stats.dgamma(3), 0.5),
        (lambda theta, y: -np.log(1 - y), 0, stats.uniform(), 1),
        (lambda theta, y: y * np.log(y), 0, stats.pareto(1.05), 1.05 / 0.05**2),
        (ri.Poisson(), 1, stats.expon(), 1 - np.euler_gamma),
        (ri.Poisson(), 1, stats.pareto(1.01), 1 - 101 + 1.01 / 0.01**2),
        (ri.Gamma(), 1, stats.gamma(0.01), 0.01 - 1 - special.digamma(0.01)),
        (ri.LogLoss(), 0.5, stats.bernoulli(0.3), math.log(2)),
    ],
)
def test_a_finite_risk(loss, theta, law, risk):
    assert ri.true_risk(loss, theta, law) == pytest.approx(risk, rel=1e-9)


@pytest.mark.parametrize(
    ("loss", "law"),
    [
        (own.linex, stats.t(3)),
        # Under these three the loss is modest wherever floats can hold the density.
        (own.linex, stats.t(1e4)),
        (mirrored_linex, stats.lognorm(0.1)),
        (mirrored_linex, stats.weibull_min(0.9, scale=0.01)),
        (mirrored_linex, stats.laplace(scale=3)),
        (mirrored_linex, stats.geom(0.1)),
        (own.log_cosh, stats.cauchy()),
        (own.cubic, stats.t(3)),
        (own.doubled, stats.zipf(3, loc=0.5)),
        (lambda theta, y: (theta - 1 / y) ** 2, stats.gamma(2)),
    ],
)
def test_an_infinite_risk(loss, law):
    assert ri.true_risk(loss, [1, 2], law).tolist() == [math.inf] * 2
    with pytest.raises(ValueError, match="infinite at every θ"):
        ri.true_minimizers(loss, law)


@pytest.mark.parametrize("scale", [1, 10, 100])
def test_a_pole_counts_however_unlikely_it_is(scale):
    assert ri.true_risk(percentage, 100, stats.norm(100, scale)) == math.inf


def test_a_large_constant_does_not_hide_a_pole():
    assert ri.true_risk(lambda t, y: t * t + 1 / (1 - y), 1e15, stats.uniform()) == math.inf


def test_a_risk_can_be_infinite_at_some_predictions_only():
    risks = ri.true_risk(lambda theta, y: np.exp(theta * y), [-1, 0.5, 1.5], stats.expon())
    assert risks == pytest.approx([0.5, 2, math.inf])


@pytest.mark.parametrize(
    ("loss", "law"),
    [
        (lambda theta, y: theta - y, stats.cauchy()),
        # The first diverges and the second converges, both too slowly to be seen.
        (lambda theta, y: abs(y) / np.log(2 + abs(y)), stats.cauchy()),
        (lambda theta, y: abs(y) ** 0.999 * np.log(2 + abs(y)), stats.cauchy()),
        # These are finite, though floats overflow or cannot reach.
        (own.linex, stats.norm(0, 100)),
        (lambda theta, y: np.log(1 + np.exp(y) + np.exp(-y)), stats.t(3)),
        (lambda theta, y: np.minimum(y * y, 1e300), stats.cauchy()),
        (lambda theta, y: abs(y - 1) ** -0.7, stats.uniform(0, 2)),
    ],
)
def test_a_risk_that_cannot_be_told(loss, law):
    with pytest.raises(ArithmeticError, match="cannot tell"):
        ri.true_risk(loss, 0, law)


@pytest.mark.parametrize(
    ("loss", "law"), [(own.tweedie, stats.norm(100)), (percentage, stats.poisson(1000))]
)
def test_an_outcome_without_a_loss_counts_however_unlikely_it_is(loss, law):
    with pytest.raises(ValueError, match="NaN or infinite at"):
        ri.true_risk(loss, 100, law)
    with pytest.raises(ValueError, match="NaN or infinite at"):
        ri.true_minimizers(loss, law)


@pytest.mark.parametrize(
    "loss",
    [own.linex, own.log_cosh, own.tube, own.tweedie, own.squared_log, own.smape, own.tukey],
)
@np.errstate(all="ignore")
def test_logarithms_give_what_floats_give(loss):
    y = np.array([0, 0.1, 1, 3.5, 9, 300])
    assert record(loss)(2.0, Magnitude.of(y)).floats == pytest.approx(loss(2.0, y), abs=1e-12)


@pytest.mark.parametrize(
    ("curve", "log_y", "log_value"),
    [
        (np.cosh, math.log(900), 900 - math.log(2)),
        (np.expm1, math.log(900), 900),
        (np.log1p, 900, math.log(900)),
        (np.log1p, -900, -900),
        (np.sqrt, 900, 450),
        (lambda y: np.log(np.cosh(y)), 900, 900),
    ],
)
@np.errstate(all="ignore")
def test_logarithms_go_beyond_the_floats(curve, log_y, log_value):
    found = record(lambda _, y: curve(y))(0.0, Magnitude(np.ones(1), np.array([log_y], float)))
    assert (found.sign, found.log) == (1, pytest.approx(log_value))
