"""A browser's window, used as a player would: by the words that it shows."""

import asyncio
import contextlib
import shutil
import time
from unittest import mock

from boxnight.server import pages
from tests.engines.webdriver import WebDriverError
from tests.support.client import PATIENCE

NOTE_FAULTS = """
const note = (fault) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\\n`);
const failed = ({ message, filename, target }) => {
  // Nothing was thrown: the browser says only that a resize is dealt with a frame later.
  if (message?.startsWith("ResizeObserver loop")) return;
  note(`${message} ${filename ?? target.outerHTML}`);
};
addEventListener("error", failed, true);
addEventListener("unhandledrejection", (e) => note(`${e.reason} ${e.reason?.stack}`));
addEventListener("securitypolicyviolation", (e) => note(`${e.violatedDirective} ${e.blockedURI}`));
"""
FIND = """
const [name, within] = arguments;
const nameOf = (el) =>
  (el.getAttribute("aria-label") ?? (el.labels?.[0] ?? el).textContent).trim();
const section = (el) => el.closest("section")?.textContent ?? "";
const found = [...document.querySelectorAll("button, input, textarea")].find(
  (el) =>
    nameOf(el) === name &&
    section(el).includes(within) &&
    el.getClientRects().length &&
    !el.matches(":disabled, [aria-disabled=true], [data-settling], [inert] *"),
);
// By name, since a redraw may put a twin in its place before the click lands.
const note = ({ target }) => (sessionStorage.used = nameOf(target.closest("button") ?? target));
for (const type of ["click", "input"]) if (found) document.addEventListener(type, note, true);
return found;
"""
RETRY_SECONDS = 1  # WebKit may answer before the page has had the event


@contextlib.contextmanager
def noting_faults(folder):
    """WebDriver reports no errors of a page's, so servers started here add a script that does."""
    web = shutil.copytree(pages._WEB, folder / "web")
    (web / "faults.js").write_text(NOTE_FAULTS)
    index = (web / "index.html").read_text("utf-8")
    script = '<script src="{root}static/faults.js"></script>'
    (web / "index.html").write_text(index.replace("</title>", f"</title>{script}", 1), "utf-8")
    with mock.patch.object(pages, "_WEB", web):
        yield


class Page:
    def __init__(self, send, handle):
        self._send, self._handle = send, handle

    @classmethod
    async def open(cls, send, url, width, height):
        page = cls(send, (await send("NewWindow", type="window"))["handle"])
        await page._do("SetWindowRect", width=width, height=height)
        await page._do("Navigate", url=url)
        return page

    async def evaluate(self, script, *args):
        """Firefox answers null if the page unloads meanwhile; a list tells that from a result."""
        listed, results = f"return [(() => {{\n{script}\n}})()]", None
        async with asyncio.timeout(PATIENCE):
            while results is None:
                results = await self._do("ExecuteScript", script=listed, args=args)
        return results[0]

    async def press(self, name, within=""):
        await self._use("ElementClick", name, within)

    async def fill(self, name, text):
        await self._use("ElementSendKeys", name, "", text=text)

    async def text(self):
        return await self.evaluate("return document.body.innerText")

    async def sees(self, text):
        async def is_shown():
            return text in await self.text()

        await self._until(is_shown, text)

    async def faults(self):
        return await self.evaluate("return sessionStorage.faults ?? ''")

    async def _use(self, command, name, within, **fields):
        """Tries again if the page ignores it, as it does a tap on what has only just moved."""
        await self.evaluate("sessionStorage.removeItem('used')")
        next_try = 0

        async def is_used():
            nonlocal next_try
            if await self.evaluate("return sessionStorage.used ?? ''") == name:
                return True
            if time.monotonic() > next_try and (found := await self.evaluate(FIND, name, within)):
                await self._do(command, id=next(iter(found.values())), **fields)
                next_try = time.monotonic() + RETRY_SECONDS
            return False

        await self._until(is_used, name)

    async def _until(self, condition, wanted):
        """Commands that fail, as they do while a page is loading, are tried again."""
        deadline, failure = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            try:
                if await condition():
                    return
            except WebDriverError as error:
                failure = error
            await asyncio.sleep(0.05)
        shown = await self.faults() + await self.text()
        raise AssertionError(f"There is no {wanted!r} in:\n{shown}") from failure

    async def _do(self, command, **fields):
        async with asyncio.timeout(PATIENCE):
            await self._send("SwitchToWindow", handle=self._handle)
            return await self._send(command, **fields)
