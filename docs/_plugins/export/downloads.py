"""The wheel and the source archive of this very checkout, which the site offers."""

import os
import subprocess
from collections.abc import Iterator
from html import escape
from pathlib import Path

from hatchling.builders.plugin.interface import IncludedFile
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from _plugins.book.citation import VERSION
from _plugins.inputs import ROOT

WHEEL = f"downloads/risk_minimizers-{VERSION}-py3-none-any.whl"
SOURCE = f"downloads/risk_minimizers-{VERSION}.tar.gz"


class TrackedSources(SdistBuilder):
    """Of the files that pyproject.toml names, a clone publishes only those that Git tracks."""

    def recurse_included_files(self) -> Iterator[IncludedFile]:
        files = super().recurse_included_files()
        if not Path(self.root, ".git").exists():
            return iter(files)
        tracked = {*map(Path, tracked_files(Path(self.root)))}
        return (file for file in files if Path(file.distribution_path) in tracked)


def tracked_files(clone: Path) -> list[str]:
    # Git distrusts a clone that another user owns, as in a container. We are running its code.
    git = ["git", "-c", f"safe.directory={clone.as_posix()}", "ls-files", "-z"]
    return subprocess.check_output(git, cwd=clone, encoding="utf-8").split("\0")[:-1]


def publish(site: Path) -> None:
    """Build them at the addresses `WHEEL` and `SOURCE`."""
    for builder, address in [(WheelBuilder, WHEEL), (TrackedSources, SOURCE)]:
        file = site / address
        file.parent.mkdir(parents=True, exist_ok=True)
        [built] = builder(str(ROOT)).build(directory=str(file.parent), versions=["standard"])
        assert file.samefile(built)


def offer(root: str) -> str:
    """A list of where to get the code, for a page from which `root` leads to the site's top."""
    items = [
        f'<a href="{root}{SOURCE}" download>The source archive</a> holds the package, its proofs'
        f" and tests, and these pages. Unpack it with <code>tar xf {Path(SOURCE).name}</code>.",
        f'<a href="{root}{WHEEL}" download>The wheel</a> holds the package alone.'
        f" Install it with <code>pip install {Path(WHEEL).name}</code>.",
    ]
    if repository := os.environ.get("REPO_URL"):
        items.append(f'<a href="{escape(repository)}">The repository</a> has the history too.')
    return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"
