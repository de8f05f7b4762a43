"""Modes, Bayes classifiers and costs, held to the average loss of every rival."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import HALF, average, exact, law_given, possible_labels
from tests.theorems.strategies import LABELS, label_laws, mixtures, positives, shares

ZERO_ONE, SIGNS = ri.ZeroOne(), [-1, 1]
# Tables {action: {label: cost}}. Any label may be predicted, even one that never occurs.
ERRORS = {action: {label: int(action != label) for label in LABELS} for action in LABELS}
# Few values, so that actions tie.
rows = st.fixed_dictionaries(dict.fromkeys(LABELS, st.sampled_from(exact(0, 1, 2, "1/3", -1))))
tables = st.dictionaries(st.sampled_from(["go", "stop", "wait", "ant"]), rows, min_size=1)


def risk(table, action, y, p=None):
    return average([table[action][label] for label in y], p)


def rule_risk(table, f, x, y, p):
    return average([table[f[xi]][yi] for xi, yi in zip(x, y, strict=True)], p)


def unbeaten(table, y, p=None):
    """The actions whose risk no other action lowers."""
    risks = {action: risk(table, action, y, p) for action in table}
    return {action for action in table if all(risks[action] <= other for other in risks.values())}


def every_rule(actions, x):
    inputs = sorted(set(x))
    return [dict(zip(inputs, each, strict=True)) for each in product(actions, repeat=len(inputs))]


def share(label, y, p):
    return average([yi == label for yi in y], p)


def modes(y, p):
    return {c for c in y if all(share(c, y, p) >= share(other, y, p) for other in y)}


def alarm(false_alarm, miss):
    return {1: {-1: false_alarm, 1: 0}, -1: {-1: 0, 1: miss}}


@pytest.mark.theorem("thm-mode")
@given(label_laws(), st.sampled_from(LABELS))
def test_a_label_is_wrong_on_all_but_its_own_share(law, label):
    y, p = law
    assert risk(ERRORS, label, y, p) == 1 - share(label, y, p)
    assert ri.risk(ZERO_ONE, label, y, weights=p) == risk(ERRORS, label, y, p)


@pytest.mark.theorem("thm-mode")
@given(label_laws(), st.booleans())
def test_the_modes_are_the_labels_that_no_other_beats(law, is_weighted):
    y, p = law if is_weighted else (law[0], None)
    assert ri.mode(y, weights=p) == unbeaten(ERRORS, y, p) == modes(y, p) != set()


@pytest.mark.theorem("thm-mode")
def test_the_modes_need_not_form_an_interval():
    y = exact(1, 1, 2, 5, 5)
    assert ri.mode(y) == {1, 5}
    assert [ri.risk(ZERO_ONE, c, y) for c in (1, 2, 3, 5)] == [0.6, 0.8, 1, 0.6]


@pytest.mark.theorem("thm-bayes-classifier")
@given(mixtures(label_laws()))
def test_a_classifier_is_unbeaten_iff_it_picks_conditional_modes(law):
    x, y, p = law
    best = ri.conditional_minimizers(ZERO_ONE, x, y, weights=p)
    assert best == {a: modes(y, law_given(a, x, p)) for a in possible_labels(x, p)}
    risks = [(f, rule_risk(ERRORS, f, x, y, p)) for f in every_rule(LABELS, x)]
    least = min(each for _, each in risks)
    assert all((each == least) == all(f[a] in best[a] for a in best) for f, each in risks)
    assert ri.conditional_risk(ZERO_ONE, best, x, y, weights=p) == least


@pytest.mark.theorem("thm-bayes-classifier")
@given(mixtures(label_laws()), st.data())
def test_the_risk_is_one_less_the_average_probability_of_the_chosen_label(law, data):
    x, y, p = law
    f = data.draw(st.sampled_from(every_rule(LABELS, x)))
    hits = [share(f[a], y, law_given(a, x, p)) if pi else 0 for a, pi in zip(x, p, strict=True)]
    assert rule_risk(ERRORS, f, x, y, p) == 1 - average(hits, p)
    assert ri.conditional_risk(ZERO_ONE, f, x, y, weights=p) == 1 - average(hits, p)


@pytest.mark.theorem("thm-bayes-classifier")
@given(mixtures(label_laws(SIGNS)))
def test_disagreeing_with_a_bayes_classifier_costs_the_gap_between_two_labels(law):
    x, y, p = law
    eta = dict.fromkeys(x, HALF) | {
        a: share(1, y, law_given(a, x, p)) for a in possible_labels(x, p)
    }
    rules, errors = every_rule(SIGNS, x), alarm(1, 1)
    bayes = [f for f in rules if all(f[a] * (eta[a] - HALF) >= 0 for a in f)]
    for f, star in product(rules, bayes):
        excess = rule_risk(errors, f, x, y, p) - rule_risk(errors, star, x, y, p)
        assert excess == average([abs(2 * eta[a] - 1) * (f[a] != star[a]) for a in x], p)


@pytest.mark.theorem("thm-costs")
@given(tables, label_laws())
def test_the_best_actions_have_the_least_expected_cost(table, law):
    y, p = law
    assert ri.minimizers(ri.Costs(table), y, weights=p) == unbeaten(table, y, p)
    for action, row in table.items():
        expected = sum(cost * share(label, y, p) for label, cost in row.items())
        assert (
            ri.risk(ri.Costs(table), action, y, weights=p) == risk(table, action, y, p) == expected
        )


@pytest.mark.theorem("thm-costs")
@given(tables, mixtures(label_laws()))
def test_a_rule_is_unbeaten_iff_it_is_cheapest_at_each_input(table, law):
    x, y, p = law
    best = ri.conditional_minimizers(ri.Costs(table), x, y, weights=p)
    assert best == {a: unbeaten(table, y, law_given(a, x, p)) for a in possible_labels(x, p)}
    risks = [(f, rule_risk(table, f, x, y, p)) for f in every_rule(table, x)]
    least = min(each for _, each in risks)
    assert all((each == least) == all(f[a] in best[a] for a in best) for f, each in risks)


@pytest.mark.theorem("thm-costs")
@given(positives, positives, shares)
def test_the_alarm_is_best_from_the_threshold_up_and_is_a_quantile(false_alarm, miss, anywhere):
    table, cut = alarm(false_alarm, miss), false_alarm / (false_alarm + miss)
    hair = Fraction(1, 10**40)
    for eta in (anywhere, Fraction(0), Fraction(1), cut - hair, cut, cut + hair):
        p = [1 - eta, eta]
        expected = {action for action in SIGNS if action * (eta - cut) >= 0}
        assert ri.minimizers(ri.Costs(table), SIGNS, weights=p) == expected
        assert unbeaten(table, SIGNS, p) == expected
        quantiles = ri.quantile(SIGNS, miss / (false_alarm + miss), weights=p)
        assert {action for action in SIGNS if action in quantiles} == expected


@pytest.mark.theorem("thm-costs")
@given(label_laws(), shares)
def test_abstaining_is_best_iff_no_label_is_likely_enough(law, any_cost):
    y, p = law
    top = max(share(label, y, p) for label in y)
    for cost in (any_cost, 1 - top, 2):
        table = ERRORS | {"abstain": dict.fromkeys(LABELS, cost)}
        best = ri.minimizers(ri.Costs(table), y, weights=p)
        assert best == unbeaten(table, y, p)
        assert ("abstain" in best) == (top <= 1 - cost)
        assert best - {"abstain"} == (modes(y, p) if top >= 1 - cost else set())
