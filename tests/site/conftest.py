"""One build for the whole run, and one server and its browsers for each process."""

import json
import os
import re
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from _plugins.export import chromium
from tests.site import firefox
from tests.site.building import ROOT, build
from tests.site.explorer_page import SCREEN
from tests.site.navigation import watching

# The files of tests that run in Firefox as well as in Chromium.
IN_BOTH_BROWSERS = ("test_explorer", "test_run_")
CLIPBOARD = ["clipboard-read", "clipboard-write"]

UNWANTED_FEATURES = [
    # The address bar loads two hidden pages for each new context, which cost more than ours.
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # Each context would start a second process that nothing uses.
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's own, so it repeats those that call out or disturb a test.
    "AimEnabled",
    "DestroyProfileOnBrowserClose",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
SWITCHES = [
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    # Drawing directly is quicker than on an emulated graphics card.
    "--disable-gpu",
    "--disable-software-rasterizer",
    # With every core busy, more processes and threads only add messages between them.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--num-raster-threads=1",
    # A visit is too short to repay the optimizing of its scripts and its WebAssembly.
    "--js-flags=--single-threaded --liftoff-only --no-maglev --min-semi-space-size=32",
]


def pytest_generate_tests(metafunc):
    in_both = metafunc.definition.path.name.startswith(IN_BOTH_BROWSERS)
    if in_both and "browser" in metafunc.fixturenames:
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


@pytest.fixture(scope="session")
def site(request, tmp_path_factory, worker_id):
    """The folder of the built site. BUILT_SITE names a build to test instead of a new one."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder, failure = shared / "host/course", shared / "failure.txt"
    with FileLock(shared / "site.lock"):
        if not failure.exists():
            with_pdf = any("pdf" in item.fixturenames for item in request.session.items)
            failure.write_text(make_site(folder, with_pdf), encoding="utf-8")
    assert not (log := failure.read_text(encoding="utf-8")), log
    return folder


def make_site(folder, with_pdf):
    """Return the log of the build if it failed, and otherwise nothing."""
    if built := os.environ.get("BUILT_SITE"):
        shutil.copytree(built, folder)
        return ""
    result = build(ROOT, "--site-dir", folder, PDF="1" if with_pdf and chromium.find() else "")
    return result.stdout if result.returncode else ""


@pytest.fixture(scope="session")
def searchable_url(chromium_path, site):
    """The site's address, under a sub-path as on GitHub Pages."""
    with chromium.serve(site.parent) as host:
        yield f"{host}{site.name}/"


@pytest.fixture(scope="session")
def site_url(chromium_path, site, tmp_path_factory):
    """The same with one entry in the search, since each visit to a page indexes them all anew."""
    copy = shutil.copytree(site, tmp_path_factory.mktemp("host") / site.name)
    index = json.loads((file := copy / "search/search_index.json").read_text(encoding="utf-8"))
    file.write_text(json.dumps(index | {"docs": index["docs"][:1]}), encoding="utf-8")
    with chromium.serve(copy.parent) as host:
        yield f"{host}{site.name}/"


@pytest.fixture(scope="session")
def public_url(site):
    """The SITE_URL of a build that is about to be published, or else nothing."""
    home = (site / "index.html").read_text(encoding="utf-8")
    return "".join(re.findall('<link rel="canonical" href="([^"]*)"', home))


def give_up(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def chromium_path():
    return chromium.find() or give_up(chromium.MISSING)


@pytest.fixture
def latex(tmp_path):
    """Compiles a document, with its bibliography if it has one, and gives the text it prints."""
    if subprocess.getstatusoutput("kpsewhich beamer.cls pgfmath.sty")[0]:
        give_up("No Beamer. On Debian, install texlive-latex-recommended and texlive-pictures.")

    def run(*command):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="latin-1")
        assert result.returncode == 0, result.stdout[-2000:]

    def printed(document, bibliography=""):
        (tmp_path / "paper.tex").write_text(document, encoding="utf-8")
        if bibliography:
            (tmp_path / "sources.bib").write_text(bibliography, encoding="utf-8")
            run("pdflatex", "-halt-on-error", "paper")
            run("bibtex", "paper")
        run("pdflatex", "-halt-on-error", "paper")
        return "\n".join(page.extract_text() for page in PdfReader(tmp_path / "paper.pdf").pages)

    return printed


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium_browser(playwright, chromium_path):
    with closing(playwright.chromium.launch(executable_path=chromium_path, args=SWITCHES)) as ours:
        yield ours


@pytest.fixture(scope="session")
def firefox_browser(playwright, tmp_path_factory):
    """Root starts it from the home of another user, as in the Publish workflow."""
    with pytest.MonkeyPatch.context() as patch:
        if os.name == "posix" and os.geteuid() == 0:
            os.chown(home := tmp_path_factory.mktemp("home"), 1001, 1001)
            patch.setenv("HOME", str(home))
        ours = firefox.Firefox(playwright, firefox.find() or give_up(firefox.MISSING))
    with closing(ours):
        yield ours


@pytest.fixture(scope="session")
def browser(request):
    return request.getfixturevalue(f"{getattr(request, 'param', 'chromium')}_browser")


@pytest.fixture
def tab(browser):
    """A first visit: a page with an empty cache."""
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def borrow_tab(browser):
    """Lends a blank page that has a cache and a history, in a third of the time of a new one."""
    spare = []

    @contextmanager
    def borrow():
        tab = spare.pop() if spare else browser.new_page(permissions=CLIPBOARD)
        tab.set_viewport_size(SCREEN)
        tab.bring_to_front()  # Firefox sends keys to its front window alone.
        with watching(tab):
            yield tab
            tab.evaluate("origin === 'null' || (sessionStorage.clear(), localStorage.clear())")
            tab.unroute_all()
            tab.goto("about:blank")
        spare.append(tab)

    return borrow


@pytest.fixture
def used_tab(borrow_tab):
    with borrow_tab() as tab:
        yield tab


@pytest.fixture(scope="module")
def shared_tab(borrow_tab):
    with borrow_tab() as tab:
        yield tab
