"""Phones, tablets and TVs in a real Chromium, on a host name that is not a secure context."""

import asyncio
import contextlib
import json
import os
import shutil
from unittest import mock

from playwright.async_api import Error, async_playwright, expect

from boxnight.core.chance import Chance
from boxnight.whats_in_the_box.table import WhatsInTheBoxTable
from tests.support.client import Client
from tests.support.server import Server

PHONE, SIDEWAYS, TABLET, TV = (360, 640), (640, 360), (820, 1180), (1920, 1080)
HOST = "family.lan"
FLAGS = [
    "--host-resolver-rules=MAP *.lan 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-gpu",
]
PATIENCE_MS = 30_000
# What a screen reader would say stays in the page for only a moment.
NOTE_SPEECH = """
window.spoken = "";
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (target.ariaLive) for (const node of addedNodes) spoken += node.textContent;
  }
}).observe(document, { childList: true, subtree: true });
"""
HOLD_CLOCK = """(gap) => {
  const [now, until] = [performance.now.bind(performance), performance.now() + gap];
  performance.now = () => Math.min(now(), until);
}"""
expect.set_options(timeout=PATIENCE_MS)


class Night:
    """A server, a browser, and sockets for the players who need no screen."""

    def __init__(self, server, client, browser):
        self.server, self.client, self.browser = server, client, browser
        self.url = f"http://{HOST}:{server.port}/"
        self.dice = []  # the next throws; after them come ones, so no bot shuts its box
        self.scripts = [NOTE_SPEECH]  # run first on each new device
        self.requests, self.faults = [], []

    async def device(self, path="", size=PHONE, players=(), **options):
        """A page on a new device, which takes over the seats of `players`."""
        context = await self.browser.new_context(
            viewport=viewport(size), has_touch=size != TV, **options
        )
        context.set_default_timeout(PATIENCE_MS)
        if players:
            visit = {path.split("/")[0]: {"tokens": [each.token for each in players], "at": 0}}
            await context.add_init_script(
                f"localStorage['boxnight.visits'] ??= {json.dumps(json.dumps(visit))}"
            )
        for script in self.scripts:
            await context.add_init_script(script)
        return await self.tab(context, path)

    async def tab(self, context, path):
        page = await context.new_page()
        page.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", self._note_blocked)
        # Drawn without a GPU, animations would take most of the tests' time.
        tools = await context.new_cdp_session(page)
        await tools.send("Animation.setPlaybackRate", {"playbackRate": 20})
        await page.goto(path if "://" in path else self.url + path)
        return page

    async def host(self, title, name, **device):
        """Opens a table from the home page. Gives the page and the room's code."""
        page = await self.device(**device)
        await press(page.get_by_role("region", name=title), "Play with friends")
        await page.get_by_label("Your name").fill(name)
        await press(page, "Open a table")
        return page, await page.locator(".invite .code").inner_text()

    async def join(self, code, name, **device):
        page = await self.device(code, **device)
        await page.get_by_label("Your name").fill(name)
        await press(page, "Sit down")
        await expect(page.get_by_label("Your name")).to_be_hidden()
        return page

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


def viewport(size):
    return dict(zip(("width", "height"), size, strict=True))


def control(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def press(within, name):
    await control(within, name).click()


async def tap_twice(target, gap=0.3):
    """A finger lands twice on one spot, whatever has come to lie there."""
    await target.click(trial=True)
    box = await target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # The page's clock stands still meanwhile, or a busy machine would make two taps of it.
    await target.page.evaluate(HOLD_CLOCK, gap * 1000)
    await target.page.touchscreen.tap(*spot)
    await asyncio.sleep(gap)
    await target.page.touchscreen.tap(*spot)
    with contextlib.suppress(Error):  # the tap may have led to another page
        await target.page.evaluate("delete performance.now")


async def hold_back(page, **fields):
    """Reloads on a line that holds messages with these fields. Gives a queue of ways to send on."""
    held = asyncio.Queue()

    def pass_on(to, message):
        if fields.items() <= json.loads(message).items():
            held.put_nowait(lambda: to.send(message))
        else:
            to.send(message)

    def slow_line(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: pass_on(server, message))
        server.on_message(lambda message: pass_on(socket, message))

    await page.route_web_socket("**/ws", slow_line)
    await page.reload()
    return held


async def about(page, name, deed):
    await press(page, "Table menu")
    await page.get_by_role("dialog").get_by_text(name).click()
    await press(page, deed)


async def confirm(page, deed):
    await press(page.get_by_role("dialog", name=deed), deed)


async def pick(page, choice):
    await page.get_by_role("radio", name=choice).click()


async def sees(page, text):
    shown = page.locator("header, main, footer, dialog, aside").get_by_text(text)
    await expect(shown.filter(visible=True).first).to_be_visible()


async def hears(page, text):
    await page.wait_for_function("(text) => spoken.includes(text)", arg=text)


@contextlib.asynccontextmanager
async def chromium():
    path = os.environ.get("BOXNIGHT_CHROMIUM") or shutil.which("chromium")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=path, args=FLAGS)


@contextlib.asynccontextmanager
async def game_night(folder, browser, haste=50):
    with (
        mock.patch.object(WhatsInTheBoxTable, "warm_up"),  # or it would download the model
        mock.patch.object(
            Chance, "throw", lambda self, n: night.dice.pop(0) if night.dice else (1,) * n
        ),
        Server(folder / "boxnight.db", haste) as server,
    ):
        async with Client(server.url) as client:
            night = Night(server, client, browser)
            yield night
            await asyncio.gather(*(device.close() for device in browser.contexts))
    assert not night.faults, "\n".join(night.faults)
