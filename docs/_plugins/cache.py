"""Keep slow results from one build to the next. Nothing is kept until `use` is called."""

import hashlib
import os
import pickle
import shutil
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_folder: Path | None = None


def use(home: Path, fingerprint: str) -> None:
    """Keep results for the inputs with this fingerprint, and discard those for any others."""
    global _folder
    _folder = home / fingerprint[:16]
    if not _folder.exists():
        shutil.rmtree(home, ignore_errors=True)


def remember(key: object, compute: Callable[[], T]) -> T:
    """The result of `compute`, which may depend only on `key` and on what inputs.py lists.

    An exception is not kept, so whatever failed is tried again by the next build.
    """
    if _folder is None:
        return compute()
    file = _folder / hashlib.sha256(pickle.dumps(key)).hexdigest()
    if file.exists():
        return cast(T, pickle.loads(file.read_bytes()))
    result = compute()
    # Renamed into place, so that an interrupted build leaves no half of a result.
    draft = file.with_suffix(f".{os.getpid()}")
    _folder.mkdir(parents=True, exist_ok=True)
    draft.write_bytes(pickle.dumps(result))
    draft.replace(file)
    return result


def kept(function: Callable[P, T]) -> Callable[P, T]:
    """Remember a function's results by its arguments."""

    @wraps(function)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
        key = (function.__module__, function.__qualname__, args, kwargs)
        return remember(key, partial(function, *args, **kwargs))

    return remembering
