"""The table of every theorem with its evidence."""

import re

from _plugins import listings
from _plugins.evidence import evidence_for
from _plugins.prose import table
from _plugins.suite import ROOT

HEADING = re.compile(r"^/+ theorem \| (.+)\n +id: (\S+)", re.MULTILINE)


def claims_table() -> str:
    """In the order of the navigation. Read from the pages, since some are built after this one."""
    pages = re.findall(r"[\w-]+\.md", listings.read("mkdocs.yml"))
    stated = [
        heading
        for page in pages
        for file in (ROOT / "docs").glob(page)
        for heading in HEADING.findall(file.read_text(encoding="utf-8"))
    ]
    return table(
        ["Theorem", "Machine proof", "Property tests", "Example tests"],
        [_row(*heading) for heading in stated],
    )


def _row(title: str, theorem_id: str) -> list[str | int]:
    evidence = evidence_for(theorem_id)
    machine = [
        f"**Proved in part:** {proof.scope}.<br>*On paper:* {proof.on_paper}."
        if proof.on_paper
        else f"**Proved:** {proof.scope}."
        for proof in evidence.proofs
    ]
    unproved = f"None. {evidence.paper_only}"
    properties = sum(test.is_property for test in evidence.tests)
    examples = len(evidence.tests) - properties
    return [f"[{title}][{theorem_id}]", " ".join(machine) or unproved, properties, examples]
