"""An ordinary Firefox, which Playwright drives through WebDriver BiDi."""

import os
import shutil
from tempfile import TemporaryDirectory

import pytest

MISSING = "Firefox was not found: put `firefox-esr` on the PATH, or set FIREFOX to its path."

PREFERENCES = {
    # A test may read the clipboard without a prompt.
    "dom.events.testing.asyncClipboard": True,
    # Python starts sooner if its WebAssembly is not also optimized in the background.
    "javascript.options.wasm_optimizingjit": False,
    # One process serves every tab, where each would start its own.
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.keepProcessesAlive.web": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    # Firefox asks its makers for nothing.
    "network.captive-portal-service.enabled": False,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
# Playwright accepts these for Firefox and then ignores them, so a test would check something else.
NOT_EMULATED = {"java_script_enabled": False, "has_touch": True, "color_scheme": "dark"}
# Playwright's `fill` would only set the value here, after which Enter fires no change event.
TYPE_FOR_REAL = """Object.defineProperty(window, "__pw_bidiInsertText", {
    get: () => (text) => void document.execCommand("insertText", false, text),
    set() {},
})"""


def find():
    return shutil.which(os.environ.get("FIREFOX", "firefox-esr"))


class Firefox:
    """Opens pages as Playwright's `Browser` does, and skips a test that needs an emulation."""

    def __init__(self, playwright, executable):
        # As root it refuses a home that another user owns, which is what GitHub's containers have.
        self._home = TemporaryDirectory(ignore_cleanup_errors=True)
        self._browser = playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=executable,
            firefox_user_prefs=PREFERENCES,
            # Without this, a released Firefox ignores the choice of a settings server.
            env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "HOME": self._home.name},
        )

    def new_context(self, **options):
        context = self._browser.new_context(**_supported(options))
        context.add_init_script(TYPE_FOR_REAL)
        context.on("page", _without_media)
        return context

    def new_page(self, **options):
        page = self._browser.new_page(**_supported(options))
        page.add_init_script(TYPE_FOR_REAL)
        _without_media(page)
        return page

    def close(self):
        self._browser.close()
        self._home.cleanup()


def _supported(options):
    for name, value in NOT_EMULATED.items():
        if options.get(name) == value:
            pytest.skip(f"Firefox cannot emulate {name}={value}")
    return {name: value for name, value in options.items() if name != "permissions"}


def _without_media(page):
    def emulate_media(**features):
        if features != {"media": "screen"}:
            pytest.skip(f"Firefox cannot emulate {features}")

    page.emulate_media = emulate_media
