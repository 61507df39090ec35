"""A short game of each kind in Firefox and WebKit: Gran on a phone, Maya on a socket, a TV."""

import pytest

from boxnight.core.chance import Chance
from tests.engines.page import Page, noting_faults
from tests.engines.proxy import proxy_to
from tests.engines.webdriver import firefox, webkit
from tests.rooms.playing import SHUTTING, play
from tests.support.client import Client
from tests.support.server import Server

PHONE, TV = (500, 900), (1280, 800)  # neither browser makes a window as narrow as a real phone


class Night:
    def __init__(self, send, client):
        self.send, self.client = send, client
        self.pages = {}

    async def start(self, title, **rules):
        phone = self.pages["phone"] = await Page.open(self.send, "http://family.lan/", *PHONE)
        assert not await phone.evaluate("return isSecureContext")
        await phone.press("Play with friends", within=title)
        await phone.fill("Your name", "Gran")
        await phone.press("Open a table")
        await phone.sees("Works on this Wi-Fi only.")
        code = await phone.evaluate("return location.pathname.slice(1)")
        maya = await self.client.sit(code, "Maya")
        tv = self.pages["tv"] = await Page.open(self.send, f"http://tv.lan/{code}/tv", *TV)
        await self.all_see("Maya")
        visit = "return JSON.parse(localStorage['boxnight.visits'])[arguments[0]].tokens[0]"
        host = await self.client.connect(code, await phone.evaluate(visit, code))
        await host.do("set_table", rules=rules)
        await phone.press("Start")
        await maya.until(lambda: maya.summary)
        return phone, maya, tv

    async def all_see(self, text):
        for page in self.pages.values():
            await page.sees(text)


@pytest.fixture(
    params=[
        pytest.param(firefox, marks=pytest.mark.firefox),
        pytest.param(webkit, marks=pytest.mark.webkit),
    ]
)
async def night(request, tmp_path):
    with noting_faults(tmp_path), Server(tmp_path / "boxnight.db") as server:
        async with (
            Client(server.url) as client,
            proxy_to(server) as port,
            request.param(tmp_path, port) as send,
        ):
            yield (night := Night(send, client))
            assert not "".join([await page.faults() for page in night.pages.values()])


async def test_shut_the_box(night, monkeypatch):
    throws = (dice for dice, _ in SHUTTING)
    monkeypatch.setattr(Chance, "throw", lambda self, _: next(throws))
    phone, maya, _ = await night.start("Shut the Box", tiles=6, rounds=1)
    for dice, tiles in SHUTTING:
        await phone.press("Roll")
        await phone.sees(f"Make {sum(dice)}")
        for tile in tiles:
            await phone.press(f"Tile {tile}")
    await night.all_see("Gran shut the box!")
    await phone.press("Final results")
    await night.all_see("Gran wins!")
    assert maya.summary["game_over"]


async def test_whats_in_the_box(night):
    phone, maya, tv = await night.start("What’s in the Box?", things_to_win=1, first_keeper=1)

    async def answer(yes):
        await maya.until(lambda: "answer" in play(maya)["can"])
        await maya.do("answer", yes=yes)

    await maya.do("hide", thing="hammer")
    await phone.fill("Your question or guess", "Is it <b>metal</b>?")
    await phone.press("Ask")
    await answer(True)
    await night.all_see("Is it <b>metal</b>?")
    await phone.press("Shake")
    await answer(True)
    await phone.sees("It feels heavy")
    await phone.press("Tilt")
    await maya.until(lambda: any(frame["type"] == "show" for frame in maya.frames))
    await night.all_see("Something sizeable and hard")
    await phone.press("Put it down")
    assert "hammer" not in await phone.text() + await tv.text()
    await phone.fill("Your question or guess", "hammer")
    await phone.press("Guess")
    await answer(True)
    await night.all_see("got it!")
    await phone.press("Final results")
    await night.all_see("Gran wins!")
