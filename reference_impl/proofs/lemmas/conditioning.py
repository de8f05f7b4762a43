"""From the conditional law at each input to the joint law, and back."""

from functools import cache

import z3
from z3 import And, ForAll, Implies, Lambda, Not

from ..core import Fact, Term, define, instance
from ..core.analysis import (
    ANY_FAMILY,
    ANY_RELATION,
    CONDITIONAL_LAWS,
    MEASURABLE_CHOICE,
    given_input,
)
from ..core.language import ALMOST_SURELY, FUNCTION, INTEGRABLE, P
from ..core.rules import ANY_EVENT
from ..notation import (
    OMEGA,
    TRUE,
    D,
    E,
    F,
    G,
    I,
    a,
    at_input,
    c,
    exists,
    integrable,
    is_best_predictor,
    is_finite,
    is_predictor,
    minimizes,
    only,
    put,
    risk,
    surely,
    t,
    theta,
    u,
    value,
    x,
    y,
)
from .expectations import at_some_outcome, expect, finite, only_if_surely, opened_event, outcomewise
from .logic import conclusion, conjuncts, derive, exhibit, obtain, show, such_that, use
from .setting import Setting
from .slopes import LOSS, RISKS_ARE_FINITE, for_loss

STAR = z3.Const("f*", FUNCTION)
NEVER_NEGATIVE = ForAll(theta, ForAll(u, Implies(And(I(theta), D(u)), value(LOSS, theta, u) >= 0)))
ANY_LOSS = And(NEVER_NEGATIVE, surely(D(y)))


def locally(fact: Fact, predictor: Term = F) -> Fact:
    """A fact about any law and any θ, under the conditional law and at the predictor's value."""
    return instance(fact, {P: given_input(P), theta: predictor[x]})


def in_two_steps(variable: Term, predictor: Term = F) -> Fact:
    """Total expectation, for a variable in which θ stands for the predictor's value."""
    return define(CONDITIONAL_LAWS, ANY_FAMILY(a, OMEGA), put(variable, {theta: predictor[a]}))


@cache
def _stays_sure() -> Fact:
    """What is almost sure is almost sure given almost every input."""
    event = ANY_EVENT(OMEGA)
    miss, given = only(Not(event)), surely(event)
    never = only_if_surely(TRUE, E(miss) >= 0, event)
    steps = in_two_steps(miss), finite(TRUE, miss), expect(given, E(miss) == 0)
    inner = given_input(E(miss))
    averaged = derive(given, And(integrable(inner), E(inner) == 0), *steps)
    local = [locally(fact) for fact in (never, expect(TRUE, E(miss) >= 0))]
    found = only_if_surely(given, E(inner) >= 0, given_input(given), averaged, *local)
    return derive(given, conclusion(found), found, averaged)


def lifted(data: Term) -> Fact:
    """Hypotheses on the joint law hold for the conditional law at almost every input."""
    steps = []
    for part in conjuncts(data):
        if z3.is_app(part) and part.decl() == INTEGRABLE:
            steps.append(derive(part, surely(given_input(part)), in_two_steps(opened_event(part))))
        elif z3.is_app(part) and part.decl() == ALMOST_SURELY:
            steps.append(define(_stays_sure(), ANY_EVENT(OMEGA), opened_event(part)))
    return outcomewise(data, given_input(data), *steps)


def is_locally_best(predictor: Term) -> Term:
    return surely(at_input(minimizes(LOSS, theta), predictor))


def _losses(predictor: Term) -> Term:
    return value(LOSS, predictor[x])


def _has_finite_risk(predictor: Term) -> Term:
    return And(is_predictor(LOSS, predictor), integrable(_losses(predictor)))


@cache
def _no_worse() -> Fact:
    """F is best at almost every input. Then it beats G, and ties only if G is so too."""
    given = And(ANY_LOSS, is_locally_best(F), _has_finite_risk(G))
    best = at_input(minimizes(LOSS, theta))
    ours, theirs = (at_input(risk(LOSS, theta), each) for each in (F, G))
    down, up = (in_two_steps(value(LOSS, theta), each) for each in (G, F))
    rival = derive(given, down.formula.arg(0).arg(1), down)

    one_law = And(ANY_LOSS, I(theta), is_finite(LOSS, theta))
    positive = locally(expect(one_law, risk(LOSS, theta) >= 0, use(NEVER_NEGATIVE, theta, y)))
    known = [rival, lifted(ANY_LOSS), positive, use(best, G[x])]
    risks = [
        finite(given, ours, *known),
        outcomewise(given, at_input(is_finite(LOSS, theta))),
        outcomewise(given, _losses(F) >= 0, use(NEVER_NEGATIVE, F[x], y)),
        outcomewise(given, I(F[x])),
    ]
    other = at_input(minimizes(LOSS, theta), G)
    tied = And(best, I(G[x]), at_input(is_finite(LOSS, theta), G), ours == theirs)
    only_if = only_if_surely(
        given, E(ours) <= E(theirs), other, *known, risks[0], show(tied, other, use(best, t))
    )
    gap = E(_losses(G)) - E(_losses(F))
    claim = And(_has_finite_risk(F), gap >= 0, Implies(gap == 0, is_locally_best(G)))
    compared = expect(given, E(ours) <= E(theirs), *known, risks[0])
    return derive(given, claim, rival, up, *risks, compared, only_if)


