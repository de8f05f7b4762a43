"""`python -m reference_impl.proofs`, and the package's independence of it."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import reference_impl
from reference_impl.proofs.registry import proofs_by_theorem

PACKAGE = Path(reference_impl.__file__).parent
RUN_THE_PROOFS = "import runpy; runpy.run_module('reference_impl.proofs', run_name='__main__')"


def python(*arguments):
    command = [sys.executable, "-X", "utf8", *arguments]
    return subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, encoding="utf-8")


def outcomes(run):
    return dict(line.split(maxsplit=1) for line in run.stdout.splitlines())


def test_it_proves_the_theorems_that_are_named_and_counts_them_off():
    run = python("-m", "reference_impl.proofs", "thm-true-mean", "thm-pointwise")
    assert (run.returncode, run.stderr) == (0, "")
    assert outcomes(run) == {
        "thm-true-mean": "proved (for every distribution; parts 1, 2)  [1/2]",
        "thm-pointwise": "proved (for every joint distribution; parts 1, 2; the printed algorithm)"
        ", given conditional laws  [2/2]",
    }


def test_with_no_name_it_proves_every_theorem():
    skip = "from reference_impl.proofs import report; report._outcome = lambda proofs: 'asked'"
    assert [*outcomes(python("-c", f"{skip}; {RUN_THE_PROOFS}"))] == [*proofs_by_theorem()]


def test_an_unknown_id_is_refused_before_anything_is_proved():
    run = python("-m", "reference_impl.proofs", "thm-mean", "median")
    assert (run.returncode, run.stdout) == (2, "")
    assert re.search(r"no proof has the id median.*thm-median", run.stderr, re.DOTALL)


def test_a_failure_sets_the_exit_code_and_the_other_proofs_still_run():
    fault = "import reference_impl as ri; ri.Huber.value = lambda self, theta, y: theta - y"
    run = python("-c", f"{fault}; {RUN_THE_PROOFS}", "thm-huber", "thm-true-mean")
    assert run.returncode == 1
    assert outcomes(run)["thm-huber"].startswith("FAILED")
    assert outcomes(run)["thm-true-mean"].startswith("proved")
    assert "huber.py" in run.stderr


def test_the_cross_check_counts_the_obligations():
    run = python("-m", "reference_impl.proofs", "thm-true-mean", "--cross-check")
    assert run.returncode == 0
    assert re.search(r"cvc5 confirms (\d\d+) of \1 obligations", run.stdout)


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        ("believed.impossible[0] = z3.Real('a') > 0", "refutes 1"),
        ("cross_check.SETTINGS[:] = [{'rlimit-per': '1'}]", "refutes 0"),
    ],
    ids=["Z3 was wrong", "cvc5 gives up"],
)
def test_the_cross_check_fails_unless_every_step_is_confirmed(fault, verdict):
    imports = (
        "import z3; from reference_impl.proofs import cross_check; "
        "from reference_impl.proofs.core import arithmetic as believed"
    )
    run = python("-c", f"{imports}; {fault}; {RUN_THE_PROOFS}", "thm-true-mean", "--cross-check")
    assert run.returncode == 1
    assert verdict in outcomes(run)["thm-true-mean"]


@pytest.mark.parametrize(("library", "extra"), [("z3", "proofs"), ("cvc5", "cross-check")])
def test_without_a_solver_it_names_the_extra(library, extra):
    hide = f"import sys; sys.modules['{library}'] = None"
    run = python("-c", f"{hide}; {RUN_THE_PROOFS}", "--cross-check")
    assert run.returncode == 1
    assert f'pip install ".[{extra}]"' in run.stderr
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
    assert not imported & {"proofs", "z3", "cvc5"}


def test_only_the_core_touches_the_seal_of_a_fact():
    files = (PACKAGE / "proofs").rglob("*.py")
    assert {file.parent.name for file in files if "_SEAL" in file.read_text("utf-8")} == {"core"}
