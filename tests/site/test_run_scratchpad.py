"""The scratchpad: any code that a reader may write, and the links that carry it."""

import re
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from _plugins.run import bytecode, runtime
from tests.site.building import ROOT
from tests.site.conftest import give_up
from tests.site.navigation import follow
from tests.site.run_page import Example, visit
from tests.site.test_run_examples import assert_the_controls_suit_a_phone

# Published links look like these. Add to the list, but never edit a line.
PUBLISHED = {
    "code=cHJpbnQoMSk&v=1": "print(1)",
    "code=zrggPSAiPz8_Pj4-IgpwcmludCjOuCk&v=1": 'θ = "???>>>"\nprint(θ)',
}
LONGEST = 8000
STARTERS = ["Certify my answer", "Minimize my own loss", "Try to beat the minimizer"]


@pytest.fixture(scope="module")
def page(shared_tab, site_url):
    return visit(shared_tab, f"{site_url}scratchpad/")


@pytest.fixture
def pad(page):
    return Example.first_on(page)


def link_to(code):
    return f"code={urlsafe_b64encode(code.encode()).decode().rstrip('=')}&v=1"


def choose(page, starter):
    page.get_by_role("button", name=starter).click()


@pytest.mark.parametrize("starter", STARTERS)
def test_each_starter_runs(page, pad, starter):
    choose(page, starter)
    pad.press("Reset")
    assert pad.run() == ("Finished.", pad.printed)


def test_each_starter_keeps_the_readers_changes_through_a_reload(used_tab, site_url):
    page = visit(used_tab, f"{site_url}scratchpad/")
    pad = Example.first_on(page)
    for starter in STARTERS:
        choose(page, starter)
        pad.editor.fill(f"# {starter}")
    page.reload()
    expect(pad.editor).to_have_value(f"# {STARTERS[-1]}")
    for starter in STARTERS:
        choose(page, starter)
        expect(pad.editor).to_have_value(f"# {starter}")
    pad.press("Reset")
    page.reload()
    expect(pad.editor).to_have_value(re.compile("^from fractions"))
    pad.press("Undo reset")
    expect(pad.editor).to_have_value(f"# {STARTERS[-1]}")


def test_an_error_gives_its_message_and_then_the_readers_own_line(pad):
    assert pad.run("import reference_impl as ri\nprint('before')\nri.mean([])") == (
        "Finished with an error.",
        "before\n"
        "ValueError: y holds no data\n"
        '  File "example.py", line 3, in <module>\n'
        "    ri.mean([])\n"
        "    ~~~~~~~^^^^",
    )


WITHOUT_COMPILING = """
import sys, numpy, reference_impl
print(sys.modules["json"].__file__.endswith(".pyc"))
for module in numpy, reference_impl:
    module.__loader__.source_to_code = None
    print(module.__loader__.get_code(module.__name__).co_name)
"""


def test_a_published_python_starts_from_bytecode(pad, site):
    if not (site / runtime.FOLDER / bytecode.PACKAGES).exists():
        give_up("This build is a preview, which has no bytecode.")
    assert pad.run(WITHOUT_COMPILING) == ("Finished.", "True\n<module>\n<module>")


def test_print_options_do_not_outlive_a_run(pad):
    show = "import numpy as np\nprint(np.ones(1) / 3)"
    assert pad.run(f"import numpy\nnumpy.set_printoptions(precision=1)\n{show}")[1] == "[0.3]"
    assert pad.run(show)[1] == "[0.33333333]"


def test_a_double_click_runs_once(pad):
    pad.editor.fill("import time\ntime.sleep(1)\nprint(1)")
    for clicks in 1, 2:  # On a busy machine, two real clicks would come too far apart.
        pad.root.locator("[data-part=run]").dispatch_event("click", {"detail": clicks})
    assert pad.result() == ("Finished.", "1")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print(1", "SyntaxError: '(' was never closed"),
        ("import scipy", "ModuleNotFoundError: No module named 'scipy'"),
        ("input()", "EOFError: EOF when reading a line"),
        ("def f(): f()\nf()", "RecursionError: maximum recursion depth exceeded"),
        ("raise SystemExit('no more')", "no more"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    ],
)
def test_python_outlives_a_failure(pad, code, message):
    status, output = pad.run(code)
    assert (status, output.splitlines()[0]) == ("Finished with an error.", message)
    assert pad.run("print(1, end='')") == ("Finished.", "1")


def test_python_starts_again_after_a_crash(pad):
    assert pad.run("import os; os.abort()")[0].startswith("Python failed")
    assert pad.run("print(1)") == ("Finished.", "1")


def test_a_run_starts_with_no_variables_and_shows_its_warnings(pad):
    pad.run("left_over = 1")
    assert "NameError" in pad.run("left_over")[1]
    for _ in range(2):
        assert "UserWarning: careful" in pad.run("import warnings; warnings.warn('careful')")[1]