@cache
def pointwise() -> Fact:
    """If STAR is best at almost every input and G's risk is finite, the best are those like it."""
    given, best = And(ANY_LOSS, is_locally_best(STAR), _has_finite_risk(G)), is_best_predictor(LOSS)
    star_is_finite = instance(_no_worse(), {F: STAR})
    against_star = instance(_no_worse(), {G: STAR})
    if_ = show(
        And(ANY_LOSS, is_locally_best(F), _has_finite_risk(STAR)),
        best,
        _no_worse(),
        against_star,
        names=[G],
    )
    only_if = instance(_no_worse(), {F: STAR, G: F}), use(best, STAR)
    return derive(given, best == is_locally_best(F), star_is_finite, if_, *only_if)


@cache
def _with_finite_constants() -> Fact:
    """Any allowed constant will do for G, and STAR takes an allowed value."""
    given, claim = And(ANY_LOSS, RISKS_ARE_FINITE, is_locally_best(STAR)), conclusion(pointwise())
    constant = z3.K(z3.RealSort(), c)
    at_c = And(given, I(c))
    risk_at_c = derive(at_c, is_finite(LOSS, c), use(RISKS_ARE_FINITE, c))
    steps = finite(at_c, _losses(constant), risk_at_c), outcomewise(at_c, I(constant[x]))
    found = derive(at_c, claim, instance(pointwise(), {G: constant}), *steps)
    return at_some_outcome(given, claim, instance(found, {c: STAR[x]}))


def measurable_choice(data: Term, condition: Term, existence: Fact) -> Fact:
    """If the data give some θ that meets the condition, then a predictor meets it almost surely."""
    choice = define(MEASURABLE_CHOICE, ANY_RELATION(theta, a), given_input(condition, a))
    some = outcomewise(data, opened_event(choice.formula.arg(0)), lifted(data), locally(existence))
    return derive(data, conclusion(choice), choice, some)


def weakened(data: Term, chosen: Fact, condition: Term, enough: Fact) -> Fact:
    """The chosen predictor meets a further condition, which need not be measurable."""
    some, claim = conclusion(chosen), exists(F, surely(at_input(condition)))
    given = And(data, such_that(some, F))
    meets = outcomewise(given, at_input(condition), lifted(data), locally(enough))
    return obtain(some, [F], data, claim, chosen, meets, exhibit(claim, F))


def by_formula(given: Term, condition: Term, formula: Term, *facts: Fact) -> Fact:
    """The predictor that applies a formula to the conditional law meets the condition."""
    predictor, claim = Lambda(a, given_input(formula, a)), exists(F, surely(at_input(condition)))
    meets = outcomewise(given, at_input(condition, predictor), *facts)
    return derive(given, claim, meets, exhibit(claim, predictor))


def best_predictors(
    setting: Setting, given: Term, condition: Term, solved: Fact, chosen: Fact
) -> Fact:
    """The best predictors are those that meet the condition at almost every input, and one exists.

    `solved` says that under one law the condition tells the minimizers, and `chosen` that some
    predictor meets it.
    """
    loss, general = setting.loss, for_loss(setting.loss, _with_finite_constants())
    local, meets = at_input(minimizes(loss, theta)), at_input(condition)
    never_negative, in_domain = general.formula.arg(0).arg(0).children()
    known = lifted(setting.data)
    steps = [
        outcomewise(And(given, surely(one)), other, known, locally(solved))
        for one, other in [(local, meets), (meets, local)]
    ]
    steps += [instance(steps[1], {F: STAR}), general, setting.finite_risks]
    steps += [
        show(given, never_negative, setting.never_negative),
        outcomewise(given, opened_event(in_domain)),
    ]
    same = obtain(
        conclusion(chosen), [STAR], given, is_best_predictor(loss) == surely(meets), chosen, *steps
    )
    some = exists(F, is_best_predictor(loss))
    exist = obtain(conclusion(chosen), [F], given, some, chosen, same, exhibit(some, F))
    return derive(given, And(conclusion(same), some), same, exist)
