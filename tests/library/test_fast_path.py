"""The fast path saves the plain solver work, and changes none of its answers."""

import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference_impl as ri
from reference_impl import _fast, _minimizers, _risk, _summation
from reference_impl._estimate import Estimate
from reference_impl._sample import Sample
from reference_impl._summation import exact_sum, fine_sum, float_sum
from reference_impl._sums import Sums
from tests.library.oracle import LOSSES, ExactRisk, stored, typed

SIZE = 2 * _fast.LARGE
BRACKETED = [loss for loss in LOSSES if not isinstance(loss, ri.Square | ri.Huber)]

# The data have few distinct values, or the plain solver's exact reciprocals would take minutes.
DATA = {
    "skewed": lambda random, n: np.ceil(random.lognormal(size=n) * 64) / 64,
    "sorted": lambda random, n: np.sort(random.integers(1, 500, n)),
    "heavily tied": lambda random, n: random.integers(1, 4, n).astype(np.float32),
    "evenly tied": lambda random, n: random.permutation(np.repeat([1.0, 2, 2, 9], n // 4)),
    "constant": lambda random, n: np.full(n, 0.7),
    "far from zero": lambda random, n: 2**60 + random.integers(200, size=n),
}
WEIGHTS = {
    "none": lambda random, n: None,
    "equal": lambda random, n: np.full(n, 0.1),
    "counts": lambda random, n: random.integers(3, size=n),
    "decimals": lambda random, n: random.integers(100, size=n) / 100,
    "one dominant": lambda random, n: np.where(np.arange(n) == random.integers(n), 1e9, 1.0),
    "one alone": lambda random, n: (np.arange(n) == random.integers(n)) * 1.0,
}


def plain(loss, y, weights):
    return _minimizers.solve_with(loss, Sums(Sample(y, weights)))


def deciding_sums(monkeypatch, loss, y, weights=None):
    """The sums on which the solver succeeds: the last that it is given."""
    tried, solve_with = [], _minimizers.solve_with
    monkeypatch.setattr(
        _minimizers, "solve_with", lambda loss, sums: tried.append(sums) or solve_with(loss, sums)
    )
    return ri.minimizers(loss, y, weights=weights), tried[-1]


@pytest.mark.parametrize("loss", [*LOSSES, ri.Tilted(0), ri.Tilted(0.0001), ri.Tilted(1)], ids=repr)
@settings(max_examples=max(12, settings().max_examples // 10))
@given(
    data=st.sampled_from(list(DATA)),
    weighting=st.sampled_from(list(WEIGHTS)),
    size=st.sampled_from([SIZE, 100]),
    seed=st.integers(0, 2**32),
)
def test_it_agrees_with_the_plain_solver(loss, data, weighting, size, seed):
    random = np.random.default_rng(seed)
    y, weights = DATA[data](random, size), WEIGHTS[weighting](random, size)
    fast = ri.minimizers(loss, y, weights=weights)
    allowance = ExactRisk(loss, [y.max()]).allowance
    for found, expected in zip((fast.lo, fast.hi), plain(loss, y, weights), strict=True):
        assert found == expected or abs(stored(found) - stored(expected)) <= allowance(expected)


@pytest.mark.parametrize("loss", BRACKETED, ids=repr)
@pytest.mark.parametrize("weighted", [False, True])
def test_ordinary_data_are_solved_in_floats_inside_a_narrow_bracket(monkeypatch, loss, weighted):
    random = np.random.default_rng(1)
    y = random.lognormal(size=10**6)
    weights = random.random(len(y)) if weighted else None
    found, sums = deciding_sums(monkeypatch, loss, y, weights)
    assert sums.summation is float_sum
    assert len(sums.points) < len(y) / 40
    expected = _minimizers.solve_with(loss, Sums(Sample(y, weights), float_sum))
    assert (found.lo, found.hi) == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize("tau", [0.000001, 0.5, 0.999999])
@pytest.mark.parametrize("weight", [3, 0.1])
def test_an_exact_tie_is_settled_inside_the_bracket(monkeypatch, tau, weight):
    y = np.random.default_rng(2).permutation(10**6)
    found, sums = deciding_sums(monkeypatch, ri.Tilted(tau), y, np.full(len(y), weight))
    assert found == ri.Interval(round(tau * len(y)) - 1, round(tau * len(y)))
    assert (type(sums), sums.summation) == (_fast.Bracket, fine_sum)


@pytest.mark.parametrize("heavy", [7, SIZE - 7])
def test_a_bracket_that_misses_falls_back_to_the_whole_sample(monkeypatch, heavy):
    y = np.arange(SIZE)
    found, sums = deciding_sums(monkeypatch, ri.Absolute(), y, np.where(y == heavy, 1e9, 1))
    assert (found, type(sums)) == (ri.Interval(heavy, heavy), Sums)


def test_a_second_bracket_that_misses_falls_back_to_the_first(monkeypatch):
    y = np.arange(10**6)
    heavy = 530_000  # the slope jumps here, where the second bracket expects it to grow evenly
    found, sums = deciding_sums(monkeypatch, ri.Absolute(), y, np.where(y == heavy, 10**5, 1))
    assert found == ri.Interval(heavy, heavy)
    assert len(y) / 40 < len(sums.points) < len(y) / 5


def test_every_call_draws_the_same_bracket(monkeypatch):
    y = np.random.default_rng(4).lognormal(size=SIZE)
    first, second = (deciding_sums(monkeypatch, ri.Absolute(), y)[1] for _ in range(2))
    assert (first.lo, first.hi) == (second.lo, second.hi)


@pytest.mark.parametrize(
    ("size", "kind", "summation"),
    [
        (_fast.SMALL, Sums, exact_sum),
        (_fast.LARGE - 1, Sums, float_sum),
        (_fast.LARGE, _fast.Bracket, float_sum),
    ],
)
def test_each_shortcut_starts_at_its_size(monkeypatch, size, kind, summation):
    _, sums = deciding_sums(monkeypatch, ri.Absolute(), np.arange(size))
    assert (type(sums), sums.summation) == (kind, summation)


def test_distinct_weights_need_no_fraction_for_each_point(monkeypatch):
    monkeypatch.delattr(_summation, "weighted_terms")
    y, weights = np.random.default_rng(5).random((2, SIZE))
    assert ri.median(y, weights=weights).lo == np.quantile(
        y, 0.5, weights=weights, method="inverted_cdf"
    )


def test_a_tie_among_reciprocals_reaches_the_exact_sums(monkeypatch):
    found, sums = deciding_sums(monkeypatch, ri.Percentage(), np.tile([3, 6, 6], SIZE))
    assert (found, sums.summation) == (ri.Interval(3, 6), exact_sum)


def test_a_near_tie_among_many_reciprocals_does_not(monkeypatch):
    half = np.geomspace(2, 1e99, 500)
    found, sums = deciding_sums(monkeypatch, ri.Fractional(), [*half, 1.0, *(1 / half)])
    assert (found.lo, sums.summation) == (pytest.approx(1), fine_sum)


def test_nor_do_numbers_that_floats_cannot_hold(monkeypatch):
    y = [2**70 + number for number in range(100)]
    assert deciding_sums(monkeypatch, ri.Fractional(), y)[1].summation is fine_sum


@pytest.mark.parametrize("weight", [None, 3, 3.0, 0.1])
def test_exact_sums_of_repeated_weights_need_no_fraction_for_each_point(monkeypatch, weight):
    monkeypatch.delattr(_summation, "weighted_terms")
    y = np.arange(1000.0)
    points = Sample(y, weight and np.full(len(y), weight))
    assert exact_sum(points, 0) == typed(weight or 1) * 1000
    assert exact_sum(points, 1) == typed(weight or 1) * 499_500


@pytest.mark.parametrize("weights", [None, [0, 0.5], [sys.float_info.min, 1]])
@pytest.mark.parametrize("y", [[1e60, 3e60], [0, 2**53]])
def test_nor_does_the_risk_of_machine_numbers(monkeypatch, y, weights):
    monkeypatch.delattr(_risk, "weighted_terms")
    assert ri.risk(ri.Absolute(), sum(y) / 2, y, weights=weights) == pytest.approx(np.ptp(y) / 2)


@pytest.mark.parametrize("dtype", [int, float])
def test_nor_do_exact_sums_of_counts(monkeypatch, dtype):
    monkeypatch.delattr(_summation, "weighted_terms")
    assert exact_sum(Sample(np.ones(1000), np.arange(1000, dtype=dtype)), 0) == 499_500


@given(
    st.lists(
        st.tuples(st.floats(5e-324, 1e308), st.floats(0, 1e308))
        | st.tuples(*[st.floats(1, 2)] * 2),
        min_size=1,
    ),
    st.sampled_from([-1, 0, 1]),
    st.sampled_from([float_sum, fine_sum, exact_sum]),
)
def test_every_sum_lies_within_its_radius(pairs, power, summation):
    truth = sum(typed(weight) * Fraction(y) ** power for y, weight in pairs)
    found = summation(Sample(*map(np.array, zip(*pairs, strict=True))), power)
    if isinstance(found, Estimate):
        assert abs(found.centre - truth) <= found.radius
    else:
        assert found == truth


def test_the_radius_covers_the_underflow_of_every_term():
    points = Sample(np.full(1000, 1e10), np.full(1000, 5e-324))
    found = float_sum(points, 1)
    assert abs(found.centre - 10**13 * typed(5e-324)) <= found.radius


def test_the_global_random_state_is_neither_used_nor_moved():
    y = np.random.default_rng(3).lognormal(size=SIZE)
    answers = set()
    for seed in range(3):
        np.random.seed(seed)  # noqa: NPY002
        answers.add(ri.fractional_middle(y))
        assert np.random.random() == np.random.RandomState(seed).random()  # noqa: NPY002
    assert len(answers) == 1
