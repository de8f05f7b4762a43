"""The definitions that are written by name. Each pattern is built by the definition itself."""

import re
from functools import partial

import z3
from z3 import If

from _plugins.evidence.tex.levels import ATOM, LOGIC, PRODUCT, RELATION, SUM, Tex, Writer
from _plugins.evidence.tex.logic import unabbreviated
from _plugins.evidence.tex.patterns import hole, is_same, match, names_in
from reference_impl._numbers.scalars import LEFT, RIGHT
from reference_impl.proofs import notation
from reference_impl.proofs.core import Term
from reference_impl.proofs.core.language import (
    ACTION,
    BOOL,
    EXPECTATION,
    FUNCTION,
    INT,
    INTEGRABLE,
    REAL,
    VECTOR,
    mentions,
)
from reference_impl.proofs.notation import TRUE, I, W, is_convex, n, put, quotient, theta

u, v, A = hole("u", REAL), hole("v", REAL), hole("A", BOOL)
f, of_vector, inside = hole("f", REAL, REAL), hole("f", VECTOR, REAL), hole("I", REAL, BOOL)
_is_sample = put(notation.IS_SAMPLE, {W: hole("w", VECTOR), n: hole("n", INT)})
_limit = notation.tends_to(f, u)
_strictly = partial(is_convex, strictly=True)

# In the TeX, <u> is what fills the hole u, <(u)> is that as one factor, and <.> is the variable.
NAMED = [
    (notation.size(u), r"\left\lvert <u> \right\rvert", ATOM),
    (If(v - u >= 0, u, v), r"\min(<u>, <v>)", ATOM),
    (If(u - v >= 0, u, v), r"\max(<u>, <v>)", ATOM),
    (notation.only(A), r"\mathbf{1}\{<A>\}", ATOM),
    (notation.only(A, u), r"<(u)> \, \mathbf{1}\{<A>\}", PRODUCT),
    (notation.is_open_interval(I), r"I \text{ is an open interval}", RELATION),
    (notation.is_interval(I), r"I \text{ is an interval}", RELATION),
    (notation.is_interior(I, u), r"<u> \in \operatorname{int} I", RELATION),
    (is_convex(f, lambda _: TRUE), r"<f> \text{ is convex in } <.>", RELATION),
    (is_convex(f, I), r"<f> \text{ is convex in } <.> \in I", RELATION),
    (is_convex(f, inside), r"<f> \text{ is convex in } <.> \text{ on } \{<I>\}", RELATION),
    (_strictly(f, lambda _: TRUE), r"<f> \text{ is strictly convex in } <.>", RELATION),
    (_strictly(f, I), r"<f> \text{ is strictly convex in } <.> \in I", RELATION),
    (notation.is_convex_on_vectors(of_vector), r"<f> \text{ is convex in } <.>", RELATION),
    (notation.is_continuous(f, I), r"<f> \text{ is continuous in } <.> \in I", RELATION),
    (_limit, r"\lim\nolimits_{<.> \downarrow 0} <(f)> = <u>", RELATION),
    (notation.for_small(inside), r"<(I)> \text{ for all small } <.> > 0", LOGIC),
    (notation.exactly_one(inside(theta)), r"\exists! \, <.> \colon <I>", LOGIC),
    (notation.is_among(u, hole("n", INT)), r"<u> \in [<n>]", RELATION),
    (notation.is_forecast(hole("q", FUNCTION)), r"<q> \in \Delta_d", RELATION),
    (_is_sample, r"<w> \text{ weighs } <n> \text{ points}", RELATION),
]
_LEAST = [
    notation.is_least(
        hole("f", kind, REAL), hole("I", kind, BOOL), hole("u", kind), z3.Const("t", kind)
    )
    for kind in (REAL, VECTOR, FUNCTION, ACTION, notation.PREDICTORS.sort())
]


def abbreviated(term: Term, write: Writer) -> Tex | None:
    return _slope(term, write) or _least(term, write) or _named(term, write)


def _named(term: Term, write: Writer) -> Tex | None:
    for pattern, text, level in NAMED:
        if (found := match(pattern, term)) is not None:
            return Tex(re.sub(r"<(\(?)([\w.])\)?>", partial(_filled, found, write), text), level)
    return None


def _filled(found: dict[str, Term], write: Writer, slot: re.Match[str]) -> str:
    is_factor, filling = slot[1], found[slot[2]]
    return write(filling).at(
        (RELATION if filling.sort() == BOOL else PRODUCT) if is_factor else LOGIC
    )


def _slope(term: Term, write: Writer) -> Tex | None:
    found = match(_limit, term)
    if not found or not (z3.is_div(found["f"]) and z3.is_sub(found["f"].arg(0))):
        return None
    for side, sign, at_point in zip(
        (LEFT, RIGHT), "-+", found["f"].arg(0).children(), strict=False
    ):
        for point in map(z3.Real, sorted(names_in(at_point))):
            chord = quotient(partial(_moved, at_point, point), point, side, found["."])
            if is_same(chord, found["f"]) and not mentions(at_point, found["."]):
                slope = rf"\partial^{sign}_{{{write(point).text}}} {write(at_point).at(PRODUCT)}"
                return Tex(f"{slope} = {write(found['u']).at(SUM)}", RELATION)
    return None


def _moved(term: Term, point: Term, to: Term) -> Term:
    return put(term, {point: to})


def _least(term: Term, write: Writer) -> Tex | None:
    """An expected loss competes only where it is finite, and that goes without saying."""
    if not (found := next(filter(None, (match(pattern, term) for pattern in _LEAST)), None)):
        return None
    risk, conditions = found["f"], unabbreviated(found["I"], write)
    if risk.decl() == EXPECTATION:
        is_finite = INTEGRABLE(*risk.children())
        if not conditions or not is_same(conditions.pop(), is_finite):
            return None
    among = write(z3.And(conditions) if conditions else found["."]).text
    if conditions and found["."].sort() != REAL:
        among = rf"{write(found['.']).text} \colon {among}"
    least = rf"\operatorname{{argmin}}_{{{among}}} {write(risk).at(PRODUCT)}"
    return Tex(rf"{write(found['u']).at(SUM)} \in {least}", RELATION)
