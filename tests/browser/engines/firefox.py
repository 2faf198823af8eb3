"""Firefox, through Marionette: WebDriver's commands as counted JSON on a socket."""

import json
import socket
from contextlib import contextmanager

from tests.browser.engines.programs import installed, running
from tests.browser.engines.window import EngineError, WebDriverWindow, patiently


class Firefox(WebDriverWindow):
    def __init__(self, wire):
        self._wire = wire
        self._read()
        self.send("NewSession")

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._wire.write(b"%d:%b" % (len(message), message))
        self._wire.flush()
        _, _, error, result = self._read()
        if error:
            raise EngineError(error["message"])
        return result and result.get("value")

    def _read(self):
        length = b""
        while (digit := self._wire.read(1)).isdigit():
            length += digit
        assert length, "Firefox has gone"
        return json.loads(self._wire.read(int(length)))


def _preferences(proxy):
    return {
        # It picks a port, and writes it into the profile.
        "marionette.port": 0,
        # Whatever it asks of its makers ends at the proxy, and it looks up no name.
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": proxy.port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": proxy.port,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "media.gmp-manager.updateEnabled": False,
        "media.gmp-provider.enabled": False,
        "extensions.systemAddon.update.enabled": False,
        "dom.security.https_first": False,
        # Fewer processes.
        "fission.autostart": False,
        "dom.ipc.processPrelaunch.enabled": False,
        # As on a phone.
        "ui.useOverlayScrollbars": 1,
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    }


@contextmanager
def firefox_window(folder, proxy):
    lines = (f'user_pref("{key}", {json.dumps(to)});\n' for key, to in _preferences(proxy).items())
    (folder / "user.js").write_text("".join(lines))
    # Its toolbars would keep the window wider than a phone.
    (folder / "chrome").mkdir()
    (folder / "chrome/userChrome.css").write_text(
        ":root { min-width: 0 !important } #navigator-toolbox { width: 0; overflow: hidden }"
    )
    command = [installed("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote"]
    env = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    with running([*command, "--profile", folder], folder, env):
        port = patiently((folder / "MarionetteActivePort").read_text, "Firefox to start")
        line = socket.create_connection(("127.0.0.1", int(port)), timeout=120)
        with line, line.makefile("rwb") as wire:
            yield Firefox(wire)
