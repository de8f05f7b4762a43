"""A seeded trial: which library calls return a minimizer of the risk that goes with them?

Run `python -m tests.benchmarks.libraries`. With `--save`, the site reports this run.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import GammaRegressor, PoissonRegressor, QuantileRegressor

import reference_impl as ri
from tests.benchmarks.timing import report

SEED = 0
SAMPLES = 300
ROUNDING = Fraction(1, 10**12)  # as a share of the largest value in the sample

LIBRARIES = {
    "np": np,
    "pd": pd,
    "stats": stats,
    "DummyRegressor": DummyRegressor,
    "GammaRegressor": GammaRegressor,
    "PoissonRegressor": PoissonRegressor,
    "QuantileRegressor": QuantileRegressor,
}


class Verdict(Enum):
    HIT = "hit"
    ROUNDING = "rounding"
    MISS = "miss"


@dataclass(frozen=True)
class Sample:
    y: tuple[float, ...]
    weights: tuple[int, ...]
    tau: float


@dataclass(frozen=True)
class Call:
    """A library call, kept as text so that what the page prints is what ran."""

    code: str
    loss: Callable[[float], ri.Loss]  # from the sample's level τ
    weighted: bool = False

    def answer(self, sample: Sample) -> float:
        no_features = np.zeros((len(sample.y), 1))
        names = {"X": no_features, "y": np.array(sample.y), "w": np.array(sample.weights)}
        result = eval(self.code, LIBRARIES | names | {"tau": sample.tau})
        return float(result.predict(no_features)[0] if hasattr(result, "predict") else result)

    def verdict(self, sample: Sample) -> Verdict:
        weights = sample.weights if self.weighted else None
        return judge(self.answer(sample), self.loss(sample.tau), sample.y, weights)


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


@cache
def draw() -> tuple[Sample, ...]:
    """Small, skewed samples. Rounded values and levels make ties and intervals turn up."""
    rng = np.random.default_rng(SEED)
    return tuple(
        Sample(
            y=tuple((np.ceil(rng.lognormal(3, 1, n)) / 10).tolist()),
            weights=tuple(rng.integers(1, 6, n).tolist()),
            tau=int(rng.integers(1, 20)) / 20,
        )
        for n in rng.integers(2, 21, SAMPLES)
    )


@cache
def _exact_minimizers(
    loss: ri.Loss, y: tuple[float, ...], weights: tuple[int, ...] | None
) -> ri.Interval:
    best: ri.Interval = ri.minimizers(loss, [Fraction(value) for value in y], weights=weights)
    return best


def judge(
    answer: float, loss: ri.Loss, y: tuple[float, ...], weights: tuple[int, ...] | None = None
) -> Verdict:
    """Compare an answer with the exact minimizers. The float nearest to one counts as one."""
    best = _exact_minimizers(loss, y, weights)
    if float(best.lo) <= answer <= float(best.hi):
        return Verdict.HIT
    distance = max(best.lo - Fraction(answer), Fraction(answer) - best.hi)
    return Verdict.ROUNDING if distance <= ROUNDING * max(map(abs, y)) else Verdict.MISS


def tally(call: Call, samples: Sequence[Sample]) -> Counter[Verdict]:
    return Counter(call.verdict(sample) for sample in samples)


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


def counted(call):
    counts = tally(call, draw())
    return {"call": call.code} | {verdict.value: counts[verdict] for verdict in Verdict}


def rows():
    sizes = [len(sample.y) for sample in draw()]
    yield {"group": "samples", "count": len(sizes), "shortest": min(sizes), "longest": max(sizes)}
    for group, calls in GROUPS.items():
        yield from ({"group": group} | counted(call) for call in calls)
    for size in (10, 100, 1000):
        yield {"group": "excess", "size": size, "share": float(f"{excess_risk(size):.4g}")}


if __name__ == "__main__":
    report("libraries", __doc__, rows(), peers=["pandas", "SciPy", "scikit-learn"])
