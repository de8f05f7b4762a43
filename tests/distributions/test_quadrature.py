"""The rules that integrate one piece, held to integrals and sums that are known exactly."""

import math

import numpy as np
import pytest
from scipy import stats

from reference_impl._distributions.continuous import Continuous
from reference_impl._distributions.expectation import Expectation
from reference_impl._distributions.gauss import gauss, parabola
from reference_impl._distributions.lattice import Lattice
from reference_impl._distributions.pieces import MOST_PIECES, MOST_ROUNDS
from reference_impl._distributions.reading import read

pytestmark = pytest.mark.filterwarnings("ignore")


def test_both_gauss_rules_integrate_a_polynomial():
    estimates = gauss(lambda x: 3 * x**2, np.array([1.0, 2.0]))
    assert estimates == pytest.approx(np.array([[1, 8], [1, 8]]), rel=1e-13)


@pytest.mark.parametrize("jump", [1e-5, 0.3, 0.5, 1 - 1e-5])
def test_the_gauss_rules_disagree_about_a_jump(jump):
    fine, coarse = gauss(lambda x: 1.0 * (x > jump), np.ones(1))
    assert abs(fine - coarse) > 1e-7


def test_a_parabola_is_interpolated_exactly():
    at = np.array([-0.5, 0.25, 2.5, 4.5])
    value, bend = parabola(lambda y: y**2, np.array(10.0), 3, np.array(5), at)
    assert value == pytest.approx((10 + 3 * at) ** 2)
    assert bend.tolist() == [18] * 4


def test_interpolation_asks_only_for_the_three_nearest_known_points():
    asked = []
    at = np.array([-0.5, 2.4, 2.6, 6.5])
    parabola(lambda y: asked.append(y.tolist()) or y, np.array(0), 1, np.array(7), at)
    assert asked == [[0, 1, 2, 4], [1, 2, 3, 5], [2, 3, 4, 6]]


@pytest.mark.parametrize(("a", "b"), [(0, 1), (2.5, 7), (10, 266), (10, 267), (99.5, 1000.5)])
def test_a_piece_of_a_lattice_is_the_sum_of_its_terms(a, b):
    law = Lattice(stats.randint(0, 2000), 0, 1999)
    estimates = law._integrals(np.square, np.array([a], float), np.array([b], float))
    terms = sum(k**2 for k in range(math.ceil(a), math.ceil(b)))
    assert estimates[:, 0] == pytest.approx([terms / 2000] * 2, rel=1e-12, abs=0)


def test_a_lattice_keeps_its_last_atom():
    law = Lattice(stats.randint(0, 2000), 0, 1999)
    assert law.grid[[0, -1]].tolist() == [0, 2000]


@pytest.mark.parametrize("floats", [5, 6, 40, 10**4])
@pytest.mark.parametrize("start", [0.25, 0.75])
def test_a_piece_that_holds_few_floats(monkeypatch, start, floats):
    origin = 2.0**30
    law = read(stats.powerlaw(2, loc=origin))
    monkeypatch.delattr(Continuous, "_probability")  # the density is smooth, and more exact than F
    width = floats * math.ulp(origin)
    a = np.array([origin + start])
    # The integral of (u − start) × 2u from `start` on.
    integral = start * width**2 + 2 * width**3 / 3
    estimates = law._integrals(lambda y: y - a, a, a + width)
    assert estimates[:, 0] == pytest.approx([integral] * 2, rel=1e-11, abs=0)


@pytest.mark.parametrize("floats", [2, 4])
def test_a_sliver_takes_its_probability_from_the_distribution_function(floats):
    origin = 2.0**30
    law = read(stats.powerlaw(0.5, loc=origin))
    width = floats * math.ulp(origin)
    a = np.array([origin])
    estimates = law._integrals(lambda y: y - origin, a, a + width)
    assert estimates[:, 0] == pytest.approx([width / 2 * math.sqrt(width)] * 2, rel=1e-12, abs=0)


@pytest.mark.parametrize("floats", [5, 1000])
def test_so_does_a_narrow_piece_at_a_pole(floats):
    origin = 2.0**30
    law = read(stats.powerlaw(0.5, loc=origin))
    a, b = np.array([[origin], [origin + floats * math.ulp(origin)]])
    asked = []
    estimates = law._integrals(lambda y: asked.extend(y.flat) or np.ones_like(y), a, b)
    assert estimates[:, 0] == pytest.approx([math.sqrt(b[0] - a[0])] * 2, rel=1e-12, abs=0)
    assert (min(asked), max(asked)) == (math.nextafter(a[0], b[0]), math.nextafter(b[0], a[0]))


@pytest.mark.parametrize("kind", [stats.norm(), stats.Normal()], ids=["frozen", "variable"])
def test_the_probability_of_a_far_piece_keeps_its_digits(kind):
    law = Continuous(kind, np.array([-math.inf, math.inf]))
    probability = (math.erfc(20 / math.sqrt(2)) - math.erfc(20.1 / math.sqrt(2))) / 2
    found = law._probability(np.array([-20.1, 20]), np.array([-20, 20.1]))
    assert found == pytest.approx([probability] * 2, rel=1e-12, abs=0)


def test_an_undeclared_jump_is_split_until_it_settles():
    value, _, error = read(stats.uniform()).expect(lambda y: 1.0 * (y < 0.3), np.empty(0))
    assert value == pytest.approx(0.3, rel=1e-12)
    assert 0 < error < 1e-12


def test_splitting_gives_up_on_noise_and_reports_the_error():
    random = np.random.default_rng(0)

    def noise(y):
        assert len(y) <= 4 * MOST_PIECES
        return random.random(y.shape)

    value, size, error = read(stats.uniform(-1, 2)).expect(noise, np.empty(0))
    assert value == size == pytest.approx(0.5, abs=0.01)
    assert 0.01 < error < 0.2


def test_splitting_gives_up_on_a_piece_that_never_settles(monkeypatch):
    law, widths = read(stats.uniform(-1, 2)), []

    def integrals(g, a, b):
        widths.append(np.min(b[a == 0]))
        return np.array([a == 0, np.zeros_like(a)])

    monkeypatch.setattr(law, "_integrals", integrals)
    assert law.expect(np.ones_like, np.empty(0)) == pytest.approx((1, 1, 1))
    assert widths == [4.0**-rounds for rounds in range(MOST_ROUNDS)]


def test_a_density_that_adds_up_only_by_luck_is_refused(monkeypatch):
    total = Expectation(value=1.0, size=1.0, error=1e-7)
    monkeypatch.setattr(Continuous, "_refine", lambda *_: (total, np.arange(2.0)))
    with pytest.raises(ArithmeticError, match="came to 1, give or take 1e-07"):
        read(stats.uniform())


def test_a_density_that_is_not_a_number_counts_as_zero():
    law = read(stats.uniform())
    assert law._density(np.array([0.5, math.nan])).tolist() == [1, 0]


def test_a_slight_excess_of_probability_is_divided_out():
    class Heavy(type(stats.uniform)):
        def _pdf(self, y, excess):
            return np.full_like(y, 1) + excess

        def _cdf(self, y, excess):
            return y

        def _ppf(self, q, excess):
            return q

    family = Heavy(a=0, b=1, shapes="excess")
    assert read(family(5e-9)).expect(np.ones_like, np.empty(0)).value == pytest.approx(1, 1e-14)
    with pytest.raises(ArithmeticError, match=r"came to 1\.00000002,"):
        read(family(2e-8))
