"""Run the Python fences of the pages for markdown-exec, or recall what they printed."""

import traceback
from collections import defaultdict, deque
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

from markdown_exec import ExecutionError, base_format, code_block

from _plugins import cache, examples, trial


class Session:
    """Fences that share their variables, so that each depends on all those before it."""

    def __init__(self) -> None:
        self._fences: list[str] = []
        self._printed: str | None = None
        self._not_run: deque[str] = deque()
        self._variables: dict[str, Any] = {"__name__": "__main__"}

    def output(self, code: str) -> str:
        self._fences.append(code)
        self._not_run.append(code)
        self._printed = None
        self._printed = cache.remember(("fences", self._fences), self._catch_up)
        return self._printed

    def for_the_browser(self, *, as_text: bool) -> list[str]:
        """The fences that repeat the latest one's output there, if any can. It is always text."""
        if self._printed is None or (self._printed and not as_text):
            return []
        return trial.runnable(self._fences, self._printed)

    def _catch_up(self) -> str:
        """Fences whose output was recalled must run after all, to define their variables."""
        while self._not_run:
            printed = self._execute(self._not_run.popleft())
        return printed

    def _execute(self, code: str) -> str:
        try:
            with redirect_stdout(StringIO()) as printed:
                exec(compile(code, "<fence>", "exec"), self._variables)
        except Exception as error:
            raise ExecutionError(code_block("python", traceback.format_exc())) from error
        return printed.getvalue()


_sessions: defaultdict[str, Session] = defaultdict(Session)


def format_python(**options: Any) -> str:
    session = _sessions[options["session"]] if options["session"] else Session()
    html = base_format(language="python", run=lambda code, **_: session.output(code), **options)
    if options["source"] != "above":
        return html
    fences = session.for_the_browser(as_text=bool(options["result"]) and not options["html"])
    return examples.with_controls(html, fences)
