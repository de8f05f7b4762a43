"""The true risk of one loss under one law, and its slope."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from .._formulas.algebra import THETA, Y, combined
from .._formulas.derivatives import jumping_gaps
from .._formulas.recording import Unfollowable, record
from .._formulas.slopes import slope_of
from .._formulas.terms import Term
from .._loss import Loss, UserLoss, formula_of, slope_on
from .._numbers.bounds import Bounds
from .._numbers.rationals import Rationals, Undefined, exactly
from .._numbers.scalars import LEFT, RIGHT, Array
from .law import Law
from .magnitudes import BRINK, Magnitude, as_power_law
from .poles import at_poles
from .quadrature import ACCURACY, Expectation, Function, total
from .switches import centres, shared_switches, singularities, swapped, switches

Formula = Callable[[Any, Any], Any]

_MOMENTS = {1: "the first moment E|Y|", 2: "the second moment E[Y²]", -1: "the moment E[1/Y]"}


class TrueRisk:
    """E ℓ(θ, Y) as a function of θ. Any `slopes` are the loss's, less a positive factor in θ."""

    def __init__(self, loss: Loss, law: Law, slopes: Mapping[int, Formula] | None = None) -> None:
        self.loss, self.law = loss, law
        self.at, self.slope, self.cuts = cache(self._at), cache(self._slope), cache(self._cuts)
        self._slopes = slopes or {side: slope_on(loss, side) for side in (LEFT, RIGHT)}
        self._terms = {each: _recorded(each) for each in (loss.value, *self._slopes.values())}
        # A formula that cannot be followed is taken to switch where θ meets y.
        self.term = self._terms[loss.value] or combined(np.maximum, THETA, Y)
        self.jumps = jumping_gaps(self.term) if formula_of(loss) else []
        roots = (getattr(step.operation, "is_root", False) for step in self.term.steps)
        self._has_cusps = any(roots) and not law.is_discrete
        self.shared = shared_switches(self.term)

    def value(self, theta: float) -> float:
        """The risk, which may be infinite."""
        found = self.at(theta)
        if found.diverges and not np.isnan(found.value):
            return float(found.value)
        if not np.isfinite(found.value + found.error):
            raise ArithmeticError(
                f"cannot tell whether the risk of {self.loss} at θ = {theta:g} is finite: the loss "
                "overflows, grows about as fast as the probability fades, or grows with both signs"
            )
        return found.accurate_value()

    @cached_property
    def missing_moment(self) -> str | None:
        """The name of a moment that one of the package's losses needs, and that the law lacks."""
        for power in () if isinstance(self.loss, UserLoss) else self.loss.moments:
            if self.law.expect(partial(_absolute_power, power), np.zeros(1)).diverges:
                return _MOMENTS.get(power, f"the moment E|Y|^{power}")
        return None

    def kinks(self, lo: float, hi: float) -> Array:
        """The θ from lo to hi at which the slope can jump, or start or stop being flat."""
        cuts = np.concatenate([self.cuts(theta) for theta in (lo, lo / 2 + hi / 2, hi)])
        domain = self.loss.theta_domain
        found = np.r_[
            switches(self.term, self.law.corners(cuts)), self.shared, domain.lo, domain.hi
        ]
        return np.unique(found[(lo <= found) & (found <= hi)] + 0.0)  # which makes −0 into 0

    def witnesses(self, *thetas: float) -> Array:
        """Outcomes, however unlikely, from each stretch between the cuts at these predictions."""
        law, cuts = self.law, np.concatenate([self.cuts(theta) for theta in thetas])
        ends = np.clip([law.lo, law.hi], -1e300, 1e300)
        y = np.unique(np.r_[law.grid, cuts, law.corners(cuts), ends])
        return law.possible(np.r_[y, y[1:] / 2 + y[:-1] / 2])

    def slopes_at(self, theta: float, y: Array, side: int) -> Array:
        """The slope for each outcome. One that underflows or cancels in floats keeps its sign."""
        formula = self._slopes[side]
        found, term = np.asarray(formula(theta, y), dtype=float), self._terms[formula]
        if term is None or found.all():
            return found
        beyond = term(theta, Magnitude.of(y))
        found = np.where((found == 0) & (beyond.log < -BRINK), beyond.sign * 5e-324, found)
        if term.is_rational or found.all():
            return found
        if (is_lost := (found == 0) & (term(theta, Bounds.of(y)).sign() != 0)).any():
            with suppress(OverflowError, Undefined):
                exact = exactly(term, Rationals.of(np.float64(theta)), Rationals.of(y[is_lost]))
                found[is_lost] = exact.sign().ravel() * 5e-324
        return found

    def _cuts(self, theta: float) -> Array:
        """θ, and the outcomes at which the loss changes its formula."""
        return np.append(switches(swapped(self.term), np.array([theta], dtype=float)), theta)

    def _edges(self, theta: float) -> Array:
        """Where the cells of an integral must end. The package's own losses have no spike."""
        spikes = centres(self.term, theta) if formula_of(self.loss) else np.empty(0)
        return np.append(self.cuts(theta), spikes)

    def _at(self, theta: float) -> Expectation:
        cost, cuts = self._integrand(self.loss.value, theta), self._edges(theta)
        if not formula_of(self.loss):
            found = self.law.expect(cost, cuts)
            # A theorem settles what is too close to measure, such as y·log y without a mean.
            is_infinite = found.error == np.inf > found.size and self.missing_moment
            return Expectation(np.inf, np.inf, 0.0) if is_infinite else found
        points = singularities(self.term, theta)
        missed = at_poles(self.term, theta, self.law, points)
        return total([self.law.expect(cost, np.r_[cuts, points]), missed, self._slivers(theta)])

    def _slivers(self, theta: float) -> Expectation:
        """The error from bands between two jumps that are so close that rounding blurs them."""
        y = np.unique(self.cuts(theta) if self.jumps and not self.law.is_discrete else [])
        y = (y[1:] / 2 + y[:-1] / 2)[ACCURACY * np.diff(y) < np.spacing(abs(y[1:]))]
        shares = abs(self.term(theta, y) * np.spacing(y)) * np.exp(self.law.log_density(y))
        return Expectation(0.0, 0.0, np.nansum(shares))

    def _slope(self, theta: float, side: int) -> Expectation:
        if side == LEFT and not self.law.is_discrete and theta not in self.shared:
            return self.slope(theta, RIGHT)
        slope, edges = self._integrand(self._slopes[side], theta), self._edges(theta)
        if self._has_cusps:
            found = _across_cusps(self.law, slope, edges, theta)
        else:
            found = self.law.expect(slope, edges)
        flows = self._flows(theta)
        return Expectation(found.value + flows.sum(), found.size + abs(flows).sum(), found.error)

    def _flows(self, theta: float) -> Array:
        """What each jump of the loss adds to the slope: its height × its speed × the density."""
        law = self.law
        flows: dict[float, float] = {}
        for gap in self.jumps:
            for y in switches(swapped(self.term), np.array([theta], dtype=float)):
                along_y = slope_of(swapped(gap), RIGHT)(y, theta)
                # The jump may be as far from y as rounding blurs the gap.
                blur = gap(Bounds.of(theta), Bounds.of(y)).width / np.abs(along_y)
                step = 8 * np.spacing(max(abs(y), abs(theta))) + 2 * np.nan_to_num(blur, posinf=0)
                beside = np.array([y - step, y + step])
                # One jump may be listed twice, with two roundings.
                is_new = all(abs(y - other) > step for other in flows)
                if is_new and np.ptp(np.sign(gap(theta, beside))) and len(law.possible(beside)):
                    speed = -slope_of(gap, RIGHT)(theta, y) / along_y
                    height = np.subtract(*self.term(theta, beside))
                    flows[y] = height * speed * np.exp(law.log_density(y))
        return np.array(list(flows.values()))

    def _integrand(self, formula: Formula, theta: float) -> Function:
        """The formula as a function of y, in floats or beyond them."""
        term, at = self._terms[formula], np.float64(theta)
        is_exact = term is not None and bool(formula_of(self.loss)) and self._cancels(term, at)

        def g(y: Any) -> Any:
            if isinstance(y, Magnitude):
                return term(at, y) if term else as_power_law(g, y)
            return _exact_where_needed(term, at, y) if term and is_exact else formula(at, y)

        return g

    def _cancels(self, term: Term, theta: float) -> bool:
        """Whether floats lose digits of the formula that its expectation needs."""
        y, masses = self._sketch
        bounds = term(theta, Bounds.of(y))
        width, size = (np.where(bounds.is_finite, x, 0) for x in (bounds.width, abs(bounds.lo)))
        return bool(np.sum(masses * width) > ACCURACY / 10 * np.sum(masses * size))

    @cached_property
    def _sketch(self) -> tuple[Array, Array]:
        """A few outcomes, with about the probability that each stands for."""
        grid = self.law.grid
        y = np.unique(self.law.possible(grid[1:] / 2 + grid[:-1] / 2))
        masses = np.exp(self.law.log_density(y)) * (1 if self.law.is_discrete else np.gradient(y))
        return y, np.nan_to_num(masses, posinf=0)


