"""Time each job beside its peers, after checking that their answers agree.

Run `python -m tests.benchmarks.speed`. With `--save`, the site reports this run.
"""

import argparse
import json
import os
import platform
import statistics
from importlib.metadata import version
from pathlib import Path

import numpy as np
import polars as pl
from scipy import optimize, stats

import reference_impl as ri
from tests.benchmarks.timing import best_times

SIZES = (10**6, 10**7)
RESULTS = Path(__file__).parents[2] / "docs/data/speed.json"
TAU = 0.9


def bounded_search(losses, y):
    """What one writes without this package: the risk in plain NumPy, handed to SciPy."""
    bounds = (y.min(), y.max())
    return optimize.minimize_scalar(lambda t: losses(t).mean(), bounds=bounds, method="bounded").x


def huber_losses(u, delta=1.0):
    size = np.abs(u)
    clipped = np.minimum(size, delta)
    return clipped * (size - clipped / 2)


def jobs(y, weights):
    """Each job's name and call, then each peer's name, call and relative accuracy."""
    column, listed = pl.Series(y), y.tolist()
    inverted = {"method": "inverted_cdf"}
    yield "median", lambda: ri.median(y), [
        ("np.median", lambda: np.median(y), 0),
        ("polars median", column.median, 0),
    ]  # fmt: skip
    yield "quantile", lambda: ri.quantile(y, TAU), [
        ("np.quantile", lambda: np.quantile(y, TAU, **inverted), 0),
    ]  # fmt: skip
    yield "weighted quantile", lambda: ri.quantile(y, TAU, weights=weights), [
        ("np.quantile", lambda: np.quantile(y, TAU, weights=weights, **inverted), 0),
    ]  # fmt: skip
    yield "fractional middle", lambda: ri.minimizers(ri.Fractional(), y), [
        ("minimize_scalar", lambda: bounded_search(lambda t: np.maximum(t / y, y / t) - 1, y), 1e-4),
    ]  # fmt: skip
    yield "mean", lambda: ri.minimizers(ri.Square(), y), [
        ("statistics.fmean", lambda: statistics.fmean(y), 1e-15),
        ("statistics.fmean of a list", lambda: statistics.fmean(listed), 1e-15),
        ("np.mean", y.mean, 1e-13),
    ]  # fmt: skip
    yield "expectile", lambda: ri.minimizers(ri.Expectile(TAU), y), [
        ("scipy.stats.expectile", lambda: stats.expectile(y, TAU), 1e-7),
    ]  # fmt: skip
    yield "percentage", lambda: ri.minimizers(ri.Percentage(), y), [
        ("minimize_scalar", lambda: bounded_search(lambda t: np.abs(t - y) / y, y), 1e-4),
    ]  # fmt: skip
    yield "Huber", lambda: ri.minimizers(ri.Huber(1), y), [
        ("minimize_scalar", lambda: bounded_search(lambda t: huber_losses(t - y), y), 1e-4),
    ]  # fmt: skip


def ratios(size):
    random = np.random.default_rng(size)
    for job, ours, peers in jobs(random.lognormal(size=size), random.random(size)):
        answer = ours()
        for peer, theirs, accuracy in peers:
            found = theirs()
            agree = answer.lo * (1 - accuracy) <= found <= answer.hi * (1 + accuracy)
            assert agree, f"{job}: we give {answer}, and {peer} gives {found}"
            our_time, their_time = best_times(ours, theirs)
            yield {"job": job, "peer": peer, "n": size, "ratio": round(our_time / their_time, 3)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true", help=f"write docs/data/{RESULTS.name}")
    save = parser.parse_args().save
    rows = []
    for size in SIZES:
        for row in ratios(size):
            print("{job:18} n = {n:<9} {ratio:7.3f} × {peer}".format(**row), flush=True)
            rows.append(row)
    if save:
        run = {
            "machine": f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}",
            "versions": {"Python": platform.python_version()}
            | {name: version(name.lower()) for name in ("NumPy", "SciPy", "polars")},
            "ratios": rows,
        }
        RESULTS.write_text(json.dumps(run, indent=1) + "\n")


if __name__ == "__main__":
    main()