EXTREMES = """
import reference_impl as ri
for scale in 1e-320, 1e-160, 1e305:
    y = [scale * (k * k % 101 + 1) for k in range(300)]
    for loss in ri.Absolute(), ri.Fractional(), ri.Expectile(0.3), ri.Poisson():
        print(f"{ri.minimizers(loss, y):.11e}")
    print(f"{ri.risk(ri.Absolute(), y[3], y):.11e}")
print(ri.mean([2**31 - 1] * 300), ri.median(range(300), weights=[2**31 - 1] * 300))
"""


def test_extreme_numbers_get_the_same_answers_as_outside_a_browser(pad, capsys):
    """WebAssembly reports no overflow of floats, and NumPy's integers there have 32 bits."""
    exec(EXTREMES, {})
    assert pad.run(EXTREMES) == ("Finished.", capsys.readouterr().out.rstrip())


def test_code_and_output_stay_text(page, pad):
    code = "print('<b>θ 🙂</b>')"
    follow(page, link_to(code))
    assert pad.run() == ("Finished.", "<b>θ 🙂</b>")
    assert page.locator(".scratchpad b").count() == 0


def test_an_endless_loop_can_be_stopped_and_python_is_not_downloaded_again(page, pad):
    pad.start("print('begun')\nwhile True: pass")
    pad.wait_for("Running")
    expect(pad.output).to_have_text("begun")
    pad.press("Stop")
    assert pad.result() == ("Stopped.", "begun")
    page.route("**/python/*", lambda route: route.abort())
    assert pad.run("print(2)") == ("Finished.", "2")
    page.unroute_all()


@pytest.mark.parametrize(
    "code",
    [
        "while True:\n  try: print('x', end='')\n  except BaseException: pass",
        "print('x' * 10**7)",
    ],
)
def test_endless_output_stops_by_itself(pad, code):
    assert pad.run(code) == ("Stopped after 20,000 characters.", "x" * 20_000)


@contextmanager
def second_server():
    """Yield the address of a server that answers anyone, and the list of what it was asked."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", asked
        finally:
            server.shutdown()


def test_code_can_read_this_site_and_no_other(tab, site_url):
    visit(tab, f"{site_url}scratchpad/")  # A tab of its own: Firefox logs the refusal as an error.
    pad = Example.first_on(tab)
    reading = "from pyodide.http import open_url\nprint(open_url({!r}).read(4))"
    assert pad.run(reading.format(f"{site_url}assets/logo.svg")) == ("Finished.", "<svg")
    with second_server() as (address, asked):
        status, _ = pad.run(reading.format(address))
    assert (status, asked) == ("Finished with an error.", [])


@pytest.mark.parametrize(("link", "code"), PUBLISHED.items())
def test_a_published_link_opens_and_is_written_back_unchanged(page, pad, site_url, link, code):
    follow(page, link)
    expect(pad.editor).to_have_value(code)
    pad.press("Copy link")
    pad.wait_for("Link copied.")
    assert page.evaluate("navigator.clipboard.readText()") == f"{site_url}scratchpad/#{link}"


def test_a_links_code_waits_for_the_reader_and_its_controls_suit_a_phone(used_tab, site_url):
    page = visit(used_tab, f"{site_url}scratchpad/#{link_to('print(6 * 7)')}")
    pad = Example.first_on(page)
    expect(page.get_by_text("This code came from a link")).to_be_visible()
    assert (pad.status.text_content(), pad.output.text_content(), pad.printed) == ("", "", "")
    assert pad.run() == ("Finished.", "42")
    follow(page, link_to("print(7)"))  # Python is at hand now.
    expect(pad.editor).to_have_value("print(7)")
    assert (pad.status.text_content(), pad.output.text_content()) == ("", "")
    assert_the_controls_suit_a_phone(page)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("code=cHJpbnQo", "damaged, or was cut short"),
        ("code=cHJpbnQoMSk&v=", "damaged"),
        ("code=cHJpb&v=1", "damaged"),
        ("code=_w&v=1", "damaged"),
        ("code%3DcHJpbnQoMSk%26v%3D1", "damaged"),
        ("code=cHJpbnQoMSk&v=2", "of version 2"),
        pytest.param(link_to("#" * 5994), "8,001 characters, where the limit is 8,000", id="long"),
    ],
)
def test_a_bad_link_gets_a_message_and_leaves_the_code_alone(page, pad, link, message):
    choose(page, STARTERS[0])
    notice = page.locator(".scratchpad [role=alert]")
    assert notice.text_content() == ""
    pad.editor.fill("mine = 1")
    follow(page, link)
    expect(notice).to_contain_text(message)
    expect(pad.editor).to_have_value("mine = 1")


def test_the_longest_link_opens_and_no_longer_one_is_made(page, pad):
    code = "#" * 5993
    assert len(link_to(code)) == LONGEST
    follow(page, link_to(code))
    expect(pad.editor).to_have_value(code)
    pad.editor.fill(code + "#")
    pad.press("Copy link")
    pad.wait_for("too long for a link")


def test_the_page_states_the_format_and_the_limits():
    manual = (ROOT / "docs/scratchpad.md").read_text(encoding="utf-8")
    [link] = re.findall(r"^#(code=.*)", manual, flags=re.MULTILINE)
    assert f"`{PUBLISHED[link]}`" in manual
    assert f"{LONGEST:,} characters" in manual
    assert "20,000 characters of output" in manual
