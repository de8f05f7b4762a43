"""Time `score` and `skill` beside scikit-learn's metrics, on a million predictions.

Run `python -m tests.benchmarks.scoring`. With `--save`, the site reports this run.
"""

from functools import partial
from itertools import product

import numpy as np
from sklearn import metrics

import reference_impl as ri
from tests.benchmarks.timing import best_times, report

POINTS = 10**6
# Our function and loss, their metric and its options, and their answer as a multiple of ours.
RACES = [
    (ri.score, ri.Square(), "mean_squared_error", {}, 1),
    (ri.score, ri.Absolute(), "mean_absolute_error", {}, 1),
    (ri.score, ri.Tilted(0.9), "mean_pinball_loss", {"alpha": 0.9}, 1),
    (ri.score, ri.Percentage(), "mean_absolute_percentage_error", {}, 1),
    (ri.score, ri.Poisson(), "mean_poisson_deviance", {}, 2),
    (ri.score, ri.Gamma(), "mean_gamma_deviance", {}, 2),
    (ri.score, ri.LogLoss(), "log_loss", {}, 1),
    (ri.skill, ri.Square(), "r2_score", {}, 1),
    (ri.skill, ri.Absolute(), "d2_absolute_error_score", {}, 1),
    (ri.skill, ri.Tilted(0.9), "d2_pinball_score", {"alpha": 0.9}, 1),
    (ri.skill, ri.Poisson(), "d2_tweedie_score", {"power": 1}, 1),
    (ri.skill, ri.Gamma(), "d2_tweedie_score", {"power": 2}, 1),
    (ri.skill, ri.LogLoss(), "d2_log_loss_score", {}, 1),
]


def forecasts(loss):
    """Predictions, outcomes that scatter around them, and weights."""
    random = np.random.default_rng(0)
    theta, weights = random.lognormal(size=POINTS), random.random(POINTS)
    if isinstance(loss, ri.LogLoss):
        return theta / (1 + theta), random.binomial(1, theta / (1 + theta)), weights
    return theta, theta * random.lognormal(0, 0.5, POINTS), weights


def rows():
    for (function, loss, peer, options, factor), weighted in product(RACES, (False, True)):
        theta, y, weights = forecasts(loss)
        weights = weights if weighted else None
        ours = partial(function, loss, theta, y, weights=weights)
        theirs = partial(getattr(metrics, peer), y, theta, sample_weight=weights, **options)
        np.testing.assert_allclose(factor * ours(), theirs(), rtol=1e-9)
        our_time, their_time = best_times(ours, theirs)
        yield {
            "job": f"{type(loss).__name__} {function.__name__}",
            "peer": peer,
            "weighted": weighted,
            "ratio": round(our_time / their_time, 2),
        }


if __name__ == "__main__":
    report("scoring", __doc__, rows(), peers=["scikit-learn"])
