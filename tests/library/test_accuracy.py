"""The stated bounds, over the whole range of every dtype, against exact arithmetic."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

import reference_impl as ri
from reference_impl.losses import LOSSES as LOSS_CLASSES
from tests.library.oracle import LOSSES, LOSSES_OF_AMOUNTS, ExactRisk, is_close, stored
from tests.theorems.discovery import family_of
from tests.theorems.regions import BINARY, SIGNS

every_loss = pytest.mark.parametrize("loss", LOSSES, ids=repr)
every_loss_of_amounts = pytest.mark.parametrize("loss", LOSSES_OF_AMOUNTS, ids=repr)
DTYPES = sorted({np.dtype(code) for code in "?bBhHiIqQefdg"}, key=str)
# Sizes on both sides of the one at which the solver starts to use floats.
SIZES = st.integers(1, 6) | st.integers(33, 40)
WEIGHTS = [
    st.floats(0, allow_infinity=False),
    st.floats(0, 1),
    st.integers(0, 3),
    st.sampled_from([0.0, 0.1, 0.2, 0.3, 1 / 3]),
]


def numbers(dtype, region):
    """Any number of this type in the region."""
    if dtype.kind == "b" or region is BINARY:
        return st.sampled_from(list(filter(region.holds, [False, True])))
    if region is SIGNS:
        return st.sampled_from([1] if dtype.kind == "u" else [1, -1])
    least = 0 if region.lo == 0 else None
    if dtype.kind != "f":
        return npst.from_dtype(dtype, min_value=least).filter(region.holds)
    if dtype.itemsize > 8:  # a third has digits that no float64 holds
        return numbers(np.dtype(float), region).map(lambda number: np.longdouble(number) / 3)
    bounds = {"min_value": least, "max_value": 1 if region.hi == 1 else None}
    finite = npst.from_dtype(dtype, allow_nan=False, allow_infinity=False, **bounds)
    return finite.filter(region.holds)


@st.composite
def samples(draw, loss, dtype):
    size = draw(SIZES)
    points = numbers(dtype, family_of(type(loss)).outcomes)
    y = np.array(draw(st.lists(points, min_size=size, max_size=size)), dtype)
    weights = st.one_of(st.lists(w, min_size=size, max_size=size).filter(any) for w in WEIGHTS)
    return y, draw(st.none() | weights)


def any_sample(loss):
    return st.sampled_from([np.dtype(float)] * 6 + DTYPES).flatmap(lambda d: samples(loss, d))


def test_these_tests_cover_every_loss():
    assert tuple(map(type, LOSSES)) == LOSS_CLASSES


@every_loss
@given(data=st.data())
def test_minimizers_meet_their_bound_and_are_certified(loss, data):
    y, weights = data.draw(any_sample(loss))
    family = family_of(type(loss))
    assume(family.has_minimizer(y, weights))
    found = ri.minimizers(loss, y, weights=weights)
    assert ExactRisk(loss, y, weights).is_least_on(found)
    for theta in {found.lo, found.midpoint, found.hi} - {-np.inf, np.inf}:
        # A positive longdouble can round to the float 0, which a positive loss refuses.
        if family.predictions.holds(theta):
            assert ri.certify(loss, theta, y, weights=weights).optimal


@pytest.mark.skipif(np.finfo(np.longdouble).bits == 64, reason="longdouble is float64 here")
@every_loss_of_amounts
def test_a_point_between_zero_and_the_smallest_float(loss):
    y = np.array([np.longdouble(5e-324) / 3])
    assert ExactRisk(loss, y).is_least_on(ri.minimizers(loss, y))
    for wrong in (-1e-323, 1e-323):
        assert not ExactRisk(loss, y).is_least_on(ri.Interval(wrong, wrong))


@every_loss_of_amounts
@pytest.mark.parametrize("dtype", [*DTYPES, np.dtype(">f8"), np.dtype(">i4")], ids=str)
def test_every_dtype_at_its_limits(loss, dtype):
    if dtype.kind == "b":
        limits = [False, True]
    elif dtype.kind == "f":
        info = np.finfo(dtype if dtype.itemsize <= 8 else float)
        limits = [info.min, info.smallest_subnormal, 1, 3, info.max]
    else:
        limits = [np.iinfo(dtype).min, 1, 3, np.iinfo(dtype).max]
    limits = list(filter(family_of(type(loss)).outcomes.holds, limits))
    for copies in (1, 40):
        y = np.array(limits * copies, dtype)
        assert ExactRisk(loss, y).is_least_on(ri.minimizers(loss, y))
        assert is_close(ri.risk(loss, y[-1], y), ExactRisk(loss, y)(stored(y[-1])))


@given(any_sample(ri.Square()))
def test_the_unweighted_mean_is_correctly_rounded(sample):
    y, _ = sample
    assert ri.mean(y) == float(sum(map(stored, y)) / len(y))


@pytest.mark.parametrize("spread", [1, 30, 1020])
def test_the_mean_of_many_chunks_is_correctly_rounded(spread):
    random = np.random.default_rng(spread)
    half = np.ldexp(random.uniform(1, 2, 150_000), random.integers(-spread, spread, 150_000))
    y = np.concatenate([half, [2.0**-60], -half[::-1]])
    assert ri.mean(y) == float(Fraction(1, 2**60) / len(y))


@every_loss
@given(data=st.data())
def test_risks_and_losses_meet_their_bound(loss, data):
    y, weights = data.draw(any_sample(loss))
    allowed = family_of(type(loss)).predictions
    points = list(filter(allowed.holds, y.tolist()))
    anywhere = numbers(np.dtype(float), allowed)
    theta = data.draw(anywhere | st.sampled_from(points) if points else anywhere)
    exact_risk = ExactRisk(loss, y, weights)(stored(theta))
    assert is_close(ri.risk(loss, theta, y, weights=weights), exact_risk)
    assert is_close(loss(theta, y[0]), ExactRisk(loss, y[:1])(stored(theta)))


def test_the_fractional_loss_keeps_its_digits_next_to_the_outcome():
    assert ri.Fractional()(3 + 2.0**-51, 3) == 2.0**-51 / 3


@every_loss_of_amounts
def test_the_risk_of_many_chunks(loss):
    y, weights = [1.0, 2.0, 24.0], [0.5, 0.25, 2.0]
    curve = ri.risk(loss, [3, 5], np.repeat(y, 10**5), weights=np.repeat(weights, 10**5))
    assert all(map(is_close, curve, map(ExactRisk(loss, y, weights), [3, 5])))


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=2))
def test_the_midpoint_is_correctly_rounded(ends):
    assert ri.median(ends).midpoint == float(sum(map(Fraction, ends)) / 2)
