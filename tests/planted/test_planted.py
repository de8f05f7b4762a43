"""The theorem tests can fail: with wrong mathematics planted in the package, they reject it.

Only property tests are asked, so a worked value cannot catch a fault on their behalf.
"""

from functools import partial
from importlib.util import find_spec, module_from_spec
from inspect import signature

import pytest
from hypothesis import Phase, is_hypothesis_test, settings

import reference_impl as ri
from tests.planted import faults
from tests.theorems.discovery import family_of

# Each fault, with the files of tests/theorems that must reject it and the loss to try them on.
PLANTED = [
    (faults.swapped_fractional_formula, ri.Fractional, ["fractional_middle", "every_loss"]),
    (faults.missed_kink, ri.Fractional, ["fractional_middle", "every_loss"]),
    (faults.tau_swapped_in_the_solver, ri.Tilted, ["quantile", "every_loss", "true_risk"]),
    (faults.tau_swapped_throughout, ri.Tilted, ["quantile", "every_loss", "conditional_median"]),
    (faults.strict_count_in_the_solver, ri.Absolute, ["median", "every_loss"]),
    (faults.strict_count_in_the_slope, ri.Absolute, ["distributions"]),
    (faults.interval_cut_to_its_lower_end, ri.Absolute, ["median", "every_loss", "true_risk"]),
    (faults.interval_cut_to_its_upper_end, ri.Absolute, ["median", "every_loss", "true_risk"]),
    (faults.interval_widened, ri.Absolute, ["median", "every_loss"]),
    (faults.interpolated_quantile, ri.Tilted, ["quantile", "every_loss"]),
    (faults.ignored_weights, ri.Square, ["mean", "every_loss", "true_risk"]),
    (faults.constant_added_to_a_loss, ri.Square, ["mean", "every_loss"]),
    (faults.deviance_for_the_loss, ri.Poisson, ["every_loss"]),
    (faults.geometric_mean_for_the_mean, ri.Gamma, ["every_loss"]),
    (faults.classes_swapped, ri.LogLoss, ["distributions"]),
    (faults.log_odds_without_the_half, ri.Exponential, ["margins", "every_loss"]),
    (faults.predictor_that_ignores_x, ri.Square, ["conditional_mean", "conditional_median"]),
    (faults.costs_swapped, ri.Costs, ["mode"]),
    (faults.tied_mode_lost, ri.ZeroOne, ["mode"]),
]

settings.register_profile(
    "first-failure",
    settings.get_profile("quick"),
    phases=[Phase.generate],
    report_multiple_bugs=False,
)


def property_tests(page, kind):
    """A file's tests, loaded afresh: a test keeps the profile under which it was defined."""
    spec = find_spec(f"tests.theorems.test_{page}")
    module, profile = module_from_spec(spec), settings.get_current_profile_name()
    settings.load_profile("first-failure")
    try:
        spec.loader.exec_module(module)
    finally:
        settings.load_profile(profile)
    return [
        partial(test, family=family_of(kind)) if "family" in signature(test).parameters else test
        for test in filter(is_hypothesis_test, vars(module).values())
    ]


def objects(test):
    """Whether an assertion fails. A crash is no rejection, and goes on up as an error."""
    try:
        test()
    except AssertionError:
        return True
    return False


@pytest.mark.parametrize(
    ("plant", "kind", "page"),
    [
        pytest.param(plant, kind, page, id=f"{plant.__name__}-{page}")
        for plant, kind, pages in PLANTED
        for page in pages
    ],
)
def test_a_theorem_test_rejects_the_fault_and_passes_without_it(plant, kind, page):
    tests = property_tests(page, kind)
    with pytest.MonkeyPatch.context() as patch:
        plant(patch)
        objector = next(filter(objects, tests), None)
    assert objector is not None, "every test passed with the fault in place"
    assert not objects(objector)


@pytest.mark.parametrize(
    ("plant", "name", "y", "wrong"),
    [
        (faults.mean_of_one_point_more, "mean", [1, 2, 9], 3),
        (faults.median_cut_to_its_lower_end, "median", [1, 2, 3, 4], 2),
        (faults.ratio_upside_down, "fractional_middle", [1, 2, 24], 0.25),
    ],
)
def test_the_textbook_rejects_a_fault_in_the_engine_on_every_route(
    monkeypatch, plant, name, y, wrong
):
    tests = [partial(test, name=name) for test in property_tests("textbook", None)]
    plant(monkeypatch)
    assert getattr(ri, name)(y) == wrong
    assert len(tests) == 3
    assert all(map(objects, tests))
