"""Finds the `Family` that describes a loss, in the test file of that loss's theorem."""

import re
from functools import cache
from importlib import import_module
from pathlib import Path

# A theorem about several losses has a POISSON_FAMILY, a GAMMA_FAMILY and so on.
DECLARES = re.compile(r"^\w*FAMILY = ", re.MULTILINE)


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
    names = [file.stem for file in files if DECLARES.search(file.read_text(encoding="utf-8"))]
    modules = [import_module(f"tests.theorems.{name}") for name in names]
    families = [each for m in modules for name, each in vars(m).items() if name.endswith("FAMILY")]
    return {family.kind: family for family in families}
