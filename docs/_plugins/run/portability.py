"""Whether an example needs only what the browser has: try it with everything else taken away."""

import builtins
import sys
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout
from functools import cache
from io import StringIO
from tempfile import TemporaryDirectory
from typing import Any

AVAILABLE = {*sys.stdlib_module_names, "numpy", "narwhals", "reference_impl"}
NEEDS_Z3 = "reference_impl.proofs"


def runnable(fences: Sequence[str], printed: str) -> list[str]:
    r"""The fences that a browser must run for the last to print this, or none if it cannot.

    >>> runnable(["x = 1", "import scipy", "print(x)"], "1\n")
    ['x = 1', 'print(x)']
    >>> runnable(["x = 1", "import scipy; x = 2", "print(x)"], "2\n")
    []
    """
    *earlier, last = fences
    chosen = [*_possible(tuple(earlier)), last]
    return chosen if _printed_by(chosen) == printed else []


@cache
def _possible(fences: tuple[str, ...]) -> tuple[str, ...]:
    """Those that run. One that fails is left out whole, with whatever it had done by then."""
    if not fences:
        return ()
    before = _possible(fences[:-1])
    return before if _printed_by([*before, fences[-1]]) is None else (*before, fences[-1])


def _printed_by(fences: Sequence[str]) -> str | None:
    """What the last fence prints, in an empty folder, or None if any fails."""
    variables = {"__name__": "__main__", "__builtins__": vars(builtins) | {"__import__": _import}}
    with TemporaryDirectory() as empty, chdir(empty):
        try:
            for code in fences:
                with redirect_stdout(StringIO()) as printed:
                    exec(code, variables)
        except Exception:
            return None
    return printed.getvalue()


def _import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    wanted = [name, *(f"{name}.{part}" for part in fromlist or ())]
    if name.partition(".")[0] not in AVAILABLE or any(one.startswith(NEEDS_Z3) for one in wanted):
        raise ModuleNotFoundError(name)
    return builtins.__import__(name, globals, locals, fromlist, level)
