"""The core accepts what follows, and nothing else."""

import dataclasses

import pytest
import z3
from z3 import And, ForAll, Implies, Lambda

from reference_impl.proofs import core
from reference_impl.proofs.core import (
    SUM,
    Fact,
    Theorem,
    Unproved,
    define,
    generalize,
    induction,
    instance,
    prove,
    specialize,
)
from reference_impl.proofs.lemmas import always, sample, theorem
from reference_impl.proofs.notation import (
    ONE,
    SAMPLE,
    WEIGHTS,
    Y,
    a,
    b,
    every,
    i,
    j,
    k,
    n,
    put,
    total,
    y,
)

FALSE = z3.BoolVal(False)
refuted = pytest.raises(Unproved, match="Z3 answers sat")


def test_a_false_lemma_is_rejected():
    prove(a * a >= 0)
    with refuted:
        prove(a * a > 0)


def test_induction_reaches_every_n():
    gauss = induction(n, 2 * SUM(Lambda(i, z3.ToReal(i)), n) == n * (n - 1))
    hundred = SUM(Lambda(i, z3.ToReal(i)), k) == 4950
    prove(Implies(k == 100, hundred), instance(gauss, {n: k}))
    with refuted:
        prove(Implies(k == 100, hundred))


def test_a_false_induction_step_is_rejected():
    with refuted:
        induction(n, SUM(Lambda(i, ONE), n) <= 1000)  # true of every small n
    with refuted:
        always(total(y) >= 0)


def test_a_false_base_case_is_rejected():
    with refuted:
        induction(n, SUM(Lambda(i, ONE), n) == n + 1)


def test_induction_says_nothing_of_negative_or_fractional_sizes():
    with refuted:
        prove(n >= 0, induction(n, n >= 0))
    with pytest.raises(Unproved, match="integer"):
        induction(a, a != z3.Q(1, 2))


def test_a_sum_that_depends_on_n_inside_is_not_taken_for_the_shorter_one():
    with refuted:
        induction(n, SUM(Lambda(i, z3.ToReal(n)), n) == n * (n + 1) / 2)


@pytest.mark.parametrize(
    "hypotheses",
    [
        And(a > 0, a < 0),
        And(WEIGHTS, total(ONE) < 0),  # hidden in a sum
        And(SAMPLE, every(y > 0), total(y) <= 0),
        And(j == k, Y[j] != Y[k]),
        2 * k == 1,
    ],
    ids=["plain", "negative weight", "negative mean", "one point twice", "half an index"],
)
def test_contradictory_hypotheses_are_rejected(hypotheses):
    with pytest.raises(Unproved, match="no example"):
        theorem(hypotheses, z3.BoolVal(True))


@pytest.mark.parametrize("hypotheses", [ForAll(a, a > 0), total(y * y) < 0])
def test_hypotheses_that_cannot_be_checked_are_rejected(hypotheses):
    with pytest.raises(Unproved, match="cannot be written out"):
        Theorem(hypotheses, z3.BoolVal(True), sizes={})


def test_an_answer_of_unknown_is_rejected(monkeypatch):
    monkeypatch.setattr(core, "TIME_LIMITS_MS", (100,))
    p, q, r = z3.Ints("p q r")
    fermat = And(p > 0, q > 0, p * p * p + q * q * q == r * r * r)
    with pytest.raises(Unproved, match="Z3 answers unknown"):
        prove(z3.Not(fermat))
    with pytest.raises(Unproved, match="no example"):
        theorem(fermat, z3.BoolVal(True))


def test_a_fact_cannot_be_made_or_changed_outside_the_core():
    fact = prove(a == a)
    with pytest.raises(Unproved, match="only the core"):
        Fact(FALSE, object())
    with pytest.raises(dataclasses.FrozenInstanceError):
        fact.formula = FALSE
    with pytest.raises((TypeError, ValueError), match="seal"):
        dataclasses.replace(fact, formula=FALSE)


def test_a_bare_formula_cannot_be_assumed():
    with pytest.raises(Unproved, match="only facts"):
        prove(FALSE, FALSE)


def test_only_variables_can_be_instantiated():
    with pytest.raises(Unproved, match="not a variable"):
        instance(prove(a * a >= 0), {a * a: b})
    with pytest.raises(Unproved, match="not a variable"):
        instance(prove(ONE > 0), {ONE: b})


def test_an_instance_is_not_captured_by_a_quantifier():
    at_next = instance(specialize(a, a <= b), {a: b + 1})
    no_greatest = prove(z3.Not(ForAll(a, a <= b)), at_next)
    with refuted:
        prove(z3.Not(ForAll(a, a <= a)), instance(no_greatest, {b: a}))


def test_only_unknown_functions_can_be_defined():
    f = z3.Function("f", z3.RealSort(), z3.RealSort())
    fact = prove(Implies(a == b, f(a) == f(b)))
    assert define(fact, f(a), a * a).formula.eq(Implies(a == b, a * a == b * b))
    for call in (a + b, SUM(Y, n)):
        with pytest.raises(Unproved, match="not unknown"):
            define(fact, call, a)


def test_a_variable_of_the_hypotheses_cannot_be_generalized():
    generalize(prove(Implies(b > 0, a * a + b > 0)), a)
    for hypothesis in (a > 0, total(a) > 0):
        with pytest.raises(Unproved, match="not arbitrary"):
            generalize(prove(Implies(hypothesis, hypothesis)), a)


def test_a_sum_over_given_data_is_written_out():
    data = sample([1, 2, "1/2"], weights=[3, 0, 4])
    prove(put(And(total(y) == 5, every(y > 0), z3.Not(every(y < 2))), data))
    with refuted:
        prove(put(total(y) == 7, data))
