"""`python -m reference_impl.proofs`, and the package's independence of it."""

import ast
import subprocess
import sys
from pathlib import Path

import reference_impl
from reference_impl.proofs.registry import all_proofs

PACKAGE = Path(reference_impl.__file__).parent
RUN_THE_PROOFS = "import runpy; runpy.run_module('reference_impl.proofs', run_name='__main__')"


def python(*arguments):
    command = [sys.executable, "-X", "utf8", *arguments]
    return subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, encoding="utf-8")


def test_it_prints_a_line_for_each_theorem():
    run = python("-m", "reference_impl.proofs")
    assert (run.returncode, run.stderr) == (0, "")
    lines = [line.split(maxsplit=1) for line in run.stdout.splitlines()]
    assert lines == [[proof.theorem_id, proof.extent] for proof in all_proofs()]


def test_a_failure_sets_the_exit_code_and_the_other_proofs_still_run():
    fault = "import reference_impl as ri; ri.Huber.value = lambda self, theta, y: theta - y"
    run = python("-c", f"{fault}; {RUN_THE_PROOFS}")
    outcomes = dict(line.split(maxsplit=1) for line in run.stdout.splitlines())
    assert run.returncode == 1
    assert outcomes["thm-huber"].startswith("FAILED")
    assert outcomes["thm-median"].startswith("proved")
    assert "huber.py" in run.stderr


def test_without_z3_it_names_the_extra():
    run = python("-c", f"import sys; sys.modules['z3'] = None; {RUN_THE_PROOFS}")
    assert run.returncode == 1
    assert 'pip install ".[proofs]"' in run.stderr
    assert "Traceback" not in run.stderr


def imported_names(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in [getattr(node, "module", None) or "", *(each.name for each in node.names)]:
                yield from name.split(".")


def test_nothing_else_in_the_package_imports_the_proofs_or_z3():
    others = [file for file in PACKAGE.rglob("*.py") if PACKAGE / "proofs" not in file.parents]
    imported = {name for file in others for name in imported_names(file)}
    assert "numpy" in imported
    assert not imported & {"proofs", "z3"}


def test_only_the_core_touches_the_seal_of_a_fact():
    files = (PACKAGE / "proofs").rglob("*.py")
    assert [file.name for file in files if "_SEAL" in file.read_text("utf-8")] == ["core.py"]
