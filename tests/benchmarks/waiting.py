"""Time the README's two commands, a build and CI, in fresh clones of HEAD and of a release.

Run `python -m tests.benchmarks.waiting serve build pytest ci` on an idle machine. With `--save`,
the site reports these jobs from this run. All four take nearly two hours on two cores, most of them
for the release.

Each job gets a new clone, whose packages are installed and whose downloads are done, but which
has built and proved nothing. `.ci/run` installs for itself, from the package managers' caches.
"""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from tests.benchmarks.timing import DATA, options, show_run

ROOT = Path(__file__).parents[2]
RELEASE = "753e3f3"
SETTINGS = ("CI", "PAGES", "PDF", "PYTHONDONTWRITEBYTECODE", "SITE_URL", "VIRTUAL_ENV")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in SETTINGS}
SENTENCE, EDITED = "Start with a single point", "Begin with a single point"
PATIENCE = 1800


def run(clone, *command):
    result = subprocess.run(command, cwd=clone, env=ENVIRONMENT, capture_output=True, text=True)
    if result.returncode:  # Two tests of the release depend on chance and on the machine.
        print(f"{command} failed in {clone}:", result.stdout, result.stderr)
        assert clone.name == RELEASE
        assert re.search(r" [12] failed, ", result.stdout)


def seconds(action, *arguments):
    start = time.monotonic()
    action(*arguments)
    return time.monotonic() - start


@contextmanager
def fresh_clone(commit):
    with TemporaryDirectory() as folder:
        clone = Path(folder, commit)
        run(ROOT, "git", "clone", "--quiet", ROOT, clone)
        run(clone, "git", "checkout", "--quiet", commit)
        run(clone, "uv", "sync")
        do_the_downloads(clone)
        yield clone


def do_the_downloads(clone):
    """By a preview of one page, which the release has too. Its other results are thrown away."""
    command = ["uv", "run", "mkdocs", "build", "--no-strict"]
    settings = ENVIRONMENT | {"PAGES": "index", "PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run(command, cwd=clone, env=settings, capture_output=True)
    assert list(clone.glob(".cache/runtime/*.whl"))
    for folder in (".cache/build", "site"):
        shutil.rmtree(clone / folder)


@contextmanager
def server(clone):
    """Yield a function that waits until a page holds some words."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def holds(page, words):
        try:
            with urlopen(f"http://{address}/{page}") as response:
                return words in response.read().decode()
        except OSError:
            return False

    def wait_for(page, words):
        deadline = time.monotonic() + PATIENCE
        while not holds(page, words):
            assert process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.1)

    command = ["uv", "run", "mkdocs", "serve", "--dev-addr", address]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, cwd=clone, env=ENVIRONMENT, start_new_session=True, **quiet)
    try:
        yield wait_for
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def serve(clone):
    start, page = time.monotonic(), clone / "docs/median.md"
    with server(clone) as wait_for:
        wait_for("", "Which prediction")
        wait_for("median/", SENTENCE)
        yield "first pages", time.monotonic() - start
        wait_for("evidence/", "Every claim")
        yield "every page", time.monotonic() - start
        time.sleep(2)
        page.write_text(page.read_text("utf-8").replace(SENTENCE, EDITED), "utf-8")
        yield "edit", seconds(wait_for, "median/", EDITED)


def build(clone):
    yield "build", seconds(run, clone, "uv", "run", "mkdocs", "build", "--strict")


def pytest(clone):
    yield "pytest", seconds(run, clone, "uv", "run", "pytest")


def ci(clone):
    shutil.rmtree(clone / ".venv")  # It gets a clean checkout, and chooses its own Python.
    yield "ci", seconds(run, clone, "bash", ".ci/run")


def times(job, commit):
    with fresh_clone(commit) as clone:
        return dict(job(clone))


JOBS = {job.__name__: job for job in (serve, build, pytest, ci)}


def rows(jobs):
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    for job in jobs:
        ours = times(JOBS[job], head)
        print(f"{ours}, and now for the release", flush=True)
        theirs = times(JOBS[job], RELEASE)
        for name in ours:
            yield {"job": name, "seconds": round(ours[name], 1), "release": round(theirs[name], 1)}


def with_saved(measured):
    """A job that was not run keeps its saved row, which is a pair from one run too."""
    saved = json.loads((DATA / "waiting.json").read_text("utf-8"))["rows"]
    return {row["job"]: row for row in [*saved, *measured]}.values()


if __name__ == "__main__":
    parser = options("waiting", __doc__)
    parser.add_argument("jobs", nargs="+", choices=JOBS)
    arguments = parser.parse_args()
    measured = rows(arguments.jobs)
    found = with_saved(measured) if arguments.save else measured
    show_run("waiting", found, ["mkdocs", "pytest"], save=arguments.save)
