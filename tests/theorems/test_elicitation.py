"""Which losses ask for the mean, and which for a quantile."""

from fractions import Fraction
from functools import partial
from itertools import combinations, product
from math import sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import NEGLIGIBLE, TINY, average, exact, loss_at
from tests.theorems.strategies import (
    fractions,
    inner_levels,
    positives,
    predictions,
    problems,
    reals,
    samples,
)

savage = pytest.mark.theorem("thm-savage")
quantile_losses = pytest.mark.theorem("thm-quantile-losses")
GRID = exact("1/2", 1, 2, 3, 5)


def risk(loss, theta, y, w=None):
    return average([loss(theta, yi) for yi in y], w)


def rivals(theta, y):
    return {theta - TINY, theta + TINY, *predictions([*y, theta])} - {theta}


def bregman(square, fourth, ramp):
    """The loss of φ(t) = square·t² + fourth·t⁴ + ramp·(t − 2)₊², which is convex if none is < 0."""

    def loss(theta, y):
        def phi(t):
            return square * t**2 + fourth * t**4 + ramp * max(t - 2, 0) ** 2

        tilt = 2 * square * theta + 4 * fourth * theta**3 + 2 * ramp * max(theta - 2, 0)
        return phi(y) - phi(theta) - tilt * (y - theta)

    return loss


def margin_of_the_mean(loss):
    """The least that a rival loses by, on one or two points of the grid. Negative if one wins."""
    laws = [([y], [1]) for y in GRID]
    laws += [([a, b], [b - m, m - a]) for a, m, b in combinations(GRID, 3)]
    return min(
        risk(loss, theta, y, w) - risk(loss, average(y, w), y, w)
        for y, w in laws
        for theta in rivals(average(y, w), GRID)
    )


def recovered_phi(loss, t, p=GRID[0], q=GRID[1]):
    """As in the proof, from the losses at two outcomes."""
    return ((t - q) * loss(t, p) + (p - t) * loss(t, q)) / (q - p)


def is_bregman(loss):
    phi = partial(recovered_phi, loss)
    tilts = {theta: (phi(theta + TINY) - phi(theta)) / TINY for theta in GRID}
    return all(
        abs(loss(theta, y) - (phi(y) - phi(theta) - tilts[theta] * (y - theta))) < NEGLIGIBLE
        for theta, y in product(GRID, GRID)
    )


def least_bend(loss):
    """The least height of a chord of the recovered φ above its graph."""
    phi = partial(recovered_phi, loss)
    return min(
        average([phi(a), phi(b)], [b - m, m - a]) - phi(m) for a, m, b in combinations(GRID, 3)
    )


factors = st.sampled_from(exact(0, 1, "1/3", 5))
convex_bregman = st.builds(bregman, factors, factors, factors)
# Each is differentiable and 0 at θ = y, and has a slope that is not linear in y.
STRANGERS = [
    lambda theta, y: abs(theta - y) ** 3,
    lambda theta, y: (theta - y) ** 2 / y,
    lambda theta, y: (theta - y) ** 2 / theta,
    partial(loss_at, ri.Expectile(Fraction(1, 3))),
    partial(loss_at, ri.Huber(1)),
]


@savage
@given(convex_bregman, st.sampled_from(STRANGERS), st.sampled_from(exact(0, "1e-9", 0, 1)))
def test_a_smooth_loss_is_consistent_for_the_mean_only_if_it_is_bregman(base, stranger, share):
    def loss(theta, y):
        return base(theta, y) + share * stranger(theta, y)

    assert (margin_of_the_mean(loss) >= 0) == is_bregman(loss) == (share == 0)


@savage
@given(st.builds(bregman, factors | st.just(-1000), factors, factors))
def test_phi_is_convex_if_the_mean_is_best_and_strictly_if_it_alone_is(loss):
    assert np.sign(margin_of_the_mean(loss)) == np.sign(least_bend(loss))


@savage
@pytest.mark.parametrize("loss", [ri.Square(), ri.Poisson(), ri.Gamma()], ids=str)
def test_the_proof_recovers_a_strictly_convex_phi_from_each_shipped_loss(loss):
    assert is_bregman(partial(loss_at, loss))
    assert least_bend(partial(loss_at, loss)) > 0


