"""A Markdown extension that writes the table of every theorem with its evidence."""

from collections.abc import Iterator, Sequence

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from _plugins.evidence import evidence_for, tally
from _plugins.prose import table
from _plugins.theorems import Theorem

MARKER = "[CLAIMS]"


def claims_table() -> str:
    """Only its place: what a fence prints is cached, and the table changes with other pages."""
    return MARKER


class ClaimsTable(Extension, Preprocessor):  # type: ignore[misc]
    def __init__(self, theorems: Sequence[Theorem]) -> None:
        self.theorems = theorems

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(self, "claims_table", 10)

    def run(self, lines: list[str]) -> list[str]:
        return [self._table() if line == MARKER else line for line in lines]

    def _table(self) -> str:
        rows = (
            [f"[{theorem.title}][{theorem.id}]", "<br>".join(_lines(theorem.id))]
            for theorem in self.theorems
        )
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
