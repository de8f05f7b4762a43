"""What the command prints. Each function says whether all went well."""

import traceback
from collections.abc import Callable
from contextlib import closing

from .core import Unproved
from .cross_check import SecondSolver
from .proof import ALGORITHM, Proof, assumptions, scope

Theorems = dict[str, list[Proof]]


def print_theorems(theorems: Theorems, remark: Callable[[], str] = str) -> bool:
    """A line for each, which starts as its proofs do and ends with how many are done."""
    passed = True
    for number, (theorem_id, proofs) in enumerate(theorems.items(), 1):
        print(f"{theorem_id:<25}", end=" ", flush=True)
        try:
            outcome = _outcome(proofs)
        except Unproved as error:
            traceback.print_exc()
            passed, outcome = False, f"FAILED: {error}"
        print(f"{outcome}{remark()}  [{number}/{len(theorems)}]", flush=True)
    return passed


def _outcome(proofs: list[Proof]) -> str:
    proved = {proof: proof.run() for proof in proofs}
    of_parts = [proof for proof in proofs if isinstance(proof.part, int)]
    statements = [each for proof in of_parts for each in proved[proof]]
    numbers = dict.fromkeys(proof.part for proof in of_parts)
    algorithm = "the printed algorithm" * any(proof.part == ALGORITHM for proof in proofs)
    parts = "parts " + ", ".join(map(str, numbers))
    extent = "; ".join(filter(None, [scope(statements), parts, algorithm]))
    given = ", ".join(assumptions(statements))
    return f"proved ({extent})" + (given and f", given {given}")


def print_cross_checked(theorems: Theorems) -> bool:
    with closing(SecondSolver()) as cvc5:

        def objection() -> str:
            verdicts = cvc5.catch_up()
            return "" if verdicts.all_confirmed else f". But {verdicts}"

        passed = print_theorems(theorems, objection)
        print(cvc5.verdicts)
        return passed and cvc5.verdicts.all_confirmed
