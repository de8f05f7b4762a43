"""What a fact may say. Every unknown function and array in it ranges over the measurable ones."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import z3

Term = Any
Result = TypeVar("Result")

BOOL, INT, REAL = z3.BoolSort(), z3.IntSort(), z3.RealSort()
VECTOR, FUNCTION = z3.ArraySort(INT, REAL), z3.ArraySort(REAL, REAL)
EVENT = z3.ArraySort(REAL, BOOL)
# A law is a probability distribution of the outcome ω, and a random variable is a term in ω.
# One real number can encode any label, vector or sequence, so ω is real.
LAW, ACTION = z3.DeclareSort("law"), z3.DeclareSort("action")
P, OMEGA = z3.Const("P", LAW), z3.Real("ω")

SUM = z3.Function("sum", VECTOR, INT, REAL)  # f[1] + … + f[n]
EXPECTATION = z3.Function("E", LAW, FUNCTION, REAL)  # some number, if f is not integrable
INTEGRABLE = z3.Function("integrable", LAW, FUNCTION, BOOL)
ALMOST_SURELY = z3.Function("almost surely", LAW, EVENT, BOOL)
WEIGHTED = z3.Function("weighted", VECTOR, INT, LAW)  # on 1, …, n, in proportion to the weights
# The law given X = x. That it is measurable in all three belongs to the fact "conditional laws".
CONDITIONED = z3.Function("conditioned", LAW, FUNCTION, REAL, LAW)
LOG, EXP = (z3.Function(name, REAL, REAL) for name in ("log", "exp"))
KNOWN = {SUM, EXPECTATION, INTEGRABLE, ALMOST_SURELY, WEIGHTED, CONDITIONED, LOG, EXP}

SCALARS = {BOOL, INT, REAL}
_SORTS = {*SCALARS, LAW, ACTION, VECTOR, FUNCTION, EVENT, z3.ArraySort(INT, FUNCTION)}
_OPERATORS = {
    *(z3.Z3_OP_TRUE, z3.Z3_OP_FALSE, z3.Z3_OP_AND, z3.Z3_OP_OR, z3.Z3_OP_NOT, z3.Z3_OP_IMPLIES),
    *(z3.Z3_OP_EQ, z3.Z3_OP_DISTINCT, z3.Z3_OP_LE, z3.Z3_OP_GE, z3.Z3_OP_LT, z3.Z3_OP_GT),
    *(z3.Z3_OP_ANUM, z3.Z3_OP_ADD, z3.Z3_OP_SUB, z3.Z3_OP_UMINUS, z3.Z3_OP_MUL, z3.Z3_OP_DIV),
    *(z3.Z3_OP_TO_REAL, z3.Z3_OP_ITE, z3.Z3_OP_SELECT, z3.Z3_OP_STORE, z3.Z3_OP_CONST_ARRAY),
    z3.Z3_OP_UNINTERPRETED,
}


class Unproved(Exception):
    """A step of a proof was not accepted."""


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Unproved(complaint)


def by_term(function: Callable[[Term], Result]) -> Callable[[Term], Result]:
    """Remember the result for each term. Keeping the term stops Z3 from reusing its id."""
    results: dict[int, tuple[Term, Result]] = {}

    @wraps(function)
    def remembering(term: Term) -> Result:
        require(z3.is_expr(term) and term.ctx is BOOL.ctx, "not a term of Z3's main context")
        if (key := term.get_id()) not in results:
            results[key] = term, function(term)
        return results[key][1]

    return remembering


def checked(term: Term, *, measurable: bool = False) -> Term:
    """The term, if all of it is in the language."""
    unbound, is_measurable = _inspect(term)
    require(not unbound, "a bound variable has no binder")
    require(is_measurable or not measurable, "this term may not be measurable")
    return term


@by_term
def _inspect(term: Term) -> tuple[set[tuple[int, Term]], bool]:
    """Its variables that lack a binder, and whether it is free of ∀ over an uncountable set."""
    require(term.sort() in _SORTS, f"the sort {term.sort()} is not in the language")
    if z3.is_var(term):
        return {(z3.get_var_index(term), term.sort())}, True
    if z3.is_quantifier(term):
        require(term.num_vars() == 1 and not term.is_exists(), "write one ∀ or λ at a time")
        sort, (unbound, is_measurable) = term.var_sort(0), _inspect(term.body())
        require(sort in _SORTS, f"the sort {sort} is not in the language")
        require(all(depth or each == sort for depth, each in unbound), "a binder of another sort")
        outer = {(depth - 1, each) for depth, each in unbound if depth}
        return outer, is_measurable and (term.is_lambda() or sort == INT)
    head, parts = term.decl(), term.children()
    require(head.kind() != z3.Z3_OP_IDIV, "integers divide with rounding: make one of them real")
    require(head.kind() in _OPERATORS, f"the operator {head.name()} is not in the language")
    if z3.is_eq(term) or z3.is_distinct(term):
        require(parts[0].sort() in SCALARS, "only numbers and truths can be equal")
    if is_unknown(head):
        require(not head.name().startswith("stand-in!"), "this name is the core's own")
        takes = {part.sort() for part in parts}
        require(takes <= {INT, REAL, VECTOR, ACTION}, f"{head.name()} cannot take {takes}")
    found = [_inspect(part) for part in parts]
    is_measurable = all(each for _, each in found)
    is_logic = all(part.sort() == BOOL for part in (term, *parts)) or head == ALMOST_SURELY
    require(is_measurable or is_logic, "this term may not be measurable")
    return set().union(*(unbound for unbound, _ in found)), is_measurable


def is_unknown(function: Term) -> bool:
    return bool(function.kind() == z3.Z3_OP_UNINTERPRETED) and function not in KNOWN


def stand_in(term: Term) -> Term:
    """A variable of the same sort that is in no fact."""
    return z3.FreshConst(term.sort(), "stand-in")


def put(term: Term, values: dict[Term, Term]) -> Term:
    """Terms in place of variables, all at once. No binder captures them."""
    require(all(z3.is_const(name) and is_unknown(name.decl()) for name in values), "not a variable")
    return z3.substitute(term, *values.items())


def put_function(term: Term, call: Term, body: Term) -> Term:
    """The term once `call`, say f(u, v), means `body`."""
    require(z3.is_app(call) and is_unknown(call.decl()), "not unknown")
    require(call.sort() == body.sort(), "the body is of another sort")
    places = {name: z3.Var(place, name.sort()) for place, name in enumerate(call.children())}
    return z3.substitute_funs(term, (call.decl(), put(body, places)))


def opened(binder: Term, value: Term) -> Term:
    """The body of a ∀ or a λ, at this value."""
    require(z3.is_quantifier(binder) and value.sort() == binder.var_sort(0), "cannot be opened")
    return z3.substitute_vars(binder.body(), value)


def mentions(term: Term, variable: Term) -> bool:
    return not put(term, {variable: stand_in(variable)}).eq(term)


def bound(binder: Callable[[Term, Term], Term], name: Term, body: Callable[[Term], Term]) -> Term:
    """Bind the argument of `body` under this name. Other uses of the name stay free."""
    inside, outside = stand_in(name), stand_in(name)
    return put(binder(name, put(body(inside), {name: outside, inside: name})), {outside: name})


def exists(variable: Term, condition: Term) -> Term:
    return z3.Not(z3.ForAll(variable, z3.Not(condition)))


def for_small(condition: Callable[[Term], Term]) -> Term:
    """The condition holds for all small enough h > 0."""

    def up_to(r: Term) -> Term:
        return bound(
            z3.ForAll, z3.Real("h"), lambda h: z3.Implies(z3.And(h > 0, h <= r), condition(h))
        )

    return bound(exists, z3.Real("r"), lambda r: z3.And(r > 0, up_to(r)))


def size(number: Term) -> Term:
    return z3.If(number >= 0, number, -number)


def E(variable: Term) -> Term:
    return EXPECTATION(P, z3.Lambda(OMEGA, variable))


def integrable(variable: Term) -> Term:
    return INTEGRABLE(P, z3.Lambda(OMEGA, variable))


def surely(event: Term) -> Term:
    """With probability 1."""
    return ALMOST_SURELY(P, z3.Lambda(OMEGA, event))
