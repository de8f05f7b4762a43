"""The sheet of every loss, and the calls in the table of costs."""

import re
from io import BytesIO

import numpy as np
import pytest
from numpy import log
from pypdf import PdfReader

import reference_impl as ri
from reference_impl.losses import LABEL_LOSSES, LOSSES
from tests.site.building import ROOT

E = np.mean
Y, SIGNS = np.array([0.5, 1, 2, 3, 7, 30]), np.array([1, 1, 1, -1, -1])
MU, ETA, TAU, DELTA = E(Y), 0.6, 0.7, 2
ENTROPY = -ETA * log(ETA) - (1 - ETA) * log(1 - ETA)


def plus(u):
    return np.maximum(u, 0)


def huber(u):
    v = np.clip(u, -DELTA, DELTA)
    return v * (u - v / 2)


# As the sheet gives them: the loss, and the least risk in terms of a best prediction.
ROWS = [
    (ri.Square(), Y, lambda t, y, u: u**2, lambda m: Y.var()),
    (ri.Absolute(), Y, lambda t, y, u: abs(u), lambda m: E(abs(Y - m))),
    (
        ri.Tilted(TAU),
        Y,
        lambda t, y, u: plus(u) - TAU * u,
        lambda m: E(plus(m - Y)) + TAU * (MU - m),
    ),
    (
        ri.Fractional(),
        Y,
        lambda t, y, u: np.maximum(t / y, y / t) - 1,
        lambda m: E(np.maximum(m / Y, Y / m)) - 1,
    ),
    (ri.Percentage(), Y, lambda t, y, u: abs(u) / y, lambda m: E(abs(m / Y - 1))),
    (
        ri.Expectile(TAU),
        Y,
        lambda t, y, u: abs(u) * (plus(u) - TAU * u),
        lambda m: TAU * E(plus(Y - m) ** 2) + (1 - TAU) * E(plus(m - Y) ** 2),
    ),
    (ri.Huber(DELTA), Y, lambda t, y, u: huber(u), lambda m: E(huber(m - Y))),
    (ri.Poisson(), Y, lambda t, y, u: u + y * log(y / t), lambda m: E(Y * log(Y / MU))),
    (ri.Gamma(), Y, lambda t, y, u: y / t - log(y / t) - 1, lambda m: log(MU) - E(log(Y))),
    (ri.LogLoss(), plus(SIGNS), lambda t, y, u: -log(np.where(y, t, 1 - t)), lambda m: ENTROPY),
    (ri.Hinge(), SIGNS, lambda t, y, u: plus(1 - y * t), lambda m: 2 * min(ETA, 1 - ETA)),
    (ri.Logistic(), SIGNS, lambda t, y, u: log(1 + np.exp(-y * t)), lambda m: ENTROPY),
    (
        ri.Exponential(),
        SIGNS,
        lambda t, y, u: np.exp(-y * t),
        lambda m: 2 * (ETA * (1 - ETA)) ** 0.5,
    ),
]


@pytest.mark.parametrize(
    ("loss", "y", "formula", "least"), ROWS, ids=[repr(row[0]) for row in ROWS]
)
def test_a_row_gives_the_loss_and_its_least_risk(loss, y, formula, least):
    best = ri.minimizers(loss, y).midpoint
    assert loss(best, y) == pytest.approx(formula(best, y, best - y))
    assert ri.risk(loss, best, y) == pytest.approx(least(best))


def test_the_sheet_lists_every_loss_of_the_package():
    rows = re.findall(
        r"^\| \*\*(.*?)\*\*", (ROOT / "docs/summary.md").read_text("utf-8"), re.MULTILINE
    )
    listed = {row.title().replace(" ", "").replace("0–1", "ZeroOne") for row in rows}
    assert {loss.__name__ for loss in (*LOSSES, *LABEL_LOSSES)} <= listed
    assert {type(row[0]) for row in ROWS} == set(LOSSES)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_on_one_sheet(tab, site_url, paper):
    tab.goto(f"{site_url}summary/", wait_until="networkidle")
    [sheet] = PdfReader(BytesIO(tab.pdf(format=paper))).pages
    assert "Exponential" in sheet.extract_text()


def test_each_call_in_the_table_of_costs_runs():
    calls = re.findall("<br>`(.*?)`", (ROOT / "docs/choosing.md").read_text("utf-8"))
    names = {"ri": ri, "np": np, "y": np.array([1, 4, 4]), "tau": TAU, "delta": DELTA, "v": np.sqrt}
    names |= {"loss": ri.Square(), "costs": {"alarm": {1: 1, 4: 0}, "silence": {1: 0, 4: 5}}}
    answers = {call: eval(call, names) for call in calls}
    assert answers["np.exp(ri.mean(np.log(y)))"] == pytest.approx(16 ** (1 / 3))
    assert answers["ri.minimizers(ri.Costs(costs), y)"] == {"alarm"}
    assert len(calls) > 12
