"""Arguments are paired by position, with a warning where their labels say otherwise."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xarray as xr

import reference_impl as ri
from reference_impl._api.reading import samples, solver_for

pytestmark = pytest.mark.filterwarnings("error")

SERIES = pd.Series([1, 2, 9], index=["a", "b", "c"])
FRAME = pd.DataFrame({"u": [1, 2], "v": [4, 9]}, index=["a", "b"])
GRID = xr.DataArray([[1, 2], [4, 9]], coords={"lat": [10, 20], "lon": [30, 40]})
NESTED = SERIES.set_axis(pd.MultiIndex.from_tuples([(1, "a"), (1, "b"), (2, "a")]))


@pytest.mark.parametrize(
    ("y", "weights", "axis"),
    [
        (SERIES, SERIES[::-1], 0),
        (SERIES, SERIES[::-1], None),
        (NESTED, NESTED[::-1], 0),
        (SERIES, SERIES.to_xarray()[::-1], 0),
        (FRAME, FRAME[::-1], 1),
        (FRAME, FRAME[["v", "u"]], 0),
        (FRAME, FRAME.u[::-1], 0),
        (FRAME, FRAME.loc["a"][::-1], -1),
        (FRAME, pl.DataFrame(FRAME)[["v", "u"]], 0),
        (pa.table({"u": [1, 2], "v": [4, 9]}), FRAME[["v", "u"]], 0),
        (pl.DataFrame(FRAME), pa.table({"v": [4, 9], "u": [1, 2]}), 0),
        (GRID, GRID.T, 0),
        (GRID, GRID[:, ::-1], 0),
        (GRID, GRID[0], 0),
        (GRID, GRID[0, ::-1], 1),
    ],
)
def test_another_order_is_paired_by_position_with_advice_that_works(y, weights, axis):
    message = r"^y and weights have the same \w+ in a different order, but are paired by position"
    with pytest.warns(UserWarning, match=message) as caught:
        found = ri.mean(y, weights=weights, axis=axis)
    assert np.array_equal(found, ri.mean(np.asarray(y), weights=np.asarray(weights), axis=axis))
    (warning,) = caught
    assert warning.filename == __file__
    advice = str(warning.message).partition("write ")[2]
    ri.mean(y, weights=eval(advice, {"y": y, "weights": weights}), axis=axis)


@pytest.mark.parametrize(
    ("y", "weights", "axis"),
    [
        (SERIES, SERIES.set_axis(["a", "b", "c"]), 0),
        (SERIES, SERIES.set_axis(["c", "b", "z"]), 0),
        (SERIES, SERIES.reset_index(drop=True), 0),
        (SERIES, NESTED, 0),
        (NESTED, SERIES, 0),
        (SERIES, SERIES[::-1].to_numpy(), 0),
        (SERIES, pl.Series([3, 2, 1]), 0),
        (SERIES.set_axis([1, 1, 2]), SERIES.set_axis([2, 2, 1]), 0),
        (SERIES.set_axis([1, np.nan, 2]), SERIES.set_axis([1, np.nan, 2]), 0),
        (FRAME.set_axis(["v", "u"]), FRAME.loc["a"], 1),
        (FRAME, pl.DataFrame(FRAME), 0),
        (GRID, GRID[0], 1),
        (GRID, xr.DataArray([[1, 2], [3, 4]]), 0),
    ],
)
def test_labels_that_agree_or_are_unrelated_get_no_warning(y, weights, axis):
    ri.mean(y, weights=weights, axis=axis)


def test_repeated_labels_in_another_order():
    with pytest.warns(UserWarning, match="^y and weights"):
        ri.mean(SERIES.set_axis([1, 1, 2]), weights=SERIES.set_axis([1, 2, 1]))


def test_every_paired_argument_is_compared():
    with pytest.warns(UserWarning, match=r"^y and x .* write x\.reindex\(y\.index\)$") as caught:
        ri.conditional_minimizers(ri.Square(), FRAME[::-1], FRAME.u, weights=FRAME.v)
    assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(UserWarning, match="^weights and x"):
        ri.conditional_risk(ri.Square(), abs, SERIES[::-1], [1, 2, 3], weights=SERIES)
    with pytest.warns(UserWarning, match="^y and predictions"):
        samples(solver_for(ri.Square()), FRAME, None, predictions=FRAME[["v", "u"]])


def test_the_columns_of_x_are_not_paired_with_those_of_y():
    ri.conditional_minimizers(ri.Square(), FRAME[["v", "u"]], FRAME)
