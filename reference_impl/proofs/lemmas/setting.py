"""A loss, with the hypotheses under which its risk is finite."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

from z3 import And, ForAll, Implies, is_true

from ..._loss import Loss
from ..core import Fact, Term, instance
from ..notation import TRUE, allowed, integrable, is_finite, surely, t, theta, u, value, within, y
from .expectations import finite
from .logic import derive, show


@dataclass(frozen=True, eq=False)
class Setting(ABC):
    loss: Loss
    parameters: Term = TRUE

    @property
    def name(self) -> str:
        return f"{type(self.loss).__name__.removesuffix('Loss')} loss"

    @property
    @abstractmethod
    def moments(self) -> list[Term]:
        """The random variables that are assumed to be integrable."""

    @property
    @abstractmethod
    def finite_risk(self) -> Fact:
        """Under `given`, the risk at θ is finite."""

    @property
    def never_negative(self) -> Fact:
        """The loss of θ at the outcome u is not negative."""
        return derive(self.at_number(u), value(self.loss, theta, u) >= 0)

    @cached_property
    def support(self) -> Term:
        inside = within(self.loss.y_domain, y)
        return And(self.parameters, inside if is_true(inside) else surely(inside))

    @cached_property
    def data(self) -> Term:
        """The hypotheses on the parameters and on the law."""
        return And(self.support, *map(integrable, self.moments))

    @cached_property
    def given(self) -> Term:
        """Those, and that θ is allowed."""
        return And(self.data, allowed(self.loss, theta))

    @cached_property
    def outcome(self) -> Term:
        """The hypotheses at a single outcome."""
        return And(self.parameters, within(self.loss.y_domain, y))

    @cached_property
    def point(self) -> Term:
        return And(self.outcome, allowed(self.loss, theta))

    def at_number(self, outcome: Term) -> Term:
        return And(self.parameters, within(self.loss.y_domain, outcome), allowed(self.loss, theta))

    @cached_property
    def finite_risks(self) -> Fact:
        claim = ForAll(t, Implies(allowed(self.loss, t), is_finite(self.loss, t)))
        return show(self.data, claim, instance(self.finite_risk, {theta: t}))


class Bounded(Setting):
    """A loss that takes a few fixed values, so that its risk is always finite."""

    @property
    def moments(self) -> list[Term]:
        return []

    @property
    def finite_risk(self) -> Fact:
        return finite(self.given, value(self.loss, theta))
