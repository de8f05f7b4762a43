"""Run an example inside the browser's Python, as `python example.py` would."""

import io
import json
import linecache
import re
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from contextvars import Context
from types import ModuleType

import reference_impl  # noqa: F401  So that the wait for it is part of starting, not of running.


class Output(io.TextIOBase):
    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._send(text)
        return len(text)


def execute(fences: str, send: Callable[[str], None]) -> bool:
    """Run a JSON list of fences, and send what the last one prints. Say whether all succeeded."""
    # NumPy's print options and the precision of Decimals live in the context.
    with warnings.catch_warnings():
        return Context().run(_execute, fences, send)


def _execute(fences: str, send: Callable[[str], None]) -> bool:
    *earlier, last = json.loads(fences)
    main = sys.modules["__main__"] = ModuleType("__main__")
    sys.stdin, output = io.StringIO(), Output(send)
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            for number, code in enumerate(earlier, 1):
                exec(
                    compile(code, _named(code, f"earlier_example_{number}.py"), "exec"), vars(main)
                )
        with redirect_stdout(output), redirect_stderr(output):
            exec(compile(last, _named(last, "example.py"), "exec"), vars(main))
    except SystemExit as ending:
        if not isinstance(ending.code, int | None):
            print(ending.code, file=output)
        return not ending.code
    except BaseException as error:
        output.write(_report(error))
        return False
    return True


def _report(error: BaseException) -> str:
    """The message, and then the last of the reader's own lines that led to it."""
    lines = traceback.format_exception_only(error)
    # A SyntaxError starts with its place, indented.
    start = next(index for index, line in enumerate(lines) if not line.startswith(" "))
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if re.fullmatch(r"\w*example\w*\.py", frame.filename)]
    return "".join([*lines[start:], *traceback.format_list(own[-3:]), *lines[:start]])


def _named(code: str, name: str) -> str:
    """Let a traceback quote the lines of this code."""
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    return name