@savage
@given(convex_bregman, samples(ri.Square()), reals)
def test_no_prediction_beats_the_mean_even_if_phi_is_flat_in_places(loss, sample, other):
    y, w = sample
    mean = ri.mean(y, weights=w)
    assert all(risk(loss, t, y, w) >= risk(loss, mean, y, w) for t in {other, *rivals(mean, y)})


@savage
def test_the_cube_of_the_error_misses_the_mean():
    cube, y = STRANGERS[0], [0, 0, 3]
    best = ri.minimizers(cube, y).lo
    assert best == pytest.approx(3 / (1 + sqrt(2)), rel=1e-14)
    assert risk(cube, Fraction(best), y) < risk(cube, ri.mean(exact(*y)), y)


def tilted_on(g, tau):
    return lambda theta, y: ((theta >= y) - tau) * (g(theta) - g(y))


@st.composite
def scales(draw, slopes):
    """A slope, plus ramps and steps. A step may take either of its two values where it jumps."""
    slope, knots = draw(slopes), draw(st.lists(fractions(-3, 4), max_size=3))
    pieces = [(knot, draw(factors), draw(factors), draw(factors)) for knot in knots]
    return lambda t: (
        slope * t
        + sum(ramp * max(t - k, 0) + on * (t >= k) + off * (t > k) for k, ramp, on, off in pieces)
    )


rising = scales(factors.filter(bool)) | st.just(lambda t: t / (1 + abs(t)))
tilted_problems = problems(st.builds(ri.Tilted, inner_levels))


def is_quantile(theta, tau, y, w):
    return average([yi < theta for yi in y], w) <= tau <= average([yi <= theta for yi in y], w)


def risks_around_the_quantiles(g, tau, y, w):
    found = ri.quantile(y, tau, weights=w)
    tried = {found.lo, *rivals(found.lo, y), *rivals(found.hi, y)}
    return {theta: risk(tilted_on(g, tau), theta, y, w) for theta in tried}


@quantile_losses
@given(scales(st.just(0)) | rising, tilted_problems)
def test_no_prediction_beats_a_quantile_on_any_nondecreasing_scale(g, problem):
    loss, y, w = problem
    risks = risks_around_the_quantiles(g, loss.tau, y, w)
    of_quantiles = {risks[theta] for theta in risks if is_quantile(theta, loss.tau, y, w)}
    assert of_quantiles == {min(risks.values())}


@quantile_losses
@given(rising, tilted_problems)
def test_on_a_strictly_increasing_scale_only_the_quantiles_are_best(g, problem):
    loss, y, w = problem
    risks = risks_around_the_quantiles(g, loss.tau, y, w)
    least = min(risks.values())
    assert all((risks[theta] == least) == is_quantile(theta, loss.tau, y, w) for theta in risks)


@quantile_losses
def test_a_flat_scale_lets_other_predictions_tie():
    loss, y = tilted_on(lambda t: min(t, 4), Fraction(1, 2)), exact(1, 2, 4, 9, 12)
    assert 10 not in ri.median(y)
    assert risk(loss, 10, y) == risk(loss, ri.median(y).lo, y)


@quantile_losses
@given(rising, tilted_problems, positives, positives, positives)
def test_stretching_the_scale_decides_between_too_low_and_too_high(g, problem, down, up, factor):
    loss, y, w = problem
    found = ri.quantile(y, loss.tau, weights=w)
    a, c, b = found.lo - down, found.midpoint, found.hi + up
    low, least, high = (risk(tilted_on(g, loss.tau), theta, y, w) for theta in (a, c, b))
    ratio = (low - least) / (high - least)

    def lead_of_a(s):
        stretched = tilted_on(lambda t: g(min(t, c)) + s * (g(max(t, c)) - g(c)), loss.tau)
        return risk(stretched, b, y, w) - risk(stretched, a, y, w)

    assert lead_of_a(ratio / (1 + factor)) < lead_of_a(ratio) == 0 < lead_of_a(ratio * (1 + factor))


@quantile_losses
@given(problems(st.builds(ri.Tilted, inner_levels), fractions(1, 50)))
def test_the_general_solver_finds_the_quantiles_on_another_scale(problem):
    loss, y, w = problem

    def on_cubes(theta, y):
        return np.where(theta >= y, 1 - loss.tau, -loss.tau) * (theta**3 + theta - y**3 - y)

    assert ri.minimizers(on_cubes, y, weights=w) == ri.quantile(y, loss.tau, weights=w)
