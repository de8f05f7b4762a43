"""Run MkDocs as a user would, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def mkdocs_build(*arguments, cwd=ROOT, site_url=""):
    return subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"SITE_URL": site_url, "NO_MKDOCS_2_WARNING": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
