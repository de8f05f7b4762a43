"""Run MkDocs as a user would, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
MKDOCS = [sys.executable, "-m", "mkdocs"]

# Every address that has been published: pages, and what they hold as page#id.
PUBLISHED = [line[1:] for line in (Path(__file__).parent / "published.txt").read_text().split()]
PAGES = [address for address in PUBLISHED if "#" not in address]
THEOREMS = [address for address in PUBLISHED if "#thm-" in address]


def environment(**settings):
    defaults = dict.fromkeys(["SITE_URL", "REPO_URL", "PDF", "PAGES", "NO_MKDOCS_2_WARNING"], "")
    # Without bytecode, each of dozens of builds would compile MkDocs and NumPy again.
    python = {"PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": ""}
    return os.environ | defaults | python | settings


def build(project, *arguments, **settings):
    return subprocess.run(
        [*MKDOCS, "build", *arguments],
        cwd=project,
        env=environment(**settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
