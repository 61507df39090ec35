"""A whole evening with every mishap, by people who tap everything twice.

Set BOXNIGHT_PICTURES to a folder to have each screen photographed along the way.
"""

import asyncio
import os

from playwright.async_api import expect

from tests.pages.devices import TV, control, sees, tap_twice
from tests.rooms.playing import actions, names, play, room

LARGE_TEXT = """addEventListener("DOMContentLoaded", () => {
  document.documentElement.style.fontSize = "150%";
})"""


async def tap(within, *deeds):
    for deed in deeds:
        await tap_twice(control(within, deed), gap=0.15)


async def type_then(page, label, text, deed):
    await page.get_by_label(label).fill(text)
    await tap(page, deed)


async def photograph(moment, **pages):
    if folder := os.environ.get("BOXNIGHT_PICTURES"):
        for name, page in pages.items():
            await page.screenshot(path=f"{folder}/{moment}.{name}.png", animations="disabled")


async def play_until_done(night, page, name, dice, tiles):
    """One flip of their own, then the 2, and then a roll that fits nothing."""
    await expect(page.locator(".me")).to_contain_text(name)
    for throw, flip in ((dice, tiles), ((1, 1), [2]), ((1, 1), [])):
        night.dice.append(throw)
        await tap(page, "Roll", *(f"Tile {tile}" for tile in flip))
    await sees(page, "so you’re Done")


async def test_five_people_and_a_tv_play_both_games_through_every_mishap(night):
    gran = await night.device()
    await tap(gran.get_by_role("region", name="Shut the Box"), "Play with friends")
    await type_then(gran, "Your name", "Gran", "Open a table")
    code = await gran.locator(".invite .code").inner_text()
    tv, shared = await night.device(f"{code}/tv", TV), await night.device(code)
    await type_then(shared, "Your name", "Maya", "Sit down")
    await tap(shared, "Share this device")
    await type_then(shared, "Their name", "Theo", "Add")
    night.scripts.append(LARGE_TEXT)
    dad = await night.device(code)
    night.scripts.pop()
    await type_then(dad, "Your name", "Dad", "Sit down")
    await tap_twice(gran.get_by_role("radio", name="Turns"))
    await tap_twice(gran.get_by_text("House rules"))
    await gran.get_by_role("combobox", name="Rounds").select_option("1")
    await photograph("1-lobby", gran=gran, shared=shared, dad=dad, tv=tv)
    await tap(gran, "Start")

    # Jo arrives late, and Dad's phone dies in the middle of his turn.
    await play_until_done(night, gran, "Gran", (2, 3), [5])
    jo = await night.device(code)
    await tap(jo, "Ask for a seat")
    await type_then(jo, "Your name", "Jo", "Ask the host")
    await photograph("2-late", gran=gran, shared=shared, dad=dad, jo=jo)
    await tap(gran, "Seat them")
    await play_until_done(night, shared, "Maya", (4, 5), [1, 8])
    await play_until_done(night, shared, "Theo", (3, 4), [7])
    night.dice.append((1, 2))
    await tap(dad, "Roll")
    await sees(dad, "Make 3")
    await dad.context.close()
    night.scripts.append(LARGE_TEXT)
    dad = await night.device(code)
    await tap(dad, "Ask for a seat")
    await photograph("3-new-phone", dad=dad)
    await tap(dad, "I’m Dad")
    await tap(gran, "Give a seat back")
    await tap(dad, "Tile 3", "Roll", "Tile 2", "Roll")
    await sees(tv, "Maya wins the round")
    await photograph("4-result", gran=gran, shared=shared, dad=dad, tv=tv)
    await tap(gran, "Final results")
    await sees(gran, "Maya wins!")

    await tap(gran, "Change game")
    await tap_twice(gran.get_by_role("radio", name="What’s in the Box?"))
    await gran.get_by_role("combobox", name="Who keeps the box first?").select_option("Jo")
    await tap_twice(gran.get_by_text("House rules"))
    await gran.get_by_role("combobox", name="Things to win").select_option("1")
    await tap(gran, "Start")
    await type_then(jo, "What goes in the box?", "keys", "Close the lid")
    await type_then(gran, "Your question or guess", "Is it soft?", "Ask")
    await tap(jo, "Yes")
    await tap(jo, "Take back Yes to “Is it soft?”", "No")

    # The host goes home, and the server is restarted.
    await tap(gran, "Table menu")
    await tap_twice(gran.get_by_role("dialog").get_by_text("Gran"))
    await tap(gran, "Leave the table")
    await tap(gran.get_by_role("dialog", name="Leave the table"), "Leave the table")
    await sees(gran, "You are watching")
    await asyncio.to_thread(night.server.stop)
    await sees(tv, "Reconnecting")
    night.server.start()
    await tap(shared, "Shake")
    await tap(jo, "Yes")
    await tap(shared, "Shake", "Put it down")
    await type_then(shared, "Your question or guess", "a spoon", "Guess")
    await tap(jo, "No")
    await tap(dad, "Shake")
    await tap(jo, "No")
    await photograph("5-asking", jo=jo, shared=shared, dad=dad, tv=tv)
    await type_then(dad, "Your question or guess", "keys", "Guess")
    await tap(jo, "Yes", "Yes, that’s it")
    await sees(tv, "Dad got it!")
    await tap(shared, "Final results")
    await expect(shared.locator(".tally li")).to_have_text(["Maya1 game won", "Dad1 game won"])
    await sees(tv, "Dad wins!")
    await photograph("6-podium", shared=shared, tv=tv)
    await tap(shared, "Play again")
    await sees(jo, "Hide something")

    watcher = await night.client.connect(code)
    assert names(watcher) == ["Maya", "Theo", "Dad", "Jo"] and not room(watcher)["standing"]
    assert (room(watcher)["games"], play(watcher)["keeper"]) == (3, 3)
    first, second = [await actions(night.client, code, game=game) for game in (1, 2)]
    assert sorted(line["do"] for line in first) == ["flip"] * 8 + ["join"] + ["roll"] * 12
    assert " ".join(line["do"] for line in second) == (
        "hide ask answer take_back answer remove ask_to_shake answer put_down "
        "guess answer ask_to_shake answer guess answer"
    )
