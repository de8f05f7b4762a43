"""With the labels −1 and +1, every expectation is a sum of two terms."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

import z3
from z3 import And, If

from ..._loss import SIGNS
from ..core import Fact, Term, define, instance
from ..core.language import REAL
from ..examples import Example
from ..notation import (
    OMEGA,
    ONE,
    TRUE,
    ZERO,
    E,
    F,
    Formula,
    a,
    at_input,
    b,
    chance,
    exists,
    has_least_mean,
    integrable,
    is_finite,
    minimizes,
    risk,
    size,
    surely,
    t,
    theta,
    u,
    value,
    within,
    x,
    y,
)
from ..shortcuts import is_answer
from ..statement import Statement
from .conditioning import best_predictors, by_formula
from .convex import Convex
from .expectations import expect, finite
from .logic import derive, exhibit, show, use
from .samples import for_samples, stated

ETA, SIGNED = chance(y == 1), surely(within(SIGNS, y))
IS_UNCERTAIN = And(ETA > 0, ETA < 1)
EVEN_CLASSES = {y: If(OMEGA < 2, ONE, -1), x: ONE}
_G = z3.Function("g", REAL, REAL)


def two_terms(variable: Term) -> Fact:
    """The variable, which is a formula in y, is integrable and has that mean. And 0 ≤ η ≤ 1."""
    return define(_two_terms(), _G(u), z3.substitute(variable, (y, u)))


@cache
def _two_terms() -> Fact:
    bounded = finite(SIGNED, _G(y), factor=size(_G(1)) + size(_G(-1)), whole=True)
    claim = And(E(_G(y)) == ETA * _G(1) + (1 - ETA) * _G(-1), ETA >= 0, ETA <= 1)
    return derive(SIGNED, And(integrable(_G(y)), claim), bounded, expect(SIGNED, claim, bounded))


def only_minimizer(given: Term, losses: Formula, best: Term, beats: Fact) -> Fact:
    """From the fact that, in its two terms, the mean of the losses is higher at any other t."""
    means = [instance(two_terms(losses(t)), {t: point}) for point in (t, theta, best)]
    is_least = has_least_mean(losses, lambda _: TRUE, theta, t)
    higher = derive(And(given, t != best), E(losses(t)) > E(losses(best)), beats, *means[::2])
    at_best = show(And(given, theta == best), is_least, higher, *means)
    nowhere_else = instance(higher, {t: theta}), use(is_least, best), means[2]
    return derive(given, is_least == (theta == best), at_best, *nowhere_else)


@dataclass(frozen=True, eq=False, kw_only=True)
class Margin(Convex):
    """A shipped convex loss of the margin yθ."""

    # With two outcomes every risk is finite, and needs no bound.
    loss_bound: Term = ZERO
    moment_bound: Term = ZERO
    example: Example = field(default_factory=lambda: EVEN_CLASSES | {theta: ZERO})

    @property
    def never_negative(self) -> Fact:
        facts = [define(fact, y, u) for fact in self.logs()]
        return derive(self.at_number(u), value(self.loss, theta, u) >= 0, *facts)

    @cached_property
    def finite_risk(self) -> Fact:
        return derive(self.given, is_finite(self.loss, theta), self.risk_at(theta))

    def risk_at(self, point: Term) -> Fact:
        return instance(two_terms(value(self.loss, theta)), {theta: point})

    def basics(self, *named_theorem: Fact) -> Iterator[Statement]:
        """Its risk is a sum of two terms, and it asks for exactly its minimizers."""
        each = partial(value, self.loss, theta)
        mixture = risk(self.loss, theta) == ETA * each(ONE) + (1 - ETA) * each(-ONE)
        yield Statement(self.data, mixture, self.risk_at(theta))
        claim = minimizes(self.loss, theta) == is_answer(self.loss)
        yield for_samples(self.data, claim, self.optimality, example=self.example)

    def keeps_falling(self, falls: Fact) -> Iterator[Statement]:
        """On one class, from the fact that the loss is lower at the margin b than at a < b."""
        for share, label in (1, 1), (0, -1):
            further = instance(falls, {a: label * theta, b: label * t})
            given = And(self.data, share == ETA, label * theta < label * t)
            claim = risk(self.loss, t) < risk(self.loss, theta)
            falling = Statement(given, claim, further, self.risk_at(theta), self.risk_at(t))
            yield falling
            is_beaten, better = exists(t, claim), theta + label
            steps = instance(falling.fact, {t: better}), exhibit(is_beaten, better)
            yield Statement(And(self.data, share == ETA), is_beaten, *steps).named(
                "No θ is a minimizer"
            )

    def given_the_input(self, solved: Fact, best: Term, even: Term) -> Statement:
        """The only best predictor applies `best` to η(x). On even classes that is `even`."""
        given, condition = And(self.data, surely(at_input(IS_UNCERTAIN))), theta == best
        chosen = by_formula(given, condition, best)
        fact = best_predictors(self, given, condition, solved, chosen)
        return stated(fact, EVEN_CLASSES | {F: z3.K(REAL, even)})
