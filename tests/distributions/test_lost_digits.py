"""Laws for which one of SciPy's functions loses its digits, and another has to serve."""

import math

import numpy as np
import pytest
from scipy import special, stats

import reference_impl as ri

SQUARE, ABSOLUTE = ri.Square(), ri.Absolute()


def close(expected):
    return pytest.approx(expected, rel=1e-9, abs=0)


def best(loss, law):
    interval = ri.true_minimizers(loss, law)
    assert interval.is_unique
    return interval.lo


def normal_tail(a):
    """The mean and variance of a standard normal variable, given that it exceeds `a`."""
    mean = math.sqrt(2 / math.pi) / special.erfcx(a / math.sqrt(2))
    return mean, 1 - mean * (mean - a)


def beta(a, b):
    return a / (a + b), a * b / (a + b) ** 2 / (a + b + 1)


def moved(moments, loc, scale):
    return loc + scale * moments[0], scale**2 * moments[1]


NORMAL = stats.Normal()
# Each law with its mean and variance.
LAWS = {
    # The quantile function rounds its level to 0 or 1.
    "right tail": (stats.truncate(NORMAL, 13, 20), *normal_tail(13)),
    "endless tail": (stats.truncate(NORMAL, 40), *normal_tail(40)),
    "left tail": (stats.truncate(NORMAL, -42, -40), *moved(normal_tail(40), 0, -1)),
    "moved tail": (3 * stats.truncate(NORMAL, 13, 20) + 5, *moved(normal_tail(13), 5, 3)),
    # The quartiles lie within one float of a pole.
    "pole at 1": (stats.beta(1, 0.01), *beta(1, 0.01)),
    "pole at a rounded end": (stats.beta(1, 0.01, -0.7, 0.1), *moved(beta(1, 0.01), -0.7, 0.1)),
    "pole at 0": (stats.beta(0.001, 5), *beta(0.001, 5)),
    "moved pole": (stats.gamma(0.01, -5, 2), -4.98, 0.04),
    # The density rounds 1 − p, or overflows, and its logarithm does not.
    "geometric": (stats.geom(1e-9), 1e9, 1e18 - 1e9),
    "geometric that nearly adds up": (stats.geom(1e-8), 1e8, 1e16 - 1e8),
    "wider geometric": (stats.geom(1e-12, 0.5), 1e12 + 0.5, 1e24 - 1e12),
    "overflow": (stats.dgamma(200, 1), 1, 200 * 201),
    # The log density is a small difference of huge terms.
    "Poisson": (stats.poisson(1e8), 1e8, 1e8),
    "wider Poisson": (stats.poisson(1e10, 0.5), 1e10 + 0.5, 1e10),
    "Poisson without a median": (stats.poisson(1e13), 1e13, 1e13),
    "made Poisson": (stats.make_distribution(stats.poisson)(mu=1e8), 1e8, 1e8),
    "gamma": (stats.gamma(1e8, 5, 3), 3e8 + 5, 9e8),
    "narrower gamma": (stats.gamma(1e12), 1e12, 1e12),
}


@pytest.mark.parametrize(("law", "mean", "variance"), LAWS.values(), ids=LAWS)
def test_the_mean_and_the_variance(law, mean, variance):
    deviation = math.sqrt(variance)
    assert best(SQUARE, law) == pytest.approx(mean, rel=0, abs=1e-9 * deviation)
    # Away from the mean, the risk also shows an error in the position of the law.
    theta = mean + deviation
    assert ri.true_risk(SQUARE, [mean, theta], law) == close(
        [variance, variance + (theta - mean) ** 2]
    )


@pytest.mark.parametrize(
    "loss",
    [ABSOLUTE, ri.Tilted(0.9), ri.Expectile(0.2), ri.Huber(0.1), ri.Percentage(), ri.Fractional()],
    ids=repr,
)
def test_a_truncated_variable_agrees_with_the_truncated_family(loss):
    variable, family = stats.truncate(NORMAL, 13, 15), stats.truncnorm(13, 15)
    assert best(loss, variable) == pytest.approx(best(loss, family), abs=1e-11)
    assert ri.true_risk(loss, 13.1, variable) == close(ri.true_risk(loss, 13.1, family))


def test_a_law_that_is_piled_up_at_a_pole():
    law = stats.beta(1, 0.01)
    assert best(ABSOLUTE, law) == 1
    assert best(ri.Tilted(0.1), law) == close(1 - 0.9**100)
    # E(Y − θ)⁺ is the integral of P(Y > y) = (1 − y)^0.01.
    assert ri.true_risk(ri.Tilted(1), 1 - 2**-16, law) == close(2 ** (-16 * 1.01) / 1.01)


@pytest.mark.parametrize("mixed", [False, True])
def test_a_risk_that_depends_on_where_a_pile_lies_between_floats_is_refused(mixed):
    law = stats.make_distribution(stats.beta)(a=1, b=0.01)
    with pytest.raises(ArithmeticError, match="cannot tell"):
        ri.true_risk(ri.Tilted(1), 1 - 1e-12, stats.Mixture([law]) if mixed else law)


def test_a_wide_geometric_law():
    p = 1e-9
    law = stats.geom(p)
    assert best(ri.Tilted(0.9), law) == math.ceil(math.log(0.1) / math.log1p(-p))
    assert ri.true_risk(ri.Tilted(1), 30e9, law) == close(math.exp(30e9 * math.log1p(-p)) / p)
    # At θ = 1 the percentage loss is 1 − 1/y.
    assert ri.true_risk(ri.Percentage(), 1, law) == close(1 + p * math.log(p) / (1 - p))


@pytest.mark.parametrize("mean", [1e8, 1e10])
def test_a_wide_poisson_law(mean):
    law = stats.poisson(mean)
    assert best(ABSOLUTE, law) == mean
    # E|Y − μ| is 2μ P(Y = μ), and Stirling's series gives that.
    deviation = math.sqrt(2 * mean / math.pi) * math.exp(-1 / 12 / mean)
    assert ri.true_risk(ABSOLUTE, mean, law) == close(deviation)


@pytest.mark.parametrize("deviations", [-7, 7])
def test_the_far_tails_of_a_wide_poisson_law(deviations):
    # Each probability is μ/k times the last, which loses no digits.
    mean, k = 1e8, 1e8 + np.arange(-200_000, 200_000)
    weights = np.exp(-np.cumsum(np.log1p((k - mean) / mean)))
    loss, theta = ri.Tilted(int(deviations > 0)), mean + 1e4 * deviations
    risk = np.average(loss(theta, k), weights=weights)
    assert ri.true_risk(loss, theta, stats.poisson(mean)) == close(risk)


def test_a_narrow_gamma_law():
    law = stats.gamma(1e8)
    # The median is a − ⅓ + O(1/a), and weighting by 1/y lowers a by 1.
    assert best(ABSOLUTE, law) == pytest.approx(1e8 - 1 / 3, rel=0, abs=1e-6)
    assert best(ri.Percentage(), law) == pytest.approx(1e8 - 4 / 3, rel=0, abs=1e-6)


def test_a_smoothed_density_must_agree_with_the_distribution_function():
    class Mismatched(type(stats.poisson)):
        def _cdf(self, k, mu):
            return super()._cdf(mu + (k - mu) * 1.001, mu)

    with pytest.raises(ArithmeticError, match="density is inaccurate"):
        ri.true_risk(SQUARE, 0, Mismatched()(1e8))
