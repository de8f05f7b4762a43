"""The 0–1 loss. A number stands for a label."""

from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, ForAll, Or

from ...losses import ZeroOne
from ..core import Fact, Term, instance
from ..core.analysis import given_input
from ..core.language import REAL
from ..lemmas.conditioning import (
    STAR,
    best_predictors,
    in_two_steps,
    lifted,
    locally,
    measurable_choice,
    weakened,
)
from ..lemmas.expectations import expect, finite, outcomewise
from ..lemmas.labels import (
    LABELLED,
    beats_each,
    is_least_among,
    one_is_least,
    only_labels_occur,
    some_label,
)
from ..lemmas.logic import conclusion, derive, exhibit, obtain, show, use
from ..lemmas.samples import on_data, stated
from ..lemmas.setting import Bounded
from ..notation import (
    ONE,
    TRUE,
    E,
    F,
    G,
    Numbered,
    at_input,
    chance,
    d,
    exists,
    integrable,
    is_best_predictor,
    minimizes,
    only,
    risk,
    size,
    surely,
    t,
    theta,
    value,
    x,
    y,
)
from ..proof import proves
from ..statement import Statement
from ..symbols import Symbol, term_of

LOSS = Numbered(ZeroOne())
IS_MODE = ForAll(t, chance(y == t) <= chance(y == theta))

# Two labels
PLUS, MINUS = ONE, -ONE
ETA = chance(y == PLUS)


def is_sign(number: Term) -> Term:
    return size(number) == 1


TWO_LABELS = surely(is_sign(y))


@cache
def error_rate() -> Fact:
    steps = (
        finite(TRUE, value(LOSS, theta)),
        expect(TRUE, risk(LOSS, theta) == 1 - chance(y == theta)),
    )
    return derive(TRUE, And([conclusion(step) for step in steps]), *steps)


@cache
def only_the_modes() -> Fact:
    best, risks = minimizes(LOSS, theta), (error_rate(), instance(error_rate(), {theta: t}))
    if_ = show(IS_MODE, best, *risks, use(IS_MODE, t))
    only_if = show(best, IS_MODE, *risks, use(best, t))
    return derive(TRUE, best == IS_MODE, if_, only_if)


def _rarity(label: Term) -> Term:
    return -chance(y == label)


LEADS_THE_LABELS = is_least_among(_rarity, d)


@cache
def one_label_leads() -> Fact:
    return derive(LABELLED, exists(theta, LEADS_THE_LABELS), one_is_least(_rarity, d), some_label())


@cache
def leader_is_a_mode() -> Fact:
    steps = beats_each(_rarity, d), only_labels_occur(), expect(TRUE, chance(y == theta) >= 0)
    return show(And(LABELLED, LEADS_THE_LABELS), IS_MODE, *steps)


@proves("thm-mode", part=1)
def risk_of_a_label() -> Iterator[Statement]:
    yield Statement(TRUE, conclusion(error_rate()).arg(1), error_rate())


@proves("thm-mode", part=2)
def minimizers() -> Iterator[Statement]:
    yield stated(only_the_modes())


@proves("thm-mode", part=3)
def existence() -> Iterator[Statement]:
    claim = exists(theta, IS_MODE)
    steps = one_label_leads(), leader_is_a_mode(), exhibit(claim, theta)
    yield stated(obtain(conclusion(one_label_leads()), [theta], LABELLED, claim, *steps))


@proves("thm-mode", part=None)
def shipped_code() -> Iterator[Statement]:
    """The package's shortcut for the risk, and the worked values."""
    [shortcut] = ZeroOne().risks({"θ": Symbol(chance(y == theta))}, 1).values()
    yield Statement(TRUE, risk(LOSS, theta) == term_of(shortcut), error_rate())
    yield on_data(
        [1, 1, 2, 5, 5], Or(theta == 1, theta == 5), risk(LOSS, theta) == z3.Q(3, 5), error_rate()
    )


@cache
def bayes_classifiers() -> Fact:
    leader = measurable_choice(LABELLED, LEADS_THE_LABELS, one_label_leads())
    chosen = weakened(LABELLED, leader, IS_MODE, leader_is_a_mode())
    return best_predictors(Bounded(LOSS), LABELLED, IS_MODE, only_the_modes(), chosen)


@proves("thm-bayes-classifier", part=1)
def conditional_modes() -> Iterator[Statement]:
    yield stated(bayes_classifiers())


def _averaged(predictor: Term) -> Fact:
    """The risk of a predictor is the mean of its conditional risks."""
    errors, local = value(LOSS, predictor[x]), at_input(risk(LOSS, theta), predictor)
    steps = in_two_steps(value(LOSS, theta), predictor), finite(TRUE, errors)
    return derive(TRUE, And(integrable(local), E(errors) == E(local)), *steps)


@proves("thm-bayes-classifier", part=2)
def risk_of_a_classifier() -> Iterator[Statement]:
    local, hits = at_input(risk(LOSS, theta)), at_input(chance(y == theta))
    known = _averaged(F), locally(error_rate())
    step = expect(TRUE, E(local) == 1 - E(hits), *known)
    of_any = Statement(TRUE, E(value(LOSS, F[x])) == 1 - E(hits), step, *known)
    yield of_any

    # M is the greatest conditional probability of a label, and g is a label that has it.
    greatest = z3.Function("M", REAL, REAL)
    top, is_mode = greatest(x), at_input(IS_MODE)
    is_greatest = ForAll(t, given_input(chance(y == t)) <= top)
    is_reached = at_input(chance(y == theta), G) == top
    given = And(LABELLED, is_best_predictor(LOSS), surely(And(is_greatest, is_reached)))
    picks_modes = derive(given, surely(is_mode), bayes_classifiers())
    same = outcomewise(given, hits == top, picks_modes, use(is_greatest, F[x]), use(is_mode, G[x]))
    bounded = finite(TRUE, hits, *known)
    equal = expect(given, E(hits) == E(top), same, bounded, finite(given, top, same, bounded))
    example = {y: ONE, greatest(t): ONE} | dict.fromkeys([F, G], z3.K(REAL, ONE))
    claim = E(value(LOSS, F[x])) == 1 - E(top)
    yield Statement(given, claim, of_any.fact, equal, example=example).named("The Bayes risk")


@proves("thm-bayes-classifier", part=3)
def excess_risk() -> Iterator[Statement]:
    lead = 2 * ETA - 1
    two_risks = derive(
        And(TWO_LABELS, is_sign(theta)),
        risk(LOSS, theta) == (1 - theta * lead) / 2,
        *(
            expect(And(TWO_LABELS, theta == sign), risk(LOSS, theta) == (1 - sign * lead) / 2)
            for sign in (MINUS, PLUS)
        ),
    )
    signs = And(TWO_LABELS, *(surely(is_sign(each[x])) for each in (F, STAR)))
    given = And(signs, surely(STAR[x] * given_input(lead) >= 0))
    excess = only(F[x] != STAR[x], size(given_input(lead)))
    ours, least = (at_input(risk(LOSS, theta), each) for each in (F, STAR))
    known = [lifted(TWO_LABELS), _averaged(F), _averaged(STAR)]
    known += [locally(two_risks, each) for each in (F, STAR)]
    known += [finite(given, excess, *known, whole=True)]
    step = expect(given, E(ours) - E(least) == E(excess), *known)
    claim = E(value(LOSS, F[x])) - E(value(LOSS, STAR[x])) == E(excess)
    yield Statement(given, claim, step, *known)
