"""Whether a reader's loss outgrows a law: far out in a tail, or at a pole of the loss.

No integral shows this. e^y is modest wherever a lognormal density is visible, and yet its
expectation is infinite. So the loss and the density are followed further, in logarithms.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import numpy as np

from .._formulas.terms import Term
from .._numbers.rationals import Rationals, exactly
from .._numbers.scalars import LEFT, RIGHT, Array
from .cuts import hazards
from .expectation import Expectation
from .law import Law
from .magnitudes import ROUNDING, Magnitude
from .tails import MARGIN, STEADY, STEP, Tail

# The logarithms of the distances past the end of a tail, relative to that end.
ONWARDS = np.log(STEP) * np.arange(200)
# A trend must be seen over this many of them.
FEWEST = 40
# A power this close to the threshold of divergence cannot be told from it.
THRESHOLD = 1e-12

NOTHING, UNKNOWN = Expectation(0.0, 0.0, 0.0), Expectation(np.nan, np.nan, np.inf)


def unseen(formula: Term, theta: float, law: Law) -> Expectation:
    """What the integral of the loss misses: ±∞, NaN if that cannot be told, or 0 with an error."""
    points = hazards(formula, theta)
    _refuse_undefined(formula, theta, law, points)
    parts = [_in_tail(formula, theta, tail) for tail in law.tails]
    if not law.is_discrete:
        parts += [_at_pole(formula, theta, law, y, side) for y in points for side in (LEFT, RIGHT)]
    return Expectation(*np.sum([NOTHING, *parts], axis=0))


def _refuse_undefined(formula: Term, theta: float, law: Law, hazards: Array) -> None:
    """However unlikely the outcome is. Exact arithmetic tells NaN from an overflow."""
    if not len(hazards):
        return
    reach = 2 * abs(hazards).max() + 2
    points = np.unique(np.r_[hazards, np.clip([law.lo, law.hi], -reach, reach)])
    between = [a / 2 + b / 2 for a, b in pairwise(points)]
    y = law.possible(np.r_[between, points if law.is_discrete else []])
    for suspect in y[~np.isfinite(formula(theta, y))][:8]:
        with suppress(OverflowError):
            exactly(formula, Rationals.of(np.float64(theta)), Rationals.of(suspect))


def _in_tail(formula: Term, theta: float, tail: Tail) -> Expectation:
    direction = tail.side if tail.is_unbounded else 1
    log_distance = np.log(tail.distance[-1]) + (ONWARDS if tail.is_unbounded else -ONWARDS)
    y = Magnitude(np.full(len(ONWARDS), direction), log_distance) + tail.origin
    loss = formula(theta, y)
    for log_density, is_only_a_bound in _continuations(tail, y.floats, log_distance):
        share = loss.log + log_density + log_distance
        count = int(np.argmin(np.r_[(share < np.inf) & np.isfinite(log_density), False]))
        if count < FEWEST:
            continue
        noise = ROUNDING * (abs(loss.log) + abs(log_density))[count - 1]
        trend = _trend(share[:count], noise)
        # The integral has allowed for a share that only falls.
        humps = share[1:count][np.diff(share[:count]) > 0]
        if trend < 0 and not (is_only_a_bound and len(humps)):
            return Expectation(0.0, 0.0, MARGIN * np.exp(humps).sum())
        if trend > 0 and not is_only_a_bound:
            return Expectation(loss.sign[count - 1] * np.inf, np.inf, 0.0)
    return UNKNOWN


def _continuations(tail: Tail, y: Array, log_distance: Array) -> Iterator[tuple[Array, bool]]:
    """Ways for the log density to go on, each with whether it is only an upper bound.

    SciPy is asked second, since it may be slow far out, and a power is enough for most losses.
    """
    start = np.log(tail.density[-1])
    if tail.is_power_law:
        yield start + tail.power * (log_distance - log_distance[0]), False
        return
    # Some way back the density still has all of its digits.
    back = np.array([0.5, 0.7, 0.9]) ** (1 if tail.is_unbounded else -1)
    heights = tail.log_density(tail.origin + (y[0] - tail.origin) * back)
    power = np.diff(heights)[-1] / np.diff(np.log(back))[-1]
    yield start + power * (log_distance - log_distance[0]), True
    yield np.where(np.isfinite(y), tail.log_density(y), np.nan), False
    before, after = np.diff(heights) / np.diff(back)
    if tail.is_unbounded and after <= before * (1 - STEADY):
        is_exponential = after >= before * (1 + STEADY)
        yield start + after * np.expm1(log_distance - log_distance[0]), not is_exponential


def _trend(log_share: Array, noise: float) -> int:
    """+1 if the shares will never add up, −1 if they will, and 0 if that is not yet clear."""
    if log_share[-1] == -np.inf:
        return -1
    stride = len(log_share) // 4
    earlier, later = np.diff(log_share[-1 - 2 * stride :: stride]) / ONWARDS[stride]
    # A factor such as log y bends the rate for a long time, so a drift is taken to go on.
    drift, doubt = 20 * (later - earlier), noise / ONWARDS[stride]
    if later + min(drift, 0) - doubt >= -THRESHOLD:
        return 1
    return -1 if later + max(drift, 0) + doubt < -THRESHOLD else 0


def _at_pole(formula: Term, theta: float, law: Law, pole: float, side: int) -> Expectation:
    """The loss times the probability must shrink, in ever narrower bands beside a point."""
    widths = max(abs(pole) * 2.0**-24, min(law.spread, 1) * 2.0**-60) * 2.0 ** -np.arange(0, 13, 6)
    inner, outer = pole + side * widths, pole + 2 * side * widths
    is_followed = any(not tail.is_unbounded and tail.origin == pole for tail in law.tails)
    if is_followed or len(law.possible(np.r_[inner, outer])) < 2 * len(widths):
        return NOTHING
    # What the loss gains across each band, exactly, so that no large constant hides the pole.
    try:
        at = Rationals.of(np.float64(theta))
        near, far = (exactly(formula, at, Rationals.of(y)) for y in (inner, outer))
    except OverflowError:
        return UNKNOWN
    loss = (near - far).rounded().ravel()
    if not abs(loss[-1]) > 1.01 * abs(loss[-2]):
        return NOTHING
    bands = np.sort([inner, outer], axis=0).T
    masses = np.array([_probability(law, *band) for band in bands])
    if not masses.all():
        if law.grid[0] < pole < law.grid[-1] and not masses.any():
            return NOTHING  # a gap in the support
        masses = widths  # a density that has underflowed is still positive
    rate = np.diff(np.log(abs(loss)) + np.log(masses)) / np.log(64)
    if all(rate > -1e-6):
        return Expectation(np.sign(loss[-1]) * np.inf, np.inf, 0.0)
    if not all(rate < -0.1):
        return UNKNOWN
    # No integral sees what lies between the pole and the next float.
    share = abs(loss[-1]) * masses[-1] * (abs(np.spacing(pole)) / widths[-1]) ** -rate.max()
    return Expectation(0.0, 0.0, share / -rate.max() if law.grid[0] <= pole <= law.grid[-1] else 0)


def _probability(law: Law, lo: float, hi: float) -> float:
    return law.expect(lambda y: 1.0 * ((lo < y) & (y < hi)), np.array([lo, hi])).value
