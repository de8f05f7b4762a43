"""How time and memory grow with the data, on awkward data too.

Run `python -m tests.benchmarks.scaling`. With `--save`, the site reports this run.
"""

import argparse
import json
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

import reference_impl as ri
from tests.benchmarks.timing import best_times

SMALL, LARGE = 10**6, 10**7
RESULTS = Path(__file__).parents[2] / "docs/data/scaling.json"
LOSSES = [
    ri.Square(),
    ri.Absolute(),
    ri.Tilted(0.9),
    ri.Fractional(),
    ri.Percentage(),
    ri.Expectile(0.9),
    ri.Huber(1),
]


def cases(size):
    """Each kind of data, with its weights. Equal weights make the quantiles exact ties."""
    random = np.random.default_rng(size)
    y = random.lognormal(size=size)
    yield "lognormal", y, None
    yield "sorted", np.sort(y), None
    yield "constant", np.full(size, 0.7), None
    yield "heavily tied", random.integers(1, 6, size).astype(float), None
    yield "random weights", y, random.random(size)
    yield "integer weights", y, np.full(size, 3)
    yield "repeated weights", y, np.full(size, 0.1)


def peak_memory(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth():
    for (data, *small), (_, *large) in zip(cases(SMALL), cases(LARGE), strict=True):
        for loss in LOSSES:
            calls = [partial(ri.minimizers, loss, y, weights=w) for y, w in (small, large)]
            small_time, large_time = best_times(*calls)
            yield {
                "data": data,
                "loss": repr(loss),
                "time": round(large_time / small_time, 1),
                "memory": round(peak_memory(calls[0]) / small[0].nbytes, 2),
            }


def conditioning(labels=10**4):
    """The time to condition on many labels, as a share of one scan of x for each label."""
    random = np.random.default_rng(0)
    x, y = random.integers(labels, size=SMALL), random.lognormal(size=SMALL)
    ours, scans = best_times(
        lambda: ri.conditional_minimizers(ri.Absolute(), x, y),
        lambda: [np.median(y[x == label]) for label in range(labels)],
    )
    return round(ours / scans, 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true", help=f"write docs/data/{RESULTS.name}")
    save = parser.parse_args().save
    rows = []
    for row in growth():
        print("{data:17} {loss:19} time × {time:<5} memory × {memory}".format(**row), flush=True)
        rows.append(row)
    share = conditioning()
    print(f"conditioning: {share} × a scan for each label")
    if save:
        RESULTS.write_text(json.dumps({"growth": rows, "conditioning": share}, indent=1) + "\n")


if __name__ == "__main__":
    main()
