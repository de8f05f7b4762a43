"""What a reader has cited stays true."""

import html
import re
import tomllib

import yaml

from _plugins.book import audit, citation
from tests.site.building import PUBLISHED, ROOT, THEOREMS
from tests.site.navigation import gather

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PAPER = r"""\documentclass{article} \pagestyle{empty} \begin{document}
\nocite{*} \bibliographystyle{plain} \bibliography{sources} \end{document}"""


def addresses(site):
    for file in site.rglob("index.html"):
        page = file.relative_to(site).as_posix().removesuffix("index.html")
        yield page
        ids = audit.BuiltPage(file.read_text(encoding="utf-8")).ids
        yield from (
            f"{page}#{name}" for name in ids if name.startswith(("thm-", "ex-", "fig-", "eq-"))
        )


def test_no_published_address_disappears_and_new_ones_are_listed(site):
    built = set(addresses(site))
    assert set(PUBLISHED) - built == set(), "these addresses may have been cited: bring them back"
    assert built - set(PUBLISHED) == set(), "add these addresses to published.txt"


def test_the_citation_file_agrees_with_the_project():
    cff = yaml.safe_load((ROOT / "CITATION.cff").read_text(encoding="utf-8"))
    assert cff["title"] == citation.TITLE
    assert cff["version"] == PROJECT["version"]
    assert cff["authors"] == PROJECT["authors"]
    assert cff["license"] == PROJECT["license"]
    assert cff["abstract"] == PROJECT["description"]


def test_an_address_with_signs_that_tex_reserves_prints_as_it_is(latex, monkeypatch):
    address = "https://example.org/~ada/100%25&more/"
    monkeypatch.setenv("SITE_URL", address)
    bibtex = html.unescape(re.search("@misc[^<]*", citation.of_site())[0])
    assert address in "".join(latex(PAPER, bibtex).split())


def test_bibtex_prints_the_address_of_every_theorem(tab, site, site_url, public_url, latex):
    pages = "".join(file.read_text(encoding="utf-8") for file in site.rglob("index.html"))
    unfilled = re.findall("<code>@misc{risk-minimizers:thm-.*?</code>", pages, re.DOTALL)
    tab.goto(site_url + gather(tab, site, unfilled))
    entries = tab.locator("code", has_text="@misc").all_text_contents()
    printed = "".join(latex(PAPER, "\n".join(entries)).split())
    assert [each for each in THEOREMS if f"{public_url or site_url}{each}" not in printed] == []


def test_a_citation_can_be_copied(tab, site_url, public_url):
    tab.context.grant_permissions(["clipboard-read"])
    tab.goto(f"{site_url}median/")
    tab.locator("#thm-median").get_by_text("Cite", exact=True).click()
    tab.locator("#thm-median .citation", has_text="@misc").get_by_role("button").click()
    bibtex = tab.evaluate("navigator.clipboard.readText()")
    assert bibtex.startswith("@misc{risk-minimizers:thm-median,\n")
    assert f"{public_url or site_url}median/#thm-median" in bibtex
