"""Warnings that point at the caller's own line."""

import warnings
from inspect import currentframe
from traceback import walk_stack

_PACKAGE = __name__.partition(".")[0]


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe()))
    ours = [level for level, name in enumerate(modules, 1) if name.partition(".")[0] == _PACKAGE]
    warnings.warn(message, category, stacklevel=ours[-1] + 1)
