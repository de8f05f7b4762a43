"""The trusted core: six rules that make facts, and the check that makes one a theorem."""

from dataclasses import InitVar, dataclass
from itertools import product
from typing import Any, final

import z3

Term = Any
TIME_LIMITS_MS = (100, 1_000, 60_000)

# SUM(f, n) is f[0] + … + f[n − 1], and ALL(p, n) is p[0] and … and p[n − 1].
SUM = z3.Function("sum", z3.ArraySort(z3.IntSort(), z3.RealSort()), z3.IntSort(), z3.RealSort())
ALL = z3.Function("all", z3.ArraySort(z3.IntSort(), z3.BoolSort()), z3.IntSort(), z3.BoolSort())
_FOLDS = {SUM: (z3.RealVal(0), z3.ArithRef.__add__), ALL: (z3.BoolVal(True), z3.And)}
_SEAL = object()


class Unproved(Exception):
    """A step of a proof was not accepted."""


@final
@dataclass(frozen=True, eq=False)
class Fact:
    """A formula that holds for all values of its free variables."""

    formula: Term
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        _require(seal is _SEAL, "only the core can make a fact")


def prove(claim: Term, *facts: Fact) -> Fact:
    """The claim holds if Z3 finds that it cannot fail while the facts hold."""
    answer = _solve(z3.And(*map(_formula, facts), z3.Not(claim)))
    _require(answer == z3.unsat, f"asked for a counterexample, Z3 answers {answer}")
    return Fact(claim, _SEAL)


def instance(fact: Fact, values: dict[Term, Term]) -> Fact:
    """A fact still holds with terms in place of its variables."""
    return Fact(_put(_formula(fact), values), _SEAL)


def define(fact: Fact, call: Term, body: Term) -> Fact:
    """A fact about an unknown function still holds once `call`, say f(u, v), means `body`."""
    function, arguments = call.decl(), call.children()
    _require(function.kind() == z3.Z3_OP_UNINTERPRETED and function not in _FOLDS, "not unknown")
    places = {name: z3.Var(place, name.sort()) for place, name in enumerate(arguments)}
    return Fact(z3.substitute_funs(_formula(fact), (function, _put(body, places))), _SEAL)


def specialize(variable: Term, body: Term) -> Fact:
    """What holds for all values holds for any one."""
    _require(_is_variable(variable), "not a variable")
    return Fact(z3.Implies(z3.ForAll(variable, body), body), _SEAL)


def generalize(fact: Fact, variable: Term) -> Fact:
    """From A ⇒ B, where A does not mention the variable: A ⇒ B for all its values."""
    _require(z3.is_implies(_formula(fact)), "not an implication")
    given, body = fact.formula.children()
    renamed = _put(given, {variable: z3.FreshConst(variable.sort())})
    _require(renamed.eq(given), "the variable is not arbitrary")
    return Fact(z3.Implies(given, z3.ForAll(variable, body)), _SEAL)


def induction(n: Term, claim: Term, *facts: Fact) -> Fact:
    """What holds at 0, and passes from n to n + 1, holds for every n ≥ 0."""
    _require(z3.is_int(n), "induction needs an integer")
    prove(_put(claim, {n: z3.IntVal(0)}), *facts)
    prove(z3.Implies(z3.And(n >= 0, claim), _put(claim, {n: n + 1})), *facts)
    return Fact(z3.Implies(n >= 0, claim), _SEAL)


@final
class Theorem:
    """Hypotheses that can all hold, and a conclusion that follows from them."""

    def __init__(self, given: Term, claim: Term, *facts: Fact, sizes: dict[Term, int]) -> None:
        # At these sizes every sum is written out, so that Z3 must find a true example.
        example = _put(given, {n: z3.IntVal(size) for n, size in sizes.items()})
        _require(not _expand(example)[1], "the hypotheses cannot be written out")
        _require(_solve(example) == z3.sat, "no example meets the hypotheses")
        self.fact = prove(z3.Implies(given, claim), *facts)


def _solve(formula: Term) -> Any:
    """Each of two procedures is quick where the other is slow, so they take turns."""
    for limit, procedure in product(TIME_LIMITS_MS, ["qfnra-nlsat", "smt"]):
        solver = z3.Tactic(procedure).solver()
        solver.set(timeout=limit)
        solver.add(_expand(formula)[0])
        if (answer := solver.check()) != z3.unknown:
            break
    return answer


_expansions: dict[int, tuple[Term, tuple[Term, bool]]] = {}


def _expand(term: Term) -> tuple[Term, bool]:
    """The term without sums and quantifiers, and whether an unknown had to stand for one."""
    if term.get_id() not in _expansions:  # keeping the term stops Z3 from reusing its id
        _expansions[term.get_id()] = term, _expand_anew(term)
    return _expansions[term.get_id()][1]


def _expand_anew(term: Term) -> tuple[Term, bool]:
    if z3.is_quantifier(term):
        return z3.FreshConst(term.sort()), True
    head, parts = term.decl(), term.children()
    if head.kind() == z3.Z3_OP_SELECT and z3.is_quantifier(parts[0]):  # (λi. body)[k]
        return _expand(z3.substitute_vars(parts[0].body(), *reversed(parts[1:])))
    if head in _FOLDS:
        (empty, join), (items, size) = _FOLDS[head], parts
        if z3.is_int_value(size) and size.as_long() <= 0:
            return empty, False
        if z3.is_int_value(size) or (z3.is_add(size) and size.eq(size.arg(0) + 1)):
            last = z3.simplify(size - 1)
            return _expand(z3.If(last >= 0, join(head(items, last), items[last]), empty))
        return z3.FreshConst(term.sort()), True
    if not parts:
        return term, False
    expanded, hidden = zip(*map(_expand, parts), strict=True)
    return head(*expanded), any(hidden)


def _put(term: Term, values: dict[Term, Term]) -> Term:
    _require(all(map(_is_variable, values)), "not a variable")
    return z3.substitute(term, *values.items())


def _is_variable(term: Term) -> bool:
    return bool(z3.is_const(term) and term.decl().kind() == z3.Z3_OP_UNINTERPRETED)


def _formula(fact: Fact) -> Term:
    _require(isinstance(fact, Fact), "only facts can be assumed")
    return fact.formula


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Unproved(complaint)
