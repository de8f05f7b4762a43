"""Build terms, in forms that are quick to run and that show where their signs change."""

import math
from fractions import Fraction
from itertools import permutations
from typing import Any, cast

import numpy as np

from .._numbers import curves
from .._numbers.curves import COSH, EXP, LOG, LOG1P, LOG_COSH, LOGISTIC, SOFTPLUS, Curve
from .terms import EQUAL, Choice, Power, Term

THETA, Y, ZERO, ONE = Term("θ"), Term("y"), Term(Fraction(0)), Term(Fraction(1))
# Exact arithmetic with a higher whole power would take too many digits.
HIGHEST_POWER = 64


def combined(operation: Any, *operands: Term) -> Term:
    """The operation, with constants worked out, and with no 0 added or 1 multiplied."""
    if isinstance(operation, Choice):
        return choice(operation, *operands)
    a, b = operands[0], operands[-1]
    if isinstance(operation, Curve) or (operation is np.divide and b is ZERO):
        return Term(operation, *operands)
    if operation is np.divide and a is ZERO:
        return ZERO
    if a.number is not None and b.number is not None:
        return Term(Fraction(operation(*(part.number for part in operands))))
    if operation is np.negative:
        return _times(Fraction(-1), a)
    if operation is np.multiply and a is b:
        return Term(Power(2), a)
    if operation is np.multiply and a.number is not None:
        return _times(a.number, b)
    if operation in (np.multiply, np.divide) and b.number is not None:
        return _times(b.number if operation is np.multiply else 1 / b.number, a)
    if operation is np.divide and (product := _over_exponential(a, b)):
        return product
    if operation in (np.add, np.subtract):
        (first, core), (second, other) = factored(a), factored(b)
        if core is other or ZERO in (a, b):
            return _times(operation(first, second), other if a is ZERO else core)
    return Term(operation, *operands)


def _over_exponential(a: Term, b: Term) -> Term | None:
    """a / b as a product, if b is a power of eˣ, cosh x or 1 + eˣ. Its slope would be ∞/∞."""
    (above, top), (below, base), power = factored(a), factored(b), 1
    if isinstance(base.operation, Power):
        base, power = base.operands[0], base.operation.exponent
    logarithm = applied(LOG, base)
    if logarithm.operation is SOFTPLUS and top is Term(EXP, *logarithm.operands):
        top, power = Term(LOGISTIC, *logarithm.operands), power - 1
    elif not top.is_rational:  # As a product, cosh θ / cosh y would miss 1 where θ = y.
        return None
    if base.operation is EXP:
        inverse = Term(EXP, combined(np.negative, *base.operands))
    elif logarithm.operation is LOG_COSH:
        inverse = Term(EXP, combined(np.negative, logarithm))
    elif logarithm.operation is SOFTPLUS:
        inverse = Term(LOGISTIC, combined(np.negative, *logarithm.operands))
    else:
        return None
    return _times(above / below, combined(np.multiply, top, raised(inverse, Fraction(power))))


def _times(factor: Fraction, term: Term) -> Term:
    own, core = factored(term)
    factor *= own
    if not factor or core is ONE:
        return Term(factor)
    return core if factor == 1 else Term(np.multiply, Term(factor), core)


def factored(term: Term) -> tuple[Fraction, Term]:
    """A constant factor, and the rest."""
    if term.number is not None:
        return term.number, ONE
    if term.operation is np.multiply and term.operands[0].number is not None:
        return term.operands[0].number, term.operands[1]
    return Fraction(1), term


def raised(base: Term, exponent: Fraction) -> Term:
    if exponent in (0, 1):
        return base if exponent else ONE
    if exponent.denominator == 1 and abs(exponent) <= HIGHEST_POWER:
        if exponent < 0:
            return combined(np.divide, ONE, raised(base, -exponent))
        return combined(Power(int(exponent)), base)
    if isinstance(inner := base.operation, Power) and inner.exponent % 2 == 0:
        # The square root of a square has a kink, which the chain rule would make 0/0.
        return raised(combined(np.absolute, *base.operands), exponent * inner.exponent)
    if exponent == Fraction(1, 2) and (smooth_abs := _hyperbola(base)):
        return smooth_abs
    return Term(curves.power(exponent), combined(np.absolute, base) if exponent % 2 == 0 else base)


def _hyperbola(base: Term) -> Term | None:
    """The root of c + k·x², as one step."""
    for constant, other in permutations(base.operands if base.operation is np.add else (), 2):
        factor, square = factored(other)
        ratio = (constant.number or 0) / factor if factor > 0 else 0
        if square.operation == Power(2) and 1e-300 < ratio < 1e300:
            root = Term(curves.hyperbola(Fraction(ratio)), *square.operands)
            return root if factor == 1 else combined(np.multiply, _root_of(factor), root)
    return None


def _root_of(number: Fraction) -> Term:
    root = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
    return Term(root) if root**2 == number else Term(curves.power(Fraction(1, 2)), Term(number))


