"""Finds the proofs and runs them."""

import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module

from . import losses, theorems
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


def all_proofs() -> list[Proof]:
    modules = [
        import_module(module.name)
        for package in (losses, theorems)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ]
    found = {item for module in modules for item in vars(module).values() if type(item) is Proof}
    return sorted(found, key=lambda proof: proof.theorem_id)
