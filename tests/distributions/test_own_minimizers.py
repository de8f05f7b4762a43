"""The best constants of a reader's loss, and of the three Bregman losses, against closed forms."""

import math

import numpy as np
import pytest
from scipy import special, stats

import reference_impl as ri
from tests.library import own

INF = math.inf


def baker(theta, y):
    return np.maximum(0, theta - y - 2) + 3 * np.maximum(0, y - theta)


def hinge(theta, y):
    return np.maximum(0, 1 - y * theta)


def logistic(theta, y):
    return np.log1p(np.exp(-y * theta))


def exponential(theta, y):
    return np.exp(-y * theta)


def shortfall(theta, y):
    return np.maximum(0, y - theta)


def labels(share):
    return stats.rv_discrete(values=([-1, 1], [1 - share, share]))


def within(formula, **ends):
    class Limited(ri.Loss):
        theta_domain = ri.Domain(**ends)

        def value(self, theta, y):
            return formula(theta, y)

    return Limited()


@pytest.mark.parametrize(
    ("loss", "law", "best"),
    [
        # −log(E e^(−aY))/a, with a = ½.
        (own.linex, stats.norm(3, 2), 2),
        (own.linex, stats.norm(0, 50), -625),
        (own.linex, stats.poisson(3), 6 * (1 - math.exp(-0.5))),
        (own.linex, stats.gamma(3), 6 * math.log(1.5)),
        (own.log_cosh, stats.t(2, 5), 5),
        (own.log_cosh, stats.uniform(1, 6), 4),
        (own.tube, stats.norm(3), 3),
        (own.tube, stats.expon(), math.log(2 * math.cosh(1))),
        (own.tweedie, stats.gamma(2), 2),
        (own.tweedie, stats.poisson(0.2), 0.2),
        (own.squared_log, stats.uniform(), 4 / math.e - 1),
        (own.cubic, stats.bernoulli(0.2), 1 / 3),
        (own.cubic, stats.t(4, 1), 1),
        (own.doubled, stats.uniform(1, 2), 4),
        (own.doubled, stats.bernoulli(1), 2),
        (own.doubled, stats.zipf(4, loc=0.5), 1 + 2 * special.zeta(3) / special.zeta(4)),
        (own.smape, stats.lognorm(1, scale=7), 7),
        (own.cauchy, stats.cauchy(2), 2),
        (own.tukey, stats.cauchy(2), 2),
        (own.tukey, stats.bernoulli(0.5), 0.5),
        (lambda theta, y: abs((theta - y) / y), stats.gamma(2), math.log(2)),
        (lambda theta, y: abs(theta - y) - abs(y), stats.cauchy(3), 3),
        (lambda theta, y: np.sign(theta - y) * (theta - y), stats.poisson(3), 3),
        (lambda theta, y: (theta - y) ** 2 + abs(theta), stats.norm(0.3), 0),
        # The risk is 1/(1 − θ) − 2θ below 1, and infinite from there on.
        (lambda theta, y: np.exp(theta * y) - 2 * theta, stats.expon(), 1 - 0.5**0.5),
        # Only the top tenth of the outcomes ever finds θ too high.
        (lambda t, y: np.where(y > 0.9, abs(t - y), shortfall(t, y)), stats.uniform(), 0.95),
        (logistic, labels(0.75), math.log(3)),
        (logistic, labels(1e-20), math.log(1e-20)),
        (exponential, labels(0.75), math.log(3) / 2),
        (ri.Poisson(), stats.poisson(3), 3),
        (ri.Poisson(), stats.pareto(1.05), 21),
        (ri.Gamma(), stats.gamma(0.1), 0.1),
        (ri.LogLoss(), stats.bernoulli(0.3), 0.3),
        (ri.LogLoss(), stats.bernoulli(1e-20), 1e-20),
    ],
)
def test_the_only_minimizer(loss, law, best):
    assert float(ri.true_minimizers(loss, law)) == pytest.approx(best, rel=1e-10, abs=0)


