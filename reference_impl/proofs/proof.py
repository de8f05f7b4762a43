"""A machine proof, and the theorem of the site that it belongs to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .core import Theorem, Unproved

Argument = Callable[[], Iterator[Theorem]]
EVERY_SAMPLE = "every n, all data and weights"
FINITE = "finite distributions"


@dataclass(frozen=True)
class Proof:
    """The machine's share of one theorem of the site."""

    theorem_id: str
    scope: str
    on_paper: str  # what the theorem states and this proof does not reach
    argument: Argument

    @property
    def extent(self) -> str:
        return f"{'proved in part' if self.on_paper else 'proved'} ({self.scope})"

    def run(self) -> list[Theorem]:
        """The statements proved. Raises Unproved if any step fails."""
        statements = list(self.argument())
        if not statements or not all(isinstance(each, Theorem) for each in statements):
            raise Unproved("a proof must yield theorems, and at least one")
        return statements


def proves(theorem_id: str, scope: str, on_paper: str = "") -> Callable[[Argument], Proof]:
    return lambda argument: Proof(theorem_id, scope, on_paper, argument)
