"""The error bounds of floats hold only while none overflows or underflows, so that must be seen."""

import sys

import numpy as np


def _is_overflow_reported() -> bool:
    """Not under WebAssembly, as in a browser: it has no flags for floating-point errors."""
    try:
        with np.errstate(over="raise"):
            np.multiply(sys.float_info.max, 2.0)
    except FloatingPointError:
        return True
    return False


ARE_REPORTED = _is_overflow_reported()


def watched_floats() -> np.errstate:
    """Raise FloatingPointError at any such error, or at once where one would pass unseen."""
    if not ARE_REPORTED:
        raise FloatingPointError("this platform does not report floating-point errors")
    return np.errstate(all="raise")
