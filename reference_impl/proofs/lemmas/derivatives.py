"""A shipped `slope` is the derivative of its `value`, since the loss stays close to that line."""

import math
from fractions import Fraction
from functools import cache, partial

import z3
from z3 import And, ForAll, If, Implies

from ..._loss import Loss
from ..._numbers.scalars import RIGHT
from ..core import Fact, Term, define, instance
from ..notation import ONE, a, allowed, b, epsilon, h, has_slope, s, size, slope, t, theta, value, y
from .calculus import SIDES, L, step
from .logic import at, by_cases, derive, eventually, show, smallest, use
from .setting import Setting


def reach(loss: Loss, start: Term) -> Term:
    """A step no longer than this stays in the domain."""
    ends = {side: loss.theta_domain.end(side) for side in SIDES}
    halfway = [
        side * (z3.RealVal(Fraction(end)) - start) / 2
        for side, end in ends.items()
        if math.isfinite(end)
    ]
    return smallest(*halfway or [ONE])


def excess(loss: Loss, side: int) -> Term:
    """The height of the loss at t above the line that `slope` draws through θ."""
    return value(loss, t) - value(loss, theta) - slope(loss, theta, side) * (t - theta)


def excess_is(setting: Setting, formula: Term, fractions: Term, form: Fact) -> Fact:
    """The excess of a loss without kinks, from its slope in partial fractions and its form at θ.

    With 1 above each fraction bar, what is left to check is an identity of polynomials.
    """
    loss, times = setting.loss, derive(a == b, a * h == b * h)
    steps = [
        derive(setting.point, slope(loss, theta, RIGHT) == fractions),
        instance(times, {a: slope(loss, theta, RIGHT), b: fractions, h: t - theta}),
        form,
        instance(form, {theta: t}),
    ]
    return derive(And(setting.point, allowed(loss, t)), excess(loss, RIGHT) == formula, *steps)


def derivatives(setting: Setting, curvature: Term, *facts: Fact) -> Fact:
    """A short step h from θ that does not pass y must leave that line by at most curvature·h²."""
    loss, claims, steps = partial(value, setting.loss), [], []
    room = reach(setting.loss, theta)
    room = If(theta == y, room, smallest(room, size(theta - y)))
    for side in SIDES:
        length, its_slope = side * (t - theta), slope(setting.loss, theta, side)
        near = And(setting.point, length > 0, length <= room)
        bounds = [
            by_cases(near, bound, y < theta, y > theta, facts=facts)
            for bound in _within(excess(setting.loss, side), curvature * length * length)
        ]
        bounds = [instance(bound, {t: step(side)}) for bound in bounds]
        limit = define(_between_parabolas(side), L(t), loss(t))
        limit = instance(limit, {s: its_slope, a: curvature, b: room})
        steps += [limit, show(setting.point, limit.formula.arg(0), *bounds)]
        claims.append(has_slope(loss, theta, side, its_slope))
    return derive(setting.point, And(claims), *steps)


def _within(number: Term, bound: Term) -> list[Term]:
    return [-bound <= number, number <= bound]


@cache
def _between_parabolas(side: int) -> Fact:
    """If L stays within a·h² of a line for steps h up to b, then it has that line's slope s."""
    height = L(step(side)) - L(theta) - s * (step(side) - theta)
    touches = ForAll(h, Implies(And(h > 0, h <= b), And(_within(height, a * h * h))))
    given, claim = And(b > 0, touches), has_slope(L, theta, side, s)
    radius = smallest(b, epsilon / (size(a) + 1))
    small = eventually(
        And(given, epsilon > 0), at(claim, epsilon).arg(1), [], use(touches, h), radius=radius
    )
    return show(given, claim, small, names=[epsilon])
