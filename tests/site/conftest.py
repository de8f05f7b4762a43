"""One build, one server and one browser for the whole session."""

import os
import shutil

import pytest

from _plugins import chromium
from tests.site.building import ROOT, build


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the built site. BUILT_SITE names a build to test instead of a new one."""
    folder = tmp_path_factory.mktemp("host") / "course"
    if built := os.environ.get("BUILT_SITE"):
        return shutil.copytree(built, folder)
    result = build(ROOT, "--site-dir", folder, PDF="1" if chromium.find() else "")
    assert result.returncode == 0, result.stdout
    return folder


@pytest.fixture(scope="session")
def site_url(chromium_path, site):
    """The site's address, under a sub-path as on GitHub Pages."""
    with chromium.serve(site.parent) as host:
        yield f"{host}{site.name}/"


@pytest.fixture(scope="session")
def chromium_path():
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return chromium.find() or give_up(chromium.MISSING)


@pytest.fixture(scope="session")
def browser(chromium_path):
    with chromium.launch(chromium_path) as browser:
        yield browser


@pytest.fixture
def tab(browser):
    """A first visit: a page with an empty cache."""
    with browser.new_context() as context:
        yield context.new_page()
