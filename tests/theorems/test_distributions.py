"""The optimality condition in expectation, tested on finite distributions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import LEFT, RIGHT, average, minimizes
from tests.theorems.families import any_loss
from tests.theorems.strategies import laws, predictions

pytestmark = pytest.mark.theorem("thm-true-slopes")


@any_loss
@given(data=st.data())
def test_c_is_a_best_constant_iff_zero_lies_between_the_expected_slopes(family, data):
    loss = data.draw(family.losses)
    y, p = data.draw(laws(loss, family.values))
    best = ri.minimizers(loss, y, weights=p)
    for c in predictions(y):
        left = average([loss.slope(c, yi, LEFT) for yi in y], p)
        right = average([loss.slope(c, yi, RIGHT) for yi in y], p)
        assert (left <= 0 <= right) == minimizes(loss, c, y, p) == (c in best)
