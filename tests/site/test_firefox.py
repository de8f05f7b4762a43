"""Firefox starts where the Publish workflow runs it."""

import os
from contextlib import closing

import pytest

from tests.site import firefox


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root is refused")
@pytest.mark.usefixtures("firefox_browser")
def test_it_starts_as_root_in_the_home_of_another_user(playwright, tmp_path, monkeypatch):
    os.chown(tmp_path, 1001, 1001)
    monkeypatch.setenv("HOME", str(tmp_path))
    with closing(firefox.Firefox(playwright, firefox.find())) as browser:
        assert "Firefox" in browser.new_page().evaluate("navigator.userAgent")
