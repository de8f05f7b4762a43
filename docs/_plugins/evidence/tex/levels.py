"""A piece of TeX that knows how tightly it binds, and so when it needs brackets."""

from collections.abc import Callable
from dataclasses import dataclass

from reference_impl.proofs.core import Term

LOGIC, EITHER, BOTH, RELATION, SUM, PRODUCT, ATOM = range(7)


@dataclass(frozen=True)
class Tex:
    text: str
    level: int

    def at(self, level: int) -> str:
        """As a part of something that binds this tightly."""
        if self.level >= level:
            return self.text
        if self.level >= SUM:
            return enclosed(self.text)
        # A line may end inside these brackets, which can hold a long text.
        return rf"\text{{(}}{self.text}\text{{)}}"


Writer = Callable[[Term], Tex]


def enclosed(text: str, left: str = "(", right: str = ")") -> str:
    is_tall = any(mark in text for mark in (r"\frac", r"\begin", r"\sum"))
    return rf"\left{left}{text}\right{right}" if is_tall else f"{left}{text}{right}"
