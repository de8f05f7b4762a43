"""Prove a claim with Z3, or find values at which exact arithmetic confirms that it fails."""

from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
import z3

from ..._numbers.rationals import Rationals
from ..symbols import Symbol, term_of
from .claims import Claim

Values = dict[str, Fraction]
# Each of two procedures is quick where the other is slow, so they take turns.
_ATTEMPTS = [*product((200, 5000), ("qfnra-nlsat", "smt"))]
_PLAIN = [*map(Fraction, (0, 1, 2, -1, -2, 4, 0.5, 3, 10, -10, 0.25, 0.75, 100, -100, 1000))]


def is_proved(claim: Claim) -> bool:
    return bool(_solved(claim)[0] == z3.unsat)


def plain_counterexample(claim: Claim) -> Values | None:
    """Among small numbers, the plainest first. Floats say which are worth a closer look."""
    ranks = sorted(product(range(len(_PLAIN)), repeat=len(claim.domains)), key=max)
    table = np.array(_PLAIN)[np.array(ranks)]
    with np.errstate(all="ignore"):
        suspects = table[claim.fails(*table.T.astype(float))]
    return next(filter(None, (_confirmed(claim, row) for row in suspects)), None)


def any_counterexample(claim: Claim) -> Values | None:
    """Z3's own, with as few digits as will do."""
    answer, solver = _solved(claim)
    if answer != z3.sat:
        return None
    found = [solver.model().eval(z3.Real(name), model_completion=True) for name in claim.domains]
    exact = [(x if z3.is_rational_value(x) else x.approx(40)).as_fraction() for x in found]
    rows = ([x.limit_denominator(10**digits) for x in exact] for digits in range(41))
    return next(filter(None, (_confirmed(claim, row) for row in (*rows, exact))), None)


def _confirmed(claim: Claim, row: Any) -> Values | None:
    values = dict(zip(claim.domains, row, strict=True))
    with suppress(ArithmeticError):
        is_allowed = all(claim.domains[name].holds(x) for name, x in values.items())
        if is_allowed and claim.fails(*map(Rationals.of, row)).sign().item():
            return values
    return None


def _solved(claim: Claim) -> tuple[Any, Any]:
    symbols = {name: Symbol(z3.Real(name)) for name in claim.domains}
    inside = (claim.domains[name].holds(symbol) for name, symbol in symbols.items())
    question = [*(term_of(each) for each in inside if each is not True)]
    question.append(term_of(claim.fails(*symbols.values())))
    for limit, procedure in _ATTEMPTS:
        solver = z3.Tactic(procedure).solver()
        solver.set(timeout=limit)
        solver.add(question)
        if (answer := solver.check()) != z3.unknown:
            break
    return answer, solver
