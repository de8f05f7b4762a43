"""A Markdown extension that ends each theorem with its evidence, citation, LaTeX and permalink."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from _plugins import blocks, citation
from _plugins.evidence import evidence_for
from _plugins.evidence_line import evidence_html
from _plugins.theorems import Theorem


class Footers(Extension):  # type: ignore[misc]
    def __init__(self, theorems: Iterable[Theorem]) -> None:
        self.theorems = {theorem.id: theorem for theorem in theorems}

    def extendMarkdown(self, md: Markdown) -> None:
        md.treeprocessors.register(_AddFooters(md, self.theorems), "theorem_footers", 25)


class _AddFooters(Treeprocessor):  # type: ignore[misc]
    def __init__(self, md: Markdown, theorems: dict[str, Theorem]) -> None:
        super().__init__(md)
        self.theorems = theorems

    def run(self, root: Element) -> None:
        for block in blocks.theorems_in(root):
            theorem = self.theorems[block.attrib["id"]]
            footer = SubElement(block, "footer", {"data-id": theorem.id, "data-search-exclude": ""})
            footer.text = self.md.htmlStash.store(_footer(theorem))


def _footer(theorem: Theorem) -> str:
    return (
        f"{evidence_html(evidence_for(theorem))}"
        f'<details class="cite"><summary>Cite</summary>{citation.of_theorem(theorem)}</details>'
        # latex.py fills this in, once the links of the statement have their numbers.
        '<details class="cite"><summary>LaTeX</summary>'
        '<pre class="citation"><code data-latex></code></pre></details>'
        f'<a class="permalink" href="#{theorem.id}" title="Permanent link to this theorem">'
        f"#{theorem.id}</a>"
    )
