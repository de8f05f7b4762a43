"""The picture that opens Classification, and its slider."""

import math

import pytest
from playwright.sync_api import expect

PHONE = {"width": 375, "height": 740}
AT_THREE_QUARTERS = ["θ > 0", "1", "1.1", "0.55"]
DRAWN = "parts => parts.filter(part => getComputedStyle(part).display !== 'none')"


def assert_shows(tab, label, readings):
    expect(tab.locator(".slider span:visible")).to_have_text(label)
    expect(tab.locator(".readings dd:visible")).to_have_text(readings)
    steps = tab.locator("figure svg [data-step]").evaluate_all(
        f"{DRAWN}.map(part => part.dataset.step)"
    )
    assert set(steps) == {str(round(20 * float(label.removeprefix("η = "))))}


def test_the_keyboard_takes_the_slider_through_every_case(tab, site_url):
    tab.goto(site_url + "classification/")
    slider = tab.get_by_role("slider", name="η, the probability of +1")
    slider.press("Home")
    assert_shows(tab, "η = 0.00", ["θ ≤ 0", "(−∞, −1]", "none", "none"])
    for step in range(1, 20):
        slider.press("ArrowRight")
        label, log_odds = f"η = {step / 20:.2f}", math.log(step / (20 - step))
        signs = ["θ > 0", "1"] if step > 10 else ["θ ≤ 0", "−1"]
        smooth = [f"{round(x, 2):g}".replace("-", "−") for x in (log_odds, log_odds / 2)]
        assert_shows(tab, label, (["any", "[−1, 1]"] if step == 10 else signs) + smooth)
        expect(slider).to_have_attribute("aria-valuetext", label)
    slider.press("End")
    assert_shows(tab, "η = 1.00", ["θ > 0", "[1, ∞)", "none", "none"])


def test_a_phone_shows_the_picture_and_its_slider_at_once(tab, site_url):
    tab.set_viewport_size(PHONE)
    tab.goto(site_url + "classification/")
    figure, slider = tab.locator("figure.plot"), tab.get_by_role("slider")
    before = figure.bounding_box()
    assert before["x"] + before["width"] <= PHONE["width"]
    assert before["height"] <= PHONE["height"]
    slider.click(position={"x": 2, "y": 20})
    expect(slider).to_have_value("0")
    assert figure.bounding_box()["height"] == before["height"]


@pytest.mark.parametrize(("has_javascript", "media"), [(False, "screen"), (True, "print")])
def test_it_reads_where_the_slider_cannot_move(browser, site_url, has_javascript, media):
    with browser.new_page(java_script_enabled=has_javascript, viewport=PHONE) as tab:
        tab.emulate_media(media=media)
        tab.goto(site_url + "classification/")
        assert_shows(tab, "η = 0.75", AT_THREE_QUARTERS)
        expect(tab.locator(".slider input")).to_be_hidden()
