"""What the hinge, logistic and exponential losses ask for, and which margin losses get the sign."""

from fractions import Fraction
from itertools import product
from math import inf

import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

import reference_impl as ri
from tests.theorems.definitions import (
    HALF,
    NEGLIGIBLE,
    TINY,
    average,
    exact,
    exp,
    joint_risk,
    law_given,
    log,
    loss_at,
    minimizes,
    possible_labels,
    risk,
)
from tests.theorems.family import ROUNDING, Family
from tests.theorems.regions import SCORES, SIGNS
from tests.theorems.strategies import (
    fractions,
    joint_laws,
    positives,
    predictors,
    reals,
    samples,
    signs,
)

HINGE, LOGISTIC, EXPONENTIAL = ri.Hinge(), ri.Logistic(), ri.Exponential()
thm_hinge, thm_logistic, thm_exponential, thm_calibration = (
    pytest.mark.theorem(f"thm-{name}")
    for name in ("hinge", "logistic", "exponential", "calibration")
)


def log_one_plus_exp(power):
    return max(power, 0) + log(1 + exp(-abs(power)))


def smooth(theorem, loss, phi):
    return Family(
        theorem,
        lambda loss, theta, y: phi(y * theta),
        [loss],
        moments=set(),
        predictions=SCORES,
        outcomes=SIGNS,
        is_rational=False,
        has_rational_slopes=False,
        reaches_zero=False,
        rounding_scale=lambda loss, theta, largest: max(abs(theta), 1),
    )


HINGE_FAMILY = Family(
    "thm-hinge",
    lambda loss, theta, y: max(0, 1 - y * theta),
    [HINGE],
    moments=set(),
    outcomes=SIGNS,
)
LOGISTIC_FAMILY = smooth("thm-logistic", LOGISTIC, lambda margin: log_one_plus_exp(-margin))
EXPONENTIAL_FAMILY = smooth("thm-exponential", EXPONENTIAL, lambda margin: exp(-margin))

labelled, scores = samples(HINGE, signs), SCORES.values
of_both_classes = LOGISTIC_FAMILY.problems().map(lambda problem: problem[1:])
# Each smooth loss, and the multiple of the log-odds that it asks for.
each_smooth_loss = pytest.mark.parametrize(
    ("loss", "factor"),
    [
        pytest.param(LOGISTIC, 1, marks=thm_logistic, id="Logistic"),
        pytest.param(EXPONENTIAL, HALF, marks=thm_exponential, id="Exponential"),
    ],
)


def share(y, w=None):
    return average([label == 1 for label in y], w)


def log_odds(y, w=None):
    return log(share(y, w) / (1 - share(y, w)))


def is_near(found, expected):
    return abs(Fraction(found) - expected) <= ROUNDING * max(abs(expected), 1)


def hinge_scores(eta):
    if eta == HALF:
        return ri.Interval(-1, 1)
    if eta > HALF:
        return ri.Interval(1, inf if eta == 1 else 1)
    return ri.Interval(-inf if eta == 0 else -1, -1)


@thm_hinge
@given(labelled, reals)
def test_the_hinge_scores_are_those_of_the_table_and_no_other_is_as_good(sample, other):
    eta = share(*sample)
    best, least = hinge_scores(eta), 2 * min(eta, 1 - eta)
    assert ri.minimizers(HINGE, sample[0], weights=sample[1]) == best
    for theta in [other, *exact(-2, -1, "-1/2", 0, "1/2", 1, 2)]:
        assert risk(HINGE, theta, *sample) >= least
        assert (risk(HINGE, theta, *sample) == least) == (theta in best)


@thm_hinge
@given(joint_laws(HINGE, signs), predictors(st.sampled_from(exact(1, -1, 0, 2, -2))))
def test_a_predictor_has_the_least_hinge_risk_iff_it_follows_the_table(law, f):
    x, y, p = law
    eta = {label: share(y, law_given(label, x, p)) for label in possible_labels(x, p)}
    least = sum(2 * pi * min(eta[xi], 1 - eta[xi]) for xi, pi in zip(x, p, strict=True) if pi)
    assert joint_risk(HINGE, f, *law) >= least
    follows = all(f[label] in hinge_scores(eta[label]) for label in eta)
    assert (joint_risk(HINGE, f, *law) == least) == follows


def assert_only_minimizer(loss, best, least, sample, other):
    assert is_near(float(ri.minimizers(loss, sample[0], weights=sample[1])), best)
    assert abs(risk(loss, best, *sample) - least) < NEGLIGIBLE
    assert minimizes(loss, best, *sample)
    assert other == best or risk(loss, other, *sample) > risk(loss, best, *sample)


@thm_logistic
@given(of_both_classes, scores)
def test_the_log_odds_alone_reach_the_entropy(sample, other):
    eta = share(*sample)
    entropy = -eta * log(eta) - (1 - eta) * log(1 - eta)
    assert_only_minimizer(LOGISTIC, log_odds(*sample), entropy, sample, other)


@thm_exponential
@given(of_both_classes, scores)
def test_half_the_log_odds_alone_reach_twice_the_root_of_the_two_shares(sample, other):
    eta = share(*sample)
    least = 2 * exp(log(eta * (1 - eta)) / 2)
    assert_only_minimizer(EXPONENTIAL, log_odds(*sample) / 2, least, sample, other)


