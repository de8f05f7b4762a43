"""Long samples and many groups take shorter routes to the same answers."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference_impl as ri
from reference_impl._data.groups import LONG, Groups
from reference_impl._numbers.rationals import Rationals
from reference_impl._numbers.scalars import CHUNK
from tests.library.oracle import LOSSES_OF_AMOUNTS, ExactRisk

every_loss = pytest.mark.parametrize("loss", LOSSES_OF_AMOUNTS, ids=repr)
fewer = settings(max_examples=max(12, settings().max_examples // 10))

# The data have few distinct values, so that the definition of the risk is quick to apply.
DATA = {
    "skewed": lambda random, n: np.ceil(random.lognormal(size=n) * 8) / 8,
    "sorted": lambda random, n: np.sort(random.integers(1, 60, n)),
    "heavily tied": lambda random, n: random.integers(1, 4, n).astype(np.float32),
    "evenly tied": lambda random, n: random.permutation(np.repeat([1.0, 2, 2, 9], n // 4)),
    "two clusters": lambda random, n: np.repeat([1, 100], n // 2) + random.integers(9, size=n) / 8,
    "constant": lambda random, n: np.full(n, 0.7),
    "far from zero": lambda random, n: 2**60 + random.integers(60, size=n),
}
WEIGHTS = {
    "none": lambda random, n: None,
    "equal": lambda random, n: np.full(n, 0.1),
    "counts": lambda random, n: random.integers(3, size=n),
    "decimals": lambda random, n: random.integers(10, size=n) / 10,
    "tiny": lambda random, n: random.choice([5e-324, 1e-310, 1e-305], n),
    "faint": lambda random, n: random.choice([1e-300, 1e-110, 1], n),
    "one dominant": lambda random, n: np.where(np.arange(n) == random.integers(n), 1e9, 1.0),
    "one alone": lambda random, n: (np.arange(n) == random.integers(n)) * 1.0,
}
data_kinds, weight_kinds = st.sampled_from(list(DATA)), st.sampled_from(list(WEIGHTS))
generators = st.integers(0, 2**32).map(np.random.default_rng)


@pytest.mark.parametrize(
    "loss", [*LOSSES_OF_AMOUNTS, ri.Tilted(0.0001), ri.Tilted(0.9999)], ids=repr
)
@fewer
@given(data_kinds, weight_kinds, st.sampled_from([100, 2 * LONG, CHUNK + 4]), generators)
def test_a_long_sample_meets_the_definition(loss, data, weighting, size, random):
    y, weights = DATA[data](random, size), WEIGHTS[weighting](random, size)
    found = ri.minimizers(loss, y, weights=weights)
    assert ExactRisk(loss, y, weights).is_least_on(found)


@every_loss
@fewer
@given(data_kinds, weight_kinds, generators)
def test_each_of_many_groups_meets_the_definition(loss, data, weighting, random):
    x = random.permutation(np.repeat(range(9), [1, 2, 2, 2, 3, 40, 40, 40, 70]))
    y, weights = DATA[data](random, len(x)), WEIGHTS[weighting](random, len(x))
    found = ri.conditional_minimizers(loss, x, y, weights=weights)
    assert list(found) == [k for k in dict.fromkeys(x) if weights is None or weights[x == k].any()]
    for label, interval in found.items():
        own = None if weights is None else weights[x == label]
        assert ExactRisk(loss, y[x == label], own).is_least_on(interval)


@every_loss
@pytest.mark.parametrize("weighted", [False, True])
def test_columns_in_several_batches_are_solved_as_they_are_alone(loss, weighted):
    random = np.random.default_rng(0)
    y = random.lognormal(size=(3000, 2 * CHUNK // 3000))
    weights = random.random(y.shape) if weighted else None
    found = ri.minimizers(loss, y, weights=weights)
    for k in (0, CHUNK // 3000 - 1, CHUNK // 3000, -1):
        alone = ri.minimizers(loss, y[:, k], weights=weights[:, k] if weighted else None)
        assert (found.lo[k], found.hi[k]) == pytest.approx((alone.lo, alone.hi), rel=1e-13)


def test_the_risk_of_a_predictor_spans_chunks():
    x = np.arange(2 * CHUNK) // CHUNK
    assert ri.conditional_risk(ri.Absolute(), {0: 1, 1: 13}, x, 10 * x) == 2


def test_the_global_random_state_is_neither_used_nor_moved():
    y = np.random.default_rng(3).lognormal(size=2 * LONG)
    answers = set()
    for seed in range(3):
        np.random.seed(seed)  # noqa: NPY002
        answers.add(ri.fractional_middle(y))
        assert np.random.random() == np.random.RandomState(seed).random()  # noqa: NPY002
    assert len(answers) == 1


@pytest.fixture
def exact_numbers(monkeypatch):
    """The sizes of the tables that exact arithmetic makes."""
    sizes, make = [0], Rationals.__init__
    monkeypatch.setattr(
        Rationals,
        "__init__",
        lambda self, *parts: sizes.append(parts[0].size) or make(self, *parts),
    )
    return sizes


ORDINARY = {
    "plain": lambda y, w: (y, None),
    "weighted": lambda y, w: (y, w),
    "offset": lambda y, w: (y + 1e9, w),
    "integers": lambda y, w: (np.ceil(y * 1000).astype(int), w),
    "float32": lambda y, w: (y.astype(np.float32), w.astype(np.float32)),
    "likelihoods": lambda y, w: (y, w * 1e-300),
    "kernel weights": lambda y, w: (y, np.exp(-1000 * w)),
    "outlier": lambda y, w: (np.r_[y[1:], 1e30], None),
}


@every_loss
@pytest.mark.parametrize("kind", ORDINARY)
@pytest.mark.parametrize("shape", [(CHUNK + 9,), (500, 40)], ids=["long", "columns"])
def test_ordinary_input_stays_in_floats(exact_numbers, loss, kind, shape):
    random, size = np.random.default_rng(1), np.prod(shape)
    y, weights = ORDINARY[kind](random.lognormal(size=size), random.random(size))
    y, weights = y.reshape(shape), None if weights is None else weights.reshape(shape)
    ri.risk(loss, 3, y, weights=weights)
    ri.minimizers(loss, y, weights=weights)
    assert max(exact_numbers) <= size / 20


@pytest.mark.parametrize("loss", [ri.Absolute(), ri.Fractional()], ids=repr)
def test_only_a_small_part_of_a_long_sample_is_sorted(monkeypatch, loss):
    y, weights = np.random.default_rng(2).lognormal(size=(2, 8 * CHUNK))
    sizes, sort = [], Groups.sorted
    monkeypatch.setattr(Groups, "sorted", lambda data: sizes.append(data.size) or sort(data))
    ri.minimizers(loss, y, weights=weights)
    assert max(sizes) < len(y) / 10


@pytest.mark.parametrize("n", [1000, 2 * LONG])
def test_a_tie_under_distinct_weights_is_found(n):
    half = np.random.default_rng(n).random(n // 2)
    for weights in (np.hanning(n), np.r_[half, half[::-1]]):
        assert ri.median(np.arange(n), weights=weights) == ri.Interval(n // 2 - 1, n // 2)


def test_a_verdict_does_not_wait_for_the_exact_sum_of_reciprocals(monkeypatch):
    y = np.random.default_rng(3).lognormal(size=200)
    with monkeypatch.context() as patch:
        patch.delattr(np, "gcd")
        verdict = ri.certify(ri.Percentage(), 1, y)
        assert "is not optimal" in repr(verdict)
    assert verdict.left == sum((1 if point < 1 else -1) / Fraction(point) for point in y) / len(y)


@pytest.mark.parametrize("shape", [(2**18,), (2**9, 2**9)])
def test_a_long_array_is_refused_for_an_entry_and_not_for_its_sum(shape):
    y = np.full(shape, 1e308)
    assert np.all(ri.Absolute()(1e308, y) == 0)
    for faults, word in ([np.nan, 1], "NaN"), ([np.inf, -np.inf], "inf"):
        y.flat[7:9] = faults
        with pytest.raises(ValueError, match=rf"7\] is {word}"):
            ri.Absolute()(0, y)
