"""Risks and minimizers that are known in closed form."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import special, stats

import reference_impl as ri

SQUARE, ABSOLUTE = ri.Square(), ri.Absolute()
PERCENTAGE, FRACTIONAL = ri.Percentage(), ri.Fractional()


def close(expected, rel=1e-10):
    return pytest.approx(expected, rel=rel, abs=0)


def best(loss, law):
    interval = ri.true_minimizers(loss, law)
    assert interval.is_unique
    return interval.lo


@pytest.mark.parametrize(
    ("loc", "scale"), [(0, 1), (500, 1), (1e9, 1), (0, 1e-9), (0, 1e9), (-3, 1e-9), (0, 1e-140)]
)
def test_the_normal_law_at_any_location_and_scale(loc, scale):
    law = stats.norm(loc, scale)
    for loss in SQUARE, ABSOLUTE, ri.Huber(scale), ri.Expectile(0.5):
        assert best(loss, law) == loc
    assert ri.true_risk(SQUARE, loc, law) == close(scale**2)
    assert ri.true_risk(ABSOLUTE, loc, law) == close(scale * math.sqrt(2 / math.pi))
    decile = loc + scale * special.ndtri(0.9)
    assert abs(best(ri.Tilted(0.9), law) - decile) <= 1e-10 * scale + 8 * math.ulp(loc)


@pytest.mark.parametrize("sigma", [0.001, 1, 5])
def test_the_lognormal_law(sigma):
    law, s = stats.lognorm(sigma), sigma**2
    assert best(PERCENTAGE, law) == close(math.exp(-s))
    assert best(FRACTIONAL, law) == best(ABSOLUTE, law) == 1
    assert best(SQUARE, law) == close(math.exp(s / 2))
    assert ri.true_risk(SQUARE, 0, law) == close(math.exp(2 * s))


@pytest.mark.parametrize("tau", [1e-15, 0.3, 1 - 1e-9])
def test_extreme_quantiles(tau):
    loss = ri.Tilted(tau)
    quantile = -math.log1p(-tau) if tau < 0.5 else -math.log(1 - loss.tau)
    assert best(loss, stats.expon()) == close(quantile)


def test_a_risk_that_comes_only_from_a_far_tail():
    assert ri.true_risk(ri.Tilted(1), 400, stats.expon()) == close(math.exp(-400))


def test_the_percentage_loss_near_a_pole_of_one_over_y():
    # Weighting a gamma density by 1/y lowers its shape by 1.
    assert best(PERCENTAGE, stats.gamma(1.05)) == close(special.gammaincinv(0.05, 0.5))


class Steps(stats.rv_continuous):
    """A density that jumps at 0.3 and just past its median, and tells nobody."""

    def _pdf(self, y):
        return np.select([y < 0.3, y < 0.7001], [1, 0.5], 0.49995 / 0.2999)

    def _cdf(self, y):
        return np.interp(y, [0, 0.3, 0.7001, 1], [0, 0.3, 0.50005, 1])


# Each law with its mean and variance.
LAWS = {
    "pole at 0": (stats.gamma(0.01), 0.01, 0.01),
    "poles at both ends": (stats.beta(0.1, 0.1), 0.5, 1 / 4.8),
    "poles at moved ends": (stats.arcsine(2, 3), 3.5, 9 / 8),
    "pole inside": (stats.dgamma(0.5, 3), 3, 0.75),
    "kink": (stats.triang(0.3), 1.3 / 3, 0.79 / 18),
    "kink at the centre": (stats.laplace(7), 7, 2),
    "cliffs": (stats.gennorm(100, 1), 1, special.gamma(0.03) / special.gamma(0.01)),
    "ends far from 0": (stats.uniform(1e9, 1), 1e9 + 0.5, 1 / 12),
    "ends far apart": (stats.uniform(0, 1e50), 5e49, 1e100 / 12),
    "support overstated by SciPy": (stats.pearson3(-2, 1), 1, 1),
    "power tail that ends": (stats.truncpareto(1, 1e30), math.log(1e30), 1e30),
    "power tail that fades": (stats.invgauss(1e6), 1e6, 1e18),
    "histogram": (stats.rv_histogram(([1, 0, 3], [0, 1, 2, 3]), density=False), 2, 5 / 6),
    "moved histogram": (stats.rv_histogram(([1, 1], [0, 1, 2]), density=False)(5, 3), 8, 3),
    "family without shapes": (stats.expon, 1, 1),
    "Normal": (stats.Normal(mu=3, sigma=2), 3, 4),
    "shifted and scaled": (7 - 2 * stats.Uniform(a=0, b=3), 4, 3),
    "truncated": (stats.truncate(stats.Normal(), lb=0), math.sqrt(2 / math.pi), 1 - 2 / math.pi),
    "made": (stats.make_distribution(stats.gamma)(a=2), 2, 2),
    "far mixture": (
        stats.Mixture([stats.Normal(), stats.Normal(mu=1e6, sigma=1e-3)], weights=[0.999, 0.001]),
        1000,
        0.999e9 + 0.999,
    ),
    "mixture with an idle part": (
        stats.Mixture([stats.Normal(), stats.Normal(mu=1e200)], weights=[1.0, 0.0]),
        0,
        1,
    ),
    "Binomial": (stats.Binomial(n=10, p=0.3), 3, 2.1),
    "made discrete": (stats.make_distribution(stats.poisson)(mu=3), 3, 3),
    "values": (stats.rv_discrete(values=([1, 2.5, 7], [0.2, 0.3, 0.5])), 4.45, 6.7725),
    "moved values": (stats.rv_discrete(values=([1, 2.5], [0.5, 0.5]))(loc=0.1), 1.85, 0.5625),
    "atoms off the integers": (stats.poisson(3, 0.1), 3.1, 3),
    "parameters by name": (stats.binom(10, p=0.3, loc=1), 4, 2.1),
    "two-sided discrete": (stats.skellam(5, 2), 3, 7),
    "wide Poisson": (stats.poisson(1e6), 1e6, 1e6),
    "wide geometric": (stats.geom(1e-4), 1e4, 1e8 - 1e4),
    "wide uniform": (stats.randint(0, 10**12 + 1), 5e11, 1e12 * (1e12 + 2) / 12),
}


@pytest.mark.parametrize(("law", "mean", "variance"), LAWS.values(), ids=LAWS)
def test_the_square_risk_is_least_at_the_mean_where_it_is_the_variance(law, mean, variance):
    assert best(SQUARE, law) == close(mean, rel=1e-9)
    assert ri.true_risk(SQUARE, mean, law) == close(variance, rel=1e-9)


def test_jumps_that_the_law_does_not_declare():
    mean = 0.3 * 0.15 + 0.20005 * 0.50005 + 0.49995 * 0.85005
    assert best(SQUARE, Steps(a=0, b=1)) == close(mean)


def test_an_end_of_the_support_that_is_rounded():
    near, far = (stats.truncnorm(0.1, 2, loc=loc) for loc in (0, 1e9))
    assert ri.true_risk(ABSOLUTE, 1e9 + 1, far) == close(ri.true_risk(ABSOLUTE, 1, near))


def test_quantiles_of_wide_discrete_laws_are_their_atoms():
    assert best(ABSOLUTE, stats.poisson(1e6)) == 1e6
    assert best(ri.Tilted(0.9), stats.geom(1e-4)) == math.ceil(math.log(0.1) / math.log1p(-1e-4))


def test_an_array_of_predictions_gives_an_array_of_risks():
    theta = np.array([[-1, 0, 2], [3, 1e6, 0.5]])
    assert ri.true_risk(SQUARE, theta, stats.norm()) == close(1 + theta**2)
    assert type(ri.true_risk(SQUARE, 1, stats.norm())) is float


@pytest.mark.parametrize("theta", [1, True, Fraction(1), np.float16(1), np.int8(-1)], ids=repr)
def test_a_prediction_of_any_real_type(theta):
    assert ri.true_risk(SQUARE, theta, stats.norm()) == close(2)
