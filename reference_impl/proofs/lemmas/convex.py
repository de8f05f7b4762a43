"""What follows for a shipped convex loss, from inequalities about a single outcome."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

import z3
from z3 import And, ForAll, Implies

from ..._numbers.scalars import RIGHT
from ..core import Fact, Term, define, instance
from ..examples import Example
from ..notation import (
    ONE,
    TRUE,
    E,
    a,
    allowed,
    b,
    has_slope,
    integrable,
    is_convex,
    is_finite,
    is_interior,
    is_open_interval,
    minimizes,
    mix,
    one_y,
    risk,
    s,
    slope,
    t,
    theta,
    value,
    y,
)
from ..shortcuts import is_answer
from ..statement import Statement
from . import slopes
from .calculus import SIDES, L
from .derivatives import derivatives, excess, reach
from .expectations import expect, finite, outcomewise
from .logic import (
    at,
    by_cases,
    conclusion,
    derive,
    eventually,
    show,
)
from .samples import Data, for_samples, on_data
from .setting import Setting
from .slopes import for_loss, pull, slopes_bracket_zero


@dataclass(frozen=True, eq=False, kw_only=True)
class Convex(Setting):
    """A shipped loss, with three bounds that Z3 checks."""

    # A short step h from θ that does not pass y adds at most this times h² to the tangent.
    curvature: Term
    # The loss is at most this times 1 + Σ|y|^p, over the powers p in its `moments`.
    loss_bound: Term
    # Each |y|^p is at most this times 1 plus the loss and the moments before it.
    moment_bound: Term
    # Under this condition on the parameters, the loss grows on both sides of the outcome.
    two_sided: Term = TRUE
    # What the bounds need to know about the logarithms in the loss, at θ, t and y.
    logs: Callable[[], list[Fact]] = list
    # Variables that count among the |y|^p, though they are no powers.
    other_moments: Sequence[Term] = ()
    # A sample and a minimizer of it, if the slope takes a log or an exp and Z3 cannot find them.
    example: Example = field(default_factory=dict)

    @cached_property
    def moments(self) -> list[Term]:
        powers = {1: y, 2: y * y, -1: 1 / y}
        return [*(powers[p] for p in self.loss.moments), *self.other_moments]

    def inside(self, prediction: Term) -> Term:
        return allowed(self.loss, prediction)

    def pull(self, side: int, point: Term = theta) -> Term:
        return pull(self.loss, side, point)

    @cached_property
    def tangents(self) -> dict[int, Fact]:
        given = And(self.point, self.inside(t))
        cases = y < theta, y > theta, y < t
        return {
            side: by_cases(given, excess(self.loss, side) >= 0, *cases, facts=self.logs())
            for side in SIDES
        }

    @cached_property
    def convexity(self) -> Fact:
        """Both ends of a chord lie above the tangent at any point between them."""
        claim, between = is_convex(partial(value, self.loss), self.inside), mix * a + (1 - mix) * b
        on_chord, below = at(claim, a, b, mix).children()
        inside = derive(on_chord, self.inside(between))
        ends = [instance(self.tangents[RIGHT], {theta: between, t: end}) for end in (a, b)]
        mixed = define(_below_chord(), L(t), value(self.loss, t))
        mixed = instance(mixed, {s: slope(self.loss, between, RIGHT)})
        return show(
            self.outcome, claim, derive(And(self.outcome, on_chord), below, inside, mixed, *ends)
        )

    @cached_property
    def derivatives(self) -> Fact:
        """`slope` gives the one-sided derivatives of `value`."""
        return derivatives(self, self.curvature, *self.logs())

    @cached_property
    def finite_risk(self) -> Fact:
        loss = value(self.loss, theta)
        return finite(self.given, loss, *self.logs(), factor=self.loss_bound, whole=True)

    @cached_property
    def needs_moments(self) -> Fact:
        given = And(self.support, self.two_sided, self.inside(theta), is_finite(self.loss, theta))
        steps: list[Fact] = []
        for each in self.moments:
            steps += [
                finite(given, each, *steps, *self.logs(), factor=self.moment_bound, whole=True)
            ]
        return derive(given, And([integrable(each) for each in self.moments]), *steps)

    def inherit(self, fact: Fact) -> Fact:
        """A fact about any convex loss, without the hypotheses that this one is known to meet."""
        for side in SIDES:
            fact = define(fact, slope(slopes.LOSS, a, side, b), slope(self.loss, a, side, b))
        return for_loss(self.loss, fact)

    @cached_property
    def is_convex_loss(self) -> Fact:
        """The hypotheses of the lemmas about any convex loss."""
        is_open = is_open_interval(self.inside)
        room = eventually(
            self.inside(t), is_interior(self.inside, t).arg(1), [], radius=reach(self.loss, t)
        )
        steps = [
            show(TRUE, is_open.arg(0)),
            show(TRUE, is_open.arg(1), room, names=[t]),
            outcomewise(self.data, conclusion(self.convexity), self.convexity),
            self.finite_risks,
        ]
        has_slopes = outcomewise(self.given, conclusion(self.derivatives), self.derivatives)
        everywhere = ForAll(theta, Implies(self.inside(theta), conclusion(has_slopes)))
        steps += [has_slopes, show(self.data, everywhere, has_slopes)]
        claims = [is_open, *map(conclusion, steps[2:4]), everywhere]
        return derive(
            self.data, And(*claims, Implies(self.inside(theta), conclusion(has_slopes))), *steps
        )

    @cached_property
    def finite_slopes(self) -> Fact:
        general = self.inherit(slopes.finite_slopes())
        return derive(self.given, conclusion(general), general, self.is_convex_loss)

    @cached_property
    def optimality(self) -> Fact:
        claim = minimizes(self.loss, theta) == And(
            self.inside(theta), slopes_bracket_zero(self.loss)
        )
        return derive(self.data, claim, self.inherit(slopes.optimality()), self.is_convex_loss)

    def risk_slope(self, side: int, number: Term) -> tuple[Term, Fact]:
        """The risk has this slope, and the fact that it does if that is the expected slope."""
        general = instance(self.inherit(slopes.expected_slope(side)), {s: number})
        claim = has_slope(partial(risk, self.loss), theta, side, number)
        given = And(self.given, number == self.pull(side))
        return claim, derive(given, claim, general, self.is_convex_loss)

    def on_average(self, given: Term, claim: Term, *points: Term) -> Fact:
        """`expect`, knowing that the slopes at θ, and at these points, are integrable."""
        known = [instance(self.finite_slopes, {theta: point}) for point in (theta, *points)]
        return expect(given, claim, *known)

    def basics(self, *named_theorem: Fact) -> Iterator[Statement]:
        """The loss is 0 at the outcome and never negative, and it asks for exactly its minimizers.

        A loss with a shortcut passes the fact that justifies it.
        """
        zero, other = value(self.loss, one_y, one_y), value(self.loss, theta, one_y)
        yield Statement(self.at_number(one_y), And(zero == 0, other >= 0))
        claim = minimizes(self.loss, theta) == is_answer(self.loss)
        facts = named_theorem or [self.optimality]
        yield for_samples(self.data, claim, *facts, expect(TRUE, E(ONE) == 1))

    def worked(self, data: Data, best: Term, least: int | str, at: Term = TRUE) -> Statement:
        """On these data, θ minimizes iff `best` holds, and the risk is then `least`."""
        claim = And(
            minimizes(self.loss, theta) == best,
            Implies(best, risk(self.loss, theta) == z3.RealVal(least)),
        )
        return on_data(data, at, claim, self.optimality)


@cache
def _below_chord() -> Fact:
    between = mix * a + (1 - mix) * b
    above = [L(end) - L(between) - s * (end - between) >= 0 for end in (a, b)]
    return derive(And(mix >= 0, mix <= 1, *above), L(between) <= mix * L(a) + (1 - mix) * L(b))
