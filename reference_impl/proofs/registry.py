"""Finds the proofs."""

import pkgutil
from importlib import import_module
from itertools import groupby
from math import inf

from . import algorithms, losses, theorems
from .proof import Proof


def all_proofs() -> list[Proof]:
    """In the order of the theorems' ids, and then of the parts and of the files."""
    modules = [
        import_module(module.name)
        for package in (algorithms, losses, theorems)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ]
    found = {item for module in modules for item in vars(module).values() if type(item) is Proof}
    return sorted(found, key=_place)


def proofs_by_theorem() -> dict[str, list[Proof]]:
    grouped = groupby(all_proofs(), lambda proof: proof.theorem_id)
    return {theorem_id: list(proofs) for theorem_id, proofs in grouped}


def _place(proof: Proof) -> tuple[str, float, str, str]:
    part = proof.part if isinstance(proof.part, int) else inf
    return proof.theorem_id, part, proof.argument.__module__, proof.argument.__name__
