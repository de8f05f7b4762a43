"""Finds out whether a term is an instance of a definition."""

from collections.abc import Iterator

import z3

from reference_impl.proofs.core import Term
from reference_impl.proofs.core.language import by_term, is_unknown, opened, put, put_function


def hole(name: str, *sorts: Term) -> Term:
    """A term of one sort, or a function from the first sort to the second."""
    return z3.Function(f"?{name}", *sorts) if sorts[1:] else z3.Const(f"?{name}", *sorts)


def match(pattern: Term, term: Term) -> dict[str, Term] | None:
    """How to fill the holes so that the pattern is the term, if there is a way.

    Every function is given by its value at one variable, which is found under the key ".".
    The search only guesses. A guess counts if filling it in gives back the very term.
    """
    found: dict[str, Term] = {}
    while guess := next(_guesses(pattern, term, frozenset()), None):
        call, body = guess
        pattern = put_function(pattern, call, body)
        variable = {each: found.setdefault(".", each) for each in call.children()}
        found[call.decl().name().removeprefix("?")] = put(body, variable)
    return found if is_same(pattern, term) else None


def _guesses(pattern: Term, term: Term, bound: frozenset[int]) -> Iterator[tuple[Term, Term]]:
    if pattern.sort() != term.sort() or not any(name[0] == "?" for name in names_in(pattern)):
        return
    if z3.is_quantifier(pattern):
        if z3.is_quantifier(term) and term.var_sort(0) == pattern.var_sort(0):
            variable = unused(term.var_name(0), term.var_sort(0), pattern, term)
            inside = bound | {variable.get_id()}
            yield from _guesses(opened(pattern, variable), opened(term, variable), inside)
    elif pattern.decl().name().startswith("?"):
        if all(argument.get_id() in bound for argument in pattern.children()):
            yield pattern, term
    elif z3.is_app(term) and pattern.decl() == term.decl():
        for ours, theirs in zip(pattern.children(), term.children(), strict=False):
            yield from _guesses(ours, theirs, bound)


def is_same(one: Term, other: Term) -> bool:
    """Equal, but for the names of bound variables."""
    if one.eq(other):
        return True
    if z3.is_quantifier(one) and z3.is_quantifier(other):
        kinds = [(each.is_lambda(), each.var_sort(0)) for each in (one, other)]
        return kinds[0] == kinds[1] and is_same(one.body(), other.body())
    if z3.is_app(one) and z3.is_app(other) and one.num_args() == other.num_args():
        return one.decl() == other.decl() and all(map(is_same, one.children(), other.children()))
    return False


def unused(name: str, sort: Term, *terms: Term) -> Term:
    """A variable of this name, with as many primes as tell it from the unknowns of the terms."""
    while any(name in names_in(term) for term in terms):
        name += "′"
    return z3.Const(name, sort)


@by_term
def names_in(term: Term) -> frozenset[str]:
    own = [term.decl().name()] if z3.is_app(term) and is_unknown(term.decl()) else []
    return frozenset(own).union(*map(names_in, term.children()))
