"""A finite risk, an infinite one, and one that cannot be told are never confused."""

import math
import re

import numpy as np
import pytest
from scipy import special, stats

import reference_impl as ri

SQUARE, ABSOLUTE = ri.Square(), ri.Absolute()
FIRST, SECOND, RECIPROCAL = "first moment E|Y|", "second moment E[Y²]", "moment E[1/Y]"


class Cubic(ri.Square):
    """Stands for a loss to come, which needs a moment that has no name."""

    moments = (3,)


def absolute_moment_of_t(nu):
    return 2 * math.sqrt(nu) / (nu - 1) / special.beta(nu / 2, 0.5)


@pytest.mark.parametrize(
    ("loss", "theta", "law", "risk"),
    [
        (SQUARE, 0, stats.t(2.05), 41),
        (SQUARE, 1e9, stats.t(2.05, 1e9), 41),
        (SQUARE, 0, stats.t(2.05, 0, 1e-9), 41e-18),
        (SQUARE, 0, stats.t(2.05, 0, 1e9), 41e18),
        (ABSOLUTE, 0, stats.t(2), math.sqrt(2)),
        (ABSOLUTE, 0, stats.t(1.05), absolute_moment_of_t(1.05)),
        (SQUARE, 0, stats.pareto(2.001), 2001),
        (ABSOLUTE, 0, stats.pareto(1.001), 1001),
        (SQUARE, 100, stats.pareto(50), 1e4 - 200 * 50 / 49 + 50 / 48),
        (SQUARE, 0, stats.lomax(3), 1),
        (SQUARE, 0, stats.zipf(3.05), special.zeta(1.05) / special.zeta(3.05)),
        (ABSOLUTE, 0, stats.zipf(2.05), special.zeta(1.05) / special.zeta(2.05)),
        # SciPy's own second moment of this law is wrong in the sixth digit.
        (SQUARE, 0, stats.exp(stats.make_distribution(stats.expon)() / 2.05), 41),
        (ri.Percentage(), 1, stats.powerlaw(1.05), 20),
        (ri.Percentage(), 1, stats.pareto(0.5), 2 / 3),
        (ri.Tilted(0), 4, stats.pareto(0.5), 1),
        (ri.Tilted(1), -4, -stats.make_distribution(stats.pareto)(b=0.5), 1),
    ],
)
def test_a_barely_finite_risk(loss, theta, law, risk):
    assert ri.true_risk(loss, theta, law) == pytest.approx(risk, rel=1e-10, abs=0)


def test_a_mean_that_lies_far_out_in_a_heavy_tail():
    assert ri.true_minimizers(SQUARE, stats.pareto(2.001)).lo == pytest.approx(2.001 / 1.001)


@pytest.mark.parametrize(
    ("loss", "law", "moment"),
    [
        (SQUARE, stats.t(2), SECOND),
        (SQUARE, stats.t(2, 1e9, 1e-2), SECOND),
        (ri.Expectile(0.9), stats.pareto(2), SECOND),
        (SQUARE, stats.pareto(1.999), SECOND),
        (SQUARE, stats.zipf(3), SECOND),
        (Cubic(), stats.t(3), "moment E|Y|^3"),
        (ABSOLUTE, stats.cauchy(), FIRST),
        (ri.Huber(1), stats.levy(), FIRST),
        (ri.Tilted(0.1), stats.pareto(1), FIRST),
        (ri.Tilted(0), stats.levy_l(), FIRST),
        (ri.Tilted(1), stats.levy(), FIRST),
        (ABSOLUTE, stats.zipf(1.01), FIRST),
        (ri.Fractional(), stats.levy(), FIRST),
        (ABSOLUTE, stats.Mixture([stats.Normal(), 1 / stats.Uniform(a=0, b=1)]), FIRST),
        (ri.Percentage(), stats.expon(), RECIPROCAL),
        (ri.Percentage(), stats.gamma(1), RECIPROCAL),
        (ri.Fractional(), stats.uniform(), RECIPROCAL),
    ],
)
def test_an_infinite_risk_names_the_missing_moment(loss, law, moment):
    assert ri.true_risk(loss, [1, 2], law).tolist() == [math.inf, math.inf]
    with pytest.raises(ValueError, match=f"infinite everywhere: .*{re.escape(moment)}"):
        ri.true_minimizers(loss, law)


class Logarithmic(stats.rv_continuous):
    """P(Y > y) = e/(y log²y) from e on: a finite mean, by a margin that no power law shows."""

    def _cdf(self, y):
        return 1 - math.e / y / np.log(y) ** 2

    def _pdf(self, y):
        return math.e * (np.log(y) + 2) / y**2 / np.log(y) ** 3


class Fading(type(stats.pareto)):
    """A Pareto law whose density wrongly fades far out, as SciPy's does for a stable law."""

    def _pdf(self, y, b):
        return super()._pdf(y, b) * np.exp(-((y / 1e9) ** 2))


class Broken(type(stats.pareto)):
    """A Pareto law whose density drops to 0 before its power has had time to show."""

    def _pdf(self, y, b):
        return np.where(y < 1000, super()._pdf(y, b), 0)


class Spiked(type(stats.norm)):
    """A normal law that keeps one millionth of its probability in a narrow peak."""

    def _pdf(self, y):
        return (1 - 1e-6) * stats.norm.pdf(y) + 1e-6 * stats.norm.pdf(y, 5.4321, 1e-9)


class Rough(type(stats.expon)):
    """An exponential law whose density has six digits, in each of its forms."""

    def _logpdf(self, y):
        return 1e-6 - y

    def _pdf(self, y):
        return np.exp(self._logpdf(y))


UNDECIDED = {
    "finite by a hair": (SQUARE, 0, stats.pareto(2 + 1e-12)),
    "finite by a logarithm": (ABSOLUTE, 0, Logarithmic(a=math.e)),
    "finite, but past the floats": (SQUARE, 0, stats.lognorm(30)),
    "bounded, but past the floats": (SQUARE, 0, stats.truncpareto(2, 1e120)),
    "overflow": (SQUARE, 1e200, stats.norm()),
    "prediction past the end of a heavy tail": (ri.Tilted(1), 1e140, stats.pareto(1.05)),
    "density that fades": (SQUARE, 0, Fading(a=1)(1.9)),
    "density that breaks": (SQUARE, 0, Broken(a=1)(3)),
    "density that is inaccurate": (SQUARE, 0, Rough(a=0)),
    "density that repeats for ever": (SQUARE, 0, stats.vonmises(4)),
    "hidden peak": (SQUARE, 0, Spiked()),
    "narrower than the floats": (SQUARE, 1e15, stats.norm(1e15, 1)),
}


@pytest.mark.parametrize(("loss", "theta", "law"), UNDECIDED.values(), ids=UNDECIDED)
def test_what_cannot_be_told_raises(loss, theta, law):
    with pytest.raises(ArithmeticError, match="cannot tell"):
        ri.true_risk(loss, theta, law)


def test_no_minimizer_comes_from_an_integral_that_did_not_converge():
    with pytest.raises(ArithmeticError, match="cannot tell"):
        ri.true_minimizers(SQUARE, Fading(a=1)(1.1))
