"""What every loss's theorem says: the package's answer is exactly the set of minimizers."""

from fractions import Fraction
from math import inf

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import reference_impl as ri
from reference_impl._loss import Shape
from tests.theorems.definitions import LEFT, RIGHT, loss_at, risk
from tests.theorems.discovery import family_of
from tests.theorems.families import FAMILIES, each_of, every_loss
from tests.theorems.family import ROUNDING
from tests.theorems.strategies import members

every_shortcut = each_of(f for f in FAMILIES if f.kind.minimizers is not ri.Loss.minimizers)


def test_a_loss_with_no_family_is_told_where_to_put_one():
    class Newcomer(ri.Loss): ...

    with pytest.raises(LookupError, match=r"Newcomer needs a FAMILY .* tests/theorems"):
        family_of(Newcomer)


@every_loss
def test_the_domains_the_shape_and_the_moments_are_those_of_the_theorem(family):
    kind, probes = family.kind, (-1, 0, 1e-300, 0.5, 1, 2)
    for domain, region in (kind.theta_domain, family.predictions), (kind.y_domain, family.outcomes):
        assert list(map(domain.holds, probes)) == list(map(region.holds, probes))
        assert (domain.lo, domain.hi) == (region.lo, region.hi)
    assert kind.risk_shape is (Shape.CONVEX if family.is_convex else Shape.ONE_VALLEY)
    assert set(family.kind.moments) == family.moments


@every_loss
@given(data=st.data())
def test_the_package_computes_the_risk_as_defined(family, data):
    loss, y, w = data.draw(family.problems())
    theta = data.draw(family.predictions.values)
    assert family.is_reported(ri.risk(loss, theta, y, weights=w), risk(loss, theta, y, w))
    assert family.is_reported(loss(theta, y[0]), loss_at(loss, theta, y[0]))
    assert loss(theta, y[0]) >= 0
    if family.outcomes.holds(theta):
        assert (loss(theta, theta) == 0) == family.reaches_zero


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
    assume(family.has_minimizer(y, counts))
    repeated = [yi for yi, count in zip(y, counts, strict=True) for _ in range(count)]
    shares = [Fraction(count, sum(counts)) for count in counts]
    assert ri.minimizers(loss, y, weights=counts) == ri.minimizers(loss, repeated)
    assert ri.minimizers(loss, y, weights=shares) == ri.minimizers(loss, repeated)


def without_its_shortcut(loss):
    class General(type(loss)):
        minimizers = ri.Loss.minimizers

    return General(**vars(loss))


def assert_the_solvers_agree(family, loss, y, w):
    """Exactly, unless an answer was rounded: then each may be off by its stated bound."""
    short, general = (
        ri.minimizers(each, y, weights=w) for each in (loss, without_its_shortcut(loss))
    )
    assert short.is_unique == general.is_unique
    for one, other in [(short.lo, general.lo), (short.hi, general.hi)]:
        if family.rounding_scale and (isinstance(one, float) or isinstance(other, float)):
            scale = family.rounding_scale(loss, one, max(map(abs, y)))
            assert abs(one - other) <= 2 * ROUNDING * scale
        else:
            assert one == other


@every_shortcut
@given(data=st.data())
def test_a_shortcut_gives_what_the_general_solver_gives(family, data):
    assert_the_solvers_agree(family, *data.draw(family.problems()))


@every_shortcut
@given(
    data=st.data(),
    seed=st.integers(0, 2**32),
    size=st.sampled_from([6, 40, 300, 3000]),  # the solvers change their methods with the size
    distinct=st.sampled_from([3, 12, 10**6]),
    weights=st.sampled_from([None, [0, 1, 2], [0.1, 0.2, 1 / 3]]),
    is_mirrored=st.booleans(),
)
def test_a_shortcut_and_the_general_solver_agree_on_floats(
    family, data, seed, size, distinct, weights, is_mirrored
):
    random = np.random.default_rng(seed)
    y = np.sort(family.outcomes.fitted(random.integers(distinct, size=size) / 10 - 0.1))
    w = weights and np.r_[1, random.choice(weights, size - 1)]
    if weights and is_mirrored:  # half of the weight lies on each side of the middle
        w[size // 2 :] = w[: size // 2][::-1]
    assume(family.has_minimizer(y, w))
    assert_the_solvers_agree(family, data.draw(family.losses), y, w)
