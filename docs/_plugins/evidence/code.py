"""The code that a proof runs: its own file, and all that this imports from the package."""

import ast
import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from _plugins.inputs import ROOT

PACKAGE = "reference_impl"
LOSS_PROOFS = f"{PACKAGE}/proofs/losses/"


class Code:
    """The package's files, by their paths from `root`."""

    def __init__(self, root: Path = ROOT) -> None:
        self._root = root
        self._files = {
            path.relative_to(root).as_posix() for path in root.glob(f"{PACKAGE}/**/*.py")
        }
        self._imports_in = cache(self._parsed_imports)

    def digests(self, proof_files: Iterable[str]) -> dict[str, str]:
        """Of every file that these proofs run."""
        files = {file for start in set(proof_files) for file in self._run_by(start)}
        return {file: self._digest(file) for file in sorted(files)}

    def changes(
        self, proof_files: Iterable[str], recorded: Mapping[str, str]
    ) -> dict[str, set[str]]:
        """For each proof's file, the files that it runs and that differ from the record."""
        changed = {file for file, digest in recorded.items() if self._digest(file) != digest}
        if not changed:
            return {start: set() for start in proof_files}
        return {start: self._run_by(start, changed) & changed for start in set(proof_files)}

    def _digest(self, file: str) -> str:
        """Git may change the ends of lines, so they do not count. A missing file has no digest."""
        path = self._root / file
        if not path.exists():
            return ""
        return hashlib.sha256(path.read_text(encoding="utf-8").encode()).hexdigest()[:16]

    def _run_by(self, start: str, changed: Collection[str] = ()) -> set[str]:
        """A changed file is not read, since it may be gone or half written."""
        seen, waiting = set(), [(start, "")]
        while waiting:
            file, name = wanted = waiting.pop()
            if wanted not in seen and file not in changed:
                waiting.extend(self._needs(file, name, changed))
            seen.add(wanted)
        return {file for file, _ in seen}

    def _needs(self, file: str, name: str, changed: Collection[str]) -> Iterator[tuple[str, str]]:
        """Each file that this one imports, with the name that it takes if that is a package's."""
        imports = self._imports_in(file)
        if ("importlib", "import_module") in imports.values():  # It may load any loss's proof.
            yield from (
                (each, "") for each in {*self._files, *changed} if each.startswith(LOSS_PROOFS)
            )
        # A package hands on many names, so a proof of one loss need not depend on the others.
        for module, taken in [imports[name]] if name in imports else imports.values():
            folder = module.replace(".", "/")
            places = [
                (f"{folder}/{taken}.py", ""),
                (f"{folder}/{taken}/__init__.py", ""),
                (f"{folder}/__init__.py", taken),
                (f"{folder}.py", ""),
            ]
            yield from [each for each in places if each[0] in self._files or each[0] in changed][:1]

    def _parsed_imports(self, file: str) -> dict[str, tuple[str, str]]:
        """By the name that it gets here, the module of each import and its name there."""
        package = ".".join(Path(file).parent.parts)
        imports: dict[str, tuple[str, str]] = {}
        for node in ast.walk(ast.parse((self._root / file).read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imports |= {alias.name: (alias.name, "*") for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                imports |= {
                    alias.asname or alias.name: (module, alias.name) for alias in node.names
                }
        return imports
