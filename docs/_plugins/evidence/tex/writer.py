"""Finds the notation that fits a term. What has none is refused."""

from _plugins.evidence.tex.abbreviations import abbreviated
from _plugins.evidence.tex.arithmetic import calculated
from _plugins.evidence.tex.chance import random
from _plugins.evidence.tex.levels import Tex
from _plugins.evidence.tex.logic import each_conjunct, logical
from _plugins.evidence.tex.sorts import refuse_hidden_sorts
from reference_impl.proofs.core import Term
from reference_impl.proofs.core.language import by_term


@by_term
def write(term: Term) -> Tex:
    for notation in (abbreviated, random, logical, calculated):
        if tex := notation(term, write):
            return tex
    raise ValueError(f"there is no notation for {term}")


def clauses(formula: Term) -> list[Tex]:
    """The formula as a list of things that all hold."""
    refuse_hidden_sorts(formula)
    whole = abbreviated(formula, write)
    return [whole] if whole else each_conjunct(formula, write)
