"""What the computed parts of the site depend on, besides the code in their own page.

`mkdocs serve` loads this file, head_start.py and hooks.py once, and the rest when it changes.
"""

import hashlib
import os
import sys
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = (
    *("reference_impl", "docs/_plugins", "docs/data"),
    *("proofs.lock.yml", "pyproject.toml", "LICENSE"),
)
PACKAGES = ("reference_impl", "_plugins")
SETTINGS = ("PYTHONPATH", "REPO_URL")
# Read once: a running server keeps the libraries that it started with.
LIBRARIES = sorted(f"{library.name} {library.version}" for library in distributions())


def fingerprint() -> str:
    """Changes whenever an input does."""
    # With the times, an edit that is made during a build and then undone is a change too.
    files = [
        (file, file.stat().st_mtime_ns, hashlib.sha256(file.read_bytes()).digest())
        for source in SOURCES
        for file in _files_in(ROOT / source)
    ]
    settings = [os.environ.get(name) for name in SETTINGS]
    return hashlib.sha256(repr((files, settings, LIBRARIES, sys.version)).encode()).hexdigest()


def import_afresh() -> None:
    """Make imports read this checkout as it is now, and no earlier or installed copy."""
    checkout = [str(ROOT), str(ROOT / "docs")]
    sys.path[:] = dict.fromkeys([*checkout, *sys.path])
    for name in list(sys.modules):
        if name.partition(".")[0] in PACKAGES:
            del sys.modules[name]


def _files_in(path: Path) -> list[Path]:
    if path.name.startswith(".") or path.name in ("__pycache__", "node_modules"):
        return []
    if path.is_dir():
        return [file for child in sorted(path.iterdir()) for file in _files_in(child)]
    return [path]
