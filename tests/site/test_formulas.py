"""The MathML of the built pages, which a screen reader speaks."""

import re
from xml.etree import ElementTree

from tests.site.building import PAGES

CHILDREN = {
    **dict.fromkeys(["mfrac", "mroot", "msub", "msup", "munder", "mover"], 2),
    **dict.fromkeys(["msubsup", "munderover"], 3),
}


def test_every_fraction_root_and_script_has_all_its_parts(site):
    html = "".join((site / page / "index.html").read_text(encoding="utf-8") for page in PAGES)
    formulas = re.findall(r"<math\b.*?</math>", html, re.DOTALL)
    assert len(formulas) == html.count("<math") > 0
    for formula in formulas:
        root = ElementTree.fromstring(formula)
        for tag, count in CHILDREN.items():
            assert all(len(part) == count for part in root.iterfind(f".//{{*}}{tag}")), formula
