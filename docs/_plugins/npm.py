"""The files that the site takes from npm: KaTeX, the text face and a CSV parser."""

import filecmp
import logging
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock
from mkdocs.exceptions import PluginError

from _plugins.inputs import ROOT

HERE = Path(__file__).parent
# Not in docs/, where `mkdocs serve` would look at every file of it twice a second.
STORE = ROOT / ".cache/npm"
MODULES = STORE / "node_modules"

log = logging.getLogger("mkdocs.hooks")


def program(name: str) -> str:
    """The path of `node` or `npm`."""
    path = shutil.which(name)
    if path is None:
        raise PluginError(
            f"The site's maths is typeset with Node.js, and `{name}` is not on the PATH. "
            "Install Node.js from https://nodejs.org and build again."
        )
    return path


def install() -> None:
    """Install the locked packages, unless they are there already."""
    STORE.mkdir(parents=True, exist_ok=True)
    with FileLock(STORE / "install.lock"):  # Tests ask from several processes at once.
        _install()


def _install() -> None:
    lock, installed = HERE / "package-lock.json", MODULES / "installed-lock.json"
    if installed.exists() and filecmp.cmp(lock, installed, shallow=False):
        return
    log.info("Installing KaTeX and the fonts with npm")
    command = [program("npm"), "ci", "--no-audit", "--no-fund", "--loglevel=error"]
    for name in ("package.json", "package-lock.json"):
        shutil.copy(HERE / name, STORE)
    if subprocess.run(command, cwd=STORE).returncode:
        raise PluginError(f"`npm ci` failed in {STORE}. The first build needs the npm registry.")
    shutil.copy(lock, installed)


def assets() -> dict[str, Path]:
    """The files to publish, with their licences, by their address in the site."""
    katex, serif = MODULES / "katex", MODULES / "@fontsource/source-serif-4"
    folders = {
        "assets/katex": [katex / "dist/katex.min.css", katex / "LICENSE"],
        "assets/katex/fonts": [*katex.glob("dist/fonts/*.woff2")],
        "assets/papaparse": [MODULES / "papaparse/LICENSE"],
        "assets/serif": [
            *serif.glob("files/*-latin-[46]00-*.woff2"),
            *serif.glob("files/*-greek-[46]00-normal.woff2"),
            serif / "LICENSE",
        ],
    }
    return {f"{folder}/{path.name}": path for folder, paths in folders.items() for path in paths}


def modules() -> dict[str, str]:
    """Scripts that come only as CommonJS, wrapped so that a page can import them."""
    source = (MODULES / "papaparse/papaparse.min.js").read_text(encoding="utf-8")
    wrapped = f"const module = {{}}, exports = {{}};\n{source}\nexport default module.exports;\n"
    return {"assets/papaparse/papaparse.js": wrapped}
