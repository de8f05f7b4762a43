"""Which library calls return a minimizer of the risk that goes with them?

Run `python -m tests.benchmarks.libraries`. With `--save`, the site reports this run.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import GammaRegressor, PoissonRegressor, QuantileRegressor

import reference_impl as ri
from tests.benchmarks.timing import report

SEED = 0
SAMPLES = 300
LEVELS = [0.9, 0.25, 0.5]

LIBRARIES = {
    "np": np,
    "pd": pd,
    "stats": stats,
    "DummyRegressor": DummyRegressor,
    "GammaRegressor": GammaRegressor,
    "PoissonRegressor": PoissonRegressor,
    "QuantileRegressor": QuantileRegressor,
}


@dataclass(frozen=True)
class Call:
    """A library call, kept as text so that what the page prints is what ran."""

    code: str
    loss: Callable[[float], ri.Loss]  # from the level τ
    weighted: bool = False

    def answer(self, y, w=None, tau=0.5) -> float:
        no_features = np.zeros((len(y), 1))
        result = eval(self.code, LIBRARIES | {"X": no_features, "y": y, "w": w, "tau": tau})
        return float(result.predict(no_features)[0] if hasattr(result, "predict") else result)

    def first_failure(self):
        """A level and the failed check at it, or nothing."""
        for tau in LEVELS if "tau" in self.code else [0.5]:
            found = ri.check(partial(self.answer, tau=tau), self.loss(tau), weights=self.weighted)
            if not found:
                return tau, found
        return None


def _square(_: float) -> ri.Loss:
    return ri.Square()


def _absolute(_: float) -> ri.Loss:
    return ri.Absolute()


def _poisson(_: float) -> ri.Loss:
    return ri.Poisson()


def _gamma(_: float) -> ri.Loss:
    return ri.Gamma()


def _percentage(_: float) -> ri.Loss:
    return ri.Percentage()


MEANS = (
    Call("np.mean(y)", _square),
    Call("np.average(y, weights=w)", _square, weighted=True),
    Call("pd.Series(y).mean()", _square),
    Call('DummyRegressor(strategy="mean").fit(X, y)', _square),
    Call("PoissonRegressor(alpha=0).fit(X, y)", _poisson),
    Call("GammaRegressor(alpha=0).fit(X, y)", _gamma),
)
MEDIANS = (
    Call("np.median(y)", _absolute),
    Call("pd.Series(y).median()", _absolute),
    Call('DummyRegressor(strategy="median").fit(X, y)', _absolute),
    Call('DummyRegressor(strategy="median").fit(X, y, w)', _absolute, weighted=True),
)
DEFAULT_QUANTILES = (
    Call("np.quantile(y, tau)", ri.Tilted),
    Call("stats.quantile(y, tau)", ri.Tilted),
    Call("pd.Series(y).quantile(tau)", ri.Tilted),
    Call('DummyRegressor(strategy="quantile", quantile=tau).fit(X, y)', ri.Tilted),
)
NEIGHBOUR_QUANTILES = tuple(
    Call(f'pd.Series(y).quantile(tau, "{rule}")', ri.Tilted)
    for rule in ("lower", "higher", "nearest", "midpoint")
)
MINIMIZING_QUANTILES = (
    Call('np.quantile(y, tau, method="inverted_cdf")', ri.Tilted),
    Call('np.quantile(y, tau, method="inverted_cdf", weights=w)', ri.Tilted, weighted=True),
    Call('np.quantile(y, tau, method="averaged_inverted_cdf")', ri.Tilted),
    Call('stats.quantile(y, tau, method="inverted_cdf")', ri.Tilted),
    Call('DummyRegressor(strategy="quantile", quantile=tau).fit(X, y, w)', ri.Tilted, True),
    Call("QuantileRegressor(quantile=tau, alpha=0).fit(X, y)", ri.Tilted),
)
FURTHER = (
    Call("stats.expectile(y, tau)", ri.Expectile),
    Call('np.quantile(y, 0.5, method="inverted_cdf", weights=1 / y)', _percentage),
)


def excess_risk(n: int) -> float:
    """The average share by which NumPy's default quantile exceeds the least tilted risk."""
    rng = np.random.default_rng(SEED)
    shares = []
    for tau in rng.uniform(0.05, 0.95, SAMPLES):
        loss, y = ri.Tilted(tau), rng.lognormal(size=n)
        default, least = ri.risk(loss, [np.quantile(y, tau), ri.quantile(y, tau).lo], y)
        shares.append(default / least - 1)
    return float(np.mean(shares))


GROUPS = {
    "means and medians": MEANS + MEDIANS,
    "default quantiles": DEFAULT_QUANTILES,
    "neighbour quantiles": NEIGHBOUR_QUANTILES,
    "minimizing quantiles": MINIMIZING_QUANTILES,
    "further": FURTHER,
}


def checked(call):
    if not (failure := call.first_failure()):
        return {"call": call.code, "fails on": ""}
    tau, found = failure
    named = {"y": found.y, "w": found.weights, "τ": [tau] if "tau" in call.code else None}
    parts = (
        f"{name} = {', '.join(f'{x:g}' for x in each)}"
        for name, each in named.items()
        if each is not None
    )
    return {"call": call.code, "fails on": f"fails on {'; '.join(parts)}"}


def rows():
    yield {"group": "levels", "levels": LEVELS}
    for group, calls in GROUPS.items():
        yield from ({"group": group} | checked(call) for call in calls)
    for size in (10, 100, 1000):
        yield {"group": "excess", "size": size, "share": float(f"{excess_risk(size):.4g}")}


if __name__ == "__main__":
    report("libraries", __doc__, rows(), peers=["pandas", "SciPy", "scikit-learn"])
