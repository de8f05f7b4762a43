"""Other processes that do the slow parts of a build, unless the cache holds the result."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache as once
from typing import Any, Protocol, TypeVar

from _plugins import cache

# Each one imports SciPy and matplotlib for itself, so more would gain little.
MOST_WORKERS = 4


class Result(Protocol):
    @property
    def errors(self) -> list[str]: ...


Job = TypeVar("Job")
Done = TypeVar("Done", bound=Result)


class Workers:
    """They start with the first job, and so import the project as it is then."""

    def __init__(self) -> None:
        count = min(os.cpu_count() or 1, MOST_WORKERS)
        self._pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))

    def start(self, function: Callable[[Job], Done], job: Job) -> Callable[[], Done]:
        """Returns a function that waits for the result."""
        if (known := cache.recall(_key(function, job))) is not None:
            return lambda: known
        future = self._pool.submit(function, job)
        return once(lambda: _kept(function, job, future.result()))

    def map(self, function: Callable[[Job], Done], jobs: Sequence[Job]) -> list[Done]:
        """A single job that is left is done here, sooner than a worker would have started."""
        results = [cache.recall(_key(function, job)) for job in jobs]
        left = [place for place, known in enumerate(results) if known is None]
        run: Any = self._pool.map if len(left) > 1 else map
        for place, done in zip(left, run(function, [jobs[place] for place in left]), strict=True):
            results[place] = _kept(function, jobs[place], done)
        return results

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _key(function: Callable[[Job], Done], job: Job) -> object:
    return function.__module__, function.__qualname__, job


def _kept(function: Callable[[Job], Done], job: Job, done: Done) -> Done:
    """After an error the next build tries again."""
    if not done.errors:
        cache.keep(_key(function, job), done)
    return done
