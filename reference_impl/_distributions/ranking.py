"""The valleys in the stretches that the search has left, and the lowest of them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np

from .._loss import UserLoss
from .._numbers.scalars import LEFT, RIGHT, Array
from .._numbers.sets import Span, point_of
from .._search.branching import Stretches
from .._search.limits import CannotTell
from .._search.settling import Kind
from .expected import TrueRisk
from .switches import switches
from .valley import KeepsFalling, Valley, predictions_across

# Two risks that differ by a smaller share may differ only by the errors of their integrals.
INDISTINCT = 1e-10
# The stretches of a run that are not proved convex share so many looks at the slope.
LOOKS = 17


class Candidate(NamedTuple):
    """A local minimizer or a flat stretch, or else an end near `theta` that the risk falls to."""

    theta: float
    span: Span
    failure: KeepsFalling | None = None


def lowest_valleys(risk: TrueRisk, stretches: Stretches, reached: float) -> list[Span]:
    """The minimizers. It is an error if integrals cannot rank them, or some θ `reached` less."""
    candidates = list(_candidates(risk, stretches))
    value, doubt = np.reshape([_height(risk, each) for each in candidates], (-1, 2)).T
    is_beaten = value - doubt > np.min(value + doubt, initial=reached)
    best = [each for each, is_out in zip(candidates, is_beaten, strict=True) if not is_out]
    spans = _joined(sorted(each.span for each in best if not each.failure))
    for each in best:
        # A risk that falls all the way to a point is no failure if it is as low at that point.
        if each.failure and not any(span.lo <= each.span.lo <= span.hi for span in spans):
            raise each.failure
    if len(spans) != 1:
        places = [span[:2] for span in spans] or zip(stretches.lo, stretches.hi, strict=True)
        raise CannotTell("the integrals cannot separate the risks near these θ", places)
    return spans


def _height(risk: TrueRisk, candidate: Candidate) -> tuple[float, float]:
    """Its risk, and how far that may be off. At a cusp, the rounding of θ alone moves it much."""
    theta = candidate.theta
    value, size, error = risk.at(theta)
    if not candidate.failure and theta not in risk.shared:
        beside = filter(risk.loss.theta_domain.holds, theta * (1 + np.array([-1e-14, 1e-14])))
        error += sum(abs(risk.at(at).value - value) for at in beside)
        if np.isfinite(value) and not np.isfinite(error):
            return value, np.inf
    return value, np.nan_to_num(error + INDISTINCT * size, nan=0, posinf=0)


def _candidates(risk: TrueRisk, stretches: Stretches) -> Iterator[Candidate]:
    """The risk itself can jump only at a switch that many outcomes share, so θ is cut there."""
    loss, domain = cast(UserLoss, risk.loss), risk.loss.theta_domain
    walls = [at for at in risk.shared.tolist() if risk.jumps and domain.holds(at)]
    yield from (Candidate(at, Span(at, at)) for at in walls)
    for lo, hi in pairwise(dict.fromkeys([domain.lo, *walls, domain.hi])):
        between = domain.ending(LEFT, lo) if lo in walls else domain
        between = between.ending(RIGHT, hi) if hi in walls else between
        walled = TrueRisk(loss.on(between), risk.law)
        for grid in _grids(walled, stretches):
            yield from _valleys(walled, grid)


def _grids(risk: TrueRisk, stretches: Stretches) -> Iterator[Array]:
    """Predictions across each run of adjacent stretches, and a little beyond it."""
    across = predictions_across(risk)
    starts = np.flatnonzero(stretches.lo[1:] > stretches.hi[:-1]) + 1
    for run in np.split(np.arange(len(stretches.lo)), starts):
        lo, hi = np.clip([stretches.lo[run], stretches.hi[run]], *across[[0, -1]])
        if len(run) and stretches.lo[run[0]] <= across[-1] and across[0] <= stretches.hi[run[-1]]:
            is_unproved = stretches.kind[run] != Kind.ONE_VALLEY
            inner = across[(lo[0] < across) & (across < hi[-1])]
            margin = (hi[-1] - lo[0]) / 100 + 1e-9 * max(abs(lo[0]), abs(hi[-1]))
            points = [lo, hi, lo[0] - margin, hi[-1] + margin, inner[:: 1 + len(inner) // LOOKS]]
            looks = np.linspace(lo, hi, 2 + LOOKS // max(is_unproved.sum(), 1))[:, is_unproved]
            points += [looks.ravel(), risk.kinks(lo[0], hi[-1]), _passages(risk, lo[0], hi[-1])]
            yield np.unique(np.clip(np.hstack(points), *across[[0, -1]]))


def _passages(risk: TrueRisk, lo: float, hi: float) -> Array:
    """Where each kink passes through the law, which may take but a small part of a stretch."""
    found = switches(risk.term, risk.witnesses(lo / 2 + hi / 2))
    return np.asarray(found[(lo < found) & (found < hi)])


def _valleys(risk: TrueRisk, grid: Array) -> Iterator[Candidate]:
    """One wherever the slope turns from negative to positive, or runs into an end of the domain."""
    domain, ends = risk.loss.theta_domain, predictions_across(risk)[[0, -1]]
    signs = enumerate(map(Valley(risk, grid, is_convex=False).sure_sign, grid))
    turns = [(0, -1)] * int(grid[0] == ends[0]) + [(i, sign) for i, sign in signs if sign]
    turns += [(len(grid) - 1, 1)] * int(grid[-1] == ends[1])
    for (first, before), (last, after) in pairwise(turns):
        if before < 0 < after:
            theta = float(grid[(first + last + 1) // 2])
            try:
                best = Valley(risk, grid[first : last + 1], is_convex=False).bottom(theta)
                lo, hi = float(best.lo), float(best.hi)
                if lo == hi and not domain.holds(lo):
                    raise KeepsFalling(risk, lo)
            except KeepsFalling as failure:
                near = float(np.clip(failure.end, *grid[[first, last]]))
                yield Candidate(near, Span(failure.end, failure.end), failure)
            else:
                span = Span(lo, hi, bool(domain.holds(lo)), bool(domain.holds(hi)))
                yield Candidate(point_of(span), span)


def _joined(spans: list[Span]) -> list[Span]:
    """Sorted spans, with those that touch made one."""
    found = spans[:1]
    for span in spans[1:]:
        last = found[-1]
        if span.lo < last.hi or (span.lo == last.hi and (span.has_lo or last.has_hi)):
            hi, has_hi = max((last.hi, last.has_hi), (span.hi, span.has_hi))
            found[-1] = Span(last.lo, hi, last.has_lo, has_hi)
        else:
            found.append(span)
    return found
