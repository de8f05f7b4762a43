"""Ask pytest which tests check which theorem."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from _plugins.inputs import ROOT

# The tests in tests/proofs carry markers too, but they only rerun the proofs.
FOLDERS = ("tests/theorems", "tests/distributions")
COLLECTOR = Path(__file__).with_name("collector.py")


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
        command = [sys.executable, "-P", "-X", "utf8", str(COLLECTOR), str(answer), *FOLDERS]
        run = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
        if run.returncode:
            raise ValueError(f"The tests could not be collected:\n{run.stdout}{run.stderr}")
        cases = json.loads(answer.read_text(encoding="utf-8"))
    return list(dict.fromkeys(MarkedTest(**case) for case in cases))
