"""Prove every theorem, find its tests, and write down what was found in proofs.lock.yml."""

import sys
from argparse import ArgumentParser
from itertools import chain

from _plugins.book import theorems
from _plugins.book.theorems import Theorem
from _plugins.evidence import proving, record
from _plugins.evidence.code import Code
from _plugins.evidence.marked_tests import marked_tests
from _plugins.evidence.record import Entry, MarkedTest, Part, Record
from reference_impl.proofs.core import Unproved
from reference_impl.proofs.proof import ALGORITHM
from reference_impl.proofs.registry import proofs_by_theorem


def check(stated: list[Theorem], tests: dict[str, list[MarkedTest]]) -> Record:
    """Raises ValueError if a check names what no page states, or a proof fails."""
    if repeated := theorems.repeated_ids(stated):
        raise ValueError(f"Two theorems have the id {repeated[0]}.")
    if unstated := {*proofs_by_theorem(), *tests} - {theorem.id for theorem in stated}:
        raise ValueError(f"A check names {min(unstated)}, which no page states.")
    # First, so that a file that is saved during the run counts as changed.
    code = Code().digests(map(proving.file_of, chain(*proofs_by_theorem().values())))
    entries = {}
    for number, theorem in enumerate(sorted(stated, key=lambda theorem: theorem.id), 1):
        print(f"Proving {number} of {len(stated)}: {theorem.id}", flush=True)
        entries[theorem.id] = _entry(theorem, tests.get(theorem.id, []))
    return Record(entries, proving.assumed_facts(), code)


def _entry(theorem: Theorem, tests: list[MarkedTest]) -> Entry:
    try:
        proved = proving.prove(theorem.id)
    except Unproved as error:
        raise ValueError(
            f"The proof of {theorem.id} fails: {error}."
            f" To see where, run `uv run python -m reference_impl.proofs {theorem.id}`."
        ) from error
    parts = [Part(text, proved.pop(number, [])) for number, text in enumerate(theorem.parts, 1)]
    also_proved, algorithm = proved.pop(None, []), proved.pop(ALGORITHM, [])
    if proved:
        raise ValueError(
            f"A proof names part {next(iter(proved))} of {theorem.id}, which no page states."
        )
    return Entry(theorem.title, theorem.setting, parts, also_proved, tests, algorithm)


if __name__ == "__main__":
    ArgumentParser(prog=record.COMMAND, description=__doc__).parse_args()
    try:
        record.write(check(theorems.in_the_docs(), marked_tests()))
    except ValueError as error:
        sys.exit(f"{error}\n{record.FILE.name} is as it was.")
    print(f"Wrote {record.FILE.name}. In its diff, compare the book with the machine.")
