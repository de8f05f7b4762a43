"""Weights read a whole array at a time mean what each of them was typed as."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference_impl._numbers.scalars import CHUNK
from reference_impl._numbers.typed import all_as_typed, as_typed, widened
from tests.library.oracle import typed

RANDOM = np.random.default_rng(0)
POWERS = np.r_[2.0 ** np.arange(-1074, 1024, 3), 10.0 ** np.arange(-323, 309)]
SIMPLE = RANDOM.integers(10**4, size=500) / RANDOM.integers(990, 1010, 500)
WEIGHTS = {
    "uniform": RANDOM.random(500),
    "any bits": RANDOM.integers(0x7FF0 << 48, size=1000).view(float),
    "cents": RANDOM.integers(10**6, size=500) / 100,
    "powers and their neighbours": np.nextafter(POWERS, [[0], [np.inf]]).ravel(),
    "powers": POWERS,
    "simple fractions": SIMPLE,
    "just off simple fractions": np.nextafter(SIMPLE, 0),
    "around a billion": 1e9 + np.arange(-20, 20) / 3,
    "large whole numbers": RANDOM.integers(2**53, 2**60, 500).astype(float),
    "zeros and subnormals": np.arange(40) * 5e-324,
}


def read(weights):
    return all_as_typed(np.array([weights])).fractions().ravel().tolist()


@pytest.mark.parametrize("weights", WEIGHTS.values(), ids=WEIGHTS)
def test_an_array_is_read_as_its_entries_are(weights):
    assert read(weights) == list(map(as_typed, weights.tolist()))


@given(st.floats(0, allow_infinity=False) | st.fractions(0, 10, max_denominator=1100).map(float))
def test_both_readings_are_the_documented_one(weight):
    assert read([weight] * 16) == [as_typed(weight)] * 16 == [typed(weight)] * 16


def test_every_simple_denominator_is_recognized():
    fractions = [Fraction(top, bottom) for bottom in range(1, 1001) for top in (1, 3 * bottom - 1)]
    assert read(list(map(float, fractions))) == fractions


EVERY_FLOAT16 = np.arange(2**16, dtype=np.uint16).view(np.float16)
SOME_FLOAT32 = RANDOM.integers(2**32, size=CHUNK + 2000, dtype=np.uint32).view(np.float32)


@pytest.mark.parametrize("narrow", [EVERY_FLOAT16, SOME_FLOAT32], ids=["float16", "float32"])
def test_narrow_floats_are_widened_as_they_print(narrow):
    narrow = narrow[np.isfinite(narrow)]
    np.testing.assert_array_equal(widened(narrow), narrow.astype(str).astype(float))
