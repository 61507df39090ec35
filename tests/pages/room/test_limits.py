"""The pages keep to the server's limits, and have no figures of their own."""

import pytest
from playwright.async_api import expect

from boxnight.server import pages
from tests.pages.devices import control, press, sees
from tests.pages.scenes import FAMILY, STB, WITB


@pytest.fixture(autouse=True)
def other_limits(monkeypatch):
    changed = {"name": 11, "thing": 12, "question": 13, "idle_seconds": 0, "standstill_seconds": 0}
    monkeypatch.setattr(pages, "_LIMITS", pages._LIMITS | changed)


async def test_a_field_takes_as_much_as_the_server_does(night):
    code, players = await night.client.table(WITB, FAMILY[:2])
    keeper, asker = [await night.device(code, players=[each]) for each in players]
    await expect(keeper.get_by_label("What goes in the box?")).to_have_attribute("maxlength", "12")
    await players[0].do("hide", thing="sock")
    await expect(asker.get_by_label("Your question or guess")).to_have_attribute("maxlength", "13")
    newcomer = await night.device(code)
    await press(newcomer, "Ask for a seat")
    await expect(newcomer.get_by_label("Your name")).to_have_attribute("maxlength", "11")


async def test_every_colour_of_the_servers_can_be_picked(night):
    code, players = await night.client.table(STB, FAMILY[:2], start=False)
    page = await night.device(code, players=players[:1])
    await press(page, "Colour for Gran")
    await expect(page.locator(".swatch")).to_have_count(pages._LIMITS["colours"])


async def test_an_idle_host_is_waited_for_as_long_as_the_server_says(night):
    code, players = await night.client.table(WITB, FAMILY[:2])
    page = await night.device(code, players=players[1:])
    await expect(control(page, "Skip")).to_be_visible()
    await press(page, "Table menu")
    await sees(page, "The host has gone quiet")
