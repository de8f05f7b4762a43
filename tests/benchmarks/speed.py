"""Time each job beside its peers, after checking that their answers agree.

Run `python -m tests.benchmarks.speed`. With `--save`, the site reports this run.
"""

import statistics
from functools import partial

import numpy as np
import polars as pl
from scipy import optimize, stats

import reference_impl as ri
from tests.benchmarks.timing import best_times, report
from tests.library import own

SIZES = (10**6, 10**7)
LEVELS = (0.25, 0.9)
SAMPLES = 3
OWN = {
    "cubic": own.cubic,
    "LINEX": own.linex,
    "log cosh": own.log_cosh,
    "Tweedie": own.tweedie,
    "Cauchy": own.cauchy,
    "tube": own.tube,
}


def bounded_search(losses, y):
    """What one writes without this package: the risk in plain NumPy, handed to SciPy."""
    bounds = (y.min(), y.max())
    return optimize.minimize_scalar(
        lambda t: losses(t, y).mean(), bounds=bounds, method="bounded"
    ).x


def fractional(theta, y):
    return np.maximum(theta / y, y / theta) - 1


def percentage(theta, y):
    return np.abs(theta - y) / y


def huber(theta, y):
    size = np.abs(theta - y)
    clipped = np.minimum(size, 1)
    return clipped * (size - clipped / 2)


def races(y, weights):
    """Each job, its loss and weights, then a peer, its call and its relative accuracy."""
    yield "median", ri.Absolute(), None, "np.median", partial(np.median, y), 0
    yield "median", ri.Absolute(), None, "polars median", pl.Series(y).median, 0
    for kind, w in (("quantile", None), ("weighted quantile", weights)):
        for tau in LEVELS:
            theirs = partial(np.quantile, y, tau, weights=w, method="inverted_cdf")
            yield f"{kind}, τ = {tau}", ri.Tilted(tau), w, "np.quantile", theirs, 0
    yield "mean", ri.Square(), None, "statistics.fmean", partial(statistics.fmean, y), 1e-15
    yield "mean", ri.Square(), None, "np.mean", y.mean, 1e-13
    theirs = partial(stats.expectile, y, 0.9)
    yield "expectile, τ = 0.9", ri.Expectile(0.9), None, "scipy.stats.expectile", theirs, 1e-7
    for job, loss, losses in (
        ("fractional middle", ri.Fractional(), fractional),
        ("percentage", ri.Percentage(), percentage),
        ("Huber, δ = 1", ri.Huber(1), huber),
        *((f"own function: {name}", loss, loss) for name, loss in OWN.items()),
    ):
        yield job, loss, None, "minimize_scalar", partial(bounded_search, losses, y), 1e-4


def ratios_on_one_sample(size, seed):
    random = np.random.default_rng(seed)
    y = random.lognormal(size=size)
    ratios = {}
    for job, loss, weights, peer, theirs, accuracy in races(y, random.random(size)):
        ours = partial(ri.minimizers, loss, y, weights=weights)
        answer, found = ours(), theirs()
        agree = answer.lo * (1 - accuracy) <= found <= answer.hi * (1 + accuracy)
        assert agree, f"{job}: we give {answer}, and {peer} gives {found}"
        our_time, their_time = best_times(ours, theirs, rounds=2)
        ratios[job, peer] = round(our_time / their_time, 3)
    return ratios


def ratios(size):
    """Several samples, because the time of a selection depends on the luck of its pivots."""
    samples = [ratios_on_one_sample(size, seed) for seed in range(size, size + SAMPLES)]
    for job, peer in samples[0]:
        found = [sample[job, peer] for sample in samples]
        typical, worst = statistics.median(found), max(found)
        yield {"job": job, "peer": peer, "n": size, "ratio": typical, "worst": worst}


if __name__ == "__main__":
    report("speed", __doc__, (row for size in SIZES for row in ratios(size)))
