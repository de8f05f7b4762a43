"""A line [TEXTBOOK median] in a fence stands for that function's own text, with its imports."""

import ast
import re

from _plugins.book import listings

FILE = "reference_impl/textbook.py"


def filled_in(markdown: str) -> str:
    return re.sub(r"^\[TEXTBOOK (\w+)\]$", lambda line: printed(line[1]), markdown, flags=re.M)


def printed(name: str) -> str:
    source = listings.read(FILE)
    body = ast.parse(source).body
    [function] = [node for node in body if isinstance(node, ast.FunctionDef) and node.name == name]
    # The examples are written in Fractions.
    used = {"Fraction", *(node.id for node in ast.walk(function) if isinstance(node, ast.Name))}
    imports = [
        f"from {node.module} import {', '.join(names)}"
        for node in body
        if isinstance(node, ast.ImportFrom)
        and (names := [alias.name for alias in node.names if alias.name in used])
    ]
    return "\n".join([*imports, "", "", f"{ast.get_source_segment(source, function)}"])
