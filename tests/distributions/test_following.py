"""How far a density is followed outwards, and what is concluded about the rest."""

import math

import numpy as np
import pytest
from scipy import stats

from reference_impl._distributions.reading import read
from reference_impl._distributions.tails import Tail, follow

pytestmark = pytest.mark.filterwarnings("ignore")

LADDER = np.append(0, 4.0 ** np.arange(39))
FAINT, NO_CUTS = 1e-280, np.empty(0)


def power_tail(power, y, side=1):
    y = np.array(y, float)
    return Tail(side, side * y, y, y**power, is_power_law=True)


def followed(density, origin=0.0, side=1):
    """The rungs as distances from the origin, and the tails."""
    ladder = origin + side * LADDER
    rungs, tails = follow(lambda y: density(abs(y - origin)), origin, ladder, side, FAINT)
    return abs(rungs - origin), tails


from_anywhere = pytest.mark.parametrize(("origin", "side"), [(0.0, 1), (0.0, -1), (-512.0, 1)])


@from_anywhere
def test_a_power_law_is_measured_at_three_far_rungs(origin, side):
    rungs, [tail] = followed(lambda u: u**-3.0, origin, side)
    assert rungs.tolist() == LADDER.tolist()
    assert (tail.side, tail.is_power_law) == (side, True)
    assert tail.distance.tolist() == LADDER[[29, 34, 39]].tolist()
    assert (tail.lacks(1), tail.lacks(2)) == (False, True)


def test_a_power_law_that_underflows_ends_at_its_last_visible_rung():
    rungs, [tail] = followed(lambda u: u**-20.0)
    assert rungs[-1] == 4.0**23
    assert tail.is_power_law


def test_a_density_that_is_nearly_a_power_law_proves_nothing():
    rungs, [tail] = followed(lambda u: 1 / (u * np.log(u)) ** 2)
    assert rungs[-1] == LADDER[-1]
    assert not tail.is_power_law
    assert not tail.lacks(2)


@from_anywhere
def test_a_light_tail_is_followed_to_the_brink_of_underflow(origin, side):
    rungs, [tail] = followed(lambda u: np.exp(-u), origin, side)
    assert rungs[:-1].tolist() == [0, 1, 4, 16, 64, 256]
    assert rungs[-1] == pytest.approx(-math.log(FAINT), rel=1e-14)
    assert (tail.side, tail.is_power_law) == (side, False)
    assert tail.distance.tolist() == [rungs[-1]]
    assert tail.density == pytest.approx([FAINT], rel=1e-9, abs=0)


@from_anywhere
def test_a_density_that_stops_has_no_tail(origin, side):
    rungs, tails = followed(lambda u: np.where(u < 1000, 1e-7, 0), origin, side)
    assert tails == []
    assert rungs[-2] < 1000 <= rungs[-1]
    assert rungs[-2] == pytest.approx(rungs[-1], rel=1e-14)


def test_a_density_that_stops_from_a_negligible_height_may_have_broken_down():
    _, [tail] = followed(lambda u: np.where(u < 1000, 1e-9, 0))
    assert tail.y == pytest.approx([1000])


def test_the_fading_of_a_power_law_is_believed_only_where_the_total_would_expose_it():
    def fading(height):
        return lambda u: height * u**-2.0 * np.exp(-((u / 4.0**10) ** 8))

    assert followed(fading(0.01))[0][-1] == 4.0**9
    assert followed(fading(0.1))[0][-1] > 4.0**10


