"""How often `calibration` passes predictions that are right.

Run `python -m tests.benchmarks.calibration`. With `--save`, the site reports this run.
"""

import numpy as np
from scipy import stats

import reference_impl as ri
from tests.benchmarks.timing import report

SAMPLES, SIZES = 1000, [10, 50, 400]
NINETY = stats.gamma(4).ppf(0.9)


def passes(loss, size, random):
    scale = random.uniform(1, 5, size)
    if loss == ri.LogLoss():
        theta, outcomes = scale / 20, random.binomial(1, scale / 20)
    else:
        statistic = 4 if loss == ri.Square() else NINETY
        theta, outcomes = statistic * scale, random.gamma(4, scale)
    return "no clear bias" in str(ri.calibration(loss, theta, outcomes))


def rows():
    random = np.random.default_rng(0)
    for loss in ri.Square(), ri.Tilted(0.9), ri.LogLoss():
        passed = {
            str(size): sum(passes(loss, size, random) for _ in range(SAMPLES)) / SAMPLES
            for size in SIZES
        }
        yield {"loss": type(loss).__name__, "samples": SAMPLES, "passed": passed}


if __name__ == "__main__":
    report("calibration", __doc__, rows(), peers=["SciPy"])
