"""How often `calibration` calls right predictions biased, and how often it finds a bias.

Run `python -m tests.benchmarks.calibration`. With `--save`, the site reports this run.
"""

import numpy as np
from scipy import stats

import reference_impl as ri
from tests.benchmarks.timing import report
from tests.theorems.families import FAMILIES

SAMPLES, ROWS = 1000, 400
RUN = {"samples": SAMPLES, "size": ROWS}
# Each row has one of three laws, and these are their shares of the rows.
SHARES = [0.5, 0.4, 0.1]
BELLS = [stats.gamma(4, scale=scale) for scale in (1, 2, 5)]
EVEN = [0.3, 0.5, 0.7]
# The laws of an amount, the chances of an event, and by how many steps the errors overlap.
CASES = {
    "skewed": ([stats.lognorm(1, scale=scale) for scale in (1, 2, 5)], [0.05, 0.15, 0.25], 1),
    "rare": ([stats.poisson(mean, loc=1) for mean in (0.001, 0.01, 0.05)], [0.001, 0.01, 0.05], 1),
    "extreme": ([stats.gamma(4, scale=s) for s in (1e-6, 1, 1e3)], [1e-7, 1 - 1e-7, 0.5], 1),
    "overlap 7": (BELLS, EVEN, 7),
    "overlap 12": (BELLS, EVEN, 12),
}
LOSSES = [
    {ri.Tilted: ri.Tilted(0.9), ri.Expectile: ri.Expectile(0.9)}.get(type(loss), loss)
    for loss in (family.examples[0] for family in FAMILIES)
]
# The normal law is cut far out, since two of the losses need positive outcomes.
NORMAL = stats.truncnorm(-9, 9, loc=10)
# The law of an amount, and the chance of an event.
SHIFTED = {
    "symmetric": (NORMAL, 0.5),
    "skewed": (stats.gamma(4), 0.3),
    "very skewed": (stats.lognorm(1), 0.1),
}
OF_THE_MIDDLE = [ri.Square(), ri.Poisson(), ri.Gamma(), ri.LogLoss(), ri.Absolute()]


def levels(random, overlap):
    """Uniform numbers, of which neighbours share all but one of `overlap` shocks."""
    shocks = random.normal(size=ROWS + overlap - 1)
    return stats.norm.cdf(np.convolve(shocks, np.ones(overlap), "valid") / np.sqrt(overlap))


def laws_of(loss, amounts, chances):
    if not (classes := loss.y_domain).has_two_values:
        return amounts
    return [stats.rv_discrete(values=([classes.lo, classes.hi], [1 - p, p])) for p in chances]


def verdicts(loss, laws, thetas, overlap, samples):
    random = np.random.default_rng(0)
    kinds = random.choice(len(laws), (samples, ROWS), p=SHARES if len(laws) > 1 else None)
    y = np.array([levels(random, overlap) for _ in range(samples)])
    for kind, law in enumerate(laws):
        y[kinds == kind] = law.ppf(y[kinds == kind])
    pairs = zip(np.take(thetas, kinds), y, strict=True)
    return [ri.calibration(loss, theta, outcomes).verdict for theta, outcomes in pairs]


def false_alarms(loss, case, samples=SAMPLES):
    laws = laws_of(loss, *CASES[case][:2])
    best = [ri.true_minimizers(loss, law).midpoint for law in laws]
    found = verdicts(loss, laws, best, CASES[case][2], samples)
    return 1 - found.count("no clear bias") / samples


def finds(loss, case, samples=SAMPLES):
    """The lesser rate, for predictions a quarter of a standard deviation too low and too high."""
    [law] = laws_of(loss, *([each] for each in SHIFTED[case]))
    best = ri.true_minimizers(loss, law).midpoint
    shifts = {"too low": -law.std() / 4, "too high": law.std() / 4}
    return min(
        verdicts(loss, [law], [best + shift], 1, samples).count(verdict) / samples
        for verdict, shift in shifts.items()
    )


def rows():
    for loss in LOSSES:
        rates = {case: round(false_alarms(loss, case), 3) for case in CASES}
        yield {"kind": "false alarms", "loss": type(loss).__name__, **RUN, "rates": rates}
    for loss in OF_THE_MIDDLE:
        rates = {case: finds(loss, case) for case in SHIFTED}
        yield {"kind": "found", "loss": type(loss).__name__, **RUN, "rates": rates}


if __name__ == "__main__":
    report("calibration", __doc__, rows(), peers=["SciPy"])