@pytest.mark.parametrize(
    ("loss", "law", "lo", "hi"),
    [
        (own.tube, stats.rv_discrete(values=([0, 10], [0.5, 0.5])), 1, 9),
        (own.tube, stats.uniform(), 0, 1),
        (lambda theta, y: np.maximum(0, (theta - y) ** 2 - 1), stats.uniform(), 0, 1),
        (hinge, labels(0), -INF, -1),
        (hinge, labels(0.5), -1, 1),
        (hinge, labels(0.75), 1, 1),
        (hinge, labels(1), 1, INF),
        (lambda theta, y: theta * y, labels(0.5), -INF, INF),
        (shortfall, stats.uniform(2, 3), 5, INF),
        (within(shortfall, at_most=9), stats.expon(), 9, 9),
        (within(baker, at_least=0, at_most=25), stats.poisson(25), 25, 25),
        (within(own.doubled, at_least=10), stats.uniform(), 10, 10),
        (within(own.tube, at_least=0.5), stats.uniform(), 0.5, 1),
    ],
)
def test_the_ends_are_exact(loss, law, lo, hi):
    assert ri.true_minimizers(loss, law) == ri.Interval(lo, hi)


def test_the_baker_under_poisson_demand():
    law, y = stats.poisson(25), np.arange(200)
    risks = [baker(theta, y) @ law.pmf(y) for theta in range(60)]
    assert ri.true_minimizers(baker, law) == np.argmin(risks)
    assert ri.true_risk(baker, range(60), law) == pytest.approx(risks, rel=1e-12)


@pytest.mark.parametrize(
    ("loss", "law", "end"),
    [
        (logistic, labels(1), "inf"),
        (exponential, labels(0), "-inf"),
        (lambda theta, y: theta * y, labels(0.6), "-inf"),
        (shortfall, stats.poisson(4), "inf"),
        (shortfall, stats.pareto(3), "inf"),
        (within(baker, below=25), stats.poisson(25), "25"),
        (ri.Poisson(), stats.bernoulli(0), "0"),
        (ri.LogLoss(), stats.bernoulli(0), "0"),
        (ri.LogLoss(), stats.bernoulli(1), "1"),
    ],
)
def test_no_minimizer(loss, law, end):
    with pytest.raises(ValueError, match=f"no minimizer: .* falling as θ goes to {end}$"):
        ri.true_minimizers(loss, law)


@pytest.mark.parametrize(
    ("loss", "law"),
    [
        (own.cauchy, stats.Mixture([stats.Normal(mu=5), stats.Normal(mu=905)], weights=[0.4, 0.6])),
        (own.tukey, stats.rv_discrete(values=([5, 905], [0.01, 0.99]))),
    ],
)
def test_two_valleys_are_both_named(loss, law):
    with pytest.raises(ValueError, match=r"one valley: .*θ = 5\b.*θ = 90[45]\b.*`true_risk`"):
        ri.true_minimizers(loss, law)


@pytest.mark.parametrize(
    "loss",
    [
        lambda theta, y: abs(theta - y) > 1,
        lambda theta, y: theta != y,
        lambda theta, y: abs(theta - y) + 1e-3 * (theta < y),
        lambda theta, y: (theta - y) ** 2 + 5 * (theta > 0),
        lambda theta, y: (theta - y) ** 2 + 5 * ((theta < y) & (y > 30)),
    ],
)
@pytest.mark.parametrize("law", [stats.norm(1), stats.poisson(3)], ids=["normal", "poisson"])
def test_a_jump_is_refused(loss, law):
    with pytest.raises(ValueError, match="jumps at θ"):
        ri.true_minimizers(loss, law)


@pytest.mark.parametrize(
    ("loss", "law", "best"),
    [
        # Here e^(2 − 2θ) meets e^(2θ − 192), and the leaks of the two densities would mislead.
        (own.log_cosh, stats.Mixture([stats.Normal(), stats.Normal(mu=100, sigma=2)]), 48.5),
        (own.tube, stats.norm(3, 0.01), 3),
    ],
)
def test_a_minimizer_that_rounding_hides_is_enclosed(loss, law, best):
    with pytest.warns(RuntimeWarning, match="rounding hides"):
        assert best in ri.true_minimizers(loss, law)


@pytest.mark.parametrize(
    "law",
    [
        stats.binom(2, 0.3),
        stats.uniform(),
        stats.bernoulli(0.5, loc=-1),
        stats.rv_discrete(values=([0, 0.25, 0.5, 1], [0.25] * 4)),
    ],
)
def test_the_log_loss_takes_only_zeros_and_ones(law):
    with pytest.raises(ValueError, match="needs the values 0 and 1"):
        ri.true_minimizers(ri.LogLoss(), law)
    with pytest.raises(ValueError, match="needs the values 0 and 1"):
        ri.true_risk(ri.LogLoss(), 0.5, law)
