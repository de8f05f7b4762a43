"""Where a formula has a value, as a condition that bounds can decide."""

import math
from fractions import Fraction
from functools import lru_cache, reduce

import numpy as np

from .._numbers.curves import COSH, EXP, LOGISTIC, SOFTPLUS, Curve
from .algebra import ONE, ZERO, choice, combined, factored, substituted, with_the_sign_of
from .terms import ABOVE, AT_LEAST, EQUAL, Choice, Power, Term

MINUS_ONE = Term(Fraction(-1))


@lru_cache
def is_defined(formula: Term, *, only_poles: bool = False) -> Term:
    """A truth value: whether no step divides by 0, or takes a curve where it has no value."""
    conditions = []
    for step in formula.steps:
        if step.operation is np.divide:
            is_zero = _by_cases(step.operands[1], EQUAL, 0)
            conditions.append(choice(EQUAL, is_zero, ONE, ZERO))
        elif (
            isinstance(curve := step.operation, Curve)
            and math.isfinite(curve.lo)
            and not only_poles
        ):
            kind = AT_LEAST if curve.is_closed else ABOVE
            conditions.append(_by_cases(step.operands[0], kind, curve.lo))
    needed = [each for each in conditions if each is not ONE]
    return reduce(lambda a, b: combined(np.minimum, a, b), needed) if needed else ONE


def _by_cases(operand: Term, kind: Choice, edge: float) -> Term:
    """Whether the operand compares so with the edge, in each of the cases that select it."""
    if not isinstance(operand.operation, Choice):
        return choice(kind, _sign(combined(np.subtract, operand, Term(Fraction(edge)))), ONE, ZERO)
    gap, *cases = operand.operands
    if_true, if_false = (_by_cases(case, kind, edge) for case in cases)
    above, level, below = (
        _given(if_true if operand.operation.comparison(sign, 0) else if_false, gap, sign)
        for sign in (1, 0, -1)
    )
    return choice(ABOVE, gap, above, choice(EQUAL, gap, level, below))


def _given(term: Term, gap: Term, sign: int) -> Term:
    """The term where the gap has this sign."""
    changes = {_plain_sign(gap): Term(Fraction(sign))}
    if gap.operation is np.subtract:
        changes[_plain_sign(combined(np.subtract, *gap.operands[::-1]))] = Term(Fraction(-sign))
    return substituted(term, changes)


def _plain_sign(term: Term) -> Term:
    return choice(ABOVE, term, ONE, choice(EQUAL, term, ZERO, MINUS_ONE))


def _sign(term: Term) -> Term:
    """From the signs of its factors, since a product of small numbers underflows to 0."""
    factor, core = factored(with_the_sign_of(term))
    operation, parts = core.operation, core.operands
    if operation in (EXP, COSH, LOGISTIC, SOFTPLUS):
        found = ONE
    elif operation in (np.multiply, np.divide):
        found = combined(np.multiply, *map(_sign, parts))
    elif operation is np.absolute or isinstance(operation, Power):
        found = combined(np.absolute, _sign(parts[0]))
    elif operation is np.add and _sign(parts[0]) is _sign(parts[1]) is ONE:
        found = ONE
    else:
        found = _plain_sign(core)
    return combined(np.multiply, Term(factor), found)
