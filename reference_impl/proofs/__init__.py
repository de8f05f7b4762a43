"""Machine proofs of the theorems. Run them with `python -m reference_impl.proofs`.

Trusted:
    core/           the rules of inference and the assumed facts: the only source of facts
    symbols.py      runs the shipped NumPy formulas on Z3 terms
    notation.py     what a risk, a slope and a minimizer are
    shortcuts.py    what the questions in a loss's `minimizers` mean
    statement.py    hypotheses and a claim, tied to their fact
    proof.py        ties statements to a part of a theorem, and says what they assume

Checked by the core:
    lemmas/         what several proofs share
    losses/         one file a loss, with its named theorem
    theorems/       the other theorems

Apart from the core:
    own/            `prove_loss`, for a reader's own loss

Around them:
    examples.py     shows that a statement's premises can hold
    registry.py     finds the proofs
    cross_check.py  asks a second solver, through cvc5_worker.py
    report.py       prints the results
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .own import LossProof, prove_loss

__all__ = ["LossProof", "prove_loss"]
NEEDS_Z3 = 'The proofs need Z3. In a clone, install the extra: pip install ".[proofs]"'


def __getattr__(name: str) -> Any:
    """Z3 is an extra, and the command must be able to start and say so."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if find_spec("z3") is None:
        raise ImportError(NEEDS_Z3)
    return getattr(import_module(".own", __name__), name)
