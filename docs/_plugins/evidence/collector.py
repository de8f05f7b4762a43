"""The pytest plugin that answers marked_tests.py. Run as `collector.py ANSWER FOLDER...`."""

import inspect
import json
import os
import re
import sys
from pathlib import Path

import pytest
from hypothesis import is_hypothesis_test

EXCUSES = {"skip", "skipif", "xfail"}
EXCUSE_IN_BODY = re.compile(r"\b(skip|xfail|importorskip)\(")


class Collector:
    def __init__(self, answer: Path) -> None:
        self.answer = answer

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        tests = [
            (
                theorem_id,
                item.nodeid.partition("::")[0],
                item.getmodpath().partition("[")[0],
                is_hypothesis_test(item.function),
            )
            for item in session.items
            if isinstance(item, pytest.Function) and not _may_be_excused(item)
            for marker in item.iter_markers("theorem")
            for theorem_id in marker.args
        ]
        self.answer.write_text(json.dumps(tests), encoding="utf-8")


def _may_be_excused(item: pytest.Function) -> bool:
    marked = any(marker.name in EXCUSES for marker in item.iter_markers())
    return marked or bool(EXCUSE_IN_BODY.search(inspect.getsource(item.function)))


if __name__ == "__main__":
    answer, *folders = sys.argv[1:]
    options = ["--collect-only", "-qq", "--assert=plain", "-p", "no:cacheprovider", *folders]
    os.environ.pop("PYTEST_ADDOPTS", None)  # One's own options could hide a test.
    sys.exit(pytest.main(options, plugins=[Collector(Path(answer))]))
