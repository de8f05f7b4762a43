"""Where a loss changes its formula or may be undefined, along θ or along y."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from .._formulas.algebra import can_fail, combined
from .._formulas.kinks import gap_of, kinks
from .._formulas.recording import record
from .._formulas.terms import Term
from .._loss import Loss, formula_of, slope_on
from .._numbers.estimates import Estimate
from .._numbers.scalars import RIGHT, Array
from .law import Law

_DISTANCES = 16.0 ** np.arange(-60, 121)
_LADDER = np.r_[-_DISTANCES, 0, _DISTANCES]


def cuts(loss: Loss, theta: float) -> Array:
    """θ, and the outcomes at which the loss changes its formula."""
    theta = float(theta)
    if (formula := formula_of(loss)) is None:
        found = kinks(lambda y, at: loss.slope(at, y, RIGHT), theta).at
    else:
        swapped = _swapped(formula)
        found, _, is_complete = kinks(swapped, theta)
        found = found if is_complete else [*_switches(swapped, theta)]
    domain = loss.y_domain
    return np.array([theta, *(y for y in found if y != domain.lo or domain.holds(y))], dtype=float)


def bends(loss: Loss, outcomes: Array) -> Array:
    """The θ at which the slope of the loss changes its formula for one of these outcomes."""
    found, _, is_complete = kinks(slope_on(loss, RIGHT), Estimate(outcomes))
    if formula := formula_of(loss):
        found = found if is_complete else [switches(formula, y) for y in np.unique(outcomes)]
        # A kink that two unrelated outcomes share, as in a charge for |θ|, is there for all.
        found = [*found, np.intersect1d(switches(formula, np.e), switches(formula, np.pi))]
    return np.unique(np.hstack([[], *(Estimate.of(kink).centre for kink in found)]))


def witnesses(loss: Loss, law: Law, theta: float, points: Array) -> Array:
    """Outcomes, however unlikely, from each stretch between the points and the cuts at θ."""
    ends = np.clip([law.lo, law.hi], -1e300, 1e300)
    y = np.unique(np.r_[points, cuts(loss, theta), law.corners(theta, theta), ends])
    beside = np.nextafter(y, [[-np.inf], [np.inf]]).ravel()
    return law.possible(np.r_[y, beside, y[1:] / 2 + y[:-1] / 2])


def switches(formula: Term, y: float) -> Array:
    """The θ at which a formula may change from one expression to another."""
    found, _, is_complete = kinks(formula, float(y))
    return np.array(found, dtype=float) if is_complete else _switches(formula, float(y))


def hazards(formula: Term, theta: float) -> Array:
    """The outcomes at which a formula may have a pole, or stop being defined."""

    def margin(step: Term) -> Term:
        end = 0 if step.operation is np.divide else step.operation.lo
        return combined(np.subtract, step.operands[-1], record(lambda *_: end))

    steps = filter(can_fail, _swapped(formula).steps)
    risky = [step for step in steps if getattr(step.operation, "lo", 0) > -np.inf]
    return _zeros(map(margin, risky), theta)


@lru_cache
def _swapped(formula: Term) -> Term:
    return record(lambda y, theta: formula(theta, y))


@lru_cache(maxsize=4096)
def _switches(formula: Term, other: float) -> Array:
    return _zeros(filter(None, map(gap_of, formula.steps)), other)


def _zeros(terms: Iterable[Term], other: float) -> Array:
    """The x at which any `term(x, other)`, or any step on the way to it, changes sign.

    A term such as (x − 5)² − 0.01 turns only where an earlier step is 0, so it is looked at there.
    """
    found: list[float] = []
    for step in dict.fromkeys(step for term in terms for step in term.steps):
        if "θ" in step.variables:
            points = np.unique(np.r_[_LADDER, found])
            signs = np.sign(step(points, other))
            found += points[1:-1][(signs[1:-1] == 0) & (signs[:-2] * signs[2:] != 0)].tolist()
            for index in np.flatnonzero(signs[:-1] * signs[1:] < 0):
                found.append(_zero(step, other, points[index : index + 2]))
    return np.unique(found)


def _zero(step: Term, other: float, ends: Array) -> float:
    for _ in range(8):  # 256 to this power is finer than a float.
        x = np.linspace(ends[0], ends[1], 257)
        signs = np.sign(step(x, other))
        past = int(np.argmax(signs != signs[0]))
        if not signs[past] or not past:
            break
        ends = x[past - 1 : past + 1]
    return float(x[past])
