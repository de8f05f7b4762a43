"""Each kind of SciPy distribution is read as a Law that keeps its promises to the search."""

import math

import numpy as np
import pytest
from scipy import stats

import reference_impl as ri
from reference_impl._distributions.continuous import Continuous
from reference_impl._distributions.expectation import Expectation
from reference_impl._distributions.lattice import Lattice
from reference_impl._distributions.law import Atoms
from reference_impl._distributions.reading import read

pytestmark = pytest.mark.filterwarnings("ignore")

INF, NO_CUTS = math.inf, np.empty(0)


class Table(stats.rv_discrete):
    """Any three probabilities, at 0, 1 and 2."""

    def _argcheck(self, p, q, r):
        return True

    def _pmf(self, k, p, q, r):
        return np.select([k == 0, k == 1], [p, q], r)


HISTOGRAM = stats.rv_histogram(([0, 1, 0, 3], [1, 2, 3, 4, 5]), density=False)
MIXTURE = stats.Mixture(
    [stats.Uniform(a=0, b=1), stats.Uniform(a=2, b=6), stats.Uniform(a=8, b=9)],
    weights=[0.25, 0.75, 0],
)


@pytest.mark.parametrize(
    ("distribution", "lo", "centre", "hi", "spread", "is_discrete"),
    [
        (stats.uniform(2, 4), 2, 4, 6, 2, False),
        (stats.Uniform(a=2, b=6), 2, 4, 6, 2, False),
        (stats.cauchy(3), -INF, 3, INF, 2, False),
        (stats.lomax(1), 0, 1, INF, 8 / 3, False),
        (MIXTURE, 0, 4, 6, 0.5, False),
        (stats.randint(2, 7), 2, 4, 6, 4, True),
        (stats.randint(2, 7, loc=0.5), 2.5, 4.5, 6.5, 4, True),
        (stats.poisson(3), 0, 0, INF, 1, True),
        (stats.poisson(1000), 0, 1000, INF, 1, True),
    ],
)
def test_where_a_law_lies(distribution, lo, centre, hi, spread, is_discrete):
    law = read(distribution)
    assert (law.lo, law.centre, law.hi, law.spread) == pytest.approx((lo, centre, hi, spread))
    assert law.is_discrete is is_discrete
    assert np.all(np.diff(law.grid) > 0)
    assert law.centre in law.grid
    assert lo <= law.grid[0] <= centre <= law.grid[-1] <= hi + is_discrete


@pytest.mark.parametrize(
    ("distribution", "corners"),
    [
        (stats.norm(), []),
        (stats.expon(3), [3]),
        (HISTOGRAM, [2, 3, 4, 5]),
        (HISTOGRAM(10), [12, 13, 14, 15]),
        (HISTOGRAM(scale=2), [4, 6, 8, 10]),
        (MIXTURE, [0, 1, 2, 6]),
        (stats.bernoulli(0.5, 2), [2, 3]),
    ],
)
def test_the_corners_are_the_atoms_and_the_ends_of_the_support(distribution, corners):
    assert read(distribution).corners(0, 20).tolist() == corners


def test_the_bins_of_a_histogram_are_not_rounded():
    bins = [0.1, 0.3, 0.9, 1.3, 4.1]
    law = read(stats.rv_histogram(([1, 2, 3, 4], bins), density=False))
    assert law.corners(0, 5).tolist() == bins
    assert (law.lo, law.hi) == (0.1, 4.1)


@pytest.mark.parametrize("shift", [0, 0.25, 100])
def test_a_lattice_offers_the_atoms_around_both_ends_and_the_middle(shift):
    law = read(stats.randint(0, 5001, loc=shift))
    offered = law.corners(10.5 + shift, 50.5 + shift) - shift
    assert offered.tolist() == [9, 10, 11, 12, 29, 30, 31, 32, 49, 50, 51, 52]
    assert (law.corners(shift - 9, shift + 9000) - shift)[[0, -1]].tolist() == [0, 5000]


@pytest.mark.parametrize(
    ("distribution", "atoms"),
    [
        (stats.Binomial(n=3, p=0.5), [0, 1, 2, 3]),
        (stats.randint(5000, 6000), range(5000, 6000)),
        (stats.randint(-1, 2), [-1, 0, 1]),
        (Table(a=0, b=2)(0, 0.5, 0.5), [1, 2]),
        (stats.binom(3, 0), [0]),
        (stats.binom(10**6, 0), [0]),
        (stats.binom(10**6, 1), [10**6]),
    ],
)
def test_a_short_support_is_listed(distribution, atoms):
    assert read(distribution).grid.tolist() == list(atoms)


@pytest.mark.parametrize(
    "distribution",
    [
        stats.binom(500, 1e-3),
        stats.binom(10**6, 1e-30),
        stats.geom(1 - 1e-16),
        Table(a=0, b=2)(1, 1e-200, 0),
        Table(a=0, b=2)(0, 1e-200, 1),
    ],
)
def test_a_probability_that_underflows_still_belongs_to_the_support(distribution):
    law = read(distribution)
    assert (law.lo, law.hi) == distribution.support()


