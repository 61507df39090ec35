"""Browsers as people have them."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

from boxnight.store.backup import back_up
from tests.pages.devices import TV, control, press, sees
from tests.pages.scenes import FAMILY, STB, WITB, throw
from tests.rooms.playing import names, put, room, settle, shut

FORMATS = Path(__file__).parent.parent / "formats"
BLOCKED = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
FULL = """localStorage["boxnight.visits"] = "{}";
Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };"""
# As a translator does: every text that is not exempt is replaced, once.
TRANSLATE = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.translate) text.data = text.data.toUpperCase();
  }
  for (const field of document.querySelectorAll("[placeholder]")) field.placeholder = "FIELD";
}"""
BEHIND = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  window.requestAnimationFrame = () => 0;
  window.tones = 0;
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
}"""


@pytest.mark.parametrize("storage", [BLOCKED, FULL], ids=["blocked", "full"])
async def test_without_site_data_one_still_plays_and_outlasts_a_reload(night, storage):
    night.scripts.append(storage)
    page = await night.device()
    await press(page, "Solitaire")
    await press(page, "Roll")
    await sees(page, "Make 2")
    await page.reload()
    await sees(page, "Make 2")
    await page.get_by_role("link", name="Home").click()
    await page.get_by_role("link", name="Shut the Box · Round 1").click()
    await sees(page, "Make 2")
    await page.go_back()
    await press(page.get_by_role("region", name="Shut the Box"), "Play with friends")
    await page.get_by_label("Your name").fill("Gran")
    await press(page, "Open a table")
    await sees(page, "you · host")


async def test_a_second_tab_is_in_the_same_seat(night):
    code, [gran] = await night.client.table(STB, ["Gran"], start=False)
    one = await night.device(code)
    other = await night.tab(one.context, code)
    await sees(other, "Pull up a chair")
    await one.get_by_label("Your name").fill("Maya")
    await press(one, "Sit down")
    await expect(control(other, "Colour for Maya")).to_be_visible()
    await expect(other.get_by_text("Pull up a chair")).to_be_hidden()
    assert names(gran) == FAMILY[:2]


async def test_a_translated_page_stays_translated_and_keeps_its_names(night):
    code, (gran, maya, theo) = await night.client.table(WITB, FAMILY[:3])
    await gran.do("hide", thing="sock")
    page = await night.device(code, players=[theo])
    await sees(page, "Maya’s turn")
    await page.evaluate(TRANSLATE)
    await gran.do("set_timer", seconds=3600)
    await gran.do("skip", player=1)
    await gran.do("skip", player=2)
    await put(maya, gran, "ask", True, text="Is it soft?")
    await sees(page, "Is it soft?")
    # The question shows before its answer, which writes this line anew.
    await expect(page.locator(".witb > .status")).to_have_text("Maya’s turn", ignore_case=True)
    await expect(page.locator(".asking .row .button:visible")).to_have_text(
        ["ASK ALOUD", "SHAKE", "GUESS ALOUD"]
    )
    await expect(page.locator(".bar h1")).to_have_text("ROUND 1")
    await page.evaluate(TRANSLATE)
    await press(page, "WHAT WE KNOW")
    await expect(page.locator(".known")).to_be_visible()
    await expect(page.locator(".witb > .status")).to_have_text("Maya’S TURN")
    await expect(page.locator(".players bdi")).to_have_text(FAMILY[:3])
    await expect(page.locator(".asking input")).to_have_attribute("placeholder", "FIELD")


async def test_a_tab_behind_another_calls_its_player(night):
    code, (gran, maya) = await night.client.table(STB, FAMILY[:2], pace="turns")
    page = await night.device(code, players=[maya])
    await page.locator(".me").click()
    await expect(page).to_have_title(f"Shut the Box · {code}")
    await page.evaluate(BEHIND)
    await gran.do("annul")
    await gran.do("next_round")
    for _ in range(300):  # Playwright's own waiting needs frames
        if "Your turn" in await page.title():
            break
        await asyncio.sleep(0.1)
    assert await page.title() == f"● Your turn · Shut the Box · {code}"
    assert await page.evaluate("tones") > 0


async def test_from_lobby_to_podium_by_keyboard_the_focus_is_on_the_next_thing(night):
    rules = {"rounds": 1, "tumble_ms": 0, "one_die": "may_after_7"}
    code, [ann] = await night.client.table(STB, ["Ann"], start=False, **rules)
    page = await night.device(code, players=[ann])
    await page.get_by_text("House rules").click()
    tiles = page.get_by_role("combobox", name="Tiles").first
    await tiles.focus()
    await page.keyboard.type("1")
    await ann.until(lambda: room(ann)["rules"]["tiles"] == 10)
    await page.keyboard.type("2")
    await ann.until(lambda: room(ann)["rules"]["tiles"] == 12)
    await expect(tiles).to_be_focused()
    await ann.do("set_table", rules=rules | {"tiles": 6})
    await expect(tiles).to_have_value("6")

    await control(page, "Start solitaire").press("Enter")
    await expect(control(page, "Two dice")).to_be_focused()
    night.dice.append((3,))
    await page.keyboard.press("o")
    await sees(page, "Make 3")
    assert ann.summary["dice"] == [[3]]
    await ann.do("flip", tiles=[3])
    await ann.do("end")
    await expect(control(page, "Final results")).to_be_enabled()
    await expect(control(page, "Final results")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(control(page, "Play again")).to_be_focused()


async def test_an_open_page_follows_a_restored_backup(night, tmp_path):
    code, [ann] = await night.client.table(STB, ["Ann"], tumble_ms=0, tiles=6)
    page = await night.device(code, players=[ann])
    await throw(night, ann, (4, 5))
    await back_up(night.server.database, str(tmp_path / "friday.db"))
    await ann.do("annul")
    await ann.do("next_round")
    await shut(ann)
    await settle(ann)
    await sees(page, "Round 2")
    await asyncio.to_thread(night.server.stop)
    shutil.copy(tmp_path / "friday.db", night.server.database)
    night.server.start()
    await sees(page, "Make 9")
    await press(page, "Tile 4")
    await press(page, "Tile 5")
    ann = await night.client.connect(code, ann.token)
    await ann.until(lambda: ann.summary["up"] == [[1, 2, 3, 6]])


async def test_a_page_says_so_when_the_server_comes_back_without_its_room(night, tmp_path):
    code, [ann] = await night.client.table(STB, ["Ann"])
    page = await night.device(code, players=[ann])
    await sees(page, "Your roll")
    await asyncio.to_thread(night.server.stop)
    night.server.database = str(tmp_path / "another.db")
    night.server.start()
    await sees(page, "There is no room")


async def test_what_the_first_release_left_in_a_browser_still_opens(night):
    code, [ann] = await night.client.table(STB, ["Ann"], start=False)
    record = (FORMATS / "schema-1-record-1/game-1.jsonl").read_text("utf-8")
    stored = {
        "name": "Ann",
        "muted": True,
        "visits": {code: {"tokens": [ann.token], "at": 1}},
        "past": [{"id": "BCDF 1", "game": STB, "result": "Ann won", "at": 1, "record": record}],
    }
    for key, value in stored.items():
        night.scripts.append(f"localStorage['boxnight.{key}'] ??= {json.dumps(json.dumps(value))}")
    page = await night.device()
    await page.get_by_role("button", name="Ann won").click()
    await sees(page, "Round 1 of 2")
    await press(page, "Close")
    await page.get_by_role("link", name="in the lobby").click()
    await sees(page, "you · host")
    await expect(control(page, "Mute")).to_have_attribute("aria-pressed", "true")


async def test_the_focus_stays_on_start_as_friends_arrive(night):
    code, players = await night.client.table(STB, ["Gran"], start=False)
    page = await night.device(code, players=players, size=TV)
    await control(page, "Start solitaire").focus()
    await night.client.sit(code, "Maya")
    await expect(control(page, "Start")).to_be_focused()
