"""Time the global search: beside SciPy's, beside the last release, and as the data grow.

Run `python -m tests.benchmarks.own_losses` in a clone. With `--save`, the site reports this run.
"""

import importlib
import subprocess
import sys
import tempfile
from functools import partial

import numpy as np
from scipy.optimize import differential_evolution

import reference_impl as ri
from tests.benchmarks.timing import best_times, peak_memory, report
from tests.benchmarks.waiting import RELEASE, ROOT
from tests.library import own

NOT_CONVEX = {
    "Cauchy": own.cauchy,
    "Tukey": own.tukey,
    "capped": own.capped,
    "capped square": own.capped_square,
    "sMAPE": own.smape,
    "penalty": own.penalty,
    "band": own.band,
}
CONVEX = {"cubic": own.cubic, "LINEX": own.linex, "log cosh": own.log_cosh, "tube": own.tube}
RATIOS = {
    "max(θ/y, y/θ)": lambda theta, y: np.maximum(theta / y, y / theta),
    "abs(log(θ/y))": lambda theta, y: abs(np.log(theta / y)),
}


def two_clusters(size):
    random = np.random.default_rng(0)
    return random.normal(np.where(random.random(size) < 0.6, 20, 40), 2)


def lognormal(size):
    return np.random.default_rng(0).lognormal(size=size)


def ratio(ours, peer):
    return float(np.divide(*best_times(ours, peer)))


def beside_evolution(loss, y):
    """SciPy's search is random and stops early, so its time is the average over five seeds."""

    def risk(theta):
        return loss(theta, y).mean()

    def evolve():
        runs = (differential_evolution(risk, [(y.min(), y.max())], rng=seed) for seed in range(5))
        return min(run.fun for run in runs)

    assert risk(ri.minimizers(loss, y).parts[0].midpoint) <= evolve() * (1 + 1e-14)
    return 5 * ratio(partial(ri.minimizers, loss, y), evolve)


def released(folder):
    """The package as it was, under another name."""
    command = ["git", "archive", "--prefix=released/", f"{RELEASE}:reference_impl"]
    archive = subprocess.check_output(command, cwd=ROOT)
    subprocess.run(["tar", "xf", "-"], input=archive, cwd=folder, check=True)
    sys.path.append(folder)
    return importlib.import_module("released")


def rows():
    for job, loss in NOT_CONVEX.items():
        times = {size: beside_evolution(loss, two_clusters(size)) for size in (5000, 10**5)}
        small, large = (partial(ri.minimizers, loss, two_clusters(size)) for size in (10**5, 10**6))
        cost = {"growth": ratio(large, small), "memory": peak_memory(large) / (8 * 10**6)}
        yield {"job": job, "short": times[5000], "long": times[10**5], **cost}

    y = lognormal(10**5)
    with tempfile.TemporaryDirectory() as folder:
        before = released(folder)
        for job, loss in CONVEX.items():
            calls = (partial(package.minimizers, loss, y) for package in (ri, before))
            yield {"job": job, "peer": f"ours at {RELEASE}", "ratio": ratio(*calls)}
    absolute = partial(ri.minimizers, lambda theta, y: abs(theta - y), y)
    for job, loss in RATIOS.items():
        ours = partial(ri.minimizers, loss, y)
        yield {"job": job, "peer": "our abs(θ − y)", "ratio": ratio(ours, absolute)}

    y = two_clusters(10**5)
    groups = partial(ri.conditional_minimizers, own.capped, np.arange(len(y)) // 10, y)
    whole = partial(ri.minimizers, own.capped, y)
    yield {
        "job": "capped, in groups of 10",
        "peer": "ours on one sample",
        "ratio": ratio(groups, whole),
    }


if __name__ == "__main__":
    report("own_losses", __doc__, rows(), peers=["SciPy"])
