"""With nothing in the cache, `mkdocs serve` shows the first chapters while the rest is built.

MkDocs answers no request during a build. So another process builds the whole site, which fills
the cache, and only then is the server asked to build again.
"""

import logging
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.hooks")


class RestOfTheSite:
    def __init__(self, server: LiveReloadServer, config_file: str) -> None:
        log.info("The first chapters are ready. The other pages will appear by themselves.")
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        site, signal = Path(self._scratch.name, "site"), Path(self._scratch.name, "signal")
        signal.mkdir()
        server.watch(str(signal))
        build = ["build", "--no-strict", "--config-file", config_file, "--site-dir", str(site)]
        # Whatever goes wrong, the server's own build will say so.
        self._process = subprocess.Popen(
            [sys.executable, "-m", "mkdocs", *build],
            # The server would take new bytecode for an edit, and build too early.
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._waiting = Thread(target=self._signal_when_built, args=[signal], daemon=True)
        self._waiting.start()

    def _signal_when_built(self, signal: Path) -> None:
        self._process.wait()
        (signal / "built").touch()

    def stop(self) -> None:
        self._process.terminate()
        self._waiting.join()
        self._scratch.cleanup()
