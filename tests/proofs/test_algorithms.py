"""The proofs of `textbook.py` are about its text: change an answer, and they fail."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import reference_impl
from _plugins.tables import benchmarks
from tests.benchmarks import mutants
from tests.benchmarks.mutants import PROOFS, SOURCE

FUNCTIONS = [node for node in ast.parse(SOURCE).body if isinstance(node, ast.FunctionDef)]


def test_every_function_is_proved_and_fits_in_twenty_lines():
    assert {function.name for function in FUNCTIONS} == PROOFS.keys()
    assert max(function.end_lineno - function.lineno for function in FUNCTIONS) < 20


@pytest.mark.slow
@pytest.mark.parametrize("name", PROOFS)
def test_every_mutant_that_changes_an_answer_is_refused(name):
    assert not mutants.is_refused(ast.unparse(ast.parse(SOURCE)), name)
    found = mutants.counted(name)
    assert found["refused"] == found["wrong"] > 0
    assert found in benchmarks.saved("mutants")["rows"]


def test_the_command_names_the_theorem_of_a_wrong_algorithm(tmp_path):
    copy = shutil.copytree(Path(reference_impl.__file__).parent, tmp_path / "reference_impl")
    (copy / "textbook.py").write_text(SOURCE.replace("== most", "<= most"), encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "-m", "reference_impl.proofs", "thm-mode"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stdout.split()[:2]) == (1, ["thm-mode", "FAILED:"])


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("conditional", "best(outcomes[xi], weights[xi])", "(outcomes[xi], weights[xi])"),
        ("conditional", "best(outcomes[xi], weights[xi])", "best(best(outcomes[xi], weights[xi]))"),
        ("mode", "{label for label in weight if weight[label] == most}", "most"),
        ("mode", "return {label for label in weight if weight[label] == most}", "return (most,)"),
    ],
)
def test_a_result_of_another_type_is_refused(name, old, new):
    assert old in SOURCE
    assert mutants.is_refused(SOURCE.replace(old, new), name)
