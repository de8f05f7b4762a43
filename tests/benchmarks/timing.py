"""What the benchmarks share: measuring, and keeping a run."""

import argparse
import json
import os
import platform
import tracemalloc
from importlib.metadata import version
from pathlib import Path
from timeit import timeit

DATA = Path(__file__).parents[2] / "docs/data"


def best_times(*calls, rounds=5):
    """The least time that each call takes, when they take turns."""
    times = [[timeit(call, number=1) for call in calls] for _ in range(rounds)]
    return [min(of_one_call) for of_one_call in zip(*times, strict=True)]


def peak_memory(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def options(name, description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--save", action="store_true", help=f"write docs/data/{name}.json")
    return parser


def report(name, description, rows, peers=("SciPy", "pandas", "polars")):
    show_run(name, rows, peers, save=options(name, description).parse_args().save)


def show_run(name, rows, peers, *, save):
    """Print each row as it comes. With `save`, keep the run for the site."""
    kept = []
    for row in rows:
        print(*(f"{key}: {value}" for key, value in row.items()), sep="   ", flush=True)
        kept.append(row)
    if save:
        run = {
            "machine": f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}",
            "versions": {"Python": platform.python_version()}
            | {name: version(name.lower()) for name in ("NumPy", *peers)},
            "rows": kept,
        }
        (DATA / f"{name}.json").write_text(json.dumps(run, indent=1) + "\n", encoding="utf-8")
