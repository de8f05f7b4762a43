"""Finds the `FAMILY` that describes a loss, in the test file of that loss's theorem."""

from functools import cache
from importlib import import_module
from pathlib import Path


def family_of(kind):
    try:
        return _families()[kind]
    except KeyError:
        raise LookupError(
            f"{kind.__name__} needs a FAMILY = Family(…) in the file of tests/theorems "
            "that tests its theorem. See test_huber.py."
        ) from None


@cache
def _families():
    # Other test files ask for families as they load, so importing those would go in a circle.
    files = Path(__file__).parent.glob("test_*.py")
    names = [file.stem for file in files if "\nFAMILY = " in file.read_text(encoding="utf-8")]
    families = [import_module(f"tests.theorems.{name}").FAMILY for name in names]
    return {family.kind: family for family in families}
