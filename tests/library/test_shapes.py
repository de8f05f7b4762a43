"""Observations run along an axis, and predictions broadcast against the result."""

from fractions import Fraction

import numpy as np
import pytest

import reference_impl as ri
from tests.library.oracle import LOSSES_OF_AMOUNTS

every_loss = pytest.mark.parametrize("loss", LOSSES_OF_AMOUNTS, ids=repr)
Y, WEIGHTS = np.random.default_rng(0).integers(1, 9, size=(2, 2, 3, 4))


@every_loss
@pytest.mark.parametrize("axis", [0, 1, -1, -3])
@pytest.mark.parametrize("weighting", ["none", "along the axis", "for every entry"])
def test_each_answer_is_that_of_its_own_slice(loss, axis, weighting):
    along = np.arange(Y.shape[axis]) + 1
    weights = {"none": None, "along the axis": along, "for every entry": WEIGHTS}[weighting]
    best = ri.minimizers(loss, Y, weights=weights, axis=axis)
    risks = ri.risk(loss, best.hi, Y, weights=weights, axis=axis)
    rows, weight_rows = np.moveaxis(Y, axis, -1), np.moveaxis(WEIGHTS, axis, -1)
    assert best.lo.shape == best.hi.shape == risks.shape == rows.shape[:-1]
    for index in np.ndindex(risks.shape):
        own = weight_rows[index] if weights is WEIGHTS else weights
        alone = ri.minimizers(loss, rows[index], weights=own)
        assert (best.lo[index], best.hi[index]) == (alone.lo, alone.hi)
        assert risks[index] == ri.risk(loss, alone.hi, rows[index], weights=own)


@pytest.mark.parametrize(
    "solver", [ri.mean, ri.median, ri.fractional_middle, lambda y, **k: ri.quantile(y, 0.5, **k)]
)
def test_named_solvers_take_weights_and_axes(solver):
    weights = Y**4
    flat = solver(Y.ravel(), weights=weights.ravel())
    assert flat != solver(Y.ravel())
    assert solver(Y, weights=weights, axis=None) == flat
    assert solver(Y, weights=weights.ravel(), axis=None) == flat
    for by_column in (solver(Y[0]), solver(Y[0].T, axis=1)):
        assert np.shape(getattr(by_column, "lo", by_column)) == (4,)


@every_loss
def test_a_grid_of_predictions_gives_a_curve_for_each_column(loss):
    grid, y = np.linspace(1, 9, 5), Y[0]
    curves = ri.risk(loss, grid[:, np.newaxis], y)
    assert curves.dtype == np.float64
    assert curves.tolist() == [[ri.risk(loss, theta, column) for column in y.T] for theta in grid]


def test_grids_long_empty_and_exact():
    grid = np.arange(100_000)
    assert np.array_equal(ri.risk(ri.Square(), grid, [-1, 1, -1, 1]), grid**2 + 1)
    assert ri.risk(ri.Square(), [], [1, 2]).shape == (0,)
    assert ri.risk(ri.Square(), [Fraction(1, 3), 1], [0]).tolist() == [Fraction(1, 9), 1]
    assert ri.Absolute()([[Fraction(1, 3)], [1]], [0, 1]).tolist()[1] == [1, 0]
