"""How time and memory grow with the data, and what awkward data cost.

Run `python -m tests.benchmarks.scaling`. With `--save`, the site reports this run.
"""

from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np

import reference_impl as ri
from tests.benchmarks.timing import best_times, peak_memory, report
from tests.library.oracle import LOSSES_OF_AMOUNTS


def mirrored(weights):
    return np.minimum(weights, weights[::-1])


# Each kind of input is made from lognormal data y and uniform weights w.
COMMON = {
    "lognormal": lambda y, w: (y, None),
    "sorted": lambda y, w: (np.sort(y), None),
    "constant": lambda y, w: (np.full(len(y), 0.7), None),
    "heavily tied": lambda y, w: (np.ceil(5 * w), None),
    "random weights": lambda y, w: (y, w),
    "counts as weights": lambda y, w: (y, (9 * w).astype(int)),
}
AWKWARD = {
    "an offset of 10¹²": lambda y, w: (y + 1e12, w),
    "float32 weights": lambda y, w: (y, w.astype(np.float32)),
    "weights near 10⁻³⁰⁰": lambda y, w: (y, w * 1e-300),
    "weights that fade to 0": lambda y, w: (y, np.exp(-1000 * w)),
    "integers above 2⁵³": lambda y, w: (2**60 + (w * 2**53).astype(int), w),
    "a tie under distinct weights": lambda y, w: (np.arange(1, len(y) + 1), mirrored(w)),
    "data near 10³⁰⁰": lambda y, w: (y * 1e300, w),
}
EXACT = {
    "Fractions of cents": lambda y, w: ([Fraction(k, 100) for k in in_cents(y)], None),
    "Decimals of cents": lambda y, w: ([Decimal(k) / 100 for k in in_cents(y)], None),
    "longdouble": lambda y, w: (y.astype(np.longdouble) / 3, None),
}


def in_cents(y):
    return np.ceil(100 * y).astype(int).tolist()


def constant(loss, y, weights):
    return partial(ri.minimizers, loss, y, weights=weights)


def by_group(loss, y, weights):
    x = np.random.default_rng(0).integers(len(y) // 100, size=len(y))
    return partial(ri.conditional_minimizers, loss, x, y, weights=weights)


def certified(loss, y, weights):
    return partial(ri.certify, loss, constant(loss, y, weights)().lo, y, weights=weights)


def drawn(size):
    random = np.random.default_rng(size)
    return random.lognormal(size=size), random.random(size)


def measure(name, make, job, size):
    """The growth from a tenth of `size`, and the cost beside weighted floats of that size."""
    small, large = make(*drawn(size // 10)), make(*drawn(size))
    for loss in LOSSES_OF_AMOUNTS:
        calls = job(loss, *small), job(loss, *large), constant(loss, *drawn(size))
        tenth, whole, plain = best_times(*calls, rounds=3)
        yield {
            "data": name,
            "loss": repr(loss),
            "n": size,
            "growth": round(whole / tenth, 1),
            "cost": round(whole / plain, 2),
            "memory": round(peak_memory(calls[0]) / (8 * size // 10), 1),
        }


def rows():
    for kinds, size in ((COMMON, 10**7), (AWKWARD, 10**6), (EXACT, 10**5)):
        for name, make in kinds.items():
            yield from measure(name, make, constant, size)
    yield from measure("groups of about 100", COMMON["random weights"], by_group, 10**6)
    yield from measure("`certify`", COMMON["random weights"], certified, 10**5)


if __name__ == "__main__":
    report("scaling", __doc__, rows())
