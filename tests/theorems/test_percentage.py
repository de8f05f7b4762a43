"""The percentage risk is least at the medians under weights 1/y."""

import pytest
from hypothesis import given

import reference_impl as ri
from tests.theorems.definitions import HALF, average, minimizes
from tests.theorems.family import Family
from tests.theorems.regions import POSITIVE
from tests.theorems.strategies import positives, predictions, samples

pytestmark = pytest.mark.theorem("thm-percentage")
PERCENTAGE = ri.Percentage()
FAMILY = Family(
    theorem="thm-percentage",
    definition=lambda loss, theta, y: abs(theta - y) / y,
    examples=[PERCENTAGE],
    moments={-1},
    predictions=POSITIVE,
    outcomes=POSITIVE,
)


@given(samples(PERCENTAGE, positives))
def test_theta_minimizes_iff_it_is_a_median_under_weights_one_over_y(sample):
    y, w = sample
    v = [(1 if w is None else w[i]) / yi for i, yi in enumerate(y)]
    assert ri.minimizers(PERCENTAGE, y, weights=w) == ri.median(y, weights=v)
    for theta in predictions(y):
        below = average([yi < theta for yi in y], v)
        above = average([yi > theta for yi in y], v)
        assert (below <= HALF and above <= HALF) == minimizes(PERCENTAGE, theta, y, w)


@given(samples(PERCENTAGE, positives) | samples(ri.Absolute(), positives))
def test_no_minimizer_lies_above_any_median(sample):
    y, w = sample
    best, medians = ri.minimizers(PERCENTAGE, y, weights=w), ri.median(y, weights=w)
    assert best.lo <= best.hi <= medians.lo


def test_worked_percentage_minimizer():
    assert ri.minimizers(PERCENTAGE, [1, 3]) == ri.Interval(1, 1)


def test_the_minimizer_can_lie_above_the_mean():
    assert ri.minimizers(PERCENTAGE, [9, 10, 10]).lo == 10 > average([9, 10, 10])
