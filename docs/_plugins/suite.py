"""Ask pytest which tests check which theorem. This file is also the plugin that answers."""

import inspect
import json
import re
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import is_hypothesis_test

ROOT = Path(__file__).parents[2]
# The tests in tests/proofs carry markers too, but they only rerun the proofs.
FOLDERS = ("tests/theorems", "tests/distributions")
EXCUSES = {"skip", "skipif", "xfail"}
EXCUSE_IN_BODY = re.compile(r"\b(skip|xfail|importorskip)\(")


@dataclass(frozen=True)
class MarkedTest:
    theorem_id: str
    file: str  # relative to the root of the project
    name: str
    is_property: bool


def marked_tests(root: Path = ROOT) -> list[MarkedTest]:
    """Collected in a process of its own, so that `mkdocs serve` sees a changed test."""
    with TemporaryDirectory() as folder:
        answer = Path(folder, "tests.json")
        command = [sys.executable, "-P", "-X", "utf8", __file__, str(answer)]
        run = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
        if run.returncode:
            raise ValueError(f"The tests could not be collected:\n{run.stdout}{run.stderr}")
        return [MarkedTest(**test) for test in json.loads(answer.read_text())]


class Collector:
    def __init__(self, answer: Path) -> None:
        self.answer = answer

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        tests = dict.fromkeys(
            MarkedTest(
                theorem_id,
                item.nodeid.partition("::")[0],
                item.getmodpath().partition("[")[0],
                is_hypothesis_test(item.function),
            )
            for item in session.items
            if isinstance(item, pytest.Function) and not _may_be_excused(item)
            for marker in item.iter_markers("theorem")
            for theorem_id in marker.args
        )
        self.answer.write_text(json.dumps([asdict(test) for test in tests]))


def _may_be_excused(item: pytest.Function) -> bool:
    marked = any(marker.name in EXCUSES for marker in item.iter_markers())
    return marked or bool(EXCUSE_IN_BODY.search(inspect.getsource(item.function)))


if __name__ == "__main__":
    options = ["--collect-only", "-qq", "-p", "no:cacheprovider", *FOLDERS]
    sys.exit(pytest.main(options, plugins=[Collector(Path(sys.argv[1]))]))
