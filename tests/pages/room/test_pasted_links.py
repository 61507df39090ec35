"""A room's link, opened from a chat or pasted into the code field."""

from tests.pages.devices import HOST, press, sees
from tests.pages.scenes import STB
from tests.support.client import Client
from tests.support.server import Server


async def paste(night, page, text, button="Join"):
    await page.goto(night.url)
    await page.get_by_label("Room code").fill(text)
    await press(page, button)


async def test_a_link_leads_to_its_room_however_it_is_pasted(night):
    code, (ann,) = await night.client.table(STB, ["Ann"], start=False)
    await ann.do("set_address", url="https://far.test")
    link = night.url + code
    page = await night.device(f"{code}/TV).")
    await page.wait_for_url(f"{link}/tv")
    for text in (
        f"Join us: {link}.",
        f"{HOST}:{night.server.port}/{code.lower()}/tv?from=chat",
        f"See https://club.test/news, then (https://far.test/{code}) and/or call",
        f'"{code}!"',
    ):
        await paste(night, page, text)
        await page.wait_for_url(link)
    await paste(night, page, link, "As TV")
    await page.wait_for_url(f"{link}/tv")
    await paste(night, page, "https://club.test/news")
    await page.get_by_text("There is no room").first.wait_for()


async def test_a_link_to_another_server_goes_there_though_its_code_is_in_use_here(
    night, tmp_path, monkeypatch
):
    code, _ = await night.client.table(STB, ["Ann"], start=False)
    monkeypatch.setattr("boxnight.rooms.model.codes.new_code", lambda length: code)
    with Server(tmp_path / "other.db") as other:
        async with Client(other.url) as client:
            await client.table(STB, ["Zed"], start=False)
            page = await night.device()
            await paste(night, page, f"{HOST}:{other.port}/{code}")
            await page.wait_for_url(f"http://{HOST}:{other.port}/{code}")
            await sees(page, "Zed")
