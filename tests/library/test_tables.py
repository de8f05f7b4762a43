"""A table of pandas, polars or Arrow means what its columns mean, each in its own type."""

import pickle
import subprocess
import sys
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction

import narwhals as nw
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xarray as xr
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from reference_impl import Interval


def in_chunks(table):
    return pa.concat_tables([table[:1], table[1:]])


def in_dictionaries(table):
    return pa.table([column.dictionary_encode() for column in table.columns], table.column_names)


NULLABLE = {
    pa.bool_(): pd.BooleanDtype(),
    pa.int8(): pd.Int8Dtype(),
    pa.int64(): pd.Int64Dtype(),
    pa.uint64(): pd.UInt64Dtype(),
    pa.float32(): pd.Float32Dtype(),
    pa.float64(): pd.Float64Dtype(),
    pa.string(): pd.StringDtype("python"),
}
# Each turns an Arrow table into one kind of table.
FRAMES = {
    "pandas": lambda table: table.to_pandas(),
    "pandas nullable": lambda table: table.to_pandas(types_mapper=NULLABLE.get),
    "pandas Arrow": lambda table: table.to_pandas(types_mapper=pd.ArrowDtype),
    "pandas category": lambda table: table.to_pandas().astype("category"),
    "polars": pl.DataFrame,
    "polars struct": lambda table: pl.DataFrame(table).to_struct(),
    "Arrow": in_chunks,
    "Arrow batch": lambda table: table.to_batches()[0],
    "Arrow dictionary": in_dictionaries,
    "Arrow struct": lambda table: table.to_struct_array(),
    "narwhals": nw.from_native,
}
# Each turns an Arrow array into one kind of column.
COLUMNS = {
    "pandas": lambda array: array.to_pandas(),
    "pandas nullable": lambda array: array.to_pandas(types_mapper=NULLABLE.get),
    "pandas Arrow": lambda array: array.to_pandas(types_mapper=pd.ArrowDtype),
    "pandas Categorical": lambda array: pd.Categorical(array.to_pandas()),
    "pandas Index": lambda array: pd.Index(array.to_pandas()),
    "polars": pl.Series,
    "Arrow": lambda array: array,
    "Arrow chunks": lambda array: pa.chunked_array([array[:1], array[1:]]),
    "Arrow dictionary": lambda array: array.dictionary_encode(),
}
every_frame = pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
every_column = pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)

# The clocks of Chicago show 01:00 at both.
INSTANTS = [datetime(2021, 11, 7, hour, tzinfo=UTC) for hour in (6, 7)]
ONE_O_CLOCK = pa.array(INSTANTS, pa.timestamp("us", "America/Chicago"))

POSITIVE = {
    pa.bool_(): st.just(True),
    pa.int8(): st.integers(1, 127),
    pa.int64(): st.integers(1, 9) | st.integers(2**53, 2**53 + 3),
    pa.uint64(): st.integers(2**64 - 4, 2**64 - 1),
    pa.float32(): st.sampled_from(np.float32([0.1, 0.2, 0.3, 7])),
    pa.float64(): st.sampled_from([0.1, 0.2, 0.3]) | st.floats(1e-9, 1e20),
    pa.decimal128(22, 2): st.decimals("0.01", 10**17, places=2),
}
NUMBERS = POSITIVE | {pa.bool_(): st.booleans(), pa.int8(): st.integers(-128, 127)}
LABELS = NUMBERS | {
    pa.float64(): st.sampled_from([0.0, -0.0, 0.5]),
    pa.string(): st.text("aA é", max_size=2),
    pa.binary(): st.binary(max_size=1),
    pa.date32(): st.dates(date(2020, 1, 1), date(2020, 1, 3)),
    pa.time64("us"): st.sampled_from([time(1), time(1, 0, 0, 1)]),
    pa.timestamp("us"): st.sampled_from([datetime(2020, 1, 1), datetime(2020, 1, 1, 0, 0, 0, 1)]),
    pa.timestamp("us", "UTC"): st.sampled_from(INSTANTS),
    pa.duration("us"): st.sampled_from([timedelta(0), timedelta(microseconds=1)]),
}


