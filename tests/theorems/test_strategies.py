"""The strategies really reach the hard cases."""

from math import inf

import pytest
from hypothesis import given, settings

import reference_impl as ri
from tests.theorems.definitions import possible_labels
from tests.theorems.discovery import family_of
from tests.theorems.strategies import joint_laws


def examples(strategy):
    seen = []

    @settings(settings.get_profile("quick"), max_examples=150)
    @given(strategy)
    def record(example):
        seen.append(example)

    record()
    return seen


def share(flags):
    return sum(flags) / len(flags)


def answers(kind):
    """The data of each example, with its minimizers."""
    problems = examples(family_of(kind).problems())
    return [(y, ri.minimizers(loss, y, weights=w)) for loss, y, w in problems]


def test_the_data_often_have_repeats_zero_weights_one_point_and_extreme_levels():
    problems = examples(family_of(ri.Tilted).problems())
    assert share([len(set(y)) < len(y) for _, y, _ in problems]) > 0.15
    assert share([w is None for _, _, w in problems]) > 0.1
    assert share([w is not None and 0 in w for _, _, w in problems]) > 0.1
    assert share([len(y) == 1 for _, y, _ in problems]) > 0.01
    assert share([loss.tau == 0 for loss, _, _ in problems]) > 0.02
    assert share([loss.tau == 1 for loss, _, _ in problems]) > 0.02


@pytest.mark.parametrize("kind", [ri.Absolute, ri.Tilted, ri.Percentage, ri.Huber])
def test_the_minimizers_often_fill_a_bounded_interval(kind):
    assert share([-inf < best.lo < best.hi < inf for _, best in answers(kind)]) > 0.05


def test_the_fractional_middle_is_often_a_kink_often_a_fraction_between_and_often_irrational():
    middles = [(y, best.lo) for y, best in answers(ri.Fractional) if len(set(y)) > 1]
    assert share([theta in y and theta > min(y) for y, theta in middles]) > 0.05
    assert share([theta not in y and not isinstance(theta, float) for y, theta in middles]) > 0.05
    assert share([isinstance(theta, float) for _, theta in middles]) > 0.1


def test_joint_laws_often_have_an_interval_and_a_label_of_probability_zero():
    laws = examples(joint_laws(ri.Absolute()))
    medians = [ri.conditional_minimizers(ri.Absolute(), x, y, weights=p) for x, y, p in laws]
    assert share([not all(best.is_unique for best in each.values()) for each in medians]) > 0.2
    assert share([len(possible_labels(x, p)) < len(set(x)) for x, _, p in laws]) > 0.1
    assert share([len(possible_labels(x, p)) > 1 for x, _, p in laws]) > 0.2