def _across_cusps(law: Law, slope: Function, edges: Array, theta: float) -> Expectation:
    """E slope(Y), if that can be infinite at an edge. Rounding hides the nearest few floats."""
    blur = 8 * np.spacing(np.maximum(abs(edges), abs(theta)))

    def outside(y: Any) -> Any:
        found = slope(y)
        if not isinstance(y, Magnitude) and (is_lost := ~np.isfinite(found)).any():
            found = np.where(is_lost & (abs(y[..., None] - edges) < blur).any(axis=-1), 0, found)
        return found

    beside = np.r_[edges - blur, edges + blur]
    shares = abs(slope(beside)) * np.tile(blur, 2) * np.exp(law.log_density(beside))
    hidden = shares[np.isin(beside, law.possible(beside))].sum()
    return total([law.expect(outside, edges), Expectation(0.0, 0.0, hidden)])


def _absolute_power(power: int, y: Any) -> Any:
    return abs(y if power > 0 else 1 / y) ** abs(power)


def _recorded(formula: Formula) -> Term | None:
    with suppress(Unfollowable):
        return record(formula)
    return None


def _exact_where_needed(term: Term, theta: float, y: Array) -> Array:
    values, width = np.array(term(theta, y)), term(theta, Bounds.of(y)).width
    is_lost = (ACCURACY / 10 * abs(values) + 1e-300 < width) & (width < np.inf)
    points, places = np.unique(y[is_lost], return_inverse=True)
    if len(points):
        exact = exactly(term, Rationals.of(np.float64(theta)), Rationals.of(points))
        values[is_lost] = exact.rounded().ravel()[places]
    return values
