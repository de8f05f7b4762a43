"""Take the README's picture from a built site: `uv run python -m _plugins.export.picture site`."""

import sys
from pathlib import Path

from _plugins.export import chromium
from _plugins.inputs import ROOT

PICTURE = ROOT / "docs/assets/picture.png"


def take(site: Path, file: Path) -> None:
    executable = chromium.find() or sys.exit(chromium.MISSING)
    with chromium.serve(site) as url, chromium.launch(executable) as browser:
        tab = browser.new_page(viewport={"width": 1280, "height": 1240})
        tab.goto(f"{url}mean/", wait_until="networkidle")
        tab.locator("#thm-mean").wait_for()
        tab.screenshot(path=file)


if __name__ == "__main__":
    take(Path(sys.argv[1]), PICTURE)
