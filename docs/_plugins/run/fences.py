"""The Python fences of a page. Workers run them ahead, and markdown-exec is handed their output."""

from collections import defaultdict, deque
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from markdown import Markdown
from markdown_exec import ExecutionError, base_format, code_block, validator

from _plugins.book.preprocessing import preprocessed
from _plugins.cache import kept
from _plugins.run import buttons, sessions
from _plugins.run.sessions import Fence, Output
from _plugins.workers import Workers


class Fences:
    def __init__(self, markdown: str, workers: Workers) -> None:
        by_session: defaultdict[str | int, list[Fence]] = defaultdict(list)
        self._places: deque[tuple[str | int, int]] = deque()
        for number, (name, fence) in enumerate(_found_in(markdown)):
            session = name or number  # A fence that names no session has one to itself.
            self._places.append((session, len(by_session[session])))
            by_session[session].append(fence)
        self._transcripts = {
            session: workers.start(sessions.run, fences) for session, fences in by_session.items()
        }

    def format_next(self, **options: Any) -> str:
        """The formatter that markdown-exec calls for each fence of the page in turn."""
        session, place = self._places.popleft()
        try:
            output = self._transcripts[session]().outputs[place]
        except BrokenProcessPool as error:  # Markdown would show the fence as text, in silence.
            output = Output("", f"The process that ran the examples has died. {error}", [])

        def printed(*_: object, **__: object) -> str:
            if output.error:
                raise ExecutionError(code_block("python", output.error))
            return output.printed

        html = base_format(language="python", run=printed, **options)
        return (
            buttons.with_controls(html, output.for_the_browser) if output.for_the_browser else html
        )


@kept
def _found_in(markdown: str) -> list[tuple[str, Fence]]:
    """Each with the name of its session, as the parser that renders the page finds them."""
    found = []

    def note(source: str, language: str, css: str, options: Any, md: Markdown, **_: object) -> str:
        prints_text = bool(options["result"]) and not options["html"]
        found.append((options["session"], Fence(source, options["source"] == "above", prints_text)))
        return ""

    python = {"name": "python", "class": "python", "validator": validator, "format": note}
    preprocessed(markdown, custom_fences=[python])
    return found
