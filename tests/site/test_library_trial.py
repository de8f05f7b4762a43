"""What the page on libraries says around its tables is true."""

import numpy as np
import pytest

import reference_impl as ri
from _plugins.tables import benchmarks
from tests.benchmarks import libraries as trial
from tests.benchmarks.libraries import Call
from tests.theorems.definitions import risk

INTERPOLATING = trial.DEFAULT_QUANTILES + trial.NEIGHBOUR_QUANTILES
MINIMIZING = trial.MEANS + trial.MEDIANS + trial.MINIMIZING_QUANTILES + trial.FURTHER
SAMPLES = [np.random.default_rng(size).lognormal(size=size) for size in range(2, 21)]


def code(call):
    return call.code


@pytest.mark.parametrize("call", INTERPOLATING, ids=code)
def test_the_calls_said_to_miss_have_an_answer_that_a_data_point_beats(call):
    tau, found = call.first_failure()
    loss, y = call.loss(tau), found.y
    assert risk(loss, call.answer(y, tau=tau), y) > min(risk(loss, point, y) for point in y) + 1e-9


@pytest.mark.slow
@pytest.mark.parametrize("call", MINIMIZING, ids=code)
def test_the_recommended_calls_pass(call):
    assert call.first_failure() is None


@pytest.mark.parametrize("call", trial.DEFAULT_QUANTILES, ids=code)
def test_the_defaults_interpolate_at_the_position_that_the_page_gives(call):
    for y in SAMPLES:
        expected = np.interp(1 + 0.3 * (len(y) - 1), range(1, len(y) + 1), sorted(y))
        assert call.answer(y, tau=0.3) == pytest.approx(expected)


def test_the_default_is_a_minimizer_when_n_tau_is_whole():
    for y in SAMPLES[2::4]:
        assert np.quantile(y, 0.25) in ri.quantile(y, 0.25)


def test_equal_weights_make_the_dummy_regressor_minimize():
    call = Call('DummyRegressor(strategy="quantile", quantile=tau).fit(X, y, w)', ri.Tilted)
    assert call.answer(np.array([4.0, 7, 7, 8, 9]), np.ones(5), tau=0.1) == 4


def test_the_price_of_interpolating_fades():
    small, medium, large = (trial.excess_risk(n) for n in (10, 100, 1000))
    assert small > medium > large > 0


@pytest.mark.parametrize("group", trial.GROUPS)
def test_the_page_reports_these_calls_and_its_tables_agree_with_its_text(group):
    rows, calls = benchmarks.library_rows(group), trial.GROUPS[group]
    assert [row["call"] for row in rows] == [*map(code, calls)]
    assert [not row["fails on"] for row in rows] == [call in MINIMIZING for call in calls]
