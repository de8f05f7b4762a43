"""Settings for every test: how hard Hypothesis searches, and which tests run."""

import gc
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

PLANTED = Path(__file__).parent / "planted"
SLOW_CHECKS = "each step with cvc5, the planted faults, and the built site in two browsers"
# It holds no test, and imports libraries that only the group `peers` installs.
collect_ignore = ["benchmarks/forecasts.py"]
pytest.register_assert_rewrite("tests.site.first_visit")

# A slow machine must not fail a test, so nothing depends on the clock.
settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
# Fresh examples on every run. A failure prints what is needed to repeat it.
settings.register_profile(
    "deep", settings.get_profile("quick"), max_examples=500, derandomize=False, print_blob=True
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--theorem", metavar="ID", help="run only the checks of one theorem, such as thm-median"
    )
    parser.addoption("--slow", action="store_true", help=f"also check {SLOW_CHECKS}")


def pytest_configure(config):
    config.addinivalue_line("markers", "theorem(*ids): the theorems that this test checks")
    config.addinivalue_line(
        "markers", "slow: runs with --slow, or when its file or folder is named"
    )


def pytest_xdist_auto_num_workers(config):
    """One theorem's checks are done before workers would have started."""
    return 0 if config.getoption("theorem") else None


def theorems_checked_by(item):
    return {theorem for marker in item.iter_markers("theorem") for theorem in marker.args}


def uses(item, fixture):
    return fixture in getattr(item, "fixturenames", ())


def is_slow(item):
    return item.get_closest_marker("slow") or PLANTED in item.path.parents or uses(item, "site")


def leaves_out_slow_checks(config):
    return not config.getoption("slow") and config.args_source != pytest.Config.ArgsSource.ARGS


@pytest.hookimpl(tryfirst=True)  # before -k and -m hide any theorem
def pytest_collection_modifyitems(config, items):
    if (wanted := config.getoption("theorem")) is not None:
        known = sorted({theorem for item in items for theorem in theorems_checked_by(item)})
        if wanted not in known:
            raise pytest.UsageError(
                "\n  ".join([f"no test checks {wanted!r}. The known theorems are:", *known])
            )
        deselect(config, items, lambda item: wanted not in theorems_checked_by(item))
    elif leaves_out_slow_checks(config):
        deselect(config, items, is_slow)
    items.sort(key=turn)


def turn(item):
    """The proofs go to one worker, since they share lemmas. A run ends on short tests."""
    return not uses(item, "prover"), not uses(item, "site")


def pytest_collection_finish():
    gc.freeze()  # Or each collection of garbage would walk through pandas, SciPy and the rest.
    gc.set_threshold(50_000)


def deselect(config, items, is_unwanted):
    config.hook.pytest_deselected(items=list(filter(is_unwanted, items)))
    items[:] = [item for item in items if not is_unwanted(item)]


def pytest_terminal_summary(terminalreporter, config):
    if leaves_out_slow_checks(config) and not config.getoption("theorem"):
        terminalreporter.write_line(f"Add --slow to check {SLOW_CHECKS}.")
