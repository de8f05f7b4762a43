"""A copy of the project with two small pages and one test, which builds in a few seconds."""

import shutil

from _plugins import npm
from tests.site.building import ROOT, build

THEOREM = "/// theorem | Sums & means\n    id: {}\n\nThe mean is $\\bar y$.\n///\n\n"
# The evidence links to these anchors.
CITING = "# Citing {#trusted}\n\n## Reading {#reading}\n\n## Assumed {#assumed}\n\n"
HOME = "# Home\n\n" + THEOREM.format("thm-sum") + "See [the theorem][thm-sum].\n\n"

TEST = """
import pytest

@pytest.mark.theorem("thm-sum")
def test_sum(): ...
"""
FILES = {
    "mkdocs.yml": "INHERIT: real.yml\nnav: [index.md, citing.md]",
    "pytest.ini": "[pytest]\nmarkers = theorem",
    "docs/index.md": HOME,
    "docs/citing.md": CITING,
    "tests/theorems/test_sum.py": TEST,
    "tests/distributions/conftest.py": "",
    # The real proofs name theorems that these pages do not state.
    "reference_impl/proofs/losses/__init__.py": "",
    "reference_impl/proofs/theorems/__init__.py": "",
}


def printing(expression, options='html="1"'):
    return fence(f"import reference_impl as ri\nprint({expression})", options)


def fence(code, options=""):
    return f'```python exec="1" {options}\n{code}\n```\n\n'


class Project:
    def __init__(self, root):
        self.root = root
        npm.install()
        ignore = shutil.ignore_patterns("node_modules", "__pycache__", "*.md")
        for folder in ("docs", "reference_impl"):
            shutil.copytree(ROOT / folder, root / folder, ignore=ignore)
        for folder in ("losses", "theorems"):
            shutil.rmtree(root / "reference_impl/proofs" / folder)
        shutil.copytree(npm.MODULES, root / "docs/_plugins/node_modules")
        for name in ("pyproject.toml", "LICENSE", "README.md"):
            shutil.copy(ROOT / name, root)
        shutil.copy(ROOT / "mkdocs.yml", root / "real.yml")
        for name, text in FILES.items():
            self.write(name, text)

    def write(self, name, text):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def replace(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def build(self, **settings):
        """As on a contributor's machine, where the cache is on."""
        return build(self.root, **{"CI": ""} | settings)

    def built_home(self, **settings):
        result = self.build(**settings)
        assert result.returncode == 0, result.stdout
        return self.read("site/index.html")
