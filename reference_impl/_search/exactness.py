"""Where a term needs exact arithmetic, and where even that cannot be trusted."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from .._formulas.algebra import ONE, ZERO, choice, combined
from .._formulas.derivatives import jumping_gaps
from .._formulas.recording import Recorder
from .._formulas.terms import EQUAL, Choice, Power, Term
from .._numbers.curves import LARGEST_EXPONENT, WITH_TAILS, Curve
from .._numbers.rationals import Rationals, exactly


def is_curve(step: Term) -> bool:
    return isinstance(step.operation, Curve)


def is_not_a_fraction(step: Term) -> bool:
    return isinstance(step.operation, str | Curve) or step.operation is np.divide


def loses_tail(step: Term) -> Any:
    """Whether even many digits may drop the curve's tail, so that a slope would seem to be 0."""
    return step.operation in WITH_TAILS and 2 * abs(Recorder(*step.operands)) >= LARGEST_EXPONENT


def hangs_on_lost_tail(step: Term) -> Any:
    """Whether such a tail may decide a choice, as it does whether tanh θ is below 1."""
    if not isinstance(step.operation, Choice):
        return False
    gap = step.operands[0]
    return Recorder(choice(EQUAL, gap, takes(gap, loses_tail), ZERO))


def refuse_jumps_on_lost_tails(term: Term, theta: Rationals, y: Rationals) -> None:
    """At a kink both cases have the same value, so only a jump makes the choice matter."""
    hangs = takes(term, hangs_on_lost_tail)
    if hangs is not ZERO and jumping_gaps(term) and exactly(hangs, theta, y).sign().any():
        raise OverflowError(
            f"the loss jumps on a difference below exp(−{LARGEST_EXPONENT}), which is too small to "
            "tell from 0. Rescale the data"
        )


@lru_cache
def takes(term: Term, is_meant: Callable[[Term], Any]) -> Term:
    """Whether the case that holds takes such a step, apart from its condition."""

    def within(step: Term, *operands: Term) -> Term:
        if isinstance(step.operation, Choice):
            operands = (choice(step.operation, step.operands[0], *operands[1:]),)
        truths = dict.fromkeys([Recorder.of(is_meant(step)).term, *operands])
        if ONE in truths:
            return ONE
        possible = [truth for truth in truths if truth is not ZERO] or [ZERO]
        return reduce(lambda a, b: combined(np.maximum, a, b), possible)

    found: Term = term.fold(within)
    return found


@lru_cache
def common_denominator(term: Term) -> Fraction:
    """Of the constants that a term can come to."""

    def denominator(step: Term, *operands: int) -> int:
        if step.number is not None:
            return step.number.denominator
        if isinstance(step.operation, Power):
            return int(operands[0] ** step.operation.exponent)
        if step.operation is np.multiply:
            return math.prod(operands)
        return 1 if is_not_a_fraction(step) else math.lcm(*operands[-2:])

    return Fraction(term.fold(denominator))
