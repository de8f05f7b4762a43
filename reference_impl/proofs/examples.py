"""Looks for a small sample on which a formula holds. A premise with none would prove anything."""

from collections.abc import Iterator
from itertools import product

import z3
from z3 import And, If, Implies, Not

from .core import Term
from .core.language import (
    ALMOST_SURELY,
    CONDITIONED,
    EXP,
    EXPECTATION,
    INTEGRABLE,
    LOG,
    OMEGA,
    SUM,
    WEIGHTED,
    P,
    by_term,
    exists,
    opened,
    put,
    put_function,
    require,
)
from .notation import EQUAL_WEIGHTS, ONE, SAMPLE, TRUE, ZERO, W, d, n, x, y

Example = dict[Term, Term]  # values for variables, and bodies for calls such as f(t)
TIME_LIMITS_MS = (100, 2_000, 20_000)

_SMALL = {P: SAMPLE, d: z3.IntVal(2), W: EQUAL_WEIGHTS, x: If(OMEGA < 2, ONE, 0)}
_ANY_THREE = If(OMEGA < 2, z3.Real("y₁"), If(OMEGA < 3, *z3.Reals("y₂ y₃")))
_DATA = [(3, OMEGA), (2, OMEGA), (3, _ANY_THREE), (2, _ANY_THREE), (3, y)]


def has_example(formula: Term, example: Example) -> bool:
    for unknown, value in (*example.items(), *_SMALL.items()):
        formula = put_function(formula, unknown, value)
    for limit, (count, points) in product(TIME_LIMITS_MS, _DATA):
        attempt = put(put_function(formula, y, points), {n: z3.IntVal(count)})
        plain = z3.simplify(_written_out(attempt))
        parts = plain.children() if z3.is_and(plain) else [plain]
        in_doubt = And([part for part in parts if not _always_holds(part, limit)])
        if _has_log_or_exp(in_doubt):
            continue  # Z3 would be free to invent their values
        if _answer(_without_division(in_doubt), limit) == z3.sat:
            return True
    return False


def _always_holds(formula: Term, limit: int) -> bool:
    """Z3 is far better at showing this of a ∀ than at finding a model of it."""
    denials = (Not(formula), _without_division(Not(formula))) if z3.is_quantifier(formula) else ()
    return any(_answer(denial, limit) == z3.unsat for denial in denials)


@by_term
def _has_log_or_exp(term: Term) -> bool:
    is_one = z3.is_app(term) and term.decl() in (LOG, EXP)
    return is_one or any(map(_has_log_or_exp, term.children()))


def _answer(formula: Term, limit: int) -> z3.CheckSatResult:
    for solver in (z3.Then("simplify", "blast-term-ite", "nlqsat").solver(), z3.Solver()):
        solver.set(timeout=limit)
        solver.add(formula)
        if (answer := solver.check()) != z3.unknown:
            break
    return answer


@by_term
def _written_out(term: Term) -> Term:
    """A term about finite laws and sums of a known length, in plain arithmetic with quantifiers."""
    if z3.is_quantifier(term):
        variable = z3.FreshConst(term.var_sort(0))
        binder = z3.ForAll if term.is_forall() else z3.Lambda
        return binder(variable, _written_out(opened(term, variable)))
    head, parts = term.decl(), term.children()
    if head == INTEGRABLE:
        return TRUE
    if head == SUM:
        return sum((_entry(parts[0], index) for index in _up_to(parts[1])), ZERO)
    if head in (EXPECTATION, ALMOST_SURELY):
        points = [(weight, _entry(parts[1], k)) for k, weight in _weights(parts[0]).items()]
        if head == ALMOST_SURELY:
            return And([Implies(weight > 0, event) for weight, event in points])
        return z3.Sum([weight * each for weight, each in points]) / z3.Sum([w for w, _ in points])
    if z3.is_select(term) and z3.is_quantifier(parts[0]):
        return _written_out(opened(*parts))
    return head(*map(_written_out, parts)) if parts else term


@by_term
def _without_division(formula: Term) -> Term:
    """Z3 decides every quantified formula that has no division. Let a number over 0 be 0."""
    if z3.is_quantifier(formula):
        variables = [z3.FreshConst(formula.var_sort(k)) for k in range(formula.num_vars())]
        body = z3.substitute_vars(formula.body(), *reversed(variables))
        return z3.ForAll(variables, _without_division(body))
    parts = formula.children()
    if parts and all(map(z3.is_bool, parts)):
        return formula.decl()(*map(_without_division, parts))
    if (fraction := next(_fractions(formula), None)) is None:
        return formula
    (top, bottom), ratio = fraction.children(), z3.FreshReal()
    named = If(bottom == 0, ratio == 0, ratio * bottom == top)
    return exists(ratio, And(named, _without_division(z3.substitute(formula, (fraction, ratio)))))


def _fractions(term: Term) -> Iterator[Term]:
    """The innermost first."""
    for part in filter(z3.is_app, term.children()):
        yield from _fractions(part)
    if z3.is_div(term):
        yield term


def _weights(law: Term) -> dict[int, Term]:
    require(law.decl() in (WEIGHTED, CONDITIONED), "this law cannot be written out")
    if law.decl() == WEIGHTED:
        weights = {k: _entry(law.arg(0), k) for k in _up_to(law.arg(1))}
        require(bool(weights), "a sample needs a point")
        fallback = dict.fromkeys(weights, ONE)
    else:
        whole, inputs, at = law.children()
        fallback, at = _weights(whole), _written_out(at)
        weights = {k: If(_entry(inputs, k) == at, each, 0) for k, each in fallback.items()}
    # Every term of the sort is some law, even where its weights make none.
    is_law = And(z3.Sum([*weights.values()]) > 0, *(each >= 0 for each in weights.values()))
    return {k: z3.simplify(If(is_law, weights[k], fallback[k])) for k in weights}


def _entry(array: Term, index: int) -> Term:
    return _written_out(z3.Select(array, array.sort().domain().cast(index)))


def _up_to(count: Term) -> range:
    require(z3.is_int_value(count := z3.simplify(count)), "this sum cannot be written out")
    return range(1, count.as_long() + 1)
