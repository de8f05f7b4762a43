"""Run a session: fences that share their variables, so that each depends on those before it."""

import traceback
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from typing import Any

from _plugins.run import portability


@dataclass(frozen=True)
class Fence:
    code: str
    shows_source: bool = False
    prints_text: bool = False  # and not Markdown or HTML


@dataclass(frozen=True)
class Output:
    printed: str
    error: str
    # The fences that repeat this output in a browser, if any can.
    for_the_browser: list[str]


@dataclass(frozen=True)
class Transcript:
    outputs: list[Output]

    @property
    def errors(self) -> list[str]:
        return [output.error for output in self.outputs if output.error]


def run(session: list[Fence]) -> Transcript:
    variables: dict[str, Any] = {"__name__": "__main__"}
    outputs = []
    for count, fence in enumerate(session, 1):
        printed, error = _execute(fence.code, variables)
        # A browser shows all output as text.
        is_example = fence.shows_source and not error and (fence.prints_text or not printed)
        so_far = [each.code for each in session[:count]]
        runnable = portability.runnable(so_far, printed) if is_example else []
        outputs.append(Output(printed, error, runnable))
    return Transcript(outputs)


def _execute(code: str, variables: dict[str, Any]) -> tuple[str, str]:
    try:
        with redirect_stdout(StringIO()) as printed:
            exec(compile(code, "<fence>", "exec"), variables)
    except (Exception, SystemExit):
        return "", traceback.format_exc()
    return printed.getvalue(), ""
