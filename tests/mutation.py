"""A pytest plugin that mutmut loads, so that a mutant fails soon and cannot exhaust the machine."""

import json
import os
import time
from pathlib import Path

import pytest
from hypothesis import Phase, settings

MEMORY = 6 * 2**30
# Seconds of processor time. A mutant that is still alive by then counts as a survivor.
BUDGET = int(os.environ.get("MUTANT_BUDGET", 8))
# The exit code that mutmut reports as neither killed nor alive.
SUSPICIOUS = 35
# Both are in mutmut's own copy of the project.
KILLERS = Path("killers.txt")
STATISTICS = Path("mutmut-stats.json")


def is_mutant():
    return "__mutmut_" in os.environ.get("MUTANT_UNDER_TEST", "")


@pytest.hookimpl(trylast=True)
def pytest_configure():
    # That a mutant fails is enough: nobody reads the smallest example.
    phases = [Phase.explicit, Phase.generate]
    settings.register_profile("few", settings.get_profile("quick"), phases=phases, max_examples=5)
    settings.load_profile("few")
    if is_mutant():
        import resource  # Windows lacks it, and imports this file in search of doctests.

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (BUDGET + 10, BUDGET + 11))


def pytest_collection_modifyitems(items):
    """First the tests that killed the latest mutants, this one's neighbours; then the quickest."""
    if is_mutant():
        KILLERS.touch()
        recency = {test: rank for rank, test in enumerate(KILLERS.read_text().splitlines(), 1)}
        seconds = json.loads(STATISTICS.read_text())["duration_by_test"]
        items.sort(key=lambda item: (-recency.get(item.nodeid, 0), seconds.get(item.nodeid, 0)))


def pytest_runtest_setup():
    if is_mutant() and time.process_time() > BUDGET:
        pytest.exit("survived", returncode=0)


def pytest_sessionfinish(exitstatus):
    # mutmut would count a run that cannot find its tests as a kill.
    if is_mutant() and exitstatus == pytest.ExitCode.USAGE_ERROR:
        os._exit(SUSPICIOUS)


def pytest_runtest_logreport(report):
    if report.failed:
        with KILLERS.open("a") as killers:
            print(report.nodeid, file=killers)
