"""Nothing is assumed about the shape of a reader's loss: valleys, jumps, and no minimizer."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reference_impl as ri
from tests.library import own

every_size = pytest.mark.parametrize("copies", [1, 40, 4000])


class Miss(ri.Loss):
    def value(self, theta, y):
        return np.where(theta == y, 0, 1)


class MissWithItsSlope(Miss):
    def slope(self, theta, y, side):
        return 0 * (theta - y)


@every_size
def test_the_bottom_of_a_higher_valley_is_not_optimal(copies):
    y = [1, 1, 100, 100, 100] * copies
    assert ri.certify(own.smape, 1, y).better == 100
    assert "is not optimal" in str(ri.certify(own.smape, 1, y))
    assert ri.certify(own.smape, 100, y).optimal


@every_size
@pytest.mark.parametrize("loss", [Miss(), MissWithItsSlope(), lambda theta, y: theta != y])
def test_a_plateau_is_not_optimal(loss, copies):
    y = [1, 1, 2] * copies
    assert [ri.certify(loss, theta, y).better for theta in (99, 2, 1)] == [1, 1, None]


@every_size
@pytest.mark.parametrize(
    ("loss", "y", "message"),
    [
        (
            own.smape,
            [1, 1, 100, 100, 100],
            r"θ = 1 with risk 1\.17624, .* θ = 100 with risk 0\.784",
        ),
        (
            own.cauchy,
            [0, 0, 20],
            r"θ = 0\.02\d+ with risk 1\.99\d+, .* θ = 19\.89\d* with risk 3\.99",
        ),
        (own.tukey, [0, 20, 20], r"θ = 0 with risk 0\.666667, .* θ = 20 with risk 0\.333333"),
        (Miss(), [1, 1, 2], r"θ = 1 with risk 0\.333333, .* θ = 2 with risk 0\.666667"),
    ],
)
def test_two_valleys_are_both_named(loss, y, message, copies):
    with pytest.raises(ValueError, match=f"more than one valley: one at {message}"):
        ri.minimizers(loss, y * copies)


def test_the_group_or_column_with_two_valleys_is_named():
    with pytest.raises(ValueError, match=r"^at the label 'b', the risk of cauchy has more than"):
        ri.conditional_minimizers(own.cauchy, [*"aabb"], [0, 1, 0, 20])
    with pytest.raises(ValueError, match=r"^for entry \[1\] of the result, the risk of cauchy"):
        ri.minimizers(own.cauchy, [[0, 0], [1, 20]])


@every_size
@pytest.mark.parametrize("loss", [own.cauchy, own.tukey])
def test_one_valley_is_solved_though_the_loss_is_not_convex(loss, copies):
    assert ri.minimizers(loss, [4.5, 5, 5.5] * copies) == ri.Interval(5, 5)


def valleys(risks):
    """How often a fall is followed by a rise. Flat stretches between them do not count."""
    steps = np.diff(risks)
    signs = np.sign(steps[abs(steps) > 1e-13])
    return np.sum((signs[:-1] < 0) & (signs[1:] > 0))


@settings(max_examples=30)
@given(
    st.sampled_from([own.smape, own.cauchy, own.tukey]),
    st.lists(st.integers(1, 12), min_size=1, max_size=5),
    st.integers(1, 12),
)
def test_one_valley_is_solved_and_two_are_refused_as_a_fine_grid_shows(loss, y, theta):
    def risk(theta):
        return loss(np.array(theta, float)[..., None], np.array(y)).mean(axis=-1)

    risks = risk(np.linspace(0.5, 13, 2501))
    least = risks.min()
    verdict = ri.certify(loss, theta, y)
    assert risk(theta) <= least + 1e-12 if verdict else risk(verdict.better) < risk(theta)
    if valleys(risks) == 1:
        assert risk(ri.minimizers(loss, y).midpoint) <= least + 1e-12
    else:
        with pytest.raises(ValueError, match="more than one valley"):
            ri.minimizers(loss, y)


def test_a_certificate_says_what_it_assumes():
    assert "This assumes that the risk has no lower valley" in str(ri.certify(own.tube, 5, [0, 9]))
    assert "assumes" not in str(ri.certify(ri.Absolute(), 5, [0, 9]))


def test_a_loss_that_jumps_has_the_stretch_of_least_risk():
    assert ri.minimizers(lambda theta, y: abs(theta - y) > 1, [0, 0.5, 1]) == ri.Interval(0, 1)
    with pytest.raises(ValueError, match=r"no closed set of minimizers: .* Try <= for <"):
        ri.minimizers(lambda theta, y: abs(theta - y) >= 1, [0, 0.5, 1])


@every_size
@pytest.mark.parametrize(
    ("loss", "y", "end"),
    [
        (lambda theta, y: theta - y, [1, 3], "-inf"),
        (lambda theta, y: np.exp(y - theta), [1, 3], "inf"),
        (lambda theta, y: np.log1p(np.exp(-y * theta)), [1, 1], "inf"),
        (lambda theta, y: theta - y * np.log(theta), [0, 0], "0"),
    ],
)
def test_a_risk_that_keeps_falling_has_no_minimizer(loss, y, end, copies):
    with pytest.raises(ValueError, match=f"has no minimizer: .*keeps falling as θ goes to {end}$"):
        ri.minimizers(loss, y * copies)
    verdict = ri.certify(loss, 2, y * copies)
    assert ri.risk(loss, verdict.better, y) < ri.risk(loss, 2, y)


@every_size
@pytest.mark.parametrize("y", [[0, 0, 3], [-1, 0, 4], [0, 0, -3], [-5, 1, 1]])
def test_a_level_point_on_the_way_down_is_passed(y, copies):
    def bregman(theta, y):
        return y**4 - theta**4 - 4 * theta**3 * (y - theta)

    assert float(ri.minimizers(bregman, y * copies)) == pytest.approx(np.mean(y), rel=1e-12)
