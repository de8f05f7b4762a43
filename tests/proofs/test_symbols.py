"""The wrapper reads a formula as NumPy does, or refuses it."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import z3

import reference_impl as ri
from reference_impl.proofs.core import Unproved
from reference_impl.proofs.core.language import EXP, LOG
from reference_impl.proofs.notation import put, slope, tau, theta, value
from reference_impl.proofs.symbols import Symbol, term_of, with_symbols
from tests.theorems.definitions import exp, log
from tests.theorems.families import FAMILIES

THIRD = Fraction(1, 3)
NUMBERS = [
    Fraction(-1),
    Fraction(0),
    THIRD,
    Fraction(1, 2),
    Fraction(2, 3),
    Fraction(1),
    Fraction(7),
]
x, y = Symbol(theta), z3.Real("y")


def number(term, values):
    exact = {name: z3.RealVal(each) for name, each in values.items()}
    return z3.simplify(with_curves_taken(z3.simplify(put(term, exact)))).as_fraction()


def with_curves_taken(term):
    if function := {LOG: log, EXP: exp}.get(term.decl()):
        return z3.RealVal(function(number(term.arg(0), {})))
    return term.decl()(*map(with_curves_taken, term.children())) if term.children() else term


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.kind.__name__)
def test_a_loss_on_symbols_agrees_with_the_loss_on_fractions(family):
    names = vars(family.examples[0])
    shipped = family.kind(**dict.fromkeys(names, THIRD))
    symbolic = with_symbols(family.kind, z3.And(tau > 0, tau < 1), **dict.fromkeys(names, tau))
    allowed = (filter(region.holds, NUMBERS) for region in (family.predictions, family.outcomes))
    for prediction, outcome in product(*allowed):
        values = {theta: prediction, y: outcome, tau: THIRD}
        expected = number(value(symbolic, theta, y), values)
        assert family.is_reported(shipped.value(prediction, outcome), expected)
        for side in (-1, 1):
            expected = number(slope(symbolic, theta, side, y), values)
            assert family.is_slope(shipped.slope(prediction, outcome, side), expected)


@pytest.mark.parametrize(
    "formula",
    [
        lambda u: np.where(u > 2, 1, 0) / 2,  # Z3 would divide these integers to 0
        lambda u: np.where(u < 3, u**0, u**-2),
        lambda u: np.where(u <= 3, 1 - u, 5),
        lambda u: np.where(u == 3, 1 / u, 5) + np.where(u != 3, 7, THIRD * u),
        lambda u: np.maximum(abs(-u), 4) - np.minimum(u**3, 4),
    ],
)
def test_a_formula_keeps_its_meaning(formula):
    assert number(term_of(formula(x)), {theta: 3}) == formula(Fraction(3))


@pytest.mark.parametrize(
    ("formula", "complaint"),
    [
        (lambda: 1 if x == 0 else 2, "cannot branch"),
        (lambda: max(x, 0), "cannot branch"),
        (lambda: x * 0.1, "not exact"),
        (lambda: x**0.5, "not an integer"),
        (lambda: x // 2, "no meaning"),
        (lambda: np.sin(x), "no meaning"),
        (lambda: (x > 0) + (x > 1), "sum of two truth values"),
        (lambda: np.clip(x, 0, 1), "no meaning"),
        (lambda: np.add(x, 1, dtype=int), "no meaning"),
    ],
)
def test_what_could_be_misread_is_refused(formula, complaint):
    with pytest.raises(TypeError, match=complaint):
        formula()


def test_a_constructor_must_accept_every_parameter_that_a_proof_speaks_of():
    with pytest.raises(Unproved):
        with_symbols(ri.Expectile, z3.And(tau >= 0, tau < 1), tau=tau)
    with pytest.raises(ValueError, match="must be positive"):
        with_symbols(ri.Huber, tau < 0, delta=tau)
