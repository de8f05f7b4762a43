"""The minimizers of a true risk: by its slope if it has one valley, or else by the search."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from .._data.groups import Groups
from .._loss import Loss, UserLoss, formula_of
from .._numbers.bounds import Bounds
from .._numbers.interval import Interval
from .._numbers.rationals import in_whole_units
from .._numbers.scalars import LARGEST_WHOLE_FLOAT, Array
from .._numbers.sets import as_set, set_of
from .._search.blocks import Blocks
from .._search.branching import survivors
from .._search.settling import on_cells
from .._solve import solve_sets
from .._solve.searched import search_for
from .expected import TrueRisk
from .law import Law
from .ranking import lowest_valleys
from .valley import CLOSE_TIE, TIE, Valley, predictions_across


def minimizers_under(loss: Loss, law: Law) -> Any:
    """The set of minimizers, as `minimizers` gives it for a sample."""
    if not (isinstance(loss, UserLoss) and formula_of(loss)):
        return _only_valley(TrueRisk(loss, law))
    lo, hi, masses = _sorted_cells(law)
    typical = (lo / 2 + hi / 2)[np.searchsorted(masses.cumsum(), np.arange(1, 64, 2) / 64)]
    outcomes = np.unique(law.possible(np.r_[lo[0], typical, hi[-1]]))
    search = search_for(loss, Groups(outcomes[None], None, False))
    reach, risk = search.reach, TrueRisk(loss.on(search.reach.domain(0)), law)
    support = Bounds(np.array([law.lo]), np.array([law.hi]))
    if search.shape.has_one_valley(Bounds(reach.lo, reach.hi), support).all():
        # Far out, the slope of a link would underflow and hide the sign, so it is left out. But
        # where kinks are found by trial, a link that rounds to its limit would then feign one.
        slopes = search.shape.slopes if search.shape.kinks.is_complete else None
        return _only_valley(TrueRisk(risk.loss, law, slopes))
    _finite_start(risk)
    if atoms := law.atoms():
        return _as_sample(loss, law, *atoms)
    if law.is_discrete and risk.jumps:
        raise ArithmeticError(
            f"cannot tell: {loss} jumps, and the distribution has too many values"
        )

    reached = [math.inf]

    def risk_at(theta: float) -> float:
        value, _, error = risk.at(theta)
        reached.extend(filter(math.isfinite, [value + error]))
        return min(reached)

    blocks = Blocks(Bounds(lo[None], hi[None]), masses[None])
    stretches = survivors(search.shape, blocks, reach.lo, reach.hi, on_cells, risk_at)
    return set_of(lowest_valleys(risk, stretches, min(reached)))


def _only_valley(risk: TrueRisk) -> Interval:
    best = Valley(risk, predictions_across(risk), is_convex=True).bottom(_finite_start(risk))
    # The slope can pass 0 at a θ whose risk is infinite.
    if risk.loss.theta_domain.holds(best.midpoint) and not _is_finite(risk, best.midpoint):
        raise ArithmeticError(f"cannot tell whether the risk of {risk.loss} at {best} is finite")
    return best


def _sorted_cells(law: Law) -> Array:
    cells = law.cells()
    cells = cells[:, cells[2] > 0]
    return np.asarray(cells[:, cells[0].argsort()] / [[1], [1], [cells[2].sum()]])


def _as_sample(loss: Loss, law: Law, values: Array, masses: Array) -> Any:
    """A discrete law is a weighted sample, if the values that floats cannot weigh do not matter."""
    masses = _unrounded(masses)

    def minimizers(is_kept: Array) -> Any:
        data = Groups(values[None, is_kept], masses[None, is_kept], False)
        found = solve_sets(loss, data.batches(), 1, lambda _: "")
        return as_set(*(each.tolist()[0] for each in found))

    best = minimizers(masses > 0)
    is_whole = (law.lo, law.hi) == (values[0], values[-1])
    if not is_whole and f"{best:.8g}" != f"{minimizers(masses > 1e-140):.8g}":
        raise ArithmeticError(
            f"cannot tell: the minimizers of {loss}, if any, depend on outcomes that are too "
            "unlikely for floats"
        )
    return best


def _unrounded(masses: Array) -> Array:
    """Weights that tie as the probabilities were meant to: equal ones, and 0.1 + 0.2 with 0.3."""
    sizes = np.unique(masses)
    sizes = sizes[np.r_[True, np.diff(sizes) > TIE * sizes[1:]]]
    places = np.searchsorted(sizes, masses, "right") - 1
    if all(abs(_plain_fraction(size) - size) <= CLOSE_TIE * size for size in sizes):
        whole = in_whole_units(np.array([*map(_plain_fraction, sizes)]))[0]
        sizes = whole.astype(float) if whole.max() < LARGEST_WHOLE_FLOAT else sizes
    return np.asarray(sizes[places])


def _plain_fraction(probability: float) -> Fraction:
    return Fraction(probability).limit_denominator(10**6)


def _is_finite(risk: TrueRisk, theta: float) -> bool:
    return math.isfinite(risk.at(theta).value + risk.at(theta).error)


def _finite_start(risk: TrueRisk) -> float:
    """A prediction whose risk is finite."""
    loss, law, domain = risk.loss, risk.law, risk.loss.theta_domain
    others = np.outer(16.0 ** np.r_[0, 1, -1, 3, -3, 9, -9], [1, -1]).ravel()
    # The risk of one of the package's losses is finite everywhere or nowhere.
    tried = law.centre, domain.typical, *([0, *others] if formula_of(loss) else [])
    thetas = [theta for theta in tried if domain.holds(theta)]
    for theta in thetas:
        if _is_finite(risk, theta):
            return float(theta)
    risk.value(thetas[0])
    if moment := risk.missing_moment:
        raise ValueError(f"the risk of {loss} is infinite everywhere: {moment} is infinite")
    raise ValueError(
        f"the risk of {loss} is infinite at every θ tried, from {min(thetas):g} to "
        f"{max(thetas):g}: the loss grows faster than the probability fades"
    )
