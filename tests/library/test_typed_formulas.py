"""A formula as people type it means what it does in NumPy, or is refused with the cause."""

import sys
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from sklearn import metrics

import reference_impl as ri

EPS = sys.float_info.epsilon


@pytest.mark.parametrize(
    "loss",
    [
        lambda t, y: (t - y) ^ 2,
        lambda t, y: 0.5 * abs(t - y) ^ 2 + 1,
        lambda t, y: (t > y) ^ 2,
        lambda t, y: 2 ^ (t - y),
        lambda t, y: (t - y) ^ 1,
        lambda t, y: t ^ y,
    ],
)
def test_a_caret_is_no_power(loss):
    with pytest.raises(TypeError, match=r"For a power write \*\*"):
        ri.certify(loss, 4, [1, 2, 9])


def test_a_threshold_for_each_class():
    assert ri.score(lambda t, y: t >= np.where(y == 1, 0.7, 0.3), [0.7, 0.3], [1, 0]) == 1


def test_a_rounded_factor_still_means_what_was_typed():
    found = ri.minimizers(lambda t, y: np.where(t > y, 1, 0.3 / 0.1) * abs(t - y), [1, 2, 3, 4])
    assert found == ri.Interval(3, 4)


def test_a_caret_between_truths_is_an_exclusive_or():
    assert ri.score(lambda t, y: (t > 0) ^ (y > 0), [1, 1, -1, -1], [1, -1, 1, 1]) == 0.75
    assert ri.score(lambda t, y: (t > 0) ^ y, [1, 1], [True, False]) == 0.5


def named(names):
    return eval(f"lambda {names}: abs({names.replace(',', ' -')})")


@pytest.mark.parametrize(
    "names",
    [
        "y_true, y_pred",
        "actual, forecast",
        "y, y_hat",
        "y, t",
        "y_test, y_proba",
        "yTrue, yPred",
        "labels, logits",
    ],
)
def test_the_outcome_first_is_refused(names):
    with pytest.raises(TypeError, match=rf"takes \({names}\), with the outcome first"):
        ri.minimizers(named(names), [1, 2, 9])


@pytest.mark.parametrize(
    "names", ["y_pred, y_true", "a, b", "x, y", "y, target", "target, y", "y1, y2", "θ, y"]
)
def test_other_names_are_taken_in_our_order(names):
    assert ri.minimizers(named(names), [1, 2, 9]) == 2


def test_the_order_is_seen_in_a_class_and_in_a_metric():
    class Swapped(ri.Loss):
        def value(self, y_true, y_pred):
            return abs(y_true - y_pred)

    for loss in Swapped(), partial(metrics.mean_pinball_loss, alpha=0.9):
        with pytest.raises(TypeError, match="with the outcome first"):
            ri.score(loss, 1, [1, 2])


@pytest.mark.parametrize("c", [0.7, 0.1, 1 / 3, 1 - 0.9, 0.1 * 3, 1 - EPS, -0.7, 1e-15, 1e23])
@pytest.mark.parametrize("copies", [1, 50])
def test_a_float_equals_the_same_float_as_a_constant(c, copies):
    theta = np.tile([np.nextafter(c, -np.inf), c, c, np.nextafter(c, np.inf)], copies)
    y, weights = np.zeros(len(theta)), np.tile([1, 2, 4, 8], copies)
    for loss in (
        lambda t, y: (t >= c) != y,
        lambda t, y: t > c,
        lambda t, y: c == t,
        lambda t, y: np.where(abs(t - y) <= abs(c), 0, 1),
        lambda t, y: np.maximum(t, c) > c,
    ):
        expected = np.average(loss(theta, y), weights=weights)
        assert ri.score(loss, theta, y, weights=weights) == pytest.approx(expected)


@pytest.mark.parametrize("on_it", [0.7, np.float32(0.7), Fraction(7, 10), Decimal("0.7")])
def test_every_way_to_write_the_constant_equals_it(on_it):
    assert ri.score(lambda t, y: (t >= 0.7) != y, [on_it, on_it], [1, 1]) == 0
    assert ri.score(lambda t, y: np.sign(y - 0.7) ** 2, 0, [on_it]) == 0


@pytest.mark.parametrize(
    "clip",
    [lambda t: np.clip(t, EPS, 1 - EPS), lambda t: np.where(t > 0.5, 1 - EPS, EPS)],
)
def test_a_log_loss_clipped_at_machine_epsilon(clip):
    def loss(t, y):
        return -(y * np.log(clip(t)) + (1 - y) * np.log(1 - clip(t)))

    theta, y = [1.0, 1.0, 0.0], [1, 0, 0]
    assert ri.score(loss, theta, y) == pytest.approx(metrics.log_loss(y, theta), rel=1e-12)


def capped(kind, **domain):
    return type("Capped", (kind,), {"theta_domain": ri.Domain(**domain)})()


@pytest.mark.parametrize("end", [Fraction(1, 3), 1 / 3, 0.1, Fraction(1, 10), 0.7])
def test_an_end_of_a_domain_is_what_was_typed_and_its_float(end):
    meant = Fraction(end).limit_denominator(10)
    for theta in meant, float(meant):
        assert ri.certify(capped(ri.Square, at_most=end), theta, [1, 2]).optimal
        assert ri.certify(capped(ri.Square, at_least=end), theta, [-1, -2]).optimal
        for name in "above", "below":
            with pytest.raises(ValueError, match=f"needs values that are {name}"):
                ri.risk(capped(ri.Square, **{name: end}), theta, [1, 2])
    assert ri.minimizers(capped(ri.Square, at_most=end), [Fraction(1), 2]).lo == meant
    assert ri.minimizers(capped(ri.Square, at_most=end), [1, 2]).lo == float(meant)


@pytest.mark.parametrize("kind", [ri.Absolute, ri.Square, ri.Fractional, ri.Poisson, ri.Gamma])
def test_a_shortcut_does_not_outlive_its_domain(kind):
    assert ri.minimizers(capped(kind, above=0, at_most=5), [4, 7, 9]) == 5


def test_a_shape_that_is_stated_again_does_not_bring_back_the_shortcut():
    class Squared(ri.Absolute):
        risk_shape = ri.Absolute.risk_shape

        def value(self, theta, y):
            return (theta - y) ** 2

    assert ri.minimizers(Squared(), [1, 2, 9]) == 4


def test_a_domain_counts_however_it_is_set():
    class PerInstance(ri.Tilted):
        def __init__(self, room):
            super().__init__(0.5)
            self.theta_domain = ri.Domain(at_most=room)

    class Later(ri.Absolute):
        pass

    class Room:
        theta_domain = ri.Domain(at_most=5)

    class Mixed(Room, ri.Absolute):
        pass

    assert ri.minimizers(Later(), [4, 7, 9]) == 7
    Later.theta_domain = Room.theta_domain
    for loss in PerInstance(5), Later(), Mixed():
        assert ri.minimizers(loss, [4, 7, 9]) == 5
        assert ri.certify(loss, 5, [4, 7, 9]).optimal


def test_a_shortcut_does_not_outlive_the_domain_of_its_outcomes():
    class Soft(ri.LogLoss):
        y_domain = ri.Domain(at_least=0, at_most=1)

    # The formula reads every outcome but 1 as 0, so the mean would be wrong.
    with pytest.raises(ValueError, match="a slope that is not that of its value"):
        ri.minimizers(Soft(), [1, 0.5])
