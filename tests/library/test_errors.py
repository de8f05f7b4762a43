"""Bad input gets an error that names the argument and the cause."""

import datetime
import math
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import reference_impl as ri
from tests.library.oracle import LOSSES_OF_AMOUNTS, POSITIVE_LOSSES

X = ["a", "a", "b"]
# Every way in, as a function of the loss, the data and the weights.
CALLS = {
    "minimizers": lambda loss, y, w=None: ri.minimizers(loss, y, weights=w),
    "risk": lambda loss, y, w=None: ri.risk(loss, 1, y, weights=w),
    "certify": lambda loss, y, w=None: ri.certify(loss, 1, y, weights=w),
    "conditional_minimizers": lambda loss, y, w=None: ri.conditional_minimizers(
        loss, X, y, weights=w
    ),
    "conditional_risk": lambda loss, y, w=None: ri.conditional_risk(loss, len, X, y, weights=w),
}
every_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)

MISSING = r"@\[1\] is NaN or a missing value"
# In the messages, @ stands for the name of the argument.
BAD_NUMBERS = [
    ([1, math.nan, 3], ValueError, MISSING),
    (np.array([1, math.nan, 3]), ValueError, MISSING),
    ([1, Decimal("NaN"), 3], ValueError, MISSING),
    ([1, Decimal("sNaN"), 3], ValueError, MISSING),
    ([1, pd.NA, 3], ValueError, MISSING),
    (pd.Series([1, None, 3], dtype="Int64"), ValueError, MISSING),
    (pd.Series([True, None, True], dtype="boolean"), ValueError, MISSING),
    (pd.Series([1, None, 3], dtype="category"), ValueError, MISSING),
    (pl.Series([1, None, 3]), ValueError, MISSING),
    ([1, None, 3], ValueError, r"@\[1\] is None, a missing value"),
    ([1.0, 2.0, math.inf], ValueError, r"@\[2\] is infinite"),
    ([1, 2, Decimal("-Infinity")], ValueError, r"@\[2\] is infinite"),
    ([[1.0, 2.0], [math.inf, 3.0]], ValueError, r"@\[1, 0\] is infinite"),
    (np.ma.array([1, 2, 3], mask=[0, 1, 0]), ValueError, "@ has masked entries"),
    ([1, np.ma.masked, 3], ValueError, "@ has masked entries"),
    ([np.ma.array([1, 2], mask=[0, 1])] * 3, ValueError, "@ has masked entries"),
    (np.array([1, np.ma.masked, 3], dtype=object), ValueError, "@ has masked entries"),
    ([[1, 2], [3], [4]], ValueError, "@ is ragged"),
    (pd.Series([[1, 2], 3, 4]), ValueError, r"@ is ragged: @\[0\] is a row"),
    (["1", "2", "3"], TypeError, "@ must hold real numbers, not strings"),
    ([1, "2", 3], TypeError, "@ must hold real numbers, not strings"),
    ("123", TypeError, "@ must hold real numbers, not strings"),
    ([b"1", b"2", b"3"], TypeError, "@ must hold real numbers, not strings"),
    (pd.Series(["1", "2", "3"]), TypeError, r"@\[0\] is of type str"),
    ([1, 2j, 3], TypeError, "@ must hold real numbers, not complex numbers"),
    (np.arange(3).astype("datetime64[ns]"), TypeError, "@ must hold real numbers, not dates"),
    (np.arange(3).astype("timedelta64[s]"), TypeError, "@ must hold real numbers, not durations"),
    ([Decimal(1), np.timedelta64(2, "ns"), 3], TypeError, r"@\[1\] is of type timedelta64"),
    ([datetime.date(2000, 1, 1)] * 3, TypeError, r"@\[0\] is of type date"),
    ({1, 2, 3}, TypeError, "@ is of type set"),
]


@every_call
@pytest.mark.parametrize(("bad", "error", "message"), BAD_NUMBERS)
def test_bad_data_and_weights(call, bad, error, message):
    with pytest.raises(error, match=message.replace("@", r"\by")):
        call(ri.Square(), bad)
    with pytest.raises(error, match=message.replace("@", r"\bweights")):
        call(ri.Square(), [1, 2, 3], bad)


@pytest.mark.parametrize(("bad", "error", "message"), BAD_NUMBERS)
def test_bad_predictions_and_parameters(bad, error, message):
    for name, call in [
        ("theta", lambda: ri.risk(ri.Square(), bad, [1])),
        ("theta", lambda: ri.certify(ri.Square(), bad, [1])),
        ("theta", lambda: ri.Square()(bad, 1)),
        ("y", lambda: ri.Square()(1, bad)),
        ("tau", lambda: ri.Tilted(bad)),
        ("delta", lambda: ri.Huber(bad)),
    ]:
        with pytest.raises(error, match=message.replace("@", rf"\b{name}")):
            call()