@st.composite
def tables(draw, entries, height, width):
    """An Arrow table, and the same columns as lists."""
    types = [draw(st.sampled_from(list(entries))) for _ in range(width)]
    lists = [[draw(entries[dtype]) for _ in range(height)] for dtype in types]
    return pa.table(list(map(pa.array, lists, types)), list("abc"[:width])), lists


def rows(lists):
    return list(zip(*lists, strict=True))


def ends(best):
    return [(label, np.array([each.lo, each.hi], object).tolist()) for label, each in best.items()]


def labels_of(x):
    return list(ri.conditional_minimizers(ri.Square(), x, range(len(x))))


@every_frame
@given(st.data(), st.integers(1, 6), st.integers(1, 3))
def test_a_table_is_its_columns_as_lists(frame, data, height, width):
    (x, xs), (y, ys), (w, ws) = (
        data.draw(tables(entries, height, width)) for entries in (LABELS, NUMBERS, POSITIVE)
    )
    found = ri.conditional_minimizers(ri.Absolute(), frame(x), frame(y), weights=frame(w))
    expected = ri.conditional_minimizers(ri.Absolute(), rows(xs), rows(ys), weights=rows(ws))
    assert ends(found) == ends(expected)
    whole = ri.median(frame(y), weights=frame(w))
    alone = [ri.median(each, weights=weights) for each, weights in zip(ys, ws, strict=True)]
    assert list(map(Interval, whole.lo.tolist(), whole.hi.tolist())) == alone


@every_column
@given(st.data(), st.integers(1, 6))
def test_a_column_is_its_list(column, data, height):
    drawn = [data.draw(tables(entries, height, 1)) for entries in (LABELS, NUMBERS, POSITIVE)]

    def best(x, y, weights):
        return ends(ri.conditional_minimizers(ri.Absolute(), x, y, weights=weights))

    found = best(*(column(table["a"].chunk(0)) for table, _ in drawn))
    assert found == best(*(entries for _, (entries,) in drawn))


@every_frame
def test_decimals_beside_floats_keep_their_digits(frame):
    amounts = [Decimal(10**17), Decimal("0.03"), Decimal("0.03") - 10**17]
    assert ri.mean(frame(pa.table({"a": amounts, "b": [0.5] * 3}))).tolist() == [0.02, 0.5]


@every_frame
def test_narrow_weights_beside_wide_ones_mean_what_was_typed(frame):
    weights = frame(pa.table({"a": np.float32([0.1, 0.2, 0.3]), "b": [0.1, 0.2, 0.3]}))
    best = ri.median([[1, 1], [2, 2], [9, 9]], weights=weights)
    assert (best.lo.tolist(), best.hi.tolist()) == ([2, 2], [9, 9])


def test_a_column_of_fractions_makes_every_answer_a_fraction():
    means = ri.mean(pd.DataFrame({"a": [Fraction(1, 3), 1], "b": [0.5, 1]})).tolist()
    assert repr(means) == repr([Fraction(2, 3), Fraction(3, 4)])


def test_integers_longer_than_numpy_has():
    column = pl.Series([2**100 + 1, 1, 2**100 + 1], dtype=pl.Int128)
    assert ri.median(column).lo == 2**100 + 1
    assert labels_of(column) == [2**100 + 1, 1]


@every_frame
@pytest.mark.parametrize("dtype", [pa.timestamp("us"), pa.duration("us"), pa.time64("us")], ids=str)
def test_times_beside_numbers_are_not_numbers(frame, dtype):
    table = frame(pa.table({"a": [1, 2], "when": pa.array([1, 2], dtype)}))
    with pytest.raises(TypeError, match=r"^y must hold real numbers, .*, in the column 'when'$"):
        ri.mean(table)
    with pytest.raises(TypeError, match=r"^weights must hold real numbers"):
        ri.mean([[1, 2], [3, 4]], weights=table)


def test_a_date_gets_the_same_error_in_a_frame_as_alone():
    days = pl.Series("day", [date(2020, 1, 1)])
    for y in (days, days.to_frame(), days.to_frame().with_columns(a=0.5)):
        with pytest.raises(TypeError, match=r"^y must hold real numbers, not dates"):
            ri.mean(y)


