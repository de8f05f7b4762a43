"""What follows for a convex loss from two inequalities about a single point."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, reduce

import z3
from z3 import And, If, Implies

from .._loss import Loss
from .._numbers.scalars import LEFT, RIGHT
from .core import Fact, Term, Theorem, instance, specialize
from .lemmas import Data, add_up, averaging, derive, for_all, sample, theorem
from .notation import (
    ONE,
    SAMPLE,
    a,
    allowed,
    average,
    b,
    c,
    data_allowed,
    h,
    minimizes,
    no_worse,
    only,
    put,
    risk,
    slope,
    t,
    theta,
    total,
    value,
    within,
    y,
)
from .shortcuts import is_answer

SIDES = (LEFT, RIGHT)
# Beyond a kink at distance d a loss gains at most 2(h − d) on its tangent, and that is ≤ h²/d.
KINK = only(theta != y, 1 / z3.Abs(theta - y))


@dataclass(frozen=True, eq=False)
class Convex:
    """A shipped loss, and a K(θ, y) such that near θ it exceeds its tangent by at most K·h²."""

    loss: Loss
    curvature: Term
    parameters: Term = field(default_factory=lambda: z3.BoolVal(True))

    @cached_property
    def data(self) -> Term:
        """The hypotheses on the parameter, the data and θ."""
        return And(self.parameters, data_allowed(self.loss), allowed(self.loss, theta))

    @cached_property
    def given(self) -> Term:
        return And(SAMPLE, self.data)

    @cached_property
    def point(self) -> Term:
        """The hypotheses for a single point y and two predictions θ and t."""
        outcome = within(self.loss.y_domain, y)
        return And(self.parameters, outcome, allowed(self.loss, theta), allowed(self.loss, t))

    @property
    def reach(self) -> Term:
        """How far from θ counts as near. Such a step stays in the domain."""
        ends = {side: self.loss.theta_domain.end(side) for side in SIDES}
        halfway = [
            side * (z3.RealVal(Fraction(end)) - theta) / 2
            for side, end in ends.items()
            if math.isfinite(end)
        ]
        return reduce(lambda one, other: If(one < other, one, other), halfway or [ONE])

    def pull(self, side: int) -> Term:
        """The weighted sum of the slopes at θ."""
        return total(slope(self.loss, theta, side))

    def risk_slope(self, side: int) -> Term:
        return average(slope(self.loss, theta, side))

    @cached_property
    def tangents(self) -> dict[int, Fact]:
        """The loss lies above both of its tangents."""
        return {side: derive(self.point, self._excess(side) >= 0) for side in SIDES}

    @cached_property
    def supporting_lines(self) -> dict[int, Fact]:
        """So does the sum of the losses."""
        given = And(self.data, allowed(self.loss, t))
        return {
            side: add_up(given, self._total_excess(side) >= 0, self.tangents[side])
            for side in SIDES
        }

    @cached_property
    def parabolas(self) -> dict[int, Fact]:
        """On each side, near θ, the sum of the losses lies below a parabola on its tangent."""
        bound, facts = total(self.curvature), {}
        for side in SIDES:
            near = self._near(side)
            square = (t - theta) * (t - theta)
            one = self._excess(side) <= self.curvature * square
            summed = self._total_excess(side) <= bound * square
            facts[side] = add_up(And(self.data, near), summed, derive(And(self.point, near), one))
        return facts

    @cached_property
    def optimality(self) -> Fact:
        """θ minimizes the risk iff the slopes sum to ≤ 0 on its left and to ≥ 0 on its right."""
        condition = And(self.pull(LEFT) <= 0, self.pull(RIGHT) >= 0)
        given, losses = And(self.given, condition), total(value(self.loss, theta))
        rival = put(losses, {theta: t})
        lines = self.supporting_lines.values()
        least = derive(And(given, allowed(self.loss, t)), losses <= rival, *lines)
        enough = for_all(t, given, no_worse(self.loss), least, averaging(losses, rival))
        needed = map(self._no_descent, SIDES)
        return derive(self.given, minimizes(self.loss, theta) == condition, enough, *needed)

    @cached_property
    def least(self) -> Fact:
        """At a minimizer θ the sum of the losses is no greater than at t."""
        losses, rival = total(value(self.loss, theta)), total(value(self.loss, t))
        given = And(SAMPLE, minimizes(self.loss, theta), allowed(self.loss, t))
        chosen = specialize(t, no_worse(self.loss))
        return derive(given, losses <= rival, chosen, averaging(losses, rival))

    def _no_descent(self, side: int) -> Fact:
        """A slope of the wrong sign would make a short enough step lower the risk."""
        best = And(self.given, minimizes(self.loss, theta))
        descent, bound = side * self.pull(side), total(self.curvature)
        stepped = [
            instance(fact, {t: theta + side * h}) for fact in (self.least, self.parabolas[side])
        ]
        no_gain = derive(And(best, h > 0, h <= self.reach), descent + bound * h >= 0, *stepped)
        step = If(-a / (z3.Abs(b) + 1) < c, -a / (z3.Abs(b) + 1), c)
        short = derive(And(a < 0, c > 0), And(step > 0, step <= c, a + b * step < 0))
        ours = {a: descent, b: bound, c: self.reach}
        witness = instance(no_gain, {h: put(step, ours)})
        return derive(best, descent >= 0, witness, instance(short, ours))

    def _near(self, side: int) -> Term:
        return And(side * (t - theta) > 0, side * (t - theta) <= self.reach)

    def _excess(self, side: int) -> Term:
        rise = value(self.loss, t) - value(self.loss, theta)
        return rise - slope(self.loss, theta, side) * (t - theta)

    def _total_excess(self, side: int) -> Term:
        rise = total(value(self.loss, t)) - total(value(self.loss, theta))
        return rise - self.pull(side) * (t - theta)

    def derivative(self, side: int) -> Theorem:
        """`slope` gives the one-sided derivative: its tangent is off by at most K·(t − θ)²."""
        excess, square = self._total_excess(side), (t - theta) * (t - theta)
        return theorem(
            And(self.given, self._near(side)),
            And(excess >= 0, excess <= total(self.curvature) * square),
            self.supporting_lines[side],
            self.parabolas[side],
        )

    def basics(self, *named_theorem: Fact) -> Iterator[Theorem]:
        """The loss is 0 at the outcome and never negative, and it asks for exactly its minimizers.

        A loss with a shortcut passes the fact that justifies it.
        """
        yield theorem(self.point, And(value(self.loss, y) == 0, value(self.loss, theta) >= 0))
        claim = minimizes(self.loss, theta) == is_answer(self.loss)
        yield theorem(self.given, claim, *(named_theorem or [self.optimality]))

    def worked(
        self, data: Data, best: Term, least: int | str, at: dict[Term, int | str] | None = None
    ) -> Theorem:
        """On these data, θ minimizes iff `best` holds, and the risk is then `least`."""
        values = sample(data) | {name: z3.RealVal(number) for name, number in (at or {}).items()}
        claim = And(
            minimizes(self.loss, theta) == best,
            Implies(best, risk(self.loss, theta) == z3.RealVal(least)),
        )
        given = allowed(self.loss, theta)
        return theorem(given, put(claim, values), instance(self.optimality, values))
