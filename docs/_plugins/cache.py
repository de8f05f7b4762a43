"""Keep slow results from one build to the next. Nothing is kept until `use` is called."""

import hashlib
import os
import pickle
import shutil
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_folder: Path | None = None


def use(home: Path, fingerprint: str) -> None:
    """Keep results for the inputs with this fingerprint, and discard those for any others."""
    global _folder
    _folder = home / fingerprint[:16]
    if not _folder.exists():
        shutil.rmtree(home, ignore_errors=True)


def recall(key: object) -> Any:
    """What was kept under this key, or None."""
    file = _file(key)
    return pickle.loads(file.read_bytes()) if file and file.exists() else None


def keep(key: object, result: object) -> None:
    """The result may depend only on `key` and on what inputs.py lists."""
    if file := _file(key):
        # Renamed into place, so that an interrupted build leaves no half of a result.
        draft = file.with_suffix(f".{os.getpid()}")
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(pickle.dumps(result))
        draft.replace(file)


def kept(function: Callable[P, T]) -> Callable[P, T]:
    """Keep a function's results by its arguments. An exception is not kept."""

    @wraps(function)
    def keeping(*args: P.args, **kwargs: P.kwargs) -> T:
        key = (function.__module__, function.__qualname__, args, kwargs)
        if (result := recall(key)) is None:
            result = function(*args, **kwargs)
            keep(key, result)
        return cast(T, result)

    return keeping


def _file(key: object) -> Path | None:
    # Not its pickle, which differs between equal keys that share their parts differently.
    return _folder / hashlib.sha256(repr(key).encode()).hexdigest() if _folder else None
