"""Three ways to add up weight × y^power: exactly, to 256 bits, and in floats."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from ._estimate import Amount, Estimate
from ._numbers import LARGEST_WHOLE_FLOAT, Array, as_typed, binary_exponent, exact
from ._sample import CHUNK, Sample

# Each takes one chunk of a sample, not empty, and a power of −1, 0 or 1.
Summation: TypeAlias = Callable[[Sample, int], Amount]

_FEW_WEIGHTS = 64


def exact_sum(points: Sample, power: int) -> Fraction:
    """The sum itself, without a Fraction for every point where that can be avoided."""
    if points.weights is None:
        if power == 0:
            return Fraction(len(points))
        if power == 1 and points.is_native:
            return _stored_sum(points.y)
    elif points.is_native and len(points) > _FEW_WEIGHTS:
        if power == 0 and _are_counts(points.weights):
            return _stored_sum(points.weights)
        if len(distinct := np.unique(points.weights).tolist()) <= _FEW_WEIGHTS:
            groups = ((w, Sample(points.y[points.weights == w])) for w in distinct)
            return add_exactly([as_typed(w) * exact_sum(group, power) for w, group in groups])
    return add_exactly(_terms(points, power))


def fine_sum(points: Sample, power: int) -> Amount:
    """Exact but for reciprocals, whose common denominator grows with every point."""
    return exact_sum(points, power) if power >= 0 else add_finely(_terms(points, power))


def float_sum(points: Sample, power: int) -> Amount:
    """The sum in float64, with a bound on its error."""
    if points.weights is None and power >= 0:
        return exact_sum(points, power)
    with np.errstate(all="ignore"):
        factors = points.y.astype(float) ** power if power else np.float64(1)
        terms = factors if points.weights is None else factors * points.weights
        # Forming a term and adding it pairwise takes fewer than 64 roundings of 2⁻⁵³ each.
        rounding = 2.0**-47 * np.abs(terms).sum()
        underflow = 2.0**-1072 * len(points) * (1 + np.abs(factors).max())
        centre, radius = float(terms.sum()), float(rounding + underflow)
    if not math.isfinite(radius):
        return fine_sum(points, power)
    return Estimate(Fraction(centre), Fraction(radius))


def add_exactly(terms: list[Fraction]) -> Fraction:
    """Add in halves, so that few additions meet a long denominator."""
    if len(terms) <= 8:
        return sum(terms, Fraction(0))
    half = len(terms) // 2
    return add_exactly(terms[:half]) + add_exactly(terms[half:])


def add_finely(terms: list[Fraction]) -> Estimate:
    """Add, keeping 256 bits of the largest term."""
    exponent = max((binary_exponent(term) for term in terms if term), default=0)
    unit = Fraction(2) ** (exponent - 256)
    return Estimate(sum(term // unit for term in terms) * unit, len(terms) * unit)


def weighted_terms(
    formula: Callable[..., Array], *columns: Array, weights: Array | None
) -> list[Fraction]:
    """Weight × `formula` of each distinct row of the columns, as a list of Fractions."""
    listed_weights = [1] * len(columns[0]) if weights is None else weights.tolist()
    rows = Counter(zip(listed_weights, *(column.tolist() for column in columns), strict=True))
    distinct_weights, *distinct_columns = zip(*rows, strict=True)
    values = formula(*(np.array(list(map(exact, column))) for column in distinct_columns))
    return [
        as_typed(weight) * (count * value)
        for weight, count, value in zip(
            distinct_weights, rows.values(), values.tolist(), strict=True
        )
    ]


def _terms(points: Sample, power: int) -> list[Fraction]:
    y = points.y if power else np.ones(len(points))  # so that equal weights are read once
    return weighted_terms(lambda y: y**power, y, weights=points.weights)


def _are_counts(weights: Array) -> bool:
    """Whether the weights are whole numbers, which mean just what is stored."""
    if weights.dtype.kind != "f":
        return True
    return bool(weights.max() <= LARGEST_WHOLE_FLOAT and np.all(weights == np.floor(weights)))


def _stored_sum(values: Array) -> Fraction:
    """The exact sum of a chunk of machine numbers, by splitting them without error."""
    if values.dtype.kind != "f":
        wide = values if values.itemsize == 8 else values.astype(np.int64)
        return Fraction((int((wide >> 32).sum()) << 32) + int((wide & 0xFFFFFFFF).sum()))
    rest = values.astype(float)
    total = Fraction(0)
    while largest := max(rest.max(), -rest.min()):
        if largest > 2.0**1000:  # no room above for the offset: shift these down, exactly
            huge = np.abs(rest) > 2.0**1000
            total += _stored_sum(rest[huge] / 2.0**100) * 2**100
            rest[huge] = 0
            continue
        # Adding the offset rounds every number to one grid, too coarse for their sum to round.
        offset = math.ldexp(2 * CHUNK, math.frexp(largest)[1])
        leading = rest + offset
        leading -= offset
        rest -= leading
        total += Fraction(leading.sum())
    return total
