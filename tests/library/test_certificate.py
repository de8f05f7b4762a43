import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import reference_impl as ri
from tests.library.oracle import LOSSES, ExactRisk
from tests.theorems.discovery import family_of

every_loss = pytest.mark.parametrize("loss", LOSSES, ids=repr)
points = st.integers(1, 9) | st.floats(1e-3, 1e3)


def within(region, numbers):
    """Each number as it is if the region holds it, and otherwise one that stands in for it."""
    return [x if region.holds(x) else region.fitted(x) for x in numbers]


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (
            (ri.Absolute(), 2, [1, 2, 9]),
            "θ = 2 is optimal: the risk's slope is -0.3333 on its left and 0.3333 on its right, "
            "so no move lowers the risk.",
        ),
        (
            (ri.Absolute(), 1, [1, 2, 9]),
            "θ = 1 is not optimal: the risk's slope is -1 on its left and -0.3333 on its right, "
            "so a move to the right lowers the risk.",
        ),
        (
            (ri.Square(), 1.23456e308, [-1e308]),
            "θ = 1.23456e+308 is not optimal: the risk's slope is 4.469e+308 on its left and "
            "4.469e+308 on its right, so a move to the left lowers the risk.",
        ),
        (
            (ri.Square(), 1 / 3, [0, 0, 1]),
            "θ = 0.333333333333333 is optimal within rounding: the risk's slope is -3.701e-17 on "
            "its left and -3.701e-17 on its right, but turns a rounding error away.",
        ),
    ],
)
def test_the_sentence(arguments, sentence):
    certificate = ri.certify(*arguments)
    assert str(certificate) == repr(certificate) == sentence
    assert bool(certificate) is certificate.optimal is ("not" not in sentence)


@pytest.mark.parametrize(
    ("theta", "verdict"),
    [(1, "is optimal:"), (2, "is optimal:"), (0, "to the right"), (3, "to the left")],
)
def test_the_sentence_at_and_beyond_the_ends_of_an_interval(theta, verdict):
    assert verdict in repr(ri.certify(ri.Tilted(0.5), theta, [1, 2]))


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("theta", "y", "better"),
    [
        pytest.param(1000, [1016], 1008, id="from short of the data"),
        pytest.param(1032, [1016], 1024, id="from beyond the data"),
        pytest.param(0, [0, 1024, 1024], 512, id="from the edge of the data"),
        pytest.param(0, [512, 512, 1024], 256, id="short of the kink where the fall ends"),
    ],
)
def test_the_better_prediction_is_a_good_part_of_the_way(theta, y, better, sign):
    signed = [sign * point for point in y]
    assert ri.certify(ri.Absolute(), sign * theta, signed).better == sign * better


@every_loss
@given(theta=points | st.fractions(1, 9), y=st.lists(points, min_size=1, max_size=6))
def test_a_better_prediction_is_strictly_better(loss, theta, y):
    family = family_of(type(loss))
    [theta], y = within(family.predictions, [theta]), within(family.outcomes, y)
    certificate, risk = ri.certify(loss, theta, y), ExactRisk(loss, y)
    if not certificate.optimal:
        assert risk(Fraction(certificate.better)) < risk(Fraction(theta))
    elif not isinstance(theta, float):
        assert certificate.left <= 0 <= certificate.right


@every_loss
@given(y=st.lists(points, min_size=1, max_size=6), scale=st.sampled_from([1, 1e-200, 1e200]))
def test_answers_pass_and_answers_off_by_a_billionth_fail(loss, y, scale):
    family = family_of(type(loss))
    y = within(family.outcomes, np.array(y) * scale)
    assume(family.has_minimizer(y))
    best = ri.minimizers(loss, y)
    for end, outward in ((best.lo, -1), (best.hi, +1)):
        if math.isinf(end):
            continue
        size = float(ExactRisk(loss, y).rounding_scale(end)) or abs(end)
        assert ri.certify(loss, end, y).optimal
        assert not ri.certify(loss, end + outward * 1e-9 * size, y).optimal


@pytest.mark.parametrize("outward", [-1, 1])
@pytest.mark.parametrize(
    ("loss", "y", "best", "scale"),
    [
        (ri.Absolute(), [1, 2, 900], 2, 2),
        (ri.Fractional(), [1, 2, 24], 4, 4),
        (ri.Square(), [-900, 450, 450], 0, 900),
        (ri.Expectile(0.9), [-90, 10], 0, 90),
        (ri.Huber(3), [-900, 1, 900], 1, 4),
        (ri.Huber(3000), [-900, 900], 0, 900),
    ],
)
def test_the_allowance_is_as_stated(loss, y, best, scale, outward):
    with_a_weightless_outlier = {"y": [*y, 1e300], "weights": [1] * len(y) + [0]}
    for error, passes in ((0.9e-13, True), (1.1e-13, False)):
        theta = best + outward * error * scale
        assert ri.certify(loss, theta, **with_a_weightless_outlier).optimal is passes


def test_rounding_near_zero_is_half_the_smallest_float():
    assert ri.certify(ri.Square(), 0.0, [0, 5e-324]).optimal
    assert not ri.certify(ri.Square(), 0.0, [0, 5e-324, 5e-324]).optimal


def test_exact_predictions_get_no_allowance():
    y = [10**20, 10**20 + 1]
    assert ri.certify(ri.Square(), 1e20, y).optimal
    for theta in (10**20, Fraction(10**20), Decimal(10**20)):
        assert not ri.certify(ri.Square(), theta, y).optimal


def test_a_better_prediction_is_found_a_thousand_digits_from_an_irrational_minimizer():
    theta = Fraction(math.isqrt(2 * 10**2000), 10**1000)
    better = ri.certify(ri.Fractional(), theta, [1, 2]).better
    assert theta < better
    assert better**2 < 2


def test_the_better_prediction_is_a_float_where_that_is_exact_and_expected():
    assert type(ri.certify(ri.Square(), 0, [1, 2]).better) is float
    assert type(ri.certify(ri.Square(), Fraction(0), [1, 2]).better) is Fraction
    assert type(ri.certify(ri.Square(), 0, [Fraction(1), 2]).better) is Fraction
    assert type(ri.certify(ri.Square(), 2**60, [2**60 + 1]).better) is Fraction


def test_the_slopes_are_exact_and_weighted():
    certificate = ri.certify(ri.Tilted(0.1), 2, [1, 2, 9], weights=[0.1, 0.2, 0.3])
    assert (certificate.left, certificate.right) == (Fraction(1, 15), Fraction(2, 5))


def test_slopes_of_thousands_of_digits_still_print():
    y = np.random.default_rng(0).lognormal(size=1000)
    certificate = ri.certify(ri.Fractional(), ri.fractional_middle(y), y)
    assert certificate.left.denominator > 10**5000
    assert "within rounding" in repr(certificate)
