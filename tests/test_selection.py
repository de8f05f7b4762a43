"""Which tests each command runs, tried on a small suite with this project's settings."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SUITE = {
    "tests/planted/test_faults.py": "def test_planted(): ...",
    "tests/test_others.py": """
import pytest

@pytest.mark.theorem("thm-a")
def test_quick(): ...

@pytest.mark.slow
def test_slow(): ...

@pytest.fixture
def site(): ...

def test_built(site): ...
""",
}


@pytest.mark.parametrize(
    ("arguments", "passed"),
    [
        ([], {"quick"}),
        (["--slow"], {"quick", "slow", "built", "planted"}),
        (["tests/planted"], {"planted"}),
        (["--theorem", "thm-a"], {"quick"}),
    ],
    ids=["plain", "slow", "folder", "theorem"],
)
def test_slow_checks_run_when_asked_for_and_are_named_when_not(tmp_path, arguments, passed):
    (tmp_path / "tests/planted").mkdir(parents=True)
    for name in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    for name, text in SUITE.items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    command = [sys.executable, "-m", "pytest", "-rp", "--numprocesses=0", *arguments]
    output = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert set(re.findall(r"PASSED \S+::test_(\w+)", output)) == passed
    assert ("Add --slow" in output) == (not arguments)
