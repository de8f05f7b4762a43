"""Arguments are paired by position, unless their labels say otherwise."""

import re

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
def test_another_order_is_refused_with_two_cures_that_work(y, weights, axis):
    with pytest.raises(ValueError, match=r"^y and weights have the same \w+ in another") as caught:
        ri.mean(y, weights=weights, axis=axis)
    cures = re.fullmatch(r".* position, pass (.*)\. To .* name, pass (.*)", str(caught.value))
    for cure in cures.groups():
        ri.mean(y, weights=eval(cure, {"y": y, "weights": weights, "np": np}), axis=axis)


def years(first):
    return pd.Series(range(10 * first, 10 * first + 50, 10), index=range(first, first + 5))


@pytest.mark.parametrize(
    "relabel",
    [
        lambda series: series,
        lambda series: series.set_axis(pd.to_datetime(series.index.astype(str))),
        lambda series: series.set_axis([("shop", year) for year in series.index]),
        lambda series: series.to_frame("sales"),
    ],
)
def test_labels_that_overlap_are_refused_with_two_cures_that_work(relabel):
    predictions, y = relabel(years(2021)), relabel(years(2020))
    cause = r"overlap but differ, as .*2020.* does from .*2021.* at position 0"
    with pytest.raises(ValueError, match=cause) as caught:
        ri.score(ri.Square(), predictions, y)
    assert "np.asarray(predictions)" in str(caught.value)
    assert ri.score(ri.Square(), np.asarray(predictions), y) == 100
    y, predictions = eval(str(caught.value).rpartition(" does in ")[2])
    assert ri.score(ri.Square(), predictions, y) == 0


def test_a_default_index_pairs_by_position_unless_the_other_is_a_reordering_of_it():
    predictions = pd.Series([1, 2, 9])
    assert ri.score(ri.Square(), predictions, predictions.set_axis([7, 0, 2])) == 0
    assert ri.score(ri.Square(), predictions.set_axis([1, 2, 3]), predictions) == 0
    with pytest.raises(ValueError, match="same labels in another order"):
        ri.score(ri.Square(), predictions, predictions.set_axis([1, 0, 2]))


@pytest.mark.parametrize(
    ("y", "weights", "axis"),
    [
        (SERIES, SERIES.set_axis(["a", "b", "c"]), 0),
        (SERIES, SERIES.set_axis(["x", "y", "z"]), 0),
        (SERIES, SERIES.reset_index(drop=True), 0),
        (SERIES, NESTED, 0),
        (NESTED, SERIES, 0),
        (SERIES, SERIES[::-1].to_numpy(), 0),
        (SERIES, pl.Series([3, 2, 1]), 0),
        (SERIES.set_axis([1, np.nan, 2]), SERIES.set_axis([1, np.nan, 2]), 0),
        (FRAME.set_axis(["v", "u"]), FRAME.loc["a"], 1),
        (FRAME, pl.DataFrame(FRAME), 0),
        (GRID, GRID[0], 1),
        (GRID, xr.DataArray([[1, 2], [3, 4]]), 0),
    ],
)
def test_labels_that_agree_or_are_unrelated_pair_by_position(y, weights, axis):
    ri.mean(y, weights=weights, axis=axis)


@pytest.mark.parametrize("labels", [[1, 2, 1], [2, 2, 1]])
def test_repeated_labels_that_differ(labels):
    with pytest.raises(ValueError, match=r"^y and weights"):
        ri.mean(SERIES.set_axis([1, 1, 2]), weights=SERIES.set_axis(labels))


def test_every_paired_argument_is_compared():
    with pytest.raises(ValueError, match=r"^y and x .* pass x\.reindex\(y\.index\)$"):
        ri.conditional_minimizers(ri.Square(), FRAME[::-1], FRAME.u, weights=FRAME.v)
    with pytest.raises(ValueError, match=r"^weights and x"):
        ri.conditional_risk(ri.Square(), abs, SERIES[::-1], [1, 2, 3], weights=SERIES)
    with pytest.raises(ValueError, match=r"^y and predictions"):
        samples(solver_for(ri.Square()), FRAME, None, predictions=FRAME[["v", "u"]])


def test_the_columns_of_x_are_not_paired_with_those_of_y():
    ri.conditional_minimizers(ri.Square(), FRAME[["v", "u"]], FRAME)