@every_frame
def test_a_missing_entry_of_a_table(frame):
    table = frame(pa.table({"a": [0.5, 1], "b": [1, None]}))
    with pytest.raises(ValueError, match=r"^y\[1.*missing value"):
        ri.mean(table)
    with pytest.raises(ValueError, match=r"^an entry of x\[1\] is .*missing value"):
        labels_of(table)


@every_column
@pytest.mark.parametrize("entry", [1, 0.5, True, "a", Decimal(1), date(2020, 1, 1), INSTANTS[0]])
def test_a_missing_key(column, entry):
    with pytest.raises(ValueError, match=r"^x\[1\] is .*missing value"):
        labels_of(column(pa.array([entry, None, entry])))


def test_an_arrow_dictionary_is_read_by_its_values():
    assert labels_of(pa.DictionaryArray.from_arrays([0, 1, 2], ["a", "b", "a"])) == ["a", "b"]
    with pytest.raises(ValueError, match=r"^x\[1\] is None"):
        labels_of(pa.DictionaryArray.from_arrays([0, 1], [7, None]))


def test_arrow_keys_are_plain_python():
    table = pa.table({"a": [1], "b": ["b"], "c": [date(2020, 1, 1)], "d": [True], "e": [0.5]})
    assert list(map(type, *labels_of(table))) == [int, str, date, bool, float]


def test_columns_of_one_name_stay_apart():
    table = pa.table([[1, 1, 2], [0.5, 1.5, 0.5]], names=["k", "k"])
    for frame in (table, table.to_pandas()):
        assert labels_of(frame) == [(1, 0.5), (1, 1.5), (2, 0.5)]
        assert ri.median(frame).lo.tolist() == [1, 0.5]


@every_column
def test_an_hour_that_the_clocks_repeat_is_two_labels(column):
    x = column(ONE_O_CLOCK)
    best = ri.conditional_minimizers(ri.Square(), x, [10, 20])
    assert [label.astimezone(UTC) for label in best] == INSTANTS
    assert [each.lo for each in best.values()] == [10, 20]
    assert ri.conditional_risk(ri.Square(), best, x[1:], [20]) == 0


@every_frame
def test_a_repeated_hour_within_a_row(frame):
    assert len(labels_of(frame(pa.table({"a": ONE_O_CLOCK, "b": [1, 1]})))) == 2


def test_a_repeated_hour_is_found_by_the_value_that_polars_gives():
    x = pl.Series(ONE_O_CLOCK)
    best = pickle.loads(pickle.dumps(ri.conditional_minimizers(ri.Square(), x, [10, 20])))
    assert [best[label].lo for label in x] == [10, 20]
    first, second = best
    assert first != second
    assert first != "01:00"
    assert list(map(type, labels_of(x + timedelta(days=1)))) == [datetime, datetime]


@every_column
@pytest.mark.parametrize(
    "dtype", [pa.timestamp("ns"), pa.timestamp("ns", "Asia/Tokyo"), pa.duration("ns")], ids=str
)
def test_a_nanosecond_tells_labels_apart(column, dtype):
    x = column(pa.array([1000, 1001, 1000], dtype))
    best = ri.conditional_minimizers(ri.Square(), x, [1, 10, 3])
    assert [each.lo for each in best.values()] == [2, 10]


def test_numpy_holds_the_labels_only_where_python_would_merge_them():
    times = pl.Series([1001, 1002, 2001])
    assert labels_of(times.cast(pl.Time))[1] == np.timedelta64(1002, "ns")
    assert labels_of(times.cast(pl.Datetime("ns")))[1] == np.datetime64(1002, "ns")
    assert list(map(type, labels_of(times[1:].cast(pl.Datetime("ns"))))) == [datetime, datetime]


@pytest.mark.parametrize(
    "x",
    [
        pd.MultiIndex.from_tuples([(2, "a"), (1, "a"), (2, "a")]),
        pd.PeriodIndex(["2020-02", "2020-01", "2020-02"], freq="M"),
        pd.cut(pd.Series([9, 1, 8]), 2),
        pd.Series([2, 1, 2], index=["columns", "dtypes", "collect"]),
        pd.Series([2, 1, 2], dtype="Int64"),
        pd.Series(["a\0b", "a\0c", "a\0b"], dtype=object),
        pl.Series(["b", "a", "b"], dtype=pl.Enum(["a", "b"])),
        pl.Series([Fraction(2), "a", Fraction(2)], dtype=pl.Object),
    ],
)
def test_a_label_is_what_iterating_over_the_column_gives(x):
    assert repr(labels_of(x)) == repr(list(x)[:2])


