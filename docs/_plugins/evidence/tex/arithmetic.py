"""Numbers, names and the operations on them."""

from fractions import Fraction

import z3

from _plugins.evidence.tex.levels import ATOM, PRODUCT, RELATION, SUM, Tex, Writer, enclosed
from _plugins.evidence.tex.patterns import unused
from reference_impl.proofs.core import Term, language
from reference_impl.proofs.core.language import BOOL, OMEGA, is_unknown, opened

_MARKS = str.maketrans({"′": "'", "*": "^*", "₊": "_+", "₋": "_-", "∞": r"\infty"})


def calculated(term: Term, write: Writer) -> Tex | None:
    if z3.is_quantifier(term):
        index = unused(term.var_name(0), term.var_sort(0), term)
        return Tex(f"{enclosed(write(opened(term, index)).text)}_{write(index).text}", ATOM)
    head, parts = term.decl(), term.children()
    if head.kind() == z3.Z3_OP_ANUM:
        return _numeral(Fraction(term.as_string()))
    if z3.is_to_real(term):
        return write(parts[0])
    if z3.is_select(term):
        return _entry(parts[0], parts[1], write)
    if head == language.SUM:
        index = unused(
            parts[0].var_name(0) if z3.is_quantifier(parts[0]) else "i", language.INT, term
        )
        limits = f"_{{{write(index).text} = 1}}^{{{write(parts[1]).text}}}"
        return Tex(rf"\sum\nolimits{limits} {_entry(parts[0], index, write).at(PRODUCT)}", SUM)
    if head in (language.LOG, language.EXP) or is_unknown(head):
        return _call(head.name(), parts, term.sort() == BOOL, write)
    if (plainer := _tidied(term)) is not None:
        return write(plainer)
    return _operation(head.kind(), [*map(write, parts)])


def _tidied(term: Term) -> Term | None:
    """The same number without a factor of ±1, a + (−b) or a −(−a)."""
    match term.decl().kind(), term.children():
        case z3.Z3_OP_MUL, [a, b] if _is(a, "1") or _is(b, "1"):
            return b if _is(a, "1") else a
        case z3.Z3_OP_MUL, [a, b] if _is(a, "-1"):
            return -b
        case z3.Z3_OP_ADD, [a, b] if z3.is_app_of(b, z3.Z3_OP_UMINUS):
            return a - b.arg(0)
        case z3.Z3_OP_UMINUS, [a] if z3.is_app_of(a, z3.Z3_OP_UMINUS):
            return a.arg(0)
    return None


def _is(term: Term, numeral: str) -> bool:
    return bool(z3.is_app_of(term, z3.Z3_OP_ANUM) and term.as_string() == numeral)


def _operation(kind: int, parts: list[Tex]) -> Tex | None:
    first, *others = parts
    match kind:
        case z3.Z3_OP_ADD | z3.Z3_OP_SUB | z3.Z3_OP_MUL if not others:
            return first
        case z3.Z3_OP_ADD | z3.Z3_OP_SUB:
            sign = " + " if kind == z3.Z3_OP_ADD else " - "
            return Tex(sign.join([first.text, *(_term(part, sign) for part in others)]), SUM)
        case z3.Z3_OP_UMINUS:
            return Tex(f"-{first.at(PRODUCT)}", SUM)
        case z3.Z3_OP_MUL if all(part == first for part in others):
            return Tex(f"{{{first.at(ATOM)}}}^{{{len(parts)}}}", PRODUCT)
        case z3.Z3_OP_MUL:
            return Tex(first.at(PRODUCT) + "".join(map(_factor, others)), PRODUCT)
        case z3.Z3_OP_DIV:
            return Tex(rf"\frac{{{first.text}}}{{{others[0].text}}}", PRODUCT)
        case z3.Z3_OP_ITE:
            cases = (
                rf"{others[0].text} & \text{{if }} {first.text} \\ {others[1].text} & \text{{else}}"
            )
            return Tex(rf"\left\{{\begin{{array}}{{ll}} {cases} \end{{array}}\right\}}", ATOM)
    return None


def _term(part: Tex, sign: str) -> str:
    return part.at(PRODUCT if "-" in sign or part.text.startswith("-") else SUM)


def _factor(part: Tex) -> str:
    text = part.at(PRODUCT)
    is_like_a_numeral = text.lstrip("{").startswith((*"0123456789", r"\frac", r"\tfrac"))
    return (r" \cdot " if is_like_a_numeral else r" \, ") + text


def _numeral(number: Fraction) -> Tex:
    if number < 0:
        return Tex(f"-{_numeral(-number).text}", SUM)
    if number.denominator == 1:
        return Tex(str(number), ATOM)
    if number.denominator % 5 == 0 and 10**6 % number.denominator == 0:
        return Tex(f"{float(number):f}".rstrip("0"), ATOM)
    return Tex(rf"\tfrac{{{number.numerator}}}{{{number.denominator}}}", PRODUCT)


def _entry(array: Term, index: Term, write: Writer) -> Tex:
    if z3.is_quantifier(array):
        return write(opened(array, index))
    if z3.is_K(array):
        return write(array.arg(0))
    if z3.is_int(index):
        return Tex(f"{write(array).text}_{{{write(index).text}}}", ATOM)
    return Tex(write(array).text + enclosed(write(index).text), ATOM)


def _call(name: str, arguments: list[Term], is_condition: bool, write: Writer) -> Tex:
    texts = [write(argument).text for argument in arguments]
    if name in ("X", "Y", "Θ") and arguments:
        # A capital is a random variable, and a small letter is its value at a point of a sample.
        letter, index = (
            (name, texts[:-1]) if arguments[-1].eq(OMEGA) else (name.lower(), texts[::-1])
        )
        return Tex(f"{letter}_{{{', '.join(index)}}}" if index else letter, ATOM)
    if is_condition and name.isupper() and len(texts) == 1:
        return Tex(rf"{texts[0]} \in {name}", RELATION)
    is_word = len(name) > 1 and name.isalpha()
    symbol = rf"\operatorname{{{name}}}" if is_word else name.translate(_MARKS)
    text = symbol + enclosed(", ".join(texts)) if texts else symbol
    return Tex(text, ATOM)
