"""Time groups, columns, modes, tiny samples and awkward weights beside their peers.

Run `python -m tests.benchmarks.tables`. With `--save`, the site reports this run.
"""

from functools import partial
from itertools import product

import numpy as np
import pandas as pd
import polars as pl
from scipy import stats

import reference_impl as ri
from tests.benchmarks.timing import best_times, peak_memory, report

ROWS = 10**6
POWERS = {10**4: "10⁴", 10**5: "10⁵", 10**6: "10⁶"}


def labels(random, count, spread):
    """Skewed groups have sizes in proportion to 1, 1/2, 1/3 and so on, and none is empty."""
    shares = 1 / np.arange(1, count + 1) if spread == "skewed" else np.ones(count)
    drawn = random.choice(count, ROWS - count, p=shares / shares.sum())
    return random.permutation(np.r_[np.arange(count), drawn])


def in_pandas(table, statistic):
    return table.groupby("x", sort=False)["y"].agg(statistic)


def in_polars(frame, statistic):
    return getattr(frame.group_by("x", maintain_order=True), statistic)()["y"]


def groups(random):
    y = random.lognormal(size=ROWS)
    statistics = {"median": ri.Absolute(), "mean": ri.Square()}
    for (name, loss), count, spread in product(
        statistics.items(), (10**4, 10**5), ("even", "skewed")
    ):
        x = labels(random, count, spread)
        job = f"{name}s of {POWERS[count]} {spread} groups"
        ours = partial(ri.conditional_minimizers, loss, x, y)
        found = [interval.midpoint for interval in ours().values()]
        table, frame = pd.DataFrame({"x": x, "y": y}), pl.DataFrame({"x": x, "y": y})
        peers = {
            "pandas": partial(in_pandas, table, name),
            "polars": partial(in_polars, frame, name),
        }
        for peer, theirs in peers.items():
            np.testing.assert_allclose(found, theirs(), rtol=1e-12)
            yield job, peer, ours, theirs, {"memory": round(peak_memory(ours) / (2 * y.nbytes), 1)}


def columns(random):
    table = random.lognormal(size=(1000, 10_000))
    ours, theirs = partial(ri.median, table), partial(np.median, table, axis=0)
    np.testing.assert_array_equal(ours().midpoint, theirs())
    yield "medians of the columns of 1,000 × 10,000", "`np.median`", ours, theirs, {}
    ours, theirs = partial(ri.mean, table), partial(ri.mean, table.ravel())
    np.testing.assert_allclose(ours().mean(), theirs(), rtol=1e-13)
    yield "means of those columns", "our mean of them all", ours, theirs, {}


def modes(random):
    codes = random.integers(10, size=ROWS)
    kinds = {
        "small integers": codes,
        "long integers": random.integers(10**15, size=10)[codes],
        "strings": np.array([f"class {code}" for code in range(10)])[codes],
    }
    for kind, y in ((kind, pd.Series(y)) for kind, y in kinds.items()):
        assert ri.mode(y) == set(y.mode())
        yield (
            f"mode of 10⁶ {kind}, in 10 classes",
            "pandas' `mode`",
            partial(ri.mode, y),
            y.mode,
            {},
        )


def tiny(random):
    samples = random.lognormal(size=(500, 10))

    def ours():
        return [ri.median(y) for y in samples]

    def theirs():
        return [np.median(y) for y in samples]

    assert [interval.midpoint for interval in ours()] == theirs()
    yield "median of 10 numbers", "`np.median`", ours, theirs, {}


def awkward_weights(random):
    y, weights = random.normal(170, 10, 10**5), random.random(10**5)
    for tau in (0.9, 0.99):
        ours = partial(ri.minimizers, ri.Expectile(tau), y, weights=weights)
        theirs = partial(stats.expectile, y, tau, weights=weights)
        np.testing.assert_allclose(ours().lo, theirs(), rtol=1e-7)
        job = f"weighted expectile of 10⁵ heights, τ = {tau}"
        yield job, "`scipy.stats.expectile`", ours, theirs, {}
    for n in (10**5, 10**6):
        half, y, order = random.random(n // 2), np.arange(n), random.permutation(n)
        for name, weights in {"Hann": np.hanning(n), "mirrored": np.r_[half, half[::-1]]}.items():
            ours = partial(ri.median, y, weights=weights)
            theirs = partial(np.quantile, order, 0.5, weights=weights[order], method="inverted_cdf")
            assert ours() == ri.Interval(n // 2 - 1, n // 2)
            assert theirs() in ours()
            job = f"tied median of {POWERS[n]} points, {name} weights"
            yield job, "`np.quantile` of shuffled data", ours, theirs, {}


def rows():
    for races in (groups, columns, modes, tiny, awkward_weights):
        for job, peer, ours, theirs, more in races(np.random.default_rng(0)):
            our_time, their_time = best_times(ours, theirs)
            yield {"job": job, "peer": peer, "ratio": round(our_time / their_time, 2)} | more


if __name__ == "__main__":
    report("tables", __doc__, rows())
