"""The search for the point at which a slope passes 0, on slopes whose answer is plain."""

import math

import numpy as np
import pytest

import reference_impl as ri
from reference_impl._distributions.cuts import cuts
from reference_impl._distributions.search import _crossing
from reference_impl._distributions.stretch import NOISE, plainest

GRID = np.arange(-50.0, 51)


def kinks_at(*points):
    return lambda lo, hi: np.array([point for point in points if lo <= point <= hi])


def step_at(point):
    return lambda theta, side: 1.0 if (theta, side) > (point, 0) else -1.0


def test_a_loss_is_cut_at_theta_and_where_its_formula_changes():
    assert cuts(ri.Square(), 5).tolist() == [5]
    assert cuts(ri.Huber(2), 5).tolist() == [5, 7, 3]


@pytest.mark.parametrize("start", [-99, -50, -49, 0.5, 49, 50, 99])
@pytest.mark.parametrize("root", [-50, -49.5, -48.5, -7, 0.001, 3.25, 48.5, 49.5, 50])
def test_a_smooth_crossing_is_found_from_any_start(start, root):
    found = _crossing(lambda theta, _: math.tanh(theta - root), GRID, start, kinks_at())
    assert found == pytest.approx(root, rel=1e-15, abs=3e-16)


@pytest.mark.parametrize("side", [-1, 1])
def test_the_search_widens_from_the_start_by_doubling(side):
    asked = []
    _crossing(lambda theta, _: asked.append(theta) or theta - side * 20.5, GRID, 0, kinks_at())
    assert [side * theta for theta in dict.fromkeys(asked)][:5] == [0, 1, 4, 11, 26]


@pytest.mark.parametrize("point", [-50, 0.1, 0.5, 0.9, 1, 50])
def test_a_jump_across_zero_is_found_exactly(point):
    assert _crossing(step_at(point), GRID, 0, kinks_at(-50, 0.1, 0.5, 0.9, 1, 50)) == point


def test_many_kinks_are_bisected():
    asked, kinks = [], kinks_at(*np.arange(1, 1024) / 1024)
    rising = step_at(1023 / 1024)
    found = _crossing(lambda *at: asked.append(at) or rising(*at), np.arange(2.0), 0, kinks)
    assert found == 1023 / 1024
    assert len(set(asked)) <= 13


def test_a_root_just_before_a_jump():
    def rising(theta, side):
        return theta - 0.75 + 1e9 * ((theta, side) > (1, 0))

    assert _crossing(rising, GRID, 0, kinks_at(1)) == 0.75


def test_a_crossing_that_is_very_flat():
    found = _crossing(lambda theta, _: (theta - 0.3) ** 9, GRID, 0, kinks_at())
    assert found == pytest.approx(0.3, rel=1e-14)


@pytest.mark.parametrize("kink", [-40, 40])
@pytest.mark.parametrize("direction", [-1, 1])
def test_a_root_that_cannot_be_told_from_a_kink_is_the_kink(kink, direction):
    def found(floats):
        distance = direction * floats * math.ulp(kink)
        return _crossing(lambda theta, _: theta - kink - distance, GRID, 0, kinks_at(kink))

    assert found(8) == kink
    assert found(13) != kink


@pytest.mark.parametrize("root", [-50.5, 50.5])
def test_a_crossing_beyond_the_grid_is_at_infinity(root):
    assert _crossing(lambda theta, _: theta - root, GRID, 0, kinks_at()) == root * math.inf


@pytest.mark.parametrize(
    ("lo", "hi", "plain"),
    [
        (-49, 51, 0),
        (-48, 52, 0),
        (-47.98, 52.02, 2),
        (499.9999, 500.000101, 500),
        (1.23, 1.24, 1.235),
        (0.1 + 0.2, 0.1 + 0.2, 0.3),
        (1 + 2**-50, 1 + 2**-50, 1),
        (1 + 5 * 2**-52, 1 + 5 * 2**-52, 1.000000000000001),
        (1.6e308, 1.6e308, 1.6e308),
    ],
)
def test_a_minimizer_shows_no_digits_that_are_noise(lo, hi, plain):
    assert plainest(lo / 2 + hi / 2, NOISE * (hi - lo)) == plain
