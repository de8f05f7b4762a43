"""The explorer by mouse, touch and keyboard, and its stand-in where it cannot run."""

import pytest

import reference_impl as ri
from reference_impl.losses import LOSSES
from tests.site.explorer_page import DEFAULT_DATA, SCREEN, ExplorerPage, open_explorer, visit
from tests.site.navigation import gather, parts_of

PHONE = {"viewport": {"width": 375, "height": 900}, "has_touch": True, "is_mobile": True}
EMPIRICAL_PAGES = {
    "mean": "square",
    "median": "absolute",
    "quantile": "tilted",
    "fractional-middle": "fractional",
    "percentage": "percentage",
    "expectile": "expectile",
    "huber": "huber",
}


@pytest.fixture(scope="module")
def shared_explorer(shared_tab, site_url):
    return visit(shared_tab, f"{site_url}explorer/")


@pytest.fixture
def explorer(shared_explorer):
    """Each test leaves it as it opens, which is quicker than to load the page again."""
    yield shared_explorer
    page = shared_explorer.page
    page.emulate_media(media="screen")
    page.set_viewport_size(SCREEN)
    if shared_explorer.part("discard").is_visible():
        shared_explorer.press("Discard it")
    shared_explorer.follow("controls")  # A link to the present address would do nothing.
    shared_explorer.follow(page.locator(".explorer").get_attribute("data-example"))


@pytest.fixture
def phone(browser, site_url):
    with open_explorer(browser, f"{site_url}explorer/", **PHONE) as explorer:
        explorer.part("verdict").scroll_into_view_if_needed()
        yield explorer


def drag(explorer, start, end):
    mouse = explorer.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=4)
    mouse.up()