def test_a_short_list_that_does_not_add_up_is_refused():
    with pytest.raises(ArithmeticError, match=r"came to 0\.9,"):
        read(Table(a=0, b=2)(0.3, 0.3, 0.3))


def test_a_sliver_is_cut_around_an_end_only_where_it_is_visibly_rounded():
    sliver = 2 * math.ulp(1e9)
    assert (read(stats.uniform(1e9, 1)).grid[:3] - 1e9).tolist() == [-sliver, 0, sliver]
    assert read(stats.uniform(1e9, 1e9)).grid[0] == 1e9


def test_a_long_support_is_not_listed():
    assert isinstance(read(stats.make_distribution(stats.randint)(low=0, high=1001)), Lattice)


def test_an_expectation_comes_with_its_size_and_error():
    law = Atoms(np.array([-2.0, 0, 4]), np.array([3.0, 0, 1]))
    assert law.expect(lambda y: y, NO_CUTS) == (-0.5, 2.5, 0)
    value, size, error = read(stats.uniform(-1, 4)).expect(lambda y: y, np.zeros(1))
    assert (value, size, error) == pytest.approx((1, 1.25, 0), abs=1e-12)


@pytest.mark.parametrize(
    "distribution",
    [stats.geom(1e-4), stats.geom(1e-4, 700.5), stats.expon(scale=1e4), stats.uniform(0, 21_000)],
)
@pytest.mark.parametrize("cut", [3000, 3000.5, 20_000.25])
def test_a_jump_at_a_cut_needs_no_splitting(distribution, cut):
    law, calls = read(distribution), []

    def below(point):
        calls.clear()
        step = law.expect(lambda y: calls.append(y) or 1.0 * (y <= point), np.array([cut]))
        return step.checked(), len(calls)

    (probability, work), (_, work_without_a_jump) = below(cut), below(INF)
    assert probability == pytest.approx(distribution.cdf(cut), rel=1e-12)
    assert work == work_without_a_jump


@pytest.mark.parametrize("cut", [-5.0, 5.0])
def test_a_cut_outside_the_support_adds_no_piece(cut):
    # The von Mises density goes on repeating past its one period.
    law = Continuous(stats.vonmises(1), np.array([-math.pi, math.pi]))
    assert law.expect(np.ones_like, np.array([cut])).value == pytest.approx(1)


def test_an_expectation_is_refused_past_the_stated_accuracy():
    assert Expectation(0.5, 4.0, 4e-8).checked() == 0.5
    assert Expectation(0.0, 0.0, 0.0).checked() == 0
    for size, error in (4.0, 5e-8), (INF, 0.0), (1.0, math.nan):
        with pytest.raises(ArithmeticError, match=r"came to 0\.5, give or take"):
            Expectation(0.5, size, error).checked()


@pytest.mark.parametrize(
    ("distribution", "kind", "cause"),
    [
        (stats.randint(2**52, 2**52 + 2000), ArithmeticError, "floats do not resolve"),
        (stats.bernoulli(0.5, -(2**52)), ValueError, "floats do not resolve"),
        (stats.uniform(2**52, 20_000), ArithmeticError, "floats do not resolve"),
        (stats.truncpareto(2, 1e90), ArithmeticError, "too many powers of ten"),
    ],
)
def test_a_law_that_floats_cannot_hold(distribution, kind, cause):
    with pytest.raises(kind, match=cause):
        read(distribution)


@pytest.mark.parametrize(
    ("distribution", "hi"),
    [
        (stats.randint(2**52 - 3000, 2**52 - 999), 2**52 - 1000),
        (stats.bernoulli(0.5, 2**52 - 1), 2**52),
        (stats.uniform(2**52, 20_008), 2**52 + 20_008),
        (stats.truncpareto(2, 1e70), 1e70),
    ],
)
def test_a_law_that_floats_can_just_hold(distribution, hi):
    assert read(distribution).hi == hi


def test_a_density_is_asked_for_each_point_once():
    asked = []

    class Counted(type(stats.norm)):
        def _pdf(self, y):
            asked.append(y.size)
            return super()._pdf(y)

    law = Continuous(Counted()(), np.array([-INF, INF]))
    law.expect(np.square, NO_CUTS)
    asked.clear()
    assert law.expect(np.square, NO_CUTS).value == pytest.approx(1)
    assert not asked


@pytest.mark.parametrize(
    "law",
    [stats.nbinom(3, 0.25), stats.nbinom(0.5, 0.01), stats.geom(0.3, loc=-1), stats.poisson(1e-3)],
)
def test_counts_that_are_often_zero_under_the_poisson_loss(law):
    assert ri.true_minimizers(ri.Poisson(), law).lo == pytest.approx(law.mean(), rel=1e-10)