def test_xarray_keys():
    assert labels_of(xr.DataArray(["b", "a", "b"])) == ["b", "a"]
    assert labels_of(xr.DataArray([[1, 2], [3, 4], [1, 2]])) == [(1, 2), (3, 4)]
    assert repr(labels_of(xr.DataArray([2, 1, 2]))) == "[2, 1]"


VECTORS = [[1, 2**53 + 1], [3, 4], [1, 2**53 + 1]]


@pytest.mark.parametrize(
    "column",
    [
        pd.Series(VECTORS),
        pd.Series(VECTORS, dtype=pd.ArrowDtype(pa.list_(pa.int64()))),
        pd.MultiIndex.from_tuples(VECTORS),
        pl.Series(VECTORS),
        pl.Series(VECTORS, dtype=pl.Array(pl.Int64, 2)),
        pa.array(VECTORS),
        pa.array(VECTORS, pa.list_(pa.int64(), 2)),
    ],
)
def test_a_column_of_lists_is_a_list_of_rows(column):
    assert ri.median(column).lo.tolist() == VECTORS[0]
    assert labels_of(column) == [(1, 2**53 + 1), (3, 4)]


FRAME = pl.DataFrame({"a": [1, 2]})


@pytest.mark.parametrize(
    ("bad", "error", "message"),
    [
        (FRAME.lazy(), TypeError, r"^@ is a LazyFrame, .* call \.collect\(\)"),
        (pl.col("a"), TypeError, "^@ must be a column or a table, not Expr"),
        (FRAME.group_by("a"), TypeError, "^@ must be a column or a table, not GroupBy"),
        (FRAME.to_pandas().groupby("a").a, TypeError, "^@ must be a .*, not SeriesGroupBy"),
        (pd.Series([[1], [1, 2]]), ValueError, "^@ is ragged: its rows differ in length"),
        (pl.Series([[1], [1, 2]]), ValueError, "^@ is ragged: its rows differ in length"),
        (pa.array([[1], None]), ValueError, r"^@\[1\] is a missing value"),
        (pl.Series([[1], None], dtype=pl.Array(pl.Int8, 1)), ValueError, r"^@\[1.*missing value"),
    ],
)
def test_what_is_not_a_table_of_values(bad, error, message):
    good = {"x": [1, 2], "y": [1, 2], "weights": [1, 2]}
    for name in good:
        with pytest.raises(error, match=message.replace("@", name)):
            ri.conditional_minimizers(ri.Square(), **good | {name: bad})


def test_tables_of_no_usable_shape():
    with pytest.raises(ValueError, match=r"^y has a column of lists beside columns of another"):
        ri.mean(pl.DataFrame({"a": [[1, 2]], "b": [3]}))
    with pytest.raises(ValueError, match=r"^y holds no data"):
        ri.mean(pa.table({}))
    with pytest.raises(ValueError, match=r"^x has no columns"):
        labels_of(pd.DataFrame(index=[1, 2]))


def run_alone(code):
    subprocess.run([sys.executable, "-c", code], check=True)


def test_no_table_library_is_imported_for_lists_and_arrays():
    run_alone("""
import sys, numpy as np, reference_impl as ri
ri.conditional_minimizers(ri.Square(), ["a"], np.ones(1), weights=(1,))
assert not {"narwhals", "pandas", "polars", "pyarrow", "xarray"} & set(sys.modules)
""")


def test_arrow_nanoseconds_need_no_pandas():
    run_alone("""
import sys
class NoPandas:
    def find_spec(name, *rest):
        if name == "pandas":
            raise ImportError
sys.meta_path.insert(0, NoPandas)
import pyarrow as pa, reference_impl as ri
assert len(ri.conditional_minimizers(ri.Square(), pa.array([1, 2], "timestamp[ns]"), [1, 2])) == 2
""")
