"""`quantile` at several levels."""

from fractions import Fraction

import numpy as np
import pytest

import reference_impl as ri


@pytest.mark.parametrize("axis", [0, 1, None])
@pytest.mark.parametrize("levels", [[0.13, 0.51, 0.93], [0.51], [[0.13], [0.93]]], ids=str)
def test_the_levels_run_along_the_first_axes_as_in_numpy(levels, axis):
    y, weights = np.random.default_rng(0).random((2, 7, 3))
    expected = np.quantile(y, levels, axis, weights=weights, method="inverted_cdf")
    found = ri.quantile(y, levels, weights=weights, axis=axis)
    assert found == ri.Interval(expected, expected)


@pytest.mark.parametrize(
    "levels", [[0, 0.2, 1], np.float32([0, 0.2, 1]), (Fraction(0), 0.2, 1)], ids=repr
)
def test_each_level_means_what_was_typed(levels):
    found = ri.quantile([4, 7, 7, 8, 2**60 + 1], levels)
    assert str(found) == f"[(-∞, 4], [4, 7], [{2**60 + 1}, ∞)]"


def test_no_levels_and_a_bad_level():
    assert ri.quantile([[1, 2]], []).lo.shape == (0, 2)
    with pytest.raises(ValueError, match=r"for 90\.0% write 0\.9"):
        ri.quantile([1, 2], [0.5, 90])