@pytest.mark.parametrize("last", [1, 7, 8, 9, 15, 16])
def test_a_density_is_not_asked_far_past_its_underflow(last):
    asked = []
    followed(lambda u: asked.append(np.max(u)) or 1.0 * (u <= LADDER[last]))
    assert max(asked) == LADDER[last // 8 * 8 + 8]


@pytest.mark.parametrize("side", [-1, 1])
def test_the_rest_of_a_power_law_is_its_integral(side):
    value, size, error = power_tail(-5, [4, 16, 64], side).beyond(lambda y: -(y**2), NO_CUTS)
    assert (value, size) == pytest.approx((-1 / 2 / 64**2, 1 / 2 / 64**2), rel=1e-13, abs=0)
    assert error == pytest.approx(size * 0.5e-14, rel=0.2, abs=0)


def test_the_rest_is_as_uncertain_as_its_two_measurements_differ():
    tail = Tail(-1, np.ones(3), np.exp([-2, -1, 0]), np.exp([4, 3, 0]), is_power_law=True)
    assert tail.beyond(np.ones_like, NO_CUTS) == pytest.approx((1, 1, 0.5))


def test_the_rest_towards_zero():
    tail = power_tail(0.5, [1 / 4, 1 / 16, 1 / 64])
    assert tail.beyond(np.reciprocal, NO_CUTS).value == pytest.approx(2 / 8)
    assert [tail.lacks(power) for power in (2, -1, -2)] == [False, False, True]


@pytest.mark.parametrize("is_power_law", [False, True])
def test_a_rest_that_cannot_be_extrapolated_counts_as_error(is_power_law):
    y = np.array([4.0, 16, 64])
    tail = Tail(1, y, y, y**-3, is_power_law)
    assert tail.beyond(lambda y: -(y**2), NO_CUTS) == (0, 0, 1e4)


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(("cut", "error"), [(63.5, 0), (64, math.inf), (100, math.inf)])
def test_a_loss_that_is_zero_so_far_may_begin_past_a_cut(side, cut, error):
    tail = power_tail(-3, [4, 16, 64], side)
    assert tail.beyond(np.zeros_like, np.array([side * cut])) == (0, 0, error)


@pytest.mark.parametrize("scale", [1e-20, 1, 1e20])
def test_heavy_tails_are_followed_as_far_as_their_squares_are_floats(scale):
    left, right = read(stats.cauchy(0, scale)).tails
    assert (left.side, right.side) == (-1, 1)
    assert -left.y[-1] == right.y[-1]
    assert 1e100 * scale < right.y[-1] < 1e150 * 2


@pytest.mark.parametrize("scale", [1e-20, 1, 1e20])
def test_a_positive_law_is_followed_down_towards_zero(scale):
    law = read(stats.uniform(0, 2 * scale))
    [tail] = law.tails
    assert tail.side == -1
    assert 1e-130 < tail.y[-1] / scale <= 4e-130
    assert tail.distance[-1] == tail.y[-1] == law.grid[0]


@pytest.mark.parametrize("lo", [1e-9, 1])
def test_a_law_that_stops_short_of_zero_is_cut_finely_towards_its_end(lo):
    law = read(stats.uniform(lo, 1000))
    assert law.tails == []
    assert law.grid[0] == lo
    assert np.max(law.grid[1:] / law.grid[:-1]) <= 4


@pytest.mark.parametrize(("scale", "brink"), [(1e-100, 1e-180 / 1.349), (1, 1e-280), (1e9, 1e-280)])
def test_a_tall_density_underflows_sooner(scale, brink):
    # SciPy divides the standard density by the scale, after that has lost its digits.
    [_, tail] = read(stats.norm(0, scale)).tails
    assert tail.density == pytest.approx([brink], rel=1e-3, abs=0)


@from_anywhere
def test_a_density_is_judged_just_before_it_stops(origin, side):
    # This one is substantial 1% before its end, and no longer at the very brink.
    _, tails = followed(lambda u: np.maximum(1000 - u, 0) * 1.005e-9, origin, side)
    assert tails == []


def test_three_rungs_in_line_may_be_chance_but_four_show_a_power():
    def fading_from(start):
        return lambda u: 1e-9 * u**-2.0 * np.exp(-np.maximum(u - start, 0))

    assert followed(fading_from(16))[0][-1] > 256
    assert followed(fading_from(64))[0][-1] == 64
