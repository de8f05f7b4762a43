"""A statement means what it reads as."""

from fractions import Fraction

import pytest
import z3
from z3 import And, ForAll, If, Implies, Lambda, Not, Or

import reference_impl as ri
from reference_impl.proofs.core import Unproved, instance, prove
from reference_impl.proofs.core.analysis import given_input
from reference_impl.proofs.core.language import EXP, INT, LOG, WEIGHTED, P
from reference_impl.proofs.lemmas.expectations import expect, outcomewise
from reference_impl.proofs.lemmas.logic import derive, exhibit, show
from reference_impl.proofs.notation import (
    EQUAL_WEIGHTS,
    FALSE,
    IS_SAMPLE,
    OMEGA,
    ONE,
    SAMPLE,
    TRUE,
    ZERO,
    E,
    F,
    W,
    Y,
    a,
    b,
    exists,
    i,
    is_best_predictor,
    j,
    k,
    minimizes,
    n,
    put,
    risk,
    surely,
    tau,
    theta,
    value,
    x,
    y,
)
from reference_impl.proofs.proof import proves
from reference_impl.proofs.statement import Statement
from tests.proofs.model import Model

NEVER = And(a > 0, a < 0)
no_example = pytest.raises(Unproved, match="no example")


@pytest.mark.parametrize("point", [Y(i), y], ids=["an index", "the outcome"])
def test_a_prediction_is_not_captured_by_the_average(point):
    on_1_2_3 = put(risk(ri.Square(), point), {P: WEIGHTED(EQUAL_WEIGHTS, 3)})
    at_first = put(on_1_2_3, {i: z3.IntVal(1), OMEGA: ONE})
    with_data = z3.substitute_funs(at_first, (Y, z3.Var(0, z3.RealSort())))
    assert Model(0).value(with_data) == Fraction(0 + 1 + 4, 3)


def test_a_loss_divides_integers_as_numbers():
    assert prove(value(ri.Percentage(), z3.IntVal(1), z3.IntVal(2)) == z3.Q(1, 2))


def test_a_quotient_of_integers_is_refused():
    with pytest.raises(Unproved, match="integers divide with rounding"):
        Statement(And(k == 1, n == 2, tau == k / n), tau == 0)


@pytest.mark.parametrize("loss", [ri.Percentage(), ri.Fractional()], ids=str)
def test_a_minimizer_and_a_best_predictor_lie_in_the_domain(loss):
    assert derive(minimizes(loss, theta), theta > 0)
    assert outcomewise(is_best_predictor(loss), F[x] > 0)


@pytest.mark.parametrize(
    "given",
    [
        NEVER,
        E(y * y) < 0,
        And(surely(y > 0), E(y) <= 0),
        And(IS_SAMPLE, put(E(ONE), {P: SAMPLE}) != 1),
        And(j == k, W[j] != W[k]),
        ForAll(a, a > 0),
        2 * k == 1,
        given_input(E(ONE), a) == 0,
        put(E(ONE), {P: WEIGHTED(z3.K(INT, ZERO), n)}) == 0,
    ],
    ids=lambda given: " ".join(str(given).split())[:40],
)
def test_impossible_hypotheses_are_refused(given):
    with no_example:
        Statement(given, TRUE)


@pytest.mark.parametrize(
    "claim",
    [
        Implies(NEVER, FALSE),
        Implies(b < 0, FALSE),  # against the hypothesis
        Implies(a > 0, Implies(a < 0, FALSE)),
        And(b > 0, Implies(NEVER, FALSE)),
        Or(Not(NEVER), FALSE),
        Not(And(NEVER, E(y) == 42)),
        If(NEVER, FALSE, TRUE),
        NEVER == FALSE,
        ForAll(a, Implies(NEVER, FALSE)),
        Lambda(a, Implies(NEVER, FALSE))[b],
    ],
    ids=lambda claim: " ".join(str(claim).split())[:40],
)
def test_an_impossible_premise_inside_the_claim_is_refused(claim):
    fact = show(b > 0, claim, names=[a]) if not z3.is_select(claim) else prove(claim)
    with no_example:
        Statement(b > 0, claim, fact)


def test_an_impossible_premise_inside_an_almost_sure_event_is_refused():
    event = Implies(y * y < 0, FALSE)
    with no_example:
        Statement(TRUE, surely(event), outcomewise(TRUE, event))


def test_an_implication_cannot_stand_for_a_witness():
    claim = exists(a, Implies(a > 0, E(y) == 42))
    with pytest.raises(Unproved, match="join them by And"):
        Statement(TRUE, claim, exhibit(claim, ZERO))


def test_a_random_term_cannot_stand_outside_an_expectation():
    with pytest.raises(Unproved, match="outside E"):
        Statement(y > 0, y >= 0)


def test_possible_premises_are_accepted():
    fact = instance(expect(surely(y > a), E(If(y > a, ONE, 0)) == 1), {a: b})
    assert Statement(b > 0, fact.formula, fact).given.eq(b > 0)


def test_an_example_may_not_invent_the_values_of_log_and_exp():
    for impossible in EXP(a) < 0, LOG(ONE) == 1, ForAll(a, EXP(a) == 1):
        with pytest.raises(Unproved, match="no example meets a premise"):
            Statement(impossible, TRUE)
    assert Statement(a == LOG(b), TRUE, example={a: LOG(ONE), b: ONE})


@pytest.mark.parametrize("statements", [[], [True]])
def test_a_proof_that_yields_no_statement_fails(statements):
    with pytest.raises(Unproved, match="must yield statements"):
        proves("thm-empty", part=1)(lambda: iter(statements)).run()
