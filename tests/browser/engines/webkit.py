"""WebKitGTK's MiniBrowser, through its WebDriver, on a screen of its own."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.browser.engines.programs import installed, running
from tests.browser.engines.window import EngineError, WebDriverWindow, patiently
from tests.processes import free_port

_PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}
_BROWSERS = ("lib/*/webkit*gtk-*/MiniBrowser", "lib*/webkit*gtk-*/MiniBrowser")
_WITHOUT_A_DESKTOP = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "NO_AT_BRIDGE": "1",
    "GSETTINGS_BACKEND": "memory",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
}


class WebKit(WebDriverWindow):
    def __init__(self, http, capabilities):
        self._http = http
        patiently(lambda: self._request("GET", "/status"), "WebKit's driver to start")
        session = self._request("POST", "/session", {"capabilities": {"alwaysMatch": capabilities}})
        self._session = f"/session/{session['sessionId']}"

    def send(self, command, **parameters):
        if command == "TakeScreenshot":
            return self._request("GET", f"{self._session}/screenshot")
        return self._request("POST", f"{self._session}/{_PATHS[command]}", parameters)

    def _request(self, method, path, body=None):
        try:
            response = self._http.request(method, path, json=body)
        except httpx.TransportError as error:
            raise EngineError(repr(error)) from error
        if response.is_error:
            raise EngineError(response.text)
        return response.json()["value"]


@contextmanager
def webkit_window(folder, proxy, without=()):
    """`without` names features to switch off, as `MiniBrowser --features=help` lists them."""
    driver, port = installed("WebKitWebDriver"), free_port()
    flags = [f"--features={','.join(f'-{name}' for name in without)}"] if without else []
    browser = next(one for pattern in _BROWSERS for one in Path("/usr").glob(pattern))
    way_out = f"127.0.0.1:{proxy.port}"
    capabilities = {
        "webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation", *flags]},
        "proxy": {"proxyType": "manual", "httpProxy": way_out, "sslProxy": way_out},
    }
    # Its toolbar would keep the window wider than a phone.
    (style := folder / ".config/gtk-3.0").mkdir(parents=True)
    (style / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
    screen = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with running([*screen, "-nolisten", "tcp"], folder, stdout=subprocess.PIPE) as xvfb:
        env = {"DISPLAY": f":{int(xvfb.stdout.readline())}", **_WITHOUT_A_DESKTOP}
        address = f"http://127.0.0.1:{port}"
        with (
            running([driver, "--host=127.0.0.1", f"--port={port}"], folder, env),
            httpx.Client(base_url=address, timeout=120, trust_env=False, verify=False) as http,
        ):
            yield WebKit(http, capabilities)
