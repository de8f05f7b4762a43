"""The element-wise functions of NumPy and SciPy that a formula may use, in terms of fewer ones."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from .._numbers.curves import LOGISTIC, SOFTPLUS


def _clip(x: Any, lo: Any = None, hi: Any = None, **named: Any) -> Any:
    lo, hi = named.get("min", named.get("a_min", lo)), named.get("max", named.get("a_max", hi))
    for bound, keep in (lo, np.maximum), (hi, np.minimum):
        if not (bound is None or (isinstance(bound, float) and math.isinf(bound))):
            x = keep(x, bound)
    return x


def _select(conditions: Any, choices: Any, default: Any = 0) -> Any:
    for condition, choice in reversed([*zip(conditions, choices, strict=True)]):
        default = np.where(condition, choice, default)
    return default


def _huber(delta: Any, u: Any) -> Any:
    clipped = np.minimum(abs(u), delta)
    return clipped * (abs(u) - clipped / 2)


_GROUPS: dict[str, Callable[..., Any]] = {
    "positive": lambda x: x,
    "fabs": abs,
    "fmax": np.maximum,
    "fmin": np.minimum,
    "clip": _clip,
    "select": _select,
    "sign": lambda x: np.where(x > 0, 1, np.where(x < 0, -1, 0)),
    "heaviside": lambda x, at_zero: np.where(x > 0, 1, np.where(x < 0, 0, at_zero)),
    "logical_and bitwise_and": lambda a, b: np.where(a, b != 0, 0),
    "logical_or bitwise_or": lambda a, b: np.where(a, 1, b != 0),
    "logical_xor bitwise_xor": lambda a, b: np.where(a, b == 0, b != 0),
    "logical_not invert": lambda a: np.where(a, 0, 1),
    "zeros_like": lambda x, dtype=None: 0 * x,
    "ones_like": lambda x, dtype=None: 0 * x + 1,
    "power float_power": lambda x, p: x**p,
    "square": lambda x: x**2,
    "reciprocal": lambda x: 1 / x,
    "sqrt": lambda x: x ** Fraction(1, 2),
    "cbrt": lambda x: np.sign(x) * abs(x) ** Fraction(1, 3),
    "hypot": lambda a, b: np.sqrt(a**2 + b**2),
    "exp2": lambda x: 2**x,
    "log2": lambda x: np.log(x) / np.log(0 * x + 2),
    "log10": lambda x: np.log(x) / np.log(0 * x + 10),
    "logaddexp": lambda a, b: a + SOFTPLUS(b - a),
    # From scipy.special.
    "expit": LOGISTIC,
    "xlogy": lambda a, x: np.where(a == 0, 0, a * np.log(x)),
    "xlog1py": lambda a, x: np.where(a == 0, 0, a * np.log1p(x)),
    "huber": _huber,
    "pseudo_huber": lambda delta, u: delta**2 * (np.sqrt(1 + (u / delta) ** 2) - 1),
}
SYNONYMS = {name: meaning for names, meaning in _GROUPS.items() for name in names.split()}
