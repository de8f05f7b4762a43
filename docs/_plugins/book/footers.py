"""A Markdown extension that ends each theorem with its evidence, citation, LaTeX and permalink."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from _plugins.book import blocks, citation
from _plugins.book.theorems import Theorem


class Footers(Extension):  # type: ignore[misc]
    def __init__(self, footers: Mapping[str, str]) -> None:
        """The HTML of each, by the id of its theorem."""
        self.footers = footers

    def extendMarkdown(self, md: Markdown) -> None:
        md.treeprocessors.register(_AddFooters(md, self.footers), "theorem_footers", 25)


class _AddFooters(Treeprocessor):  # type: ignore[misc]
    def __init__(self, md: Markdown, footers: Mapping[str, str]) -> None:
        super().__init__(md)
        self.footers = footers

    def run(self, root: Element) -> None:
        for block in blocks.theorems_in(root):
            id = block.attrib["id"]
            footer = SubElement(block, "footer", {"data-id": id, "data-search-exclude": ""})
            footer.text = self.md.htmlStash.store(self.footers[id])


def footer(theorem: Theorem, evidence_html: str) -> str:
    return (
        f"{evidence_html}"
        f'<details class="cite"><summary>Cite</summary>{citation.of_theorem(theorem)}</details>'
        # latex.py fills this in, once the links of the statement have their numbers.
        '<details class="cite"><summary>LaTeX</summary>'
        '<pre class="citation"><code data-latex></code></pre></details>'
        f'<a class="permalink" href="#{theorem.id}" title="Permanent link to this theorem">'
        f"#{theorem.id}</a>"
    )
