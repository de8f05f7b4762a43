"""The evidence for each theorem, found by running its proof and by collecting its tests."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from html import escape

from _plugins import listings
from _plugins.cache import remember
from _plugins.suite import MarkedTest, marked_tests
from reference_impl.proofs.core import Unproved
from reference_impl.proofs.proof import Proof
from reference_impl.proofs.registry import all_proofs

# A theorem that has no proof and no test must be listed here, with the reason.
PAPER_ONLY: dict[str, str] = {}


@dataclass(frozen=True)
class Evidence:
    proofs: list[Proof]  # those that passed in this build
    failures: list[str]
    tests: list[MarkedTest]
    paper_only: str

    @property
    def labels(self) -> list[str]:
        labels = [f"Machine-{proof.extent}" for proof in self.proofs]
        if self.tests:
            sampled = any(test.is_property for test in self.tests)
            labels.append("Property-tested" if sampled else "Tested on examples")
        return labels or ["Proved on paper only" if self.paper_only else "Not checked"]


@cache
def suite() -> list[MarkedTest]:
    return remember("marked tests", marked_tests)


@cache
def evidence_for(theorem_id: str) -> Evidence:
    passed, failures = [], []
    for proof in all_proofs():
        if proof.theorem_id == theorem_id:
            try:
                _prove(proof)
                passed.append(proof)
            except Unproved as error:
                failures.append(f"The proof of {theorem_id} fails: {error}.")
    tests = [test for test in suite() if test.theorem_id == theorem_id]
    return Evidence(passed, failures, tests, PAPER_ONLY.get(theorem_id, "").strip())


def _prove(proof: Proof) -> None:
    name = (proof.argument.__module__, proof.argument.__qualname__)
    remember(("proof", proof.theorem_id, name), lambda: len(proof.run()))


def check(stated_ids: Iterable[str]) -> None:
    """Raise unless every stated theorem has evidence and all evidence has a stated theorem."""
    if faults := list(_faults(set(stated_ids))):
        raise ValueError("\n".join(faults))


def _faults(stated: set[str]) -> Iterator[str]:
    checked = {proof.theorem_id for proof in all_proofs()} | {test.theorem_id for test in suite()}
    for theorem_id in sorted((checked | set(PAPER_ONLY)) - stated):
        yield f"A check or PAPER_ONLY names {theorem_id}, which no page states."
    for theorem_id in sorted(stated):
        evidence = evidence_for(theorem_id)
        yield from evidence.failures
        if theorem_id not in checked and not evidence.paper_only:
            yield f"{theorem_id} has no check. Add one, or give a reason in PAPER_ONLY."
        if theorem_id in checked and evidence.paper_only:
            yield f"{theorem_id} is in PAPER_ONLY, but has a check."


def evidence_html(theorem_id: str) -> str:
    """A line that opens to the scope of the checks, their source and the command to run them."""
    evidence = evidence_for(theorem_id)
    line = " · ".join(map(escape, evidence.labels))
    body = "".join(_explained(theorem_id, evidence))
    return (
        f'<details class="evidence" data-search-exclude><summary>{line}</summary>'
        f"<div>{body}</div></details>"
    )


def _explained(theorem_id: str, evidence: Evidence) -> Iterator[str]:
    if not evidence.proofs and not evidence.tests:
        yield f"<p>{escape(evidence.paper_only)}</p>"
        return
    for proof in evidence.proofs:
        left = f" Left to the written proof: {escape(proof.on_paper)}." if proof.on_paper else ""
        yield f"<p>Z3 checked the proof when this page was built.{left}</p>"
    trusted = '<autoref identifier="trusted">what stays trusted</autoref>'
    yield f"<p>See {trusted}. To run the checks:</p>"
    yield listings.listing(f"uv run pytest --theorem {theorem_id}", "text")
    for proof in evidence.proofs:
        file = proof.argument.__module__.replace(".", "/") + ".py"
        yield _source(file, [proof.argument.__name__], "The proof, in")
    for file in dict.fromkeys(test.file for test in evidence.tests):
        tests = [test for test in evidence.tests if test.file == file]
        yield _source(file, [test.name.partition(".")[0] for test in tests], f"{tally(tests)}, in")


def _source(file: str, names: list[str], note: str) -> str:
    return listings.folded(file, listings.excerpt(listings.read(file), names), note)


def tally(tests: list[MarkedTest]) -> str:
    """Such as "3 property tests and 1 example test"."""
    properties = sum(test.is_property for test in tests)
    kinds = [(properties, "property"), (len(tests) - properties, "example")]
    return " and ".join(f"{count} {kind} test{'s' * (count > 1)}" for count, kind in kinds if count)
