"""A formula as plain text, for the search and its previews."""

import re
from xml.etree.ElementTree import Element, fromstring

_SPACED = set("=≠<>≤≥+−∈∣→⟹⟺")
_ACCENTS = {"ˉ": "\N{COMBINING MACRON}", "~": "\N{COMBINING TILDE}"}
_SMALL = {
    "_": dict(zip("0123456789+−=ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₙ", strict=True)),
    "^": dict(zip("0123456789+−n′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ′*", strict=True)),
}


def plain(katex_html: str) -> str:
    """Read from the MathML that KaTeX writes for screen readers."""
    [mathml] = re.findall("<semantics>(.*)<annotation", katex_html, re.DOTALL)
    text = " ".join(_text(fromstring(f"<mrow>{mathml}</mrow>")).split())
    # A sign is not a subtraction.
    return re.sub(r"(^|[(\[{]|[=≠<>≤≥,] ) ?([+−]) ", r"\1\2", text).replace(" ,", ",")


def _text(node: Element) -> str:
    content = node.text or ""
    parts = [_text(child) for child in node]
    match node.tag, [part.strip() for part in parts]:
        case "mo", []:
            signs = {",": ", ", "\N{FUNCTION APPLICATION}": " "}
            return f" {content} " if content in _SPACED else signs.get(content, content)
        case "mspace", _:
            return " "
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)} "
        case "msqrt", _:
            return f"√{_grouped(''.join(parts).strip())}"
        case "mover", [base, mark] if mark in _ACCENTS:
            return base + _ACCENTS[mark]
        case "msub" | "munder", [base, below]:
            return base + _script("_", below)
        case "msup" | "mover", [base, above]:
            return base + _script("^", above)
        case "msubsup" | "munderover", [base, below, above]:
            return base + _script("^", above) + _script("_", below)
        case "mtable", rows:
            return "; ".join(rows)
        case "mtr", cells:
            return " ".join(cells)
        case _:
            return content + "".join(parts)


def _script(mark: str, text: str) -> str:
    text, small = text.replace(" ", ""), _SMALL[mark]
    if set(text) <= small.keys():
        return "".join(small[sign] for sign in text)
    return f"{mark}{_grouped(text)} "


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"\d+|.", text) else f"({text})"
