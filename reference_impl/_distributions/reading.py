"""From the many kinds of SciPy distribution to a Law."""

from typing import Any

import numpy as np

from .._numbers.scalars import LARGEST_WHOLE_FLOAT, fit_floats
from .continuous import Continuous
from .lattice import Lattice
from .law import Atoms, Law, Mixture, Shifted


def read(distribution: Any) -> Law:
    try:
        from scipy import stats
    except ImportError as error:
        raise ImportError(
            "true_risk and true_minimizers need SciPy. "
            'In a clone, install the extra: pip install ".[scipy]"'
        ) from error

    if isinstance(distribution, stats.Mixture):
        weights = distribution.weights
        parts = [read(distribution.components[i]) for i in np.flatnonzero(weights)]
        return Mixture(parts, weights[weights > 0])
    if isinstance(distribution, stats.rv_continuous | stats.rv_discrete):
        if distribution.numargs:
            raise TypeError(
                f"distribution is the whole family {distribution.name}: "
                f"give its parameters, as in {distribution.name}({distribution.shapes})"
            )
        distribution = distribution()
    if isinstance(distribution, stats.distributions.rv_frozen):
        if isinstance(distribution.dist, stats.rv_discrete):
            return _frozen_discrete(distribution)
        if isinstance(distribution.dist, stats.rv_histogram):
            return _histogram(distribution)
        return Continuous(distribution, _support(distribution))
    # SciPy does not export the base classes of its random variables.
    kinds = {base.__name__ for base in type(distribution).__mro__}
    if "ContinuousDistribution" in kinds:
        return Continuous(distribution, _support(distribution))
    if "DiscreteDistribution" in kinds:
        return _lattice(distribution)
    if isinstance(distribution, type):
        raise TypeError(f"distribution is the class {distribution.__name__}: call it to make one")
    raise TypeError(
        "distribution must be a univariate distribution from scipy.stats, such as norm(0, 1), "
        f"not {type(distribution).__name__}"
    )


def _support(distribution: Any) -> Any:
    ends = np.array(distribution.support(), dtype=float)
    if ends.shape != (2,):
        raise ValueError("distribution has arrays as parameters: pass one distribution at a time")
    if not ends[0] <= ends[1] or ends[0] == np.inf or ends[1] == -np.inf:
        raise ValueError("distribution has invalid parameters")
    return ends


def _histogram(frozen: Any) -> Law:
    bins = frozen.dist._hbins
    edges = np.interp(bins, bins[[0, -1]], _support(frozen)) if frozen.args or frozen.kwds else bins
    filled = np.flatnonzero(frozen.pdf(edges[:-1] / 2 + edges[1:] / 2))
    return Continuous(frozen, np.union1d(edges[filled], edges[filled + 1]).astype(float))


def _frozen_discrete(frozen: Any) -> Law:
    _support(frozen)
    family, shapes = frozen.dist, dict(frozen.kwds)
    shift = shapes.pop("loc", sum(frozen.args[family.numargs :]))
    if hasattr(family, "xk"):
        if not fit_floats(family.xk) or not np.isfinite(family.xk).all():
            raise ValueError("distribution has values that are not finite float64 numbers")
        law: Law = Atoms(family.xk.astype(float), family.pk.astype(float), is_exact=True)
    else:
        law = _lattice(family(*frozen.args[: family.numargs], **shapes))
    if not abs(shift) < LARGEST_WHOLE_FLOAT / 2:
        raise ValueError(f"distribution has loc={shift}, where floats do not resolve its values")
    return Shifted(law, float(shift))


def _lattice(distribution: Any) -> Law:
    lo, hi = _support(distribution)
    if hi - lo < 1000:
        # Values of probability 0 drop out, as 0 does from bernoulli(1). Underflow is not 0.
        k = np.arange(lo, hi + 1)
        p = distribution.pmf(k)
        if abs(p.sum() - 1) < 1e-12 and p[p > 0].min() > 1e-100:
            return Atoms(k, p)
    for end, inwards in (lo, 1), (hi, -1):
        if distribution.pmf(end) == 1 and distribution.logpmf(end + inwards) == -np.inf:
            return Atoms(np.array([end]), np.ones(1))
    return Lattice(distribution, lo, hi)
