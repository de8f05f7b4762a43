"""The real data sets in docs/data."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from _plugins.inputs import ROOT

_FOLDER = ROOT / "docs/data"


def load(name: str) -> NDArray[Any]:
    """A data set, by the name of its file. Index it by column: `load("strikes")["duration"]`."""
    path = _FOLDER / f"{name}.csv"
    return np.genfromtxt(path, delimiter=",", names=True, dtype=None, encoding="utf-8")


def equal_bins(x: NDArray[Any], count: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Cut the range of `x` into bins of nearly equal counts: each value's bin, and the edges."""
    edges = np.quantile(x, np.linspace(0, 1, count + 1))
    return np.digitize(x, edges[1:-1]), edges
