"""Report the saved runs of the two benchmarks."""

import json
from pathlib import Path
from typing import Any

from .prose import show, table

DATA = Path(__file__).parents[1] / "data"


def speed_table() -> str:
    ratios: dict[tuple[str, str], list[str]] = {}
    for row in _saved("speed")["ratios"]:
        cell = f"{show(row['ratio'])} ({show(row['worst'])})"
        ratios.setdefault((row["job"], row["peer"]), []).append(cell)
    rows = (
        [job.replace(" = ", "&nbsp;=&nbsp;"), f"`{peer}`", *by_size]
        for (job, peer), by_size in ratios.items()
    )
    return table(["job", "peer", "10⁶ points", "10⁷ points"], rows)


def machine() -> str:
    run = _saved("speed")
    versions = ", ".join(f"{name} {version}" for name, version in run["versions"].items())
    return f"Measured on {run['machine']}, with {versions}."


def scaling_summary() -> str:
    run = _saved("scaling")
    slowest = max(run["growth"], key=lambda row: row["time"])
    largest = max(run["growth"], key=lambda row: row["memory"])
    kinds = ", ".join(dict.fromkeys(row["data"] for row in run["growth"]))
    return (
        f"A second benchmark tries every loss on these kinds of data: {kinds}. "
        f"Going from 10⁶ to 10⁷ points took at most {slowest['time']} times as long "
        f"(`{slowest['loss']}`, {slowest['data']}). Peak memory was at most "
        f"{largest['memory']} times the size of `y` (`{largest['loss']}`, {largest['data']}). "
        f"Conditional medians of 10⁶ rows with 10⁴ labels took {run['conditioning']} times as long "
        "as picking out each label's rows for `np.median`."
    )


def _saved(name: str) -> Any:
    return json.loads((DATA / f"{name}.json").read_text())
