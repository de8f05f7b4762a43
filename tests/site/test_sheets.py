"""Problem sheets."""

from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from _plugins.book import dom
from tests.site.building import PUBLISHED

EXERCISES = [address.partition("#")[2] for address in PUBLISHED if "#ex-" in address]


def as_latex(tab):
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download LaTeX").click()
    return download.value.path().read_text(encoding="utf-8")


def as_printed(tab):
    return " ".join(page.extract_text() for page in PdfReader(BytesIO(tab.pdf())).pages)


def test_ticked_exercises_print_and_compile_with_or_without_solutions(tab, site_url, latex):
    tab.goto(f"{site_url}sheets/")
    expect(tab.get_by_role("button", name="Print")).to_be_disabled()
    tab.get_by_label("The newsvendor").check()
    tab.get_by_label("Where to put the depot").check()
    for with_solutions in (False, True):
        tab.get_by_label("With solutions").set_checked(with_solutions)
        expect(tab.locator(".sheet .exercise")).to_have_count(2)
        expect(tab.locator(".sheet .solution")).to_have_count(2 * with_solutions)
        for text in (as_printed(tab), latex(as_latex(tab))):
            text = "".join(text.split())
            assert text.index("Fourshops") < text.index("Eachmorning")
            assert ("paystooverstock" in text) == with_solutions
            assert "Ticksome" not in text
            assert "Twoclasses" not in text


def test_every_exercise_compiles_and_its_links_lead_somewhere(tab, site, site_url, latex):
    tab.goto(f"{site_url}sheets/#exercises={','.join(EXERCISES)}&solutions=1")
    expect(tab.locator(".sheet .solution")).to_have_count(len(EXERCISES), timeout=60_000)
    assert latex(as_latex(tab)).count("Solution.") == len(EXERCISES)
    for link in tab.locator(".sheet a").evaluate_all("links => links.map(link => link.href)"):
        page, _, anchor = link.removeprefix(site_url).partition("#")
        built = (site / page / "index.html").read_text(encoding="utf-8")
        assert not anchor or f'id="{anchor}"' in built, link


def test_a_title_stays_text_and_the_address_keeps_the_sheet(tab, site_url, latex):
    title = r"<b>Week 3</b> & 100% of \input{x} #1"
    tab.goto(f"{site_url}median/")
    tab.get_by_role("link", name="Make a problem sheet").click()
    tab.get_by_label("Title").fill(title)
    tab.reload()
    expect(tab.locator(".sheet h2")).to_have_text(title)
    expect(tab.locator(".sheet .exercise")).to_have_count(5)
    assert "".join(title.split()) in "".join(latex(as_latex(tab)).split())


def test_a_link_to_an_unknown_exercise_says_so(tab, site_url):
    tab.goto(f"{site_url}sheets/#exercises=ex-newsvendor,../secret")
    expect(tab.get_by_role("status")).to_have_text(
        "1 exercise ticked. The link names 1 more that this site lacks."
    )


def test_a_failed_download_says_so_and_can_be_tried_again(tab, site_url):
    tab.route("**/ex-*.json", lambda route: route.abort(), times=1)
    tab.goto(f"{site_url}sheets/#exercises=ex-newsvendor")
    expect(tab.get_by_role("status")).to_contain_text("could not be fetched")
    tab.get_by_label("Where to put the depot").check()
    expect(tab.locator(".sheet .exercise")).to_have_count(2)


def test_each_coding_exercise_starts_wrong_and_its_solution_passes(site):
    coding = [address.split("#") for address in PUBLISHED if "#ex-code-" in address]
    assert len(coding) >= 6
    for page, name in coding:
        exercise = dom.parse((site / page / "index.html").read_text("utf-8")).find(id=name)
        start, solution = (each.text for each in exercise.select(".run-controls ~ * code"))
        assert start.startswith("Failed on")
        assert solution.startswith("Passed on all")
