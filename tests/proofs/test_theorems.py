"""Each machine proof, under the marker of its theorem."""

import pytest

from reference_impl.proofs.core import Unproved
from reference_impl.proofs.proof import proves
from reference_impl.proofs.registry import all_proofs


@pytest.mark.parametrize(
    "proof",
    [
        pytest.param(proof, id=proof.theorem_id, marks=pytest.mark.theorem(proof.theorem_id))
        for proof in all_proofs()
    ],
)
def test_z3_proves(proof):
    assert proof.run()


@pytest.mark.parametrize("statements", [[], [True]])
def test_a_proof_that_yields_no_theorem_fails(statements):
    with pytest.raises(Unproved, match="must yield theorems"):
        proves("thm-empty", "nothing")(lambda: iter(statements)).run()


def test_a_proof_that_leaves_something_to_paper_says_so():
    assert proves("thm-a", "every n")(iter).extent == "proved (every n)"
    assert proves("thm-a", "n = 1", on_paper="n > 1")(iter).extent == "proved in part (n = 1)"
