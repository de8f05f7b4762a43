import math
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

import reference_impl as ri
from reference_impl._api import baselines


@pytest.fixture
def built_in(monkeypatch):
    """So that a new loss changes no table here."""
    kinds = (ri.Square, ri.Absolute, ri.Tilted, ri.Percentage, ri.Poisson, ri.LogLoss)
    monkeypatch.setattr(baselines, "LOSSES", kinds)


@pytest.mark.usefixtures("built_in")
@pytest.mark.parametrize(
    ("y", "others"),
    [
        ([-1, 2, 3], []),
        ([1, 2, 3], ["Percentage", "Poisson"]),
        ([0, 2, 3], ["Poisson"]),
        ([0, 0, 1], ["Poisson", "LogLoss", "ZeroOne"]),
        ([0, 0], ["ZeroOne"]),
        ([1], ["Percentage", "Poisson", "ZeroOne"]),
    ],
)
def test_the_default_losses_allow_the_data_and_have_a_minimizer(y, others):
    assert ri.baselines(y)["loss"] == ["Square", "Absolute", *others]


def test_each_cell_is_a_risk_and_each_constant_wins_its_column():
    y, weights = [Fraction(1), 2, 9, 30], [3, 1, 2, 1]
    losses = [ri.Square(), ri.Tilted(0.9), lambda theta, y: (theta - 2 * y) ** 2]
    table = ri.baselines(y, iter(losses), weights=weights)
    assert table["constant"] == [Fraction(53, 7), 30, Fraction(106, 7)]
    for row, (loss, title) in enumerate(zip(losses, table["loss"], strict=True)):
        assert table[title] == ri.risk(loss, table["constant"], y, weights=weights).tolist()
        assert np.argmin(table[title]) == row


def test_data_frames_accept_it():
    table = ri.baselines(pd.Series([1, 2, 9]))
    frame = pd.DataFrame(table).set_index("loss")
    assert list(frame.columns) == ["constant", *frame.index]
    assert frame.loc["Absolute", "Square"] == 50 / 3
    assert pl.DataFrame(table)["constant"].to_list() == table["constant"]


def test_a_constant_that_a_loss_does_not_allow_has_an_infinite_risk():
    losses = [ri.Absolute(), ri.Poisson(), lambda theta, y: theta - y * np.log(theta)]
    table = ri.baselines([0, 0, 3], losses)
    assert table["Poisson"][0] == table["your loss"][0] == math.inf
    assert str(table).splitlines()[1].split() == ["Absolute", "0", "1", "∞", "∞"]


def test_no_column_hides_another():
    def loss(theta, y):
        return abs(theta - y)

    table = ri.baselines([1, 2, 9], [loss, loss, ri.Tilted(1)])
    assert list(table) == ["loss", "constant", "loss 2", "loss 3", "Tilted(tau=1.0)"]
    assert table["constant"] == [2, 2, 9]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (([0, 0], [ri.Poisson()]), "has no minimizer"),
        (([1, -1], [ri.Poisson()]), r"y\[1\] is -1, but Poisson"),
        (([1, math.nan],), r"y\[1\] is NaN"),
        (([[1, 2]],), "one-dimensional"),
        (([1, 2], ri.Square()), "losses must be a list"),
    ],
)
def test_what_was_asked_for_is_never_left_out(arguments, reason):
    with pytest.raises((TypeError, ValueError), match=reason):
        ri.baselines(*arguments)
