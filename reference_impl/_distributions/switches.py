"""Where a loss changes its formula or may be undefined, along θ or along y."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import numpy as np

from .._formulas.algebra import can_fail, combined
from .._formulas.derivatives import slope
from .._formulas.kinks import gap_of, kinks
from .._formulas.recording import record
from .._formulas.slopes import slope_of
from .._formulas.terms import Term
from .._numbers.bounds import Bounds
from .._numbers.curves import Curve
from .._numbers.floats import boundary
from .._numbers.scalars import RIGHT, Array
from .._search.shape import together

_DISTANCES = 16.0 ** np.arange(-60, 121)
_LADDER = np.r_[-_DISTANCES[::-1], 0, _DISTANCES]
# A term that may turn in more stretches than this cancels, and no bounds will settle it.
MOST_TURNS = 1024


@lru_cache
def swapped(formula: Term) -> Term:
    """The same formula as a function of (y, θ)."""
    return record(lambda y, theta: formula(theta, y))


def switches(formula: Term, others: Array) -> Array:
    """The x at which `formula(x, other)` may change its expression, for any of the `others`."""
    found, _, is_complete = kinks(formula, others)
    if not is_complete:
        gaps = [gap for gap in map(gap_of, formula.steps) if gap]
        found = [zeros(gaps, other, _turns(gaps, other)) for other in others]
    points = np.unique(np.hstack([[], *found]))
    return np.asarray(points[np.isfinite(points)])


@lru_cache
def shared_switches(formula: Term) -> Array:
    """The θ at which the formula switches for a whole stretch of outcomes, as max(θ, 0) does."""

    def common(term: Term, others: Array) -> Array:
        return np.intersect1d(switches(term, others[:1]), switches(term, others[1:]))

    # What two unrelated points of a stretch have in common, all of it has.
    unrelated = np.array([1 / np.e, 1 / np.pi])
    fixed = common(swapped(formula), 8 * unrelated)
    reach = 8 + 2 * abs(fixed).max(initial=0)
    stretches = pairwise([-reach, *fixed, reach] if len(fixed) else [0, reach])
    return np.unique(np.hstack([common(formula, a + (b - a) * unrelated) for a, b in stretches]))


def singularities(formula: Term, theta: float) -> Array:
    """The outcomes at which a formula may have a pole, or stop being defined."""

    def margin(step: Term) -> Term:
        end = 0 if step.operation is np.divide else step.operation.lo
        return combined(np.subtract, step.operands[-1], record(lambda *_: end))

    steps = filter(can_fail, swapped(formula).steps)
    margins = [margin(x) for x in steps if getattr(x.operation, "lo", 0) > -np.inf]
    return zeros(margins, theta, _turns(margins, theta))


def centres(formula: Term, theta: float) -> Array:
    """The outcomes at which a smooth formula can have a spike, too narrow for an integral to find.

    There a divisor, or the argument of a curve, passes 0 or turns.
    """
    steps = swapped(formula).steps
    curved = (x for x in steps if x.operation is np.divide or isinstance(x.operation, Curve))
    arguments = [step.operands[-1] for step in curved]
    return zeros([*arguments, *(slope_of(each, RIGHT) for each in arguments)], theta)


def zeros(terms: Iterable[Term], other: float, more_points: Iterable[float] = ()) -> Array:
    """The x at which any `term(x, other)`, or any step on the way to it, changes sign.

    A term such as (x − 5)² − 0.01 turns only where an earlier step is 0, so it is looked at there.
    """
    found: list[float] = []
    for step in dict.fromkeys(step for term in terms for step in term.steps):
        if "θ" in step.variables:
            points = np.unique(np.r_[_LADDER, more_points, found])
            signs = np.sign(step(points, other))
            found += points[1:-1][(signs[1:-1] == 0) & (signs[:-2] * signs[2:] != 0)].tolist()
            for index in np.flatnonzero(signs[:-1] * signs[1:] < 0):
                found.append(_zero(step, other, signs[index], *points[index : index + 2]))
    return np.unique(found)


def _turns(terms: Iterable[Term], other: float) -> list[float]:
    """Points that part the zeros of each term: between two, bounds show it monotone or not 0."""
    found: list[float] = []
    for term in terms:
        lo, hi = _LADDER[:-1], _LADDER[1:]
        for _ in range(14):  # 16 to this power is finer than a float.
            value, rate = together([term, slope(term)], Bounds(lo, hi), Bounds.of(other))
            may_turn = value.is_finite & (value.lo < 0) & (value.hi > 0)
            may_turn &= (rate.lo < 0) & (rate.hi > 0)
            if not 0 < may_turn.sum() <= MOST_TURNS:
                break
            points = np.linspace(lo[may_turn], hi[may_turn], 17)
            lo, hi = points[:-1].ravel(), points[1:].ravel()
            found += lo.tolist()
    return found


def _zero(term: Term, other: float, sign: float, a: float, b: float) -> float:
    return boundary(lambda x: np.sign(term(x, other)) == sign, a, b)[1]
