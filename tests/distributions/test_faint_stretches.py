"""Where the risk is nearly flat but not flat, the minimizer is a point, or comes with a warning."""

import math

import pytest
from scipy import optimize, special, stats

import reference_impl as ri

ABSOLUTE, THIRD = ri.Absolute(), 1 / 3
UNIFORM = stats.Uniform(a=0, b=1)


def bells(*parts, weights=None):
    normals = [stats.Normal(mu=mu, sigma=sigma) for mu, sigma in parts]
    return stats.Mixture(normals, weights=weights)


def atoms(*probabilities):
    return stats.rv_discrete(values=(range(len(probabilities)), probabilities))


def is_point(loss, law, point):
    found = ri.true_minimizers(loss, law)
    return found.is_unique and found.lo == pytest.approx(point, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("loss", "law", "point"),
    [
        (ABSOLUTE, stats.dgamma(5), 0),
        (ABSOLUTE, stats.dgamma(3, 0.123456789, 2), 0.123456789),
        (ABSOLUTE, stats.dgamma(5, 1e6), 1e6),
        (ABSOLUTE, stats.dgamma(100), 0),
        (ABSOLUTE, stats.dweibull(5, THIRD), THIRD),
        (ri.Huber(0.001), stats.dgamma(5, THIRD), THIRD),
        (ri.Huber(1), stats.dgamma(30), 0),
        (
            ri.Tilted(0.25),
            stats.Mixture([stats.make_distribution(stats.dgamma)(a=5), stats.Normal(mu=1000)]),
            0,
        ),
    ],
)
def test_a_density_that_touches_zero(loss, law, point):
    assert is_point(loss, law, point)


@pytest.mark.parametrize(
    ("loss", "law", "point"),
    [
        # An even mixture has its median equally many deviations from both means.
        (ABSOLUTE, bells((0, 1), (20, 1)), 10),
        (ABSOLUTE, bells((0, 1), (12.3456789, 1)), 6.17283945),
        (ABSOLUTE, bells((0, 1), (30, 2)), 10),
        (ABSOLUTE, bells((0, 1), (100, 1)), 50),
        (ABSOLUTE, bells((0, 1), (1e6, 3)), 250_000),
        (ABSOLUTE, bells((-1e-5, 1e-6), (1e-5, 1e-6)), 0),
        (ri.Tilted(2 / 3), bells((0, 1), (20, 1), (50, 1)), 35),
        (ri.Huber(10), bells((0, 1), (100, 1)), 50),
        (ABSOLUTE, stats.Mixture([UNIFORM, stats.Normal(mu=20)]), 1),
        (ri.Huber(0.25), stats.Mixture([UNIFORM, stats.Normal(mu=100)]), 1.25),
    ],
)
def test_parts_that_lie_far_apart(loss, law, point):
    assert is_point(loss, law, point)


def test_the_tails_are_balanced_by_their_weights():
    point = optimize.brentq(lambda x: 3 * special.ndtr(-x) - 7 * special.ndtr(x - 20), 9, 11)
    assert is_point(ri.Tilted(0.3), bells((0, 1), (20, 1), weights=[0.3, 0.7]), point)


def test_the_tails_are_balanced_as_the_loss_counts_them():
    def excess(z):
        return stats.norm.pdf(z) - z * special.ndtr(-z)

    def leak(distance, sigma):
        return sigma * (excess((distance - 1) / sigma) - excess((distance + 1) / sigma))

    point = optimize.brentq(lambda x: leak(x, 1) - leak(30 - x, 2), 9, 11)
    assert is_point(ri.Huber(1), bells((0, 1), (30, 2)), point)


def test_the_percentage_loss_balances_the_tails_under_its_own_weights():
    # Weighting by 1/y evens out these two parts, and lowers the mean of log Y by its variance.
    parts = [stats.exp(stats.Normal(mu=mu, sigma=0.05)) for mu in (0.0, math.log(3))]
    law = stats.Mixture(parts, weights=[0.25, 0.75])
    assert is_point(ri.Percentage(), law, math.sqrt(3) * math.exp(-(0.05**2)))


def test_an_atom_that_is_smaller_than_a_tie():
    assert is_point(ABSOLUTE, atoms(0.5 - 4e-13, 8e-13, 0.5 - 4e-13), 1)
    median = math.ceil(math.log(0.5) / math.log1p(-1e-12))
    assert ri.true_minimizers(ABSOLUTE, stats.geom(1e-12)) == ri.Interval(median, median)


class TwoBells(stats.rv_continuous):
    """An even mixture that does not show its parts."""

    def _pdf(self, y, distance):
        return (stats.norm.pdf(y) + stats.norm.pdf(y, distance)) / 2

    def _cdf(self, y, distance):
        return (special.ndtr(y) + special.ndtr(y - distance)) / 2


class TwoCounts(stats.rv_discrete):
    def _pmf(self, k):
        return (stats.poisson.pmf(k, 5) + stats.poisson.pmf(k, 200)) / 2


HIDDEN = {
    "a density that only dips": (ABSOLUTE, TwoBells()(20), 10),
    "a density that underflows": (ABSOLUTE, TwoBells()(100), 50),
    "weights that nearly tie": (
        ABSOLUTE,
        bells((0, 1), (20, 1), weights=[0.5 + 1e-13, 0.5 - 1e-13]),
        -special.ndtri(2e-13),
    ),
    "a level that nearly ties": (
        ri.Tilted(0.5 + 1e-13),
        stats.dgamma(5),
        special.gammaincinv(5, 2e-13),
    ),
    "a faint part": (ABSOLUTE, bells((0, 1), (40, 1), (12, 0.1), weights=[0.5, 0.5, 1e-20]), 12),
    "a faint bin": (ABSOLUTE, stats.rv_histogram(([1, 1e-14, 1], range(4)), density=False), 1.5),
    "a faint atom": (ABSOLUTE, atoms(0.5, 1e-20, 0.5), 1),
    "many faint atoms": (ABSOLUTE, TwoCounts(), 53),
    "a tie by chance": (ABSOLUTE, stats.geom(1e-13), 6_931_471_805_600),
}


@pytest.mark.parametrize(("loss", "law", "point"), HIDDEN.values(), ids=HIDDEN)
def test_a_point_that_rounding_hides_is_bracketed_with_a_warning(loss, law, point):
    with pytest.warns(RuntimeWarning, match="rounding hides the minimizer") as caught:
        found = ri.true_minimizers(loss, law)
    assert found.lo <= point <= found.hi
    assert [warning.filename for warning in caught] == [__file__]


def test_a_mean_that_is_small_beside_the_outcomes_needs_no_warning():
    assert is_point(ri.Square(), stats.dweibull(0.1), 0)
