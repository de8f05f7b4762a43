"""What `sorted`, `sqrt` and `max` are taken to do. Each gives its result, and what holds of it."""

import z3
from z3 import And, ForAll, Implies, Lambda

from ..core import Term
from ..core.language import FUNCTION, INT, REAL, SUM, exists
from .values import KEY, OWN, PLACE, Dict, List, for_all, substituted

LATER, ANY_FUNCTION = z3.Int("j"), z3.Const("f", FUNCTION)
SOURCE = z3.Function(f"{OWN}source", INT, INT)(PLACE)
ROOT, GREATEST_AT = z3.Reals(f"{OWN}root {OWN}greatest")


def of_sorted(pairs: List) -> tuple[List, Term]:
    """The pairs (a, b) rise in a, each is one of those given, and no Σ b·f(a) has changed."""
    count, (a, b) = pairs.length, pairs.item
    first, second = (z3.Function(f"{OWN}sorted{place}", INT, REAL) for place in (1, 2))
    rising = Implies(And(PLACE >= 1, PLACE <= LATER, count >= LATER), first(PLACE) <= first(LATER))
    was_a, was_b = substituted(pairs.item, PLACE, SOURCE)
    is_given = And(SOURCE >= 1, count >= SOURCE, first(PLACE) == was_a, second(PLACE) == was_b)
    before = SUM(Lambda(PLACE, b * ANY_FUNCTION[a]), count)
    after = SUM(Lambda(PLACE, second(PLACE) * ANY_FUNCTION[first(PLACE)]), count)
    return List(count, (first(PLACE), second(PLACE))), And(
        for_all((PLACE, LATER), rising),
        ForAll(PLACE, Implies(And(PLACE >= 1, count >= PLACE), is_given)),
        ForAll(ANY_FUNCTION, after == before),
    )


def of_sqrt(number: Term) -> tuple[Term, Term]:
    """The exact root. Python rounds it, and needs the number to be within the range of floats."""
    return ROOT, Implies(number >= 0, And(ROOT >= 0, number == ROOT * ROOT))


def of_max(table: Dict) -> tuple[Term, Term]:
    """If the dict has a key, the result is one of its values, and no value is greater."""
    top = substituted(table, KEY, GREATEST_AT)
    is_greatest = And(top.has, ForAll(KEY, Implies(table.has, table.item <= top.item)))
    return top.item, Implies(exists(KEY, table.has), is_greatest)