@every_call
@pytest.mark.parametrize(
    ("y", "weights", "message"),
    [
        ([], None, "^y holds no data"),
        (pd.Series([], dtype=object), None, "^y holds no data"),
        ([1, 2, 3], [1, -0.5, 1], r"^weights\[1\] is -0.5, but weights cannot be negative"),
        ([1, 2, 3], [0, 0, 0], "^weights are all zero"),
        ([1, 2, 3], [1, 1], r"^weights has shape \(2,\), but must have length 3"),
        ([1, 2, 3], 1, r"^weights has shape \(\), but must have length 3"),
        ([1, math.nan, 3], [1, 0, 1], r"^y\[1\] is NaN"),
    ],
)
def test_bad_samples(call, y, weights, message):
    for loss in LOSSES_OF_AMOUNTS:
        with pytest.raises(ValueError, match=message):
            call(loss, y, weights)


@every_call
@pytest.mark.parametrize("loss", POSITIVE_LOSSES, ids=repr)
@pytest.mark.parametrize("outside", [0, -2])
def test_data_outside_the_domain_even_without_weight(call, loss, outside):
    message = rf"y\[2\] is {outside}, but {type(loss).__name__} loss needs positive values"
    if loss.scoring_domains and call is CALLS["conditional_risk"]:
        message, outside = r"y\[2\] is 0, but .* needs values other than 0", 0
    with pytest.raises(ValueError, match=message):
        call(loss, [1, 2, outside], [1, 1, 0])


def test_predictions_outside_the_domain():
    for call in (ri.risk, ri.certify, ri.Loss.__call__):
        with pytest.raises(ValueError, match=r"^theta is 0, but Fractional loss needs positive"):
            call(ri.Fractional(), 0, [1])


@every_call
def test_something_else_in_place_of_a_loss(call):
    with pytest.raises(TypeError, match="loss is the class Square: call it"):
        call(ri.Square, [1, 2, 3])
    with pytest.raises(TypeError, match=r"loss must be a Loss such as Square\(\), .* not str"):
        call("square", [1, 2, 3])


@pytest.mark.parametrize("loss", [ri.Tilted, ri.Expectile, lambda tau: ri.quantile([1], tau)])
@pytest.mark.parametrize(
    ("tau", "ending"),
    [(90, "; for 90% write 0.9"), (100, "; for 100% write 1.0"), (1.5, "; for 1.5% write 0.015"),
     (101, ""), (-0.1, "")],
)  # fmt: skip
def test_a_level_out_of_range(loss, tau, ending):
    with pytest.raises(ValueError, match=rf"^tau is {tau}, but must lie in \[0, 1\]{ending}$"):
        loss(tau)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: ri.Expectile(0), ValueError, "tau is 0, but an expectile needs 0 < tau < 1"),
        (lambda: ri.Expectile(1), ValueError, "tau is 1, but an expectile needs 0 < tau < 1"),
        (lambda: ri.Huber(0), ValueError, "delta is 0, but must be positive"),
        (lambda: ri.Tilted([0.1, 0.9]), TypeError, "tau must be one number"),
        (lambda: ri.certify(ri.Square(), [1, 2], [1]), TypeError, "theta must be one number"),
        (lambda: ri.certify(ri.Square(), 1, [[1]]), ValueError, "y must be one-dimensional"),
        (lambda: ri.mean([1], axis=1), ValueError, r"axis 1 is out of range for y of shape \(1,\)"),
        (lambda: ri.mean([1], axis=-2), ValueError, "axis -2 is out of range"),
        (lambda: ri.mean([1], axis=(0,)), TypeError, "axis must be an integer or None"),
        (lambda: ri.mean([[1, 2]], weights=[[1, 0]]), ValueError, "weights are all zero"),
        (lambda: ri.risk(ri.Square(), [1, 2, 3], [[1, 2]]), ValueError, "against the result,"),
        (lambda: ri.Square()([1, 2, 3], [1, 2]), ValueError, "does not broadcast against y,"),
        (lambda: ri.Interval(2, 1), ValueError, "needs lo ≤ hi"),
        (lambda: ri.Interval(np.zeros(2), 1), ValueError, "needs lo ≤ hi"),
    ],
)
def test_other_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
