"""The table of every theorem with its evidence."""

import re
from collections.abc import Iterator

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
    rows = [[f"[{title}][{name}]", "<br>".join(_lines(name))] for title, name in stated]
    return table(["Theorem", "Evidence"], rows)


def _lines(theorem_id: str) -> Iterator[str]:
    evidence = evidence_for(theorem_id)
    for proof in evidence.proofs:
        yield f"**Machine-proved{' in part' if proof.on_paper else ''}:** {proof.scope}."
        if proof.on_paper:
            yield f"*On paper:* {proof.on_paper}."
    if evidence.tests:
        yield f"{tally(evidence.tests)}."
    if evidence.paper_only:
        yield f"**Proved on paper only.** {evidence.paper_only}"
