"""When a stretch that cannot be dropped need not be cut again, on a sample or under a density."""

from collections.abc import Callable
from enum import IntEnum

import numpy as np

from .._formulas import derivatives
from .._formulas.kinks import is_straight_between_kinks, zeros_of
from .._numbers.bounds import Bounds
from .._numbers.scalars import Array
from .blocks import AT_THE_TOP
from .cover import Cover
from .enclosure import Enclosure
from .shape import Shape, together

# A dip of a smaller share of the risk is lost in the errors of its integral.
NEGLIGIBLE = 1e-12


class Kind(IntEnum):
    """Why a stretch need not be cut again."""

    UNSETTLED = 0
    # The risk falls, is flat and rises on it, in that order, and any of these may be missing.
    ONE_VALLEY = 1
    # It has few kinks, all known, and between them the risk or its slope is monotone.
    FEW_KINKS = 2
    # Its bounds are as tight as floats, or the cells of a distribution, allow.
    NARROW = 3
    # The cells allow no tighter bounds, and apart from its kinks the risk bends one way.
    # They are two kinds, so that where the bend changes, stretches are not merged.
    BENDS_UP = 4
    BENDS_DOWN = 5


# It gives the kind of each stretch, and says of each block whether it should be divided.
Settling = Callable[[Shape, Cover, Enclosure], tuple[Array, Array]]


def on_points(shape: Shape, cover: Cover, bounds: Enclosure) -> tuple[Array, Array]:
    """For samples, where exact arithmetic can go on from any stretch that has few kinks."""
    each = (_convexity_and_kinks(shape, chunk) for chunk in cover.chunks())
    is_convex, has_kink = map(np.concatenate, zip(*each, strict=True))
    kind, kinks = np.where(is_convex, Kind.ONE_VALLEY, Kind.UNSETTLED), cover.added(has_kink)

    # On a long sample, more rounds cost more than a few more kinks do.
    cells = cover.blocks.cells
    few = len(shape.kinks.at) * (1 if cells.lo.shape[1] <= AT_THE_TOP else 4)
    is_sparse = ~is_convex & (kinks <= few) & ~cover.is_wide
    hides_kinks = has_kink & cover.is_divisible & cover.each(is_sparse)
    if (is_sparse := is_sparse & (cover.added(hides_kinks) == 0)).any():
        kind[is_sparse] = np.where(_has_plain_pieces(shape, cover[is_sparse]), Kind.FEW_KINKS, 0)
    is_coarse = bounds.is_coarse | hides_kinks

    size = np.maximum(abs(cover.lo), abs(cover.hi))
    # Near θ = 0, rounding blurs a kink over as much as it does near the outcomes.
    outcome = np.maximum(-cells.lo[cover.row, 0], cells.hi[cover.row, -1])
    is_short = cover.hi - cover.lo <= 2**-46 * np.maximum(size, outcome * (kinks > 0))
    is_narrow = is_short & bounds.is_blurred & (cover.added(is_coarse) == 0)
    is_narrow |= _is_too_fine_for_floats(cover, outcome)
    return np.where(is_narrow & (kind == Kind.UNSETTLED), Kind.NARROW, kind), is_coarse


def on_cells(shape: Shape, cover: Cover, bounds: Enclosure) -> tuple[Array, Array]:
    """For a distribution. Its cells blur the risk, but hide no dip of the formula's own.

    However shallow, such a dip bends both ways, and more so than the cells explain.
    """
    bend = derivatives.curvature(shape.bare, with_kinks=False)
    convexity, bends = together([shape.convexity, bend], cover.theta, cover.y)
    (at_centre,) = together([bend], Bounds.of(cover.each(bounds.centre)), cover.y)
    doubt, blur = (
        cover.added(np.where(bends.is_finite, cover.weight * each.width, 0))
        for each in (bends, at_centre)
    )
    # A cell that holds a cusp has no bound on its bend, so only its probability is compared.
    cusps, cusps_at_centre = (cover.added(cover.weight * ~x.is_finite) for x in (bends, at_centre))
    is_explained = (doubt <= 4 * blur) & (cusps <= 4 * cusps_at_centre)
    total, least = cover.total(bends), np.nan_to_num(bounds.least, neginf=0)
    slight = NEGLIGIBLE * abs(least) / (cover.hi - cover.lo) ** 2
    is_blurred = bounds.is_blurred & (cover.added(bounds.is_coarse) == 0)
    # Over many scales, it is an overflow that leaves the risk without a bound.
    is_blurred &= ~cover.is_wide | np.isfinite(bounds.least)
    cells = cover.blocks.cells
    kinds = {
        Kind.ONE_VALLEY: cover.total(convexity).lo >= 0,
        Kind.BENDS_UP: is_blurred & (total.lo >= -slight),
        Kind.BENDS_DOWN: is_blurred & (total.hi <= slight),
        Kind.NARROW: is_blurred & is_explained
        | _is_too_fine_for_floats(cover, max(-cells.lo.min(), cells.hi.max())),
    }
    return np.select([*kinds.values()], [*kinds], Kind.UNSETTLED), bounds.is_coarse


def _is_too_fine_for_floats(cover: Cover, outcome: Array) -> Array:
    size = np.maximum(abs(cover.lo), abs(cover.hi))
    # Bounds mean nothing among numbers that underflow.
    underflows = size < np.minimum(2**-900, 2**-100 * (outcome + (outcome == 0)))
    return np.asarray(underflows | (cover.hi - cover.lo <= 2**-50 * size + 2**-1072))


def _convexity_and_kinks(shape: Shape, cover: Cover) -> tuple[Array, Array]:
    """Whether each stretch is proved to have one valley, and whether each block may have a kink."""
    convexity, kinks = together([shape.convexity, shape.switching], cover.theta, cover.y)
    return cover.total(convexity).lo >= 0, kinks.hi > 0


def _has_plain_pieces(shape: Shape, cover: Cover) -> Array:
    if shape.has_straight_slope:
        return np.ones(len(cover), bool)
    terms = [
        derivatives.switching(shape.bare, lambda gap: zeros_of(gap) is None),
        derivatives.slope(shape.bare, with_jumps=False),
        derivatives.curvature(shape.bare, with_kinks=False),
    ]
    hidden, slope, curvature = map(cover.total, together(terms, cover.theta, cover.y))
    is_straight = is_straight_between_kinks(terms[1])
    is_plain = _keeps_its_sign(slope) | _keeps_its_sign(curvature) | is_straight
    return np.asarray((hidden.hi == 0) & is_plain)


def _keeps_its_sign(bounds: Bounds) -> Array:
    return np.asarray((bounds.lo >= 0) | (bounds.hi <= 0))
