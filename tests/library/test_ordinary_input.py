"""The same numbers give the same answer, whatever holds them."""

from array import array
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

import reference_impl as ri
from tests.library.oracle import LOSSES_OF_AMOUNTS

every_loss = pytest.mark.parametrize("loss", LOSSES_OF_AMOUNTS, ids=repr)


def read_only(values):
    frozen = np.array(values)
    frozen.flags.writeable = False
    return frozen


CONTAINERS = {
    "tuple": tuple,
    "floats": lambda values: list(map(float, values)),
    "Fractions": lambda values: list(map(Fraction, values)),
    "Decimals": lambda values: list(map(Decimal, values)),
    "NumPy scalars": lambda values: list(map(np.int8, values)),
    "mixed": lambda values: [Decimal(values[0]), np.float32(values[1]), *values[2:]],
    "arrays of no axis": lambda values: [np.array(float(values[0])), *values[1:]],
    "array module": lambda values: array("d", values),
    "read-only": read_only,
    "strided": lambda values: np.repeat(values[::-1], 2)[::-2],
    "objects": lambda values: np.array(values, dtype=object),
    "nothing masked": np.ma.array,
    "pandas": lambda values: pd.Series(values, index=range(len(values), 0, -1)),
    "pandas Int64": lambda values: pd.Series(values, dtype="Int64"),
    "pandas Float32": lambda values: pd.Series(values, dtype="Float32"),
    "pandas category": lambda values: pd.Series(values, dtype="category"),
    "polars": pl.Series,
    "polars Decimal": lambda values: pl.Series(values).cast(pl.Decimal(10, 2)),
}


@pytest.mark.parametrize("copies", [1, 10])
@pytest.mark.parametrize("container", CONTAINERS.values(), ids=CONTAINERS)
def test_any_container(container, copies):
    """The input is read before any loss sees it, so one loss for each way to solve is enough."""

    def answers(loss, y, weights):
        best = ri.minimizers(loss, y, weights=weights)
        return [float(best.lo), float(best.hi), float(ri.risk(loss, 3, y, weights=weights))]

    y, weights = [9, 1, 24, 2] * copies, [1, 3, 0, 2] * copies
    for loss in ri.Square(), ri.Absolute(), ri.Fractional(), ri.Huber(1):
        expected = answers(loss, y, weights)
        assert answers(loss, container(y), container(weights)) == pytest.approx(expected, 1e-13)


def test_ranges_booleans_and_single_numbers():
    assert ri.mean(range(1, 10)) == 5
    assert ri.mean(3) == 3
    assert ri.mean(pd.Series([True, False, True, True], dtype="boolean")) == 0.75
    assert ri.median(np.array([True, False], dtype=object)) == ri.Interval(0, 1)
    assert ri.mean([1, 2, 6], weights=[True, False, True]) == 3.5


def test_nullable_columns_keep_long_integers():
    y = [2**53 + 5, 2**53 + 1, 2**53 + 3]
    for column in (pd.Series(y, dtype="Int64"), pd.Series(y, dtype="category"), pl.Series(y)):
        assert ri.median(column).lo == 2**53 + 3


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame], ids=["pandas", "polars"])
def test_data_frames_are_read_by_column_and_never_rounded(frame):
    assert ri.mean(frame({"a": [1, 3], "b": [0.5, 1.5]})).tolist() == [2, 1]
    assert ri.median(frame({"a": [1], "b": [2**53 + 1]})).lo.tolist() == [1, 2**53 + 1]
    assert ri.median(frame({"a": [1e20], "b": [2**53 - 1]})).lo.tolist() == [1e20, 2**53 - 1]
    assert ri.median(frame({"a": [0.5], "b": [-(2**53) - 1]})).lo.tolist() == [0.5, -(2**53) - 1]


@every_loss
@pytest.mark.parametrize("size", [5, 100, 40_000])
def test_input_is_never_changed(loss, size):
    y, weights = np.random.default_rng(0).lognormal(size=(2, size))
    before = y.tolist(), weights.tolist()
    ri.minimizers(loss, y)
    ri.minimizers(loss, y, weights=weights)
    ri.risk(loss, 1, y, weights=weights)
    assert (y.tolist(), weights.tolist()) == before


@pytest.mark.parametrize("copies", [1, 20])
def test_fractions_in_give_fractions_out(copies):
    y = [Fraction(1, 3), 1, 2] * copies
    results = {
        Fraction(10, 9): ri.mean(y),
        Fraction(2, 3): ri.quantile(y, Fraction(1, 3)).midpoint,
        Fraction(1): ri.median(y).lo,
        Fraction(4, 3): ri.fractional_middle([Fraction(k, 3) for k in (1, 2, 24)] * copies),
        Fraction(5, 9): ri.risk(ri.Absolute(), 1, y),
        Fraction(1, 9): ri.risk(ri.Square(), Fraction(1, 3), [0] * copies),
        Fraction(4, 9): ri.Square()(Fraction(1, 3), 1),
        Fraction(4, 5): ri.Tilted(0.2)(1, Fraction(0)),
        Fraction(1, 7): ri.mean([0, 1] * copies, weights=[Fraction(6, 7), Fraction(1, 7)] * copies),
    }
    for expected, found in results.items():
        assert (found, type(found)) == (expected, Fraction)
    assert ri.quantile(y, 0) == ri.Interval(-np.inf, Fraction(1, 3))


def test_other_input_gives_floats_and_data_points():
    assert ri.fractional_middle([Fraction(1), Fraction(2)]) == 2**0.5
    for found in (
        ri.mean([1, 3]),
        ri.mean([2**53 + 1] * 2),
        ri.mean([Decimal("0.1")] * 2),
        ri.mean([0.5], weights=[Fraction(1, 3)]),
        ri.fractional_middle([1, 2, 4]),
        ri.minimizers(ri.Square(), [1, 3]).lo,
        ri.minimizers(ri.Square(), [2.0**60, 2.0**60, 2.0**61 + 512]).lo,
        ri.median(np.array([1, 3], dtype=np.float32)).midpoint,
        ri.risk(ri.Square(), 1, [Decimal(1)]),
        ri.Square()(1, 2),
    ):
        assert type(found) is float
    assert repr(ri.median([Decimal("0.1"), Decimal("0.3")]).lo) == "Decimal('0.1')"
    assert ri.Square()(np.float32(1), np.ones(2, np.float32)).dtype == np.float64
