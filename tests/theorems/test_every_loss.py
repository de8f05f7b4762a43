"""What every loss's theorem says: the package's answer is exactly the set of minimizers."""

from fractions import Fraction
from math import inf

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from reference_impl.losses import LOSSES
from reference_impl._sample import Sample
from reference_impl._sums import Sums
from tests.theorems.definitions import LEFT, NEGLIGIBLE, RIGHT, loss_at, risk, slope
from tests.theorems.families import FAMILIES, each_of, every_loss
from tests.theorems.strategies import members, predictions


def test_every_loss_of_the_package_is_on_the_list():
    assert {family.kind for family in FAMILIES} == set(LOSSES)


@every_loss
@given(data=st.data())
def test_the_package_computes_the_risk_as_defined(family, data):
    loss, y, w = data.draw(family.problems())
    theta = data.draw(family.values)
    assert ri.risk(loss, theta, y, weights=w) == risk(loss, theta, y, w)
    assert loss(theta, y[0]) == loss_at(loss, theta, y[0]) >= 0
    assert loss(theta, theta) == 0


@every_loss
@given(data=st.data())
def test_no_perturbation_of_a_minimizer_lowers_the_risk(family, data):
    loss, y, w = data.draw(family.problems())
    theta = data.draw(st.sampled_from(members(ri.minimizers(loss, y, weights=w))))
    least = risk(loss, theta, y, w)
    for other in family.moves(theta, LEFT) + family.moves(theta, RIGHT):
        assert risk(loss, other, y, w) >= least


@every_loss
@given(data=st.data())
def test_every_minimizer_has_the_same_risk_and_every_other_point_has_more(family, data):
    loss, y, w = data.draw(family.problems())
    best = ri.minimizers(loss, y, weights=w)
    least = risk(loss, best.midpoint, y, w)
    for theta in members(best):
        assert risk(loss, theta, y, w) == least
    for end, side in [(best.lo, LEFT), (best.hi, RIGHT)]:
        if abs(end) < inf:
            assert all(risk(loss, theta, y, w) > least for theta in family.moves(end, side))


@every_loss
@given(data=st.data())
def test_a_whole_weight_counts_a_point_that_many_times(family, data):
    loss, y, _ = data.draw(family.problems())
    counts = [1] + [data.draw(st.integers(0, 3)) for _ in y[1:]]
    repeated = [yi for yi, count in zip(y, counts, strict=True) for _ in range(count)]
    shares = [Fraction(count, sum(counts)) for count in counts]
    assert ri.minimizers(loss, y, weights=counts) == ri.minimizers(loss, repeated)
    assert ri.minimizers(loss, y, weights=shares) == ri.minimizers(loss, repeated)


@each_of(family for family in FAMILIES if "_risk_slope" in vars(family.kind))
@given(data=st.data())
def test_the_formula_that_the_solver_searches_is_the_slope_of_the_risk(family, data):
    loss, y, w = data.draw(family.problems())
    theta = data.draw(st.sampled_from(predictions(y)))
    sums = Sums(Sample(np.array(y), w and np.array(w)))
    for side in (LEFT, RIGHT):
        formula = loss._risk_slope(sums, theta, side) / sums.total()
        assert abs(formula - slope(loss, theta, side, y, w)) < NEGLIGIBLE
