"""Sets of minimizers that are more than a point."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import reference_impl as ri
from tests.theorems.families import EXAMPLES, LIMITING_CASES

ABSOLUTE, INF = ri.Absolute(), math.inf
APART = stats.Mixture([stats.Uniform(a=0, b=1), stats.Uniform(a=2, b=3)])
HUMP = stats.make_distribution(stats.beta)(a=5, b=5)


class Gapped(stats.rv_continuous):
    """A density that is 0 from 1 to 2.5, and tells nobody."""

    def _pdf(self, y):
        return np.where((y < 1) | (y > 2.5), 0.5, 0)

    def _cdf(self, y):
        return np.interp(y, [0, 1, 2.5, 3.5], [0, 0.5, 0.5, 1])


@pytest.mark.parametrize(
    ("loss", "law", "lo", "hi"),
    [
        (ABSOLUTE, stats.bernoulli(0.5), 0, 1),
        (ABSOLUTE, stats.Binomial(n=5, p=0.5), 2, 3),
        (ABSOLUTE, stats.binom(10**6 + 1, 0.5), 500_000, 500_001),
        (ABSOLUTE, stats.geom(0.5, loc=0.25), 1.25, 2.25),
        (ABSOLUTE, stats.rv_discrete(values=([0, 1e-20, 1], [0.25, 0.25, 0.5])), 1e-20, 1),
        (ri.Tilted(0.3), stats.randint(1, 11), 3, 4),
        (ri.Huber(0.25), stats.bernoulli(0.5), 0.25, 0.75),
        (ri.Huber(1e-9), stats.bernoulli(0.5), 1e-9, 1 - 1e-9),
        (ri.Huber(0.1), stats.bernoulli(0.5, 1e6), 1e6 + 0.1, 1e6 + 1 - 0.1),
        (ri.Huber(1), stats.bernoulli(0.5), 0.5, 0.5),
        (ri.Percentage(), stats.rv_discrete(values=([1, 3], [0.25, 0.75])), 1, 3),
        # F within 10⁻¹² of τ is a tie, and no further.
        (ri.Tilted(0.1), stats.bernoulli(0.9 + 9e-13), 0, 1),
        (ri.Tilted(0.1), stats.bernoulli(0.9 - 9e-13), 0, 1),
        (ri.Tilted(0.1), stats.bernoulli(0.9 + 2e-12), 1, 1),
        (ri.Tilted(0.1), stats.bernoulli(0.9 - 2e-12), 0, 0),
        # Ties between small atoms.
        (ABSOLUTE, stats.binom(10**9 + 1, 0.5), 5e8, 5e8 + 1),
        (ABSOLUTE, stats.randint(0, 10**12), 5e11 - 1, 5e11),
        # An atom is returned to its last digit.
        (ABSOLUTE, stats.rv_discrete(values=([0, 0.1 + 0.2], [0.25, 0.75])), 0.1 + 0.2, 0.1 + 0.2),
        # The slack does not swallow a level that is itself tiny.
        (ri.Tilted(1e-14), stats.binom(50, 0.5), 1, 1),
        # Gaps in a continuous support, and a density that only touches 0.
        (ABSOLUTE, APART, 1, 2),
        (ri.Huber(0.25), APART, 1.25, 1.75),
        (ABSOLUTE, stats.rv_histogram(([1, 0, 1], [1, 2, 3, 4]), density=False), 2, 3),
        (ABSOLUTE, stats.rv_histogram(([1, 0, 1], [-900, 0.1, 0.2, 9]), density=False), 0.1, 0.2),
        (ABSOLUTE, stats.Mixture([HUMP, HUMP + 2.5]), 1, 2.5),
        (ABSOLUTE, Gapped(a=0, b=3.5), 1, 2.5),
        (ri.Huber(0.25), Gapped(a=0, b=3.5), 1.25, 2.25),
        (ABSOLUTE, stats.dweibull(2), 0, 0),
        # A loss that charges one side only.
        (ri.Tilted(0), stats.pareto(0.5), -INF, 1),
        (ri.Tilted(1), stats.binom(2000, 0.5), 2000, INF),
        (ri.Tilted(0), stats.rv_histogram(([0, 1], [0, 1, 2]), density=False), -INF, 1),
        # Values of probability 0 are not outcomes.
        (ri.Tilted(0), stats.bernoulli(1), -INF, 1),
        (ri.Tilted(1), stats.poisson(0), 0, INF),
        (ri.Percentage(), stats.binom(10**6, 1), 10**6, 10**6),
    ],
)
def test_the_whole_set_of_minimizers(loss, law, lo, hi):
    assert ri.true_minimizers(loss, law) == ri.Interval(lo, hi)


def test_a_narrow_component_does_not_blur_the_mean_into_an_interval():
    law = stats.Mixture([stats.Normal(sigma=1e-12), stats.Normal()])
    assert ri.true_minimizers(ri.Square(), law) == ri.Interval(0, 0)


@pytest.mark.parametrize("loss", EXAMPLES + LIMITING_CASES, ids=repr)
@given(st.dictionaries(st.integers(1, 8), st.integers(1, 3), min_size=1, max_size=4))
def test_a_finite_law_agrees_with_the_exact_weighted_sample(loss, counts):
    y, weights = [Fraction(value) for value in counts], list(counts.values())
    law = stats.rv_discrete(values=(list(counts), [w / sum(weights) for w in weights]))
    found, exact = ri.true_minimizers(loss, law), ri.minimizers(loss, y, weights=weights)
    assert found.is_unique == exact.is_unique
    assert (found.lo, found.hi) == pytest.approx((exact.lo, exact.hi), rel=1e-11)
    assert ri.true_risk(loss, 3, law) == pytest.approx(ri.risk(loss, 3, y, weights=weights))
