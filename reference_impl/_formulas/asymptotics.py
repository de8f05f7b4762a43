"""Other forms of a formula, for where its terms are too large or too small for floats."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from .._numbers.bounds import Bounds
from .._numbers.curves import EXP, LOGISTIC, SOFTPLUS, TANH, Curve
from .algebra import ONE, THETA, ZERO, choice, combined, raised
from .recording import Recorder
from .terms import AT_LEAST, Choice, Power, Term

# eˣ from here down is lost when it is added to 1.
FAINT_EXPONENT = -40
# A coefficient and an exponent, for the product of the one and e to the other.
Tail = tuple[Term, Term]


@lru_cache
def by_leading_power(formula: Term, *, is_far: bool) -> Term:
    """The same formula for θ ≠ 0, with the power of |θ| that leads, far out or near 0, taken out.

    Far out, the bounds of θ/(θ + y) are those of ∞/∞, but the bounds of 1/(1 + y/θ) are tight.
    """
    size = combined(np.absolute, THETA)

    def times(power: Fraction, term: Term) -> Term:
        return combined(np.multiply, raised(size, power), term)

    def split(step: Term, *operands: tuple[Fraction, Term]) -> tuple[Fraction, Term]:
        if "θ" not in step.variables:
            return Fraction(0), step
        if step is THETA:
            return Fraction(1), choice(AT_LEAST, THETA, ONE, Term(Fraction(-1)))
        operation, (powers, rests) = step.operation, zip(*operands, strict=True)
        if operation in (np.multiply, np.divide):
            power = powers[0] + (powers[1] if operation is np.multiply else -powers[1])
            return power, combined(operation, *rests)
        if isinstance(operation, Power | Curve) and operation.exponent != 1:
            return powers[0] * operation.exponent, combined(operation, *rests)
        if isinstance(operation, Curve) or operation not in _HOMOGENEOUS:
            return Fraction(0), Term(operation, times(*operands[0]))
        gap, cases = (rests[:1], operands[1:]) if isinstance(operation, Choice) else ((), operands)
        power = (max if is_far else min)(power for power, rest in cases if rest is not ZERO)
        return power, combined(operation, *gap, *(times(p - power, rest) for p, rest in cases))

    return times(*formula.fold(split))


@lru_cache
def in_both_forms(formula: Term, *, is_far: bool) -> Term:
    """For bounds: the tighter of the formula and its leading power, for each term of a sum too."""

    def tighter(term: Term, plain: Term) -> Term:
        return Term(Bounds.within, plain, by_leading_power(term, is_far=is_far))

    rest, later = formula, []
    while rest.operation in (np.add, np.subtract):
        later.append(rest)
        rest = rest.operands[0]
    found = tighter(rest, rest)
    for step in reversed(later):
        found = Term(step.operation, found, tighter(step.operands[1], step.operands[1]))
    return tighter(formula, found)


_HOMOGENEOUS = {np.add, np.subtract, np.absolute, np.minimum, np.maximum} | {
    Choice(comparison) for comparison in (np.greater_equal, np.greater, np.equal)
}


@lru_cache
def with_tails_apart(formula: Term) -> tuple[Term, list[Tail]]:
    """The formula as a plain term plus tails that have all but faded.

    tanh(10⁶) − tanh(10⁶ + 1) is 0 to any digits that we can afford. Its tails still have a sign.
    """

    def split(step: Term, *operands: tuple[Term, list[Tail]]) -> tuple[Term, list[Tail]]:
        operation = step.operation
        if operation in (EXP, LOGISTIC, TANH) or getattr(operation, "shortfall", None):
            return _faded(step)
        if not any(tails for _, tails in operands):
            return step, []
        (a, of_a), (b, of_b) = operands[-2:][0], operands[-1]
        if isinstance(operation, Choice):
            gap = step.operands[0]
            tails = [(choice(operation, gap, c, ZERO), x) for c, x in of_a]
            tails += [(choice(operation, gap, ZERO, c), x) for c, x in of_b]
            return choice(operation, gap, a, b), tails
        if operation in (np.add, np.subtract):
            return combined(operation, a, b), of_a + _each(operation, ZERO, of_b)
        if operation is np.divide:
            divisor = step.operands[1]
            tails = [(combined(operation, c, divisor), x) for c, x in of_a]
            return combined(operation, a, divisor), tails
        if operation is np.multiply:
            tails = _each(operation, a, of_b) + _each(operation, step.operands[1], of_a)
            return combined(operation, a, b), tails
        return step, []

    found: tuple[Term, list[Tail]] = formula.fold(split)
    return found


def _each(operation: Any, term: Term, tails: list[Tail]) -> list[Tail]:
    return [(combined(operation, term, coefficient), exponent) for coefficient, exponent in tails]


def _faded(step: Term) -> tuple[Term, list[Tail]]:
    """How the curve levels off: where it does, at what level, and with what tail."""
    x: Any = Recorder(step.operands[0])
    sign = np.where(x > 0, 1, -1)
    way: tuple[Any, Any, Any, Any]
    if step.operation is TANH:
        way = 2 * abs(x) + FAINT_EXPONENT, sign, -2 * sign, -SOFTPLUS(2 * abs(x))
    elif step.operation is EXP:
        way = FAINT_EXPONENT - x, 0, 1, x
    elif step.operation is LOGISTIC:
        way = abs(x) + FAINT_EXPONENT, x > 0, -sign, -SOFTPLUS(abs(x))
    else:
        shortfall = step.operation.shortfall(x)
        way = Fraction(1, 4) - shortfall, sign, -sign * shortfall, 0
    gap, level, coefficient, exponent = (Recorder.of(each).term for each in way)
    tail = choice(AT_LEAST, gap, coefficient, ZERO), exponent
    return choice(AT_LEAST, gap, level, step), [tail]
