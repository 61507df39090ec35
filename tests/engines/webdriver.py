"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, behind one `send`.

Both take WebDriver's commands. Debian has no geckodriver, so Firefox gets them over Marionette.
"""

import asyncio
import contextlib
import json
import os
import signal
import subprocess

import aiohttp

from tests.support.programs import eventually, find_program, free_port

# Marionette's name for each command, and its route in WebDriver.
ROUTES = {
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
    "ExecuteScript": "execute/sync",
    "Navigate": "url",
    "NewWindow": "window/new",
    "SetWindowRect": "window/rect",
    "SwitchToWindow": "window",
}
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class WebDriverError(Exception):
    pass


@contextlib.asynccontextmanager
async def firefox(home, proxy_port):
    preferences = QUIET_FIREFOX | {
        "marionette.port": (port := free_port()),
        "network.proxy.type": 1,
    }
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = proxy_port
    (profile := home / "profile").mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [find_program("firefox-esr"), "--headless", "--marionette", "--profile", profile]
    with _running(command, home, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1"):
        reader, writer = await eventually(lambda: _connect(port))

        async def receive():
            return json.loads(await reader.readexactly(int((await reader.readuntil(b":"))[:-1])))

        async def send(command, **fields):
            message = json.dumps([0, 0, f"WebDriver:{command}", fields])
            writer.write(f"{len(message)}:{message}".encode())
            _, _, error, result = await receive()
            if error:
                raise WebDriverError(error["error"], error["message"])
            return result.get("value", result)

        with contextlib.closing(writer):
            await receive()  # its greeting
            await send("NewSession")
            yield send


@contextlib.asynccontextmanager
async def webkit(home, proxy_port):
    port, proxy = free_port(), f"127.0.0.1:{proxy_port}"
    screen = [find_program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1920x1200x24"]
    command = [*screen, "dbus-run-session", find_program("WebKitWebDriver"), f"--port={port}"]
    # Painting on an emulated GPU crashes now and then. Without one, 3D shapes are drawn flat.
    no_gpu = {"WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with _running(command, home, NO_AT_BRIDGE="1", **no_gpu):
        (await eventually(lambda: _connect(port)))[1].close()
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:

            async def post(path, fields):
                async with http.post(path, json=fields) as response:
                    value = (await response.json())["value"]
                if not response.ok:
                    raise WebDriverError(value["error"], value["message"])
                return value

            async def send(command, **fields):
                path = ROUTES[command].format(**fields)
                return await post(f"/session/{session['sessionId']}/{path}", fields)

            wanted = {"proxy": {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}}
            session = await post("/session", {"capabilities": {"alwaysMatch": wanted}})
            yield send


@contextlib.contextmanager
def _running(command, home, **variables):
    """With none of the user's settings. Its output is the test's, to be shown if that fails."""
    variables |= {"HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
    with subprocess.Popen(command, env=variables, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


async def _connect(port):
    with contextlib.suppress(ConnectionRefusedError):
        return await asyncio.open_connection("127.0.0.1", port)
