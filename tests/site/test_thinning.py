"""Axe is shown only the parts of a page that are new to it."""

from axe_playwright_python.sync_playwright import Axe

from tests.site.first_visit import EVERY_RULE, SERIOUS_FINDINGS, thin_out


def test_thinning_a_page_hides_no_fault_from_axe(tab, site_url):
    tab.goto(f"{site_url}median/")
    known = thin_out(tab, [])
    tab.reload()
    tab.locator(".proof > p").last.evaluate("(last) => { last.style.color = '#ddd' }")
    tab.locator("article > p > a").last.evaluate("(last) => last.replaceChildren()")
    thin_out(tab, known)
    tab.evaluate(Axe().axe_script)
    found = str(tab.evaluate(SERIOUS_FINDINGS, EVERY_RULE))
    assert "insufficient color contrast" in found
    assert "does not have accessible text" in found
