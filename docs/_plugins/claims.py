"""The table of every theorem with its evidence."""

import re

from _plugins import listings
from _plugins.evidence import evidence_for, tally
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
    return table(["Theorem", "Z3", "Tests"], [_row(*heading) for heading in stated])


def _row(title: str, theorem_id: str) -> list[str]:
    evidence = evidence_for(theorem_id)
    machine = [
        f"**Proved in part:** {proof.scope}. *On paper:* {proof.on_paper}."
        if proof.on_paper
        else f"**Proved:** {proof.scope}."
        for proof in evidence.proofs
    ]
    unproved = f"No proof. {evidence.paper_only}"
    tests = tally(evidence.tests) or "None"
    return [f"[{title}][{theorem_id}]", " ".join(machine) or unproved, tests]
