"""The wheel of this very checkout, which the site offers for download and runs in its pages."""

from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from _plugins.citation import VERSION
from _plugins.inputs import ROOT

WHEEL = f"downloads/risk_minimizers-{VERSION}-py3-none-any.whl"


def publish(site: Path) -> None:
    """Build the wheel at the address `WHEEL`."""
    wheel = site / WHEEL
    wheel.parent.mkdir(parents=True, exist_ok=True)
    [built] = WheelBuilder(str(ROOT)).build(directory=str(wheel.parent), versions=["standard"])
    assert wheel.samefile(built)
