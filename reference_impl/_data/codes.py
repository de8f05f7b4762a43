"""Number the different keys of an array, without sorting it."""

import numpy as np

from .._numbers.scalars import Array

# 2⁶⁴ over the golden ratio. Its multiples spread even regular keys evenly over their top bits.
_SPREADER = np.uint64(0x9E3779B97F4A7C15)


def first_appearances(keys: Array) -> tuple[Array, Array]:
    """The rows in which a new key appears, and which of those keys each row has."""
    keys, bound = _small(keys)
    first = np.full(bound, len(keys))
    np.minimum.at(first, keys, np.arange(len(keys)))
    rows = np.sort(first[first < len(keys)])
    first[keys[rows]] = np.arange(len(rows))
    return rows, first[keys]


def by_code(codes: Array) -> Array:
    """The rows, one code after another. NumPy sorts keys of 16 bits in linear time."""
    shifts = range(0, max(1, int(codes.max()).bit_length()), 16)
    return np.lexsort([(codes >> shift).astype(np.uint16) for shift in shifts])


def _small(keys: Array) -> tuple[Array, int]:
    """Indices that are equal exactly where the keys are, and a bound on them."""
    if keys.dtype.kind not in "biu" or not len(keys):
        return _ranks(keys)
    keys = keys.astype(np.int64, copy=False)
    lo, hi = int(keys.min()), int(keys.max())
    if hi - lo < 4 * len(keys):
        return keys - lo if lo else keys, hi - lo + 1
    return _hashed(keys)


def _ranks(keys: Array) -> tuple[Array, int]:
    different, ranks = np.unique(keys, return_inverse=True)
    return ranks, len(different)


def _hashed(keys: Array) -> tuple[Array, int]:
    """A slot of a hash table for each key. Those that lose their slot to another are sorted."""
    bits = len(keys).bit_length()
    spread = keys.view(np.uint64) * _SPREADER
    spread >>= np.uint64(64 - bits)
    slots, table = spread.view(np.int64), np.empty(2**bits, np.int64)
    table[slots] = keys
    lost = np.flatnonzero(table[slots] != keys)
    ranks, count = _ranks(keys[lost])
    slots[lost] = len(table) + ranks
    return slots, len(table) + count
