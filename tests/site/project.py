"""A copy of the project with two small pages and one test, which builds in a few seconds."""

import shutil

from _plugins import npm
from _plugins.evidence import record
from _plugins.evidence.record import Entry, MarkedTest, Part, Record
from tests.site.building import ROOT, build

THEOREM = "/// theorem | Sums & means\n    id: {}\n\nThe mean is $\\bar y$.\n///\n\n"
# The evidence links to these anchors.
CITING = "# Citing {#trusted}\n\n## Reading {#reading}\n\n## Assumed {#assumed}\n\n"
CITING += "## Record {#record}\n\n## Algorithms {#algorithms}\n\n## Get the code\n\n"
HOME = "# Home\n\n" + THEOREM.format("thm-sum") + "See [the theorem][thm-sum].\n\n"

TEST = MarkedTest("tests/theorems/test_sum.py", "test_sum", is_property=False)
SUM = Entry("Sums & means", "", [Part("The mean is $\\bar y$.", [])], [], [TEST])
FILES = {
    "mkdocs.yml": "INHERIT: real.yml\nnav: [index.md, citing.md]",
    "docs/index.md": HOME,
    "docs/citing.md": CITING,
    TEST.file: "def test_sum(): ...",
}


def printing(expression, options='html="1"'):
    return fence(f"import reference_impl as ri\nprint({expression})", options)


def fence(code, options=""):
    return f'```python exec="1" {options}\n{code}\n```\n\n'


class Project:
    def __init__(self, root):
        self.root = root
        npm.install()
        # Bytecode comes along, except what another process is still writing.
        ignore = shutil.ignore_patterns("lint", "*.md", "*.pyc.*")
        for folder in ("docs", "reference_impl"):
            shutil.copytree(ROOT / folder, root / folder, ignore=ignore)
        shutil.copytree(npm.MODULES, root / npm.MODULES.relative_to(ROOT))
        for name in ("pyproject.toml", "LICENSE", "README.md"):
            shutil.copy(ROOT / name, root)
        shutil.copy(ROOT / "mkdocs.yml", root / "real.yml")
        for name, text in FILES.items():
            self.write(name, text)
        self.record({"thm-sum": SUM})

    def record(self, theorems, code=None):
        record.write(Record(theorems, {}, code or {}), self.root / record.FILE.name)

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