def swipe(explorer, start, end):
    session = explorer.page.context.new_cdp_session(explorer.page)
    for step in range(6):
        x, y = (a + (b - a) * step / 5 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_dragging_theta_shows_the_optimality_condition(explorer):
    def readout():
        return [explorer.text(name) for name in ("left", "risk", "right")]

    drag(explorer, explorer.on_curves(10), explorer.on_curves(4))
    assert readout() == ["−0.2 ≤ 0 ✓", "3.6", "−0.2 < 0 ✗"]
    assert explorer.text("verdict").endswith("falls to the right.")

    drag(explorer, explorer.on_curves(4), explorer.on_curves(5.1))  # the kink at 5 catches θ
    assert readout() == ["−0.2 ≤ 0 ✓", "3.4", "0.2 ≥ 0 ✓"]
    assert explorer.text("verdict").startswith("θ is a minimizer")
    assert explorer.address.endswith("theta=5")


def test_the_picture_marks_the_minimizers_and_puts_zero_between_the_slopes(explorer):
    explorer.press("A quantile that is an interval")
    band = explorer.page.locator(".explorer .band").bounding_box()
    assert band["x"] == pytest.approx(explorer.on_line(4)[0], abs=1)
    assert band["x"] + band["width"] == pytest.approx(explorer.on_line(7)[0], abs=1)

    def jump_spans_zero():
        parts = (explorer.page.locator(f".explorer .{name}") for name in ("jump", "zero"))
        jump, zero = (part.evaluate("(p) => [p.getBBox().y, p.getBBox().height]") for part in parts)
        return jump[0] < zero[0] < sum(jump)

    explorer.enter("parameter", "0.5")
    explorer.enter("theta", "7")
    assert jump_spans_zero()
    explorer.enter("theta", "8")
    assert not jump_spans_zero()


def test_a_mouse_moves_adds_and_removes_points(explorer):
    drag(explorer, explorer.on_line(3), explorer.on_line(7))
    assert explorer.linked_data == [2, 7, 5, 8, 14]
    assert explorer.text("minimizers") == "One minimizer: θ = 7"
    explorer.page.mouse.click(*explorer.on_line(11))
    assert explorer.text("minimizers") == "Minimizers: all of [7, 8]"
    explorer.page.mouse.click(*explorer.on_line(2))
    explorer.press("Remove point")
    assert explorer.linked_data == [7, 5, 8, 14, 11]


def test_the_view_follows_a_point_dragged_past_the_edge(explorer):
    drag(explorer, explorer.on_line(14), explorer.on_line(20))
    assert explorer.data == [2, 3, 5, 8, 20]
    assert float(explorer.point_handle.get_attribute("aria-valuemax")) > 20


def test_a_finger_moves_theta_and_moves_and_adds_points(phone):
    swipe(phone, phone.on_curves(10), phone.on_curves(3))
    assert phone.theta == 3
    swipe(phone, phone.on_line(14), phone.on_line(11))
    assert phone.data == [2, 3, 5, 8, 11]
    phone.page.touchscreen.tap(*phone.on_line(14))
    assert phone.linked_data == [2, 3, 5, 8, 11, 14]


@pytest.mark.parametrize("start_on", [ExplorerPage.on_curves, ExplorerPage.on_line])
def test_a_finger_can_scroll_past_without_changing_anything(phone, start_on):
    theta, scrolled = phone.theta, phone.page.evaluate("scrollY")
    x, y = start_on(phone, 11)
    swipe(phone, (x, y), (x, y - 200))
    phone.page.wait_for_function(f"scrollY > {scrolled}")
    assert (phone.theta, phone.data, phone.address) == (theta, DEFAULT_DATA, "")


def test_the_keyboard_alone_does_it_all(explorer):
    def keys(*names):
        for name in names:
            explorer.page.keyboard.press(name)

    explorer.page.get_by_role("button", name="Pinball").focus()
    later_losses = len(LOSSES) - 1 - LOSSES.index(ri.Tilted)
    keys("Enter", *["Tab"] * (later_losses + 3), "Home")
    assert explorer.text("minimizers") == "Minimizers: all of (−∞, 2]"
    keys("Tab", "Shift+ArrowLeft", "Shift+ArrowLeft")
    assert explorer.theta == 8  # the second stride stops at the data point
    keys("Tab", "ArrowDown", "ArrowRight", "Shift+ArrowRight")
    assert explorer.data == [2, 3, 5, 9.1, 14]
    keys("ArrowUp", "Delete", "Tab", "Enter", "Tab", "Enter")
    assert explorer.address == "y=2,3,5,9.1,2&loss=tilted&tau=0&theta=2"


@pytest.mark.parametrize(
    ("preset", "shown"),
    [
        ("An outlier", "One minimizer: θ = 10"),
        ("An even count", "Minimizers: all of [−1.7, 0.4]"),
        ("A quantile that is an interval", "Minimizers: all of [4, 7]"),
        ("Huber’s flat stretch", "Minimizers: all of [2, 8]"),
        ("Three in four", "One minimizer: θ = 0.75"),
    ],
)
def test_presets_show_what_they_promise(explorer, preset, shown):
    explorer.press(preset)
    assert explorer.text("minimizers") == shown


def test_no_control_leads_to_an_undefined_risk(explorer):
    explorer.enter("theta", "-1")
    explorer.press("Fractional")
    assert explorer.theta > 0
    drag(explorer, explorer.on_line(2), explorer.on_line(-1))
    assert 0 < explorer.data[0] < 2
    explorer.enter("theta", "0")
    assert "but θ is 0" in explorer.text("notice")

    explorer.press("An even count")
    explorer.press("Percentage")
    assert "but the data hold −3.3" in explorer.text("notice")
    explorer.press("Pinball")
    explorer.enter("parameter", "1")
    explorer.press("Expectile")
    assert explorer.part("parameter").input_value() == "0.75"

    explorer.paste("5")
    explorer.press("Remove point")
    assert explorer.text("report") == "The data need at least one number."


def test_a_loss_that_refuses_the_data_offers_others_and_back_undoes_it(explorer):
    explorer.press("Log")
    assert "0 and 1 alone, but the data hold 2" in explorer.text("notice")
    explorer.press("Try it on data that suit it")
    assert explorer.data == explorer.linked_data == [0, 1, 1, 1]
    assert not explorer.part("sample").is_visible()
    explorer.travel(-1)
    assert explorer.data == DEFAULT_DATA


def test_points_keep_to_the_two_classes_of_the_loss(explorer):
    explorer.press("Three in four")
    explorer.press("Logistic")
    assert explorer.data == [-1, 1, 1, 1]
    explorer.point_handle.press("ArrowLeft")
    assert explorer.text("minimizers") == "One minimizer: θ = 0"
    explorer.page.mouse.click(*explorer.on_line(0.4))
    assert explorer.data == [-1, -1, 1, 1, 1]


def test_steps_shrink_towards_zero_under_a_loss_of_ratios(explorer):
    explorer.follow("y=1,3,1000&loss=percentage&theta=1")
    explorer.theta_handle.press("ArrowRight")
    assert explorer.theta == 1.05
    for _ in range(2):
        explorer.theta_handle.press("Shift+ArrowLeft")
    assert explorer.theta == 0.5


def test_a_change_of_loss_brings_back_the_view_and_its_step(explorer):
    explorer.enter("theta", "-1000")
    explorer.press("Percentage")
    assert float(explorer.theta_handle.get_attribute("aria-valuemin")) > -1


@pytest.mark.parametrize(("field", "text"), [("parameter", "90"), ("theta", "x")])
def test_a_refused_value_leaves_its_field_and_its_message_ends(explorer, field, text):
    explorer.press("Pinball")
    before = explorer.part(field).input_value()
    explorer.enter(field, text)
    assert text in explorer.text("notice")
    assert explorer.part(field).input_value() == before
    explorer.theta_handle.press("ArrowLeft")
    assert explorer.text("notice") == ""


def test_the_keys_that_turn_the_page_stay_in_the_explorer(explorer):
    explorer.page.evaluate("window.heard = []; onkeydown = ({ key }) => { heard.push(key) }; 0")
    for key in "np,.x":
        explorer.theta_handle.press(key)
    assert explorer.page.evaluate("heard") == ["x"]


def test_the_answer_to_a_paste_is_brought_on_to_the_screen(explorer):
    explorer.page.set_viewport_size({"width": 375, "height": 500})
    explorer.part("numbers").fill("1 2\n3 4")
    explorer.part("read").evaluate("(it) => { it.scrollIntoView(false); it.click() }")
    for name in ("report", "column"):
        box = explorer.part(name).bounding_box()
        assert 0 <= box["y"] <= 500 - box["height"]


@pytest.mark.parametrize("width", [375, 1280])
def test_the_fields_show_long_numbers_whole(explorer, width):
    explorer.page.set_viewport_size({"width": width, "height": 900})
    explorer.follow("y=1,2&loss=huber&delta=0.123456789012345&theta=-1.2345678901234567e-20")
    for name in ("theta", "parameter"):
        assert explorer.part(name).evaluate("(field) => field.scrollWidth <= field.clientWidth")
    assert explorer.page.evaluate("document.documentElement.scrollWidth") <= width


def test_paper_shows_the_example_of_the_reader(explorer):
    explorer.follow("y=1,9,11&loss=tilted&tau=0.5&theta=2")
    explorer.page.emulate_media(media="print")
    assert (
        explorer.page.locator(".explorer")
        .inner_text()
        .startswith(
            "The pinball loss with τ = 0.5, at θ = 2, on 3 points: 1, 9, 11\n\nOne minimizer: θ = 9"
        )
    )
    assert explorer.part("plot").is_visible()
    assert not explorer.page.locator(".explorer figure").is_visible()
    assert not explorer.part("numbers").is_visible()


def test_each_result_embeds_an_explorer_of_its_loss(used_tab, site, site_url):
    pages = [(site / path / "index.html").read_text(encoding="utf-8") for path in EMPIRICAL_PAGES]
    explorers = [explorer for html in pages for explorer in parts_of(html, "explorer")]
    visit(used_tab, site_url + gather(used_tab, site, explorers))
    chosen = used_tab.locator(".explorer-ready [aria-pressed=true]").all()
    assert [button.get_attribute("data-loss") for button in chosen] == [*EMPIRICAL_PAGES.values()]


@pytest.mark.parametrize(
    ("has_script", "media", "is_live"),
    [(True, "screen", True), (False, "screen", False), (True, "print", False)],
)
def test_a_static_figure_stands_in(browser, site_url, has_script, media, is_live):
    with browser.new_page(java_script_enabled=has_script) as page:
        page.emulate_media(media=media)
        page.goto(f"{site_url}explorer/")
        if has_script:
            page.wait_for_selector(".explorer-ready")
        assert page.locator(".explorer-live").is_visible() == is_live
        assert page.locator(".explorer figure svg").is_visible() != is_live


@pytest.mark.parametrize("path", ["explorer", "quantile"])
@pytest.mark.parametrize("width", [375, 1280])
def test_nothing_moves_when_the_script_starts(used_tab, site_url, path, width):
    boxes = """[...document.querySelectorAll(".explorer, .explorer [data-part]")].map((part) => {
        const { x, y, height } = part.getBoundingClientRect();
        return [x, y, height];
    })"""
    page = used_tab
    page.set_viewport_size({"width": width, "height": 900})
    page.route("**/explorer/main.js", lambda route: route.abort())
    page.goto(f"{site_url}{path}/")
    page.evaluate("document.fonts.ready")
    before = page.evaluate(boxes)
    figure = page.locator(".explorer figure").bounding_box()
    frame = ExplorerPage(page).part("plot").bounding_box()
    assert frame["y"] <= figure["y"] <= frame["y"] + frame["height"] - figure["height"]
    page.evaluate("import('../assets/explorer/main.js?late').then(() => {})")
    assert ExplorerPage(page).text("minimizers") != ""
    assert page.evaluate(boxes) == before
