"""Settings for every test: how hard Hypothesis searches, and selection by theorem."""

import pytest
from hypothesis import HealthCheck, settings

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


def pytest_configure(config):
    config.addinivalue_line("markers", "theorem(*ids): the theorems that this test checks")


def theorems_checked_by(item):
    return {theorem for marker in item.iter_markers("theorem") for theorem in marker.args}


@pytest.hookimpl(tryfirst=True)  # before -k and -m hide any theorem
def pytest_collection_modifyitems(config, items):
    wanted = config.getoption("theorem")
    if wanted is None:
        return
    known = sorted({theorem for item in items for theorem in theorems_checked_by(item)})
    if wanted not in known:
        raise pytest.UsageError(
            "\n  ".join([f"no test checks {wanted!r}. The known theorems are:", *known])
        )
    config.hook.pytest_deselected(items=[i for i in items if wanted not in theorems_checked_by(i)])
    items[:] = [item for item in items if wanted in theorems_checked_by(item)]
