"""What follows for a loss that is the height of a function φ above its tangent at θ."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from z3 import And, Or, RealVal

from ..core import Fact, Term, define, instance
from ..notation import (
    E,
    Formula,
    a,
    allowed,
    at_input,
    minimizes,
    one_y,
    risk,
    surely,
    t,
    theta,
    u,
    value,
    within,
    y,
)
from ..shortcuts import is_answer
from ..statement import Statement
from .calculus import SIDES
from .conditioning import best_predictors, by_formula
from .expectations import expect, finite
from .logic import derive, show, use
from .samples import for_samples, stated
from .setting import Setting

MEAN = E(y)


@dataclass(frozen=True, eq=False, kw_only=True)
class Bregman(Setting):
    phi: Formula
    phi_prime: Formula
    # The facts that put φ at the point t above its tangent at θ, and the loss at t in that form.
    steps: Callable[[], list[Fact]]
    # The variables that are assumed to be integrable. They must dominate y and φ(y).
    assumed: list[Term]

    @property
    def moments(self) -> list[Term]:
        return self.assumed

    def divergence(self, prediction: Term, point: Term) -> Term:
        tangent = self.phi(prediction) + self.phi_prime(prediction) * (point - prediction)
        return self.phi(point) - tangent

    def positive(self, prediction: Term, point: Term) -> Fact:
        return instance(self._positive, {theta: prediction, t: point})

    @cached_property
    def _positive(self) -> Fact:
        is_point = Or(allowed(self.loss, t), within(self.loss.y_domain, t))
        given = And(self.parameters, allowed(self.loss, theta), is_point, t != theta)
        return derive(given, self.divergence(theta, t) > 0, *self.steps())

    def form(self, prediction: Term, outcome: Term = y) -> Fact:
        return instance(self._form, {theta: prediction, t: outcome})

    @cached_property
    def _form(self) -> Fact:
        claim = value(self.loss, theta, t) == self.divergence(theta, t)
        return derive(self.at_number(t), claim, *self.steps())

    @property
    def never_negative(self) -> Fact:
        claim = value(self.loss, theta, u) >= 0
        return derive(self.at_number(u), claim, self.form(theta, u), self.positive(theta, u))

    @cached_property
    def has_mean(self) -> Fact:
        return finite(self.data, y)

    @cached_property
    def finite_risk(self) -> Fact:
        at_y = [instance(step, {t: y}) for step in self.steps()]
        known = self.has_mean, finite(self.data, self.phi(y), *at_y, whole=True)
        as_divergence = finite(self.data, self.divergence(theta, y), *known)
        return finite(
            self.given, value(self.loss, theta), as_divergence, self.form(theta), whole=True
        )

    @cached_property
    def difference(self) -> Fact:
        """Two risks differ by a term that is linear in y, so only its mean matters."""
        tilt = (self.phi_prime(a) - self.phi_prime(theta)) * (MEAN - a)
        claim = risk(self.loss, theta) == risk(self.loss, a) + self.divergence(theta, a) + tilt
        risks = [instance(self.finite_risk, {theta: point}) for point in (theta, a)]
        given = And(self.given, allowed(self.loss, a))
        return expect(given, claim, *risks, self.has_mean, self.form(theta), self.form(a))

    @cached_property
    def mean_inside(self) -> Term:
        return And(self.data, allowed(self.loss, MEAN))

    @cached_property
    def identity(self) -> Fact:
        claim = risk(self.loss, theta) == risk(self.loss, MEAN) + self.divergence(theta, MEAN)
        given = And(self.mean_inside, allowed(self.loss, theta))
        return derive(given, claim, instance(self.difference, {a: MEAN}))

    @cached_property
    def only_the_mean(self) -> Fact:
        best, known = minimizes(self.loss, theta), (self.identity, self.finite_risk)
        facts = [instance(fact, {theta: point}) for fact in known for point in (theta, t, MEAN)]
        facts += [self.positive(point, MEAN) for point in (theta, t)]
        enough = show(And(self.mean_inside, theta == MEAN), best, *facts)
        return derive(self.mean_inside, best == (theta == MEAN), enough, use(best, MEAN), *facts)

    @cached_property
    def only_the_conditional_mean(self) -> Fact:
        given = And(self.data, surely(at_input(allowed(self.loss, MEAN))))
        chosen = by_formula(given, theta == MEAN, MEAN)
        return best_predictors(self, given, theta == MEAN, self.only_the_mean, chosen)

    @cached_property
    def one_valley(self) -> Fact:
        """Every move from θ towards the mean lowers the risk."""
        towards = Or(And(theta < a, a <= MEAN), And(MEAN <= a, a < theta))
        given = And(self.given, allowed(self.loss, a), towards)
        steps = self.difference, self.positive(theta, a), self.positive(a, theta)
        return derive(given, risk(self.loss, a) < risk(self.loss, theta), *steps)

    @cached_property
    def shortcut(self) -> Fact:
        """Even if the mean is no prediction: then θ is beaten by the point halfway to it."""
        ends = {side: self.loss.y_domain.end(side) for side in SIDES}
        bounds = [
            side * (RealVal(end) - MEAN) >= 0 for side, end in ends.items() if math.isfinite(end)
        ]
        best, halfway = minimizes(self.loss, theta), (theta + MEAN) / 2
        beaten = [
            expect(self.data, And(bounds), self.has_mean),
            instance(self.one_valley, {a: halfway}),
            instance(self.finite_risk, {theta: halfway}),
            use(best, halfway),
        ]
        needed = derive(And(self.data, best), theta == MEAN, *beaten)
        return derive(self.data, best == is_answer(self.loss), needed, self.only_the_mean)

    def basics(self, derivatives: Fact) -> Iterator[Statement]:
        """`value` is the loss of φ, `slope` is its slope, and the shortcut gives its minimizers."""
        yield stated(self.form(theta, one_y)).named(self.name)
        yield stated(define(derivatives, y, one_y))
        yield for_samples(*self.shortcut.formula.children(), self.shortcut)