def applied(curve: Curve, term: Term) -> Term:
    """log cosh x, log(1 + eˣ) and the log of its reciprocal become one curve each."""
    if curve is LOG and term.operation is LOGISTIC:
        return combined(np.negative, Term(SOFTPLUS, combined(np.negative, *term.operands)))
    if curve is LOG and term.operation is np.add and ONE in term.operands:
        curve, term = LOG1P, term.operands[term.operands[0] is ONE]
    joint = {(LOG, COSH): LOG_COSH, (LOG1P, EXP): SOFTPLUS}.get((curve, term.operation))
    return Term(joint, *term.operands) if joint else Term(curve, term)


def choice(kind: Choice, gap: Term, if_true: Term, if_false: Term) -> Term:
    gap = with_the_sign_of(gap)
    if gap.number is not None:
        return if_true if kind.comparison(gap.number, 0) else if_false
    if is_truth(gap):
        inner, *cases = gap.operands
        return choice(gap.operation, inner, *(choice(kind, c, if_true, if_false) for c in cases))
    return if_true if if_true is if_false else Term(kind, gap, if_true, if_false)


def with_the_sign_of(gap: Term) -> Term:
    """A plainer term. log θ − log y has the sign of θ − y, where a kink can be found exactly."""
    factor, core = factored(gap)
    operation, parts = core.operation, core.operands
    if isinstance(operation, Curve) and operation.zero is not None:
        core = with_the_sign_of(combined(np.subtract, parts[0], Term(Fraction(operation.zero))))
    elif isinstance(operation, Power) and _rises(operation):
        core = with_the_sign_of(parts[0])
    elif operation is np.subtract and _rises(f := parts[0].operation) and f == parts[1].operation:
        core = with_the_sign_of(combined(np.subtract, *(part.operands[0] for part in parts)))
    elif operation is np.subtract and all(roots := [*map(_square_root, parts)]):
        core = combined(np.subtract, *filter(None, roots))
    return _times(Fraction((factor > 0) - (factor < 0)), core)


def _square_root(term: Term) -> Term | None:
    """Of a square, if it needs no irrational constant."""
    factor, core = factored(term)
    if factor <= 0 or (root := _root_of(factor)).number is None:
        return None
    if core.operation == Power(2):
        return combined(np.multiply, root, combined(np.absolute, *core.operands))
    return root if core is ONE else None


def _rises(operation: Any) -> bool:
    if isinstance(operation, Curve):
        return operation in (EXP, LOGISTIC) or operation.zero is not None
    return isinstance(operation, Power) and operation.exponent % 2 == 1


def substituted(term: Term, changes: dict[Term, Term]) -> Term:
    def rebuilt(step: Term, *operands: Term) -> Term:
        return changes.get(step) or (combined(step.operation, *operands) if operands else step)

    found: Term = term.fold(rebuilt)
    return found


def is_truth(term: Term) -> bool:
    if isinstance(term.operation, Choice):
        return all(map(is_truth, term.operands[1:]))
    return term in (ZERO, ONE)


def selected(condition: Term, if_true: Term, if_false: Term) -> Term:
    """`np.where`, as choices on the very gaps that the condition compares."""
    if condition.operation == EQUAL and condition.operands[1:] == (ZERO, ONE):
        condition = condition.operands[0]
    return choice(EQUAL, condition, if_false, if_true)


def safely_selected(condition: Term, if_true: Term, if_false: Term) -> Term:
    """Both branches are computed, so each divides by 1, or takes log 1, where it is not chosen."""

    def safe(branch: Term, is_chosen_when: bool) -> Term:
        def rebuilt(step: Term, *operands: Term) -> Term:
            if not operands:
                return step
            *others, last = operands
            if can_fail(step) and last.variables:
                last = selected(condition, *(last, ONE)[:: 1 if is_chosen_when else -1])
            return combined(step.operation, *others, last)

        found: Term = branch.fold(rebuilt)
        return found

    return selected(condition, safe(if_true, True), safe(if_false, False))


def unguarded(term: Term) -> Term:
    """Without what `safely_selected` adds. Bounds never fail, and are tighter so."""

    def rebuilt(step: Term, *operands: Term) -> Term:
        if not isinstance(kind := step.operation, Choice):
            return combined(kind, *operands) if operands else step
        gap, *cases = operands

        def within(case: Term, place: int) -> Term:
            def resolved(inner: Term, *parts: Term) -> Term:
                if inner.operation == kind and inner.operands[0] is gap:
                    return parts[place]
                return combined(inner.operation, *parts) if parts else inner

            return cast(Term, case.fold(resolved))

        return choice(kind, gap, within(cases[0], 1), within(cases[1], 2))

    return cast(Term, term.fold(rebuilt))


def can_fail(step: Term) -> bool:
    """Whether some values of its last operand leave it undefined, or make it overflow."""
    return step.operation is np.divide or isinstance(step.operation, Curve)
