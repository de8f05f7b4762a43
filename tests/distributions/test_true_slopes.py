"""The optimality condition in expectation, on laws with a density."""

import math
from itertools import pairwise

import numpy as np
import pytest
from scipy import integrate, stats

import reference_impl as ri
from tests.theorems.discovery import family_of
from tests.theorems.families import EXAMPLES

pytestmark = pytest.mark.theorem("thm-true-slopes")

every_loss = pytest.mark.parametrize("loss", EXAMPLES, ids=repr)
# Each law with its density, written out so that the check shares nothing with the package.
every_law = pytest.mark.parametrize(
    ("law", "density"),
    [
        (stats.gamma(3), lambda y: y**2 * math.exp(-y) / 2),
        (stats.pareto(4), lambda y: 4 / y**5),
    ],
    ids=["gamma", "pareto"],
)


def expectation(g, loss, law, density, c):
    """E g(Y) by QUADPACK, cut where the loss may change its formula: at c, or a parameter away."""
    kinks = [c + side * float(each) for each in (0, *vars(loss).values()) for side in (-1, 1)]
    pieces = pairwise(np.unique(np.maximum([0, *kinks, math.inf], law.support()[0])))
    return sum(
        integrate.quad(lambda y: g(y) * density(y), a, b, epsabs=1e-12)[0] for a, b in pieces
    )


def risk(loss, c, law, density):
    return expectation(lambda y: loss.value(c, y), loss, law, density, c)


def expected_slope(loss, c, side, law, density):
    return expectation(lambda y: loss.slope(c, y, side), loss, law, density, c)


@every_loss
@every_law
@pytest.mark.parametrize("side", [-1, 1])
def test_the_slope_of_the_risk_is_the_expected_slope(loss, law, density, side):
    c, step = 1.7, side * 1e-6
    chord = (risk(loss, c + step, law, density) - risk(loss, c, law, density)) / step
    assert chord == pytest.approx(expected_slope(loss, c, side, law, density), abs=1e-5)


@every_loss
@every_law
def test_the_best_constant_is_where_the_expected_slope_is_zero(loss, law, density):
    best = ri.true_minimizers(loss, law)
    c, least = best.lo, risk(loss, best.lo, law, density)
    assert best.is_unique
    assert expected_slope(loss, c, +1, law, density) == pytest.approx(0, abs=1e-9)
    assert ri.true_risk(loss, c, law) == pytest.approx(least, rel=1e-9)
    for other in c * np.array([0.5, 0.999, 1.001, 2]):
        assert risk(loss, other, law, density) > least
        assert expected_slope(loss, other, +1, law, density) * (other - c) > 0


@every_loss
@pytest.mark.parametrize(("a", "b"), [(1, 2.05), (1.05, 2.05), (1.05, 2), (2, 1.05), (2, 1)])
def test_the_risk_is_finite_iff_the_moments_are(loss, a, b):
    # Under the beta prime law, E Y^p is finite exactly when −a < p < b.
    is_finite = all(-a < power < b for power in family_of(type(loss)).moments)
    risks = ri.true_risk(loss, [0.1, 30], stats.betaprime(a, b))
    assert np.isfinite(risks).tolist() == [is_finite, is_finite]