@pytest.mark.parametrize(
    "loss",
    [pytest.param(LOGISTIC, marks=thm_logistic), pytest.param(EXPONENTIAL, marks=thm_exponential)],
    ids=repr,
)
def test_on_one_class_the_risk_falls_for_ever(loss):
    for label, theta in product((-1, 1), exact(-50, 0, "1/3", 50, 700)):
        assert 0 < risk(loss, label * (theta + 1), [label]) < risk(loss, label * theta, [label])
        assert not ri.certify(loss, label * theta, [label])
        with pytest.raises(ValueError, match=f"every outcome is {label}, .* {label * inf}"):
            ri.minimizers(loss, [label, -label, label], weights=[1, 0, 2])


@thm_logistic
@given(scores, signs)
def test_the_logistic_loss_is_the_log_loss_of_a_probability(theta, y):
    as_log_loss = loss_at(ri.LogLoss(), 1 / (1 + exp(-theta)), (1 + y) / 2)
    assert abs(loss_at(LOGISTIC, theta, y) - as_log_loss) < NEGLIGIBLE


@thm_logistic
@given(of_both_classes, positives, positives)
def test_class_weights_add_the_log_of_their_ratio(sample, a, b):
    y, w = sample
    weighted = [wi * (a if yi == 1 else b) for yi, wi in zip(y, w or [1] * len(y), strict=True)]
    best = log_odds(y, w) + log(a / b)
    assert minimizes(LOGISTIC, best, y, weighted)
    assert is_near(ri.minimizers(LOGISTIC, y, weights=weighted).lo, best)


@each_smooth_loss
def test_the_best_predictor_is_a_multiple_of_the_conditional_log_odds(loss, factor):
    @given(LOGISTIC_FAMILY.joint_laws(loss), predictors(scores))
    def check(law, other):
        x, y, p = law
        found = ri.conditional_minimizers(loss, x, y, weights=p)
        best = other | {label: factor * log_odds(y, law_given(label, x, p)) for label in found}
        assert all(is_near(found[label].lo, best[label]) for label in possible_labels(x, p))
        assert other == best or joint_risk(loss, other, *law) > joint_risk(loss, best, *law)

    check()


@thm_hinge
@thm_logistic
@thm_exponential
def test_three_of_one_class_and_one_of_the_other():
    y = [1, 1, 1, -1]
    for loss, best, least in [
        (HINGE, 1, HALF),
        (LOGISTIC, log(3), log(4) - 3 * log(3) / 4),
        (EXPONENTIAL, log(3) / 2, exp(log(3) / 2) / 2),
    ]:
        found = ri.minimizers(loss, y)
        assert is_near(float(found), best)
        assert is_near(ri.risk(loss, found, y), least)


# A convex loss of the margin: the greatest of 0 and some lines, of which two often meet at 0.
lines = st.lists(
    st.tuples(fractions(-4, 2), st.sampled_from(exact(1, 1, 0, 2))), min_size=1, max_size=3
)


@thm_calibration
@given(lines, st.integers(0, 100).map(lambda k: Fraction(k, 100)))
@example([(-1, 1)], HALF / 2)  # the hinge
@example([(-1, 0)], HALF / 2)  # the perceptron
@example([(-2, 1), (-1, 1)], HALF / 2)  # falling, but with a kink
def test_wrong_signs_stay_above_the_least_risk_iff_the_loss_falls_smoothly_at_zero(lines, eta):
    assume(eta != HALF)
    lines = [(0, 0), *lines]

    def phi(margin):
        return max(slope * margin + height for slope, height in lines)

    # The risk is straight between these, and never falls beyond them, since it is not negative.
    kinks = [Fraction(d - b) / (a - c) for (a, b), (c, d) in product(lines, lines) if a != c]

    def has_a_gap(eta):
        risks = {t: eta * phi(t) + (1 - eta) * phi(-t) for k in [0, *kinks] for t in (k, -k)}
        return min(r for t, r in risks.items() if (2 * eta - 1) * t <= 0) > min(risks.values())

    left, right = (phi(0) - phi(-TINY)) / TINY, (phi(TINY) - phi(0)) / TINY
    nearly_even = HALF + Fraction(1, 10**6)
    assert (has_a_gap(eta) and has_a_gap(nearly_even)) == (left == right < 0)


@thm_calibration
@given(joint_laws(HINGE, signs), predictors(reals | fractions(-2, 2)))
def test_the_excess_of_errors_is_at_most_the_excess_hinge_risk(law, f):
    x, y, p = law

    def errors(f):
        return average([(1 if f[xi] > 0 else -1) != yi for xi, yi in zip(x, y, strict=True)], p)

    classifiers = [dict(zip("abc", each, strict=True)) for each in product((-1, 1), repeat=3)]
    least = min(joint_risk(HINGE, each, *law) for each in classifiers)
    assert errors(f) - min(map(errors, classifiers)) <= joint_risk(HINGE, f, *law) - least


@thm_calibration
@given(labelled)
def test_zero_is_always_best_under_the_perceptron_loss(sample):
    y, w = sample
    assert 0 in ri.minimizers(lambda theta, y: np.maximum(0, -y * theta), y, weights=w)
