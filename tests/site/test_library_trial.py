"""The trial judges fairly, and what the page says around its tables is true."""

import math
from fractions import Fraction

import numpy as np
import pytest

import reference_impl as ri
from _plugins.tables import benchmarks
from tests.benchmarks import libraries as trial
from tests.benchmarks.libraries import Call, Sample, Verdict
from tests.theorems.definitions import risk

SAMPLES = trial.draw()[:100]
INTERPOLATING = trial.DEFAULT_QUANTILES + trial.NEIGHBOUR_QUANTILES
MINIMIZING = trial.MEANS + trial.MEDIANS + trial.MINIMIZING_QUANTILES + trial.FURTHER


def code(call):
    return call.code


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (4.0, Verdict.HIT),
        (5.5, Verdict.HIT),
        (7.0, Verdict.HIT),
        (math.nextafter(4, 0), Verdict.ROUNDING),
        (math.nextafter(7, 8), Verdict.ROUNDING),
        (4 - 1e-9, Verdict.MISS),
        (7 + 1e-9, Verdict.MISS),
    ],
)
@pytest.mark.parametrize("scale", [2.0**-40, 1.0, 2.0**40])
def test_rounding_is_told_from_a_miss_at_every_scale(answer, verdict, scale):
    y = tuple(scale * value for value in (4, 7, 7, 8, 9))
    assert trial.judge(scale * answer, ri.Tilted(0.2), y) is verdict


def test_the_float_nearest_to_a_minimizer_counts_as_one():
    assert trial.judge(1 / 3, ri.Square(), (0.0, 0.0, 1.0)) is Verdict.HIT


def test_a_call_that_ignores_the_weights_is_caught():
    careless = Call("np.quantile(y, tau, method='inverted_cdf')", ri.Tilted, weighted=True)
    assert careless.verdict(Sample(y=(1.0, 2.0, 3.0), weights=(5, 1, 1), tau=0.5)) is Verdict.MISS


@pytest.mark.parametrize("call", INTERPOLATING, ids=code)
def test_a_miss_is_an_answer_whose_risk_a_data_point_beats(call):
    for sample in SAMPLES:
        loss, y = call.loss(sample.tau), [Fraction(value) for value in sample.y]
        least = min(risk(loss, value, y) for value in y)
        excess = risk(loss, Fraction(call.answer(sample)), y) - least
        assert (excess > 1e-10) == (call.verdict(sample) is Verdict.MISS)


@pytest.mark.parametrize("call", INTERPOLATING, ids=code)
def test_the_calls_said_to_miss_do_miss(call):
    assert trial.tally(call, SAMPLES)[Verdict.MISS] > 0


@pytest.mark.slow
@pytest.mark.parametrize("call", MINIMIZING, ids=code)
def test_the_recommended_calls_never_miss(call):
    assert trial.tally(call, trial.draw())[Verdict.MISS] == 0


def test_the_defaults_interpolate_at_the_position_that_the_page_gives():
    for sample in SAMPLES:
        n = len(sample.y)
        expected = np.interp(1 + sample.tau * (n - 1), range(1, n + 1), sorted(sample.y))
        for call in trial.DEFAULT_QUANTILES:
            assert call.answer(sample) == pytest.approx(expected)


def test_the_default_is_a_minimizer_when_n_tau_is_whole():
    whole = [sample for sample in trial.draw() if round(20 * sample.tau) * len(sample.y) % 20 == 0]
    assert whole
    assert trial.tally(trial.DEFAULT_QUANTILES[0], whole)[Verdict.MISS] == 0


def test_equal_weights_make_the_dummy_regressor_minimize():
    call = Call('DummyRegressor(strategy="quantile", quantile=tau).fit(X, y, w)', ri.Tilted)
    sample = Sample(y=(4.0, 7.0, 7.0, 8.0, 9.0), weights=(1,) * 5, tau=0.1)
    assert call.verdict(sample) is Verdict.HIT


def test_the_price_of_interpolating_fades():
    small, medium, large = (trial.excess_risk(n) for n in (10, 100, 1000))
    assert small > medium > large > 0


def test_the_samples_are_seeded_and_hold_ties_and_intervals():
    assert trial.draw.__wrapped__() == trial.draw()
    assert any(len(set(sample.y)) < len(sample.y) for sample in SAMPLES)
    assert any(not ri.quantile(sample.y, sample.tau).is_unique for sample in SAMPLES)


def test_every_sample_is_counted_under_its_verdict():
    counts = trial.counted(Call("y.min() - 1", ri.Tilted))
    assert counts == {"call": "y.min() - 1", "hit": 0, "rounding": 0, "miss": trial.SAMPLES}


@pytest.mark.parametrize("group", trial.GROUPS)
def test_the_page_reports_these_calls_and_its_tables_agree_with_its_text(group):
    rows, calls = benchmarks.library_rows(group), trial.GROUPS[group]
    assert [row["call"] for row in rows] == [*map(code, calls)]
    assert [row["miss"] == 0 for row in rows] == [call in MINIMIZING for call in calls]
