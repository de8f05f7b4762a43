"""The TeX shows no sorts, so a reader must be able to tell an integer by its letter."""

import z3

from reference_impl.proofs.core import Term
from reference_impl.proofs.core.language import INT, by_term, is_unknown

INTEGERS = "ijkmnd"


@by_term
def refuse_hidden_sorts(term: Term) -> None:
    if z3.is_quantifier(term):
        _require_fitting(term.var_name(0), term.var_sort(0))
    elif z3.is_app(term) and is_unknown(term.decl()):
        _require_fitting(term.decl().name(), term.sort())
    for part in term.children():
        refuse_hidden_sorts(part)


def _require_fitting(name: str, sort: Term) -> None:
    if (name.rstrip("′") in [*INTEGERS]) != (sort == INT):
        raise ValueError(
            f"{name} is of the sort {sort}, but the integers are just {', '.join(INTEGERS)}"
        )
