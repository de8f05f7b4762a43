"""Ask pytest which tests check which theorem."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from _plugins.evidence.record import MarkedTest
from _plugins.inputs import ROOT

# The tests in tests/proofs carry markers too, but they only rerun the proofs.
FOLDERS = ("tests/theorems", "tests/distributions")
COLLECTOR = Path(__file__).with_name("collector.py")


def marked_tests(root: Path = ROOT) -> dict[str, list[MarkedTest]]:
    """By the id of the theorem. A process of its own collects them, since a test may be asking."""
    with TemporaryDirectory() as folder:
        answer = Path(folder, "tests.json")
        command = [sys.executable, "-P", "-X", "utf8", str(COLLECTOR), str(answer), *FOLDERS]
        run = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
        if run.returncode:
            raise ValueError(f"The tests could not be collected:\n{run.stdout}{run.stderr}")
        cases = json.loads(answer.read_text(encoding="utf-8"))
    tests = defaultdict(list)
    for theorem_id, *fields in dict.fromkeys(map(tuple, cases)):
        tests[theorem_id].append(MarkedTest(*fields))
    return dict(tests)
