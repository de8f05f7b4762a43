"""Read a page as the parser that renders it does, but without rendering it."""

from collections.abc import Sequence
from typing import Any

from markdown import Markdown


def preprocessed(
    source: str, extensions: Sequence[Any] = (), **fence_options: Any
) -> tuple[Markdown, list[str]]:
    """The parser, and the lines that are left once it has set the fences and raw HTML aside."""
    md = Markdown(
        extensions=["pymdownx.highlight", "pymdownx.superfences", *extensions],
        extension_configs={
            "pymdownx.highlight": {"use_pygments": False},
            "pymdownx.superfences": fence_options,
        },
    )
    lines = source.split("\n")
    for preprocessor in md.preprocessors:
        lines = preprocessor.run(lines)
    return md, lines
