"""Connectives, quantifiers and comparisons."""

import z3

from _plugins.evidence.tex.levels import BOTH, EITHER, LOGIC, RELATION, SUM, Tex, Writer
from _plugins.evidence.tex.patterns import unused
from reference_impl.proofs.core import Term
from reference_impl.proofs.core.language import ALMOST_SURELY, BOOL, opened
from reference_impl.proofs.lemmas import logic as lemmas
from reference_impl.proofs.lemmas.expectations import opened_event

Comparison = tuple[Term, str, Term]

AND, OR = r" \mathrel{\text{and}} ", r" \mathrel{\text{or}} "
_SIGNS = {
    z3.Z3_OP_LE: r"\le",
    z3.Z3_OP_GE: r"\ge",
    z3.Z3_OP_LT: "<",
    z3.Z3_OP_GT: ">",
    z3.Z3_OP_EQ: "=",
    z3.Z3_OP_DISTINCT: r"\ne",
}
_MIRRORED = {r"\le": r"\ge", r"\ge": r"\le", "<": ">", ">": "<", "=": "=", r"\ne": r"\ne"}
_DENIED = {r"\le": ">", r"\ge": "<", "<": r"\ge", ">": r"\le", "=": r"\ne", r"\ne": "="}


def logical(term: Term, write: Writer) -> Tex | None:
    if z3.is_quantifier(term):
        return _quantified(term, write) if term.is_forall() else None
    if comparison := _comparison(term):
        return Tex(_chain([comparison], write), RELATION)
    parts = term.children()
    if z3.is_and(term) or z3.is_true(term):
        return _joined(AND, each_conjunct(term, write) or [Tex(r"\text{true}", RELATION)], BOTH)
    if z3.is_or(term) and parts:
        return _joined(OR, [*map(write, parts)], EITHER)
    if z3.is_implies(term):
        sides = parts if conjuncts(parts[0]) else parts[1:]
        return _joined(r" \implies ", [*map(write, sides)], LOGIC, at=EITHER)
    if z3.is_eq(term) and parts[0].sort() == BOOL:
        return _joined(r" \iff ", [*map(write, parts)], LOGIC, at=EITHER)
    if z3.is_not(term) and z3.is_quantifier(parts[0]) and z3.is_not(parts[0].body()):
        return _quantified(parts[0], write, exists=True)
    if z3.is_not(term):
        return Tex(rf"\text{{not }} {write(parts[0]).at(SUM)}", RELATION)
    return None


def conjuncts(formula: Term) -> list[Term]:
    """Without those that say nothing."""
    return [part for part in lemmas.conjuncts(formula) if not _is_surely_nothing(part)]


def _is_surely_nothing(formula: Term) -> bool:
    is_sure = z3.is_app(formula) and formula.decl() == ALMOST_SURELY
    return is_sure and z3.is_quantifier(formula.arg(1)) and not conjuncts(opened_event(formula))


def each_conjunct(formula: Term, write: Writer) -> list[Tex]:
    """Neighbours such as θ > 0 and θ < 1 become one chain."""
    written: list[Tex] = []
    waiting = None
    for part in unabbreviated(formula, write):
        this = _rising(part)
        if waiting and this and (waiting[2].eq(this[0]) or this[2].eq(waiting[0])):
            pair = [waiting, this] if waiting[2].eq(this[0]) else [this, waiting]
            written[-1], waiting = Tex(_chain(pair, write), RELATION), None
        else:
            written.append(write(part))
            waiting = this
    return written


def unabbreviated(formula: Term, write: Writer) -> list[Term]:
    """The conjuncts, except that one with a name of its own, such as "is least", stays whole."""
    parts = formula.children() if z3.is_and(formula) else [formula]
    return [
        each
        for part in parts
        if conjuncts(part)
        for each in (
            unabbreviated(part, write) if z3.is_and(part) and write(part).level == BOTH else [part]
        )
    ]


def _joined(word: str, parts: list[Tex], level: int, at: int = RELATION) -> Tex:
    return Tex(word.join(part.at(at) for part in parts), level) if parts[1:] else parts[0]


def _quantified(for_all: Term, write: Writer, exists: bool = False) -> Tex:
    variable = unused(for_all.var_name(0), for_all.var_sort(0), for_all)
    body = opened(for_all, variable)
    sign, body = (r"\exists", body.arg(0)) if exists else (r"\forall", body)
    return Tex(rf"{sign} {write(variable).text} \colon {write(body).text}", LOGIC)


def _comparison(term: Term) -> Comparison | None:
    """With a − b ≥ 0 as a ≥ b, and a numeral on the right."""
    if z3.is_not(term) and (denied := _comparison(term.arg(0))):
        return denied[0], _DENIED[denied[1]], denied[2]
    if not z3.is_app(term) or term.decl().kind() not in _SIGNS or term.num_args() != 2:
        return None
    (left, right), sign = term.children(), _SIGNS[term.decl().kind()]
    if left.sort() == BOOL:
        return None
    if _is_numeral(left):
        left, sign, right = right, _MIRRORED[sign], left
    if z3.is_sub(left) and left.num_args() == 2 and _is_numeral(right) and right.as_string() == "0":
        left, right = left.children()
    return (right, _MIRRORED[sign], left) if _is_numeral(left) else (left, sign, right)


def _rising(term: Term) -> Comparison | None:
    if (comparison := _comparison(term)) is None or comparison[1] in ("=", r"\ne"):
        return None
    left, sign, right = comparison
    return comparison if sign in ("<", r"\le") else (right, _MIRRORED[sign], left)


def _chain(links: list[Comparison], write: Writer) -> str:
    return write(links[0][0]).text + "".join(f" {sign} {write(end).text}" for _, sign, end in links)


def _is_numeral(term: Term) -> bool:
    return bool(z3.is_rational_value(term) or z3.is_int_value(term))
