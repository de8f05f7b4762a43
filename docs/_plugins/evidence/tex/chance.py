"""Expectations and almost sure events: under a distribution, given X, or on a sample."""

from dataclasses import dataclass

import z3

from _plugins.evidence.tex.levels import ATOM, RELATION, Tex, Writer, enclosed
from _plugins.evidence.tex.patterns import hole, is_same, match, unused
from reference_impl.proofs.core import Term
from reference_impl.proofs.core.analysis import given_input
from reference_impl.proofs.core.language import (
    ALMOST_SURELY,
    BOOL,
    EXPECTATION,
    INTEGRABLE,
    OMEGA,
    REAL,
    WEIGHTED,
    P,
    mentions,
    opened,
)
from reference_impl.proofs.notation import EQUAL_WEIGHTS, ZERO, W, n, only, size, x

u, v = hole("u", REAL), hole("v", REAL)


@dataclass(frozen=True)
class Law:
    outcome: Term
    mean: str = r"\operatorname{E}"
    chance: str = r"\operatorname{P}"
    surely: str = r"\text{ a.s.}"
    index: str = ""
    given: str = ""

    def of(self, operator: str, text: str, brackets: str = "[]") -> str:
        return f"{operator}{self.index}{enclosed(text + self.given, *brackets)}"


def random(term: Term, write: Writer) -> Tex | None:
    if not z3.is_app(term) or term.decl() not in (EXPECTATION, INTEGRABLE, ALMOST_SURELY):
        return None
    law = _law(term.arg(0), term.arg(1), write)
    body = opened(term.arg(1), law.outcome)
    if term.decl() == ALMOST_SURELY:
        return Tex(write(body).at(RELATION) + law.surely, RELATION)
    if term.decl() == INTEGRABLE:
        is_its_size = match(u * u, body) or match(size(u), body)
        return Tex(
            rf"{law.of(law.mean, write(body if is_its_size else size(body)).text)} < \infty",
            RELATION,
        )
    if event := match(only(hole("A", BOOL)), body):
        return Tex(law.of(law.chance, write(event["A"]).text, "()"), ATOM)
    found = match((u - v) * (u - v), body)
    if found and write(found["v"]).text == law.of(law.mean, variable := write(found["u"]).text):
        return Tex(law.of(r"\operatorname{Var}", variable, "()"), ATOM)
    return Tex(law.of(law.mean, write(body).text), ATOM)


def _law(law: Term, variable: Term, write: Writer) -> Law:
    if law.decl() == WEIGHTED:
        return _sample(law.arg(0), law.arg(1), unused("i", REAL, variable), write)
    if law.eq(P) and not mentions(variable, OMEGA):
        return Law(OMEGA)
    # Given X, the X of the outer outcome is also that of the inner one.
    if is_same(law, given_input(P)) and not mentions(z3.substitute(variable, (x, ZERO)), OMEGA):
        return Law(OMEGA, surely=r"\text{ a.s. given } X", given=r" \mid X")
    raise ValueError(f"there is no notation for an expectation under {law}")


def _sample(weights: Term, count: Term, point: Term, write: Writer) -> Law:
    by = [] if weights.eq(EQUAL_WEIGHTS) else [write(weights).text]
    up_to = [] if count.eq(n) else [rf"{write(point).text} \le {write(count).text}"]
    index = f"_{{{', '.join(by + up_to)}}}" if by + up_to else ""
    each = r"\text{ at each point}" + ("" if weights.eq(W) and not up_to else index)
    return Law(point, r"\operatorname{avg}", r"\operatorname{share}", each, index)
