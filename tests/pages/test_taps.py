"""A tap counts only on what the player has had time to see."""

import asyncio

from playwright.async_api import expect

from tests.pages.devices import HOLD_CLOCK, confirm, control, press, sees, tap_twice
from tests.pages.scenes import FAMILY, STB, WITB, finish_round, throw
from tests.rooms.playing import me, names, play, settle, shut


async def test_a_double_tap_removes_one_player_and_can_be_undone(night):
    code, players = await night.client.table(STB, "ABCDEFGH", start=False)
    host, guest = [await night.device(code, players=[players[n]]) for n in (0, 2)]
    await expect(host.locator(".qr")).to_be_visible()
    await sees(guest, "Waiting for A")
    await tap_twice(control(host, "Remove C"))
    await sees(guest, "Pull up a chair")
    await settle(players[0])
    assert names(players[0]) == list("ABDEFGH")
    await press(host, "Undo")
    await expect(guest.get_by_text("Pull up a chair")).to_be_hidden()
    await guest.reload()
    await expect(control(guest, "Colour for C")).to_be_visible()
    assert names(players[0]) == list("ABCDEFGH")


async def test_undo_is_not_offered_once_the_game_has_started(night):
    code, players = await night.client.table(STB, "ABC", start=False)
    host = await night.device(code, players=players[:1])
    await press(host, "Remove C")
    await expect(control(host, "Undo")).to_be_visible()
    await players[0].do("start")
    await sees(host, "Your roll")
    assert not await control(host, "Undo").count()


async def test_a_row_that_slides_under_the_finger_by_itself_takes_no_tap(night):
    code, players = await night.client.table(STB, "ABCD", start=False)
    host = await night.device(code, players=players[:1])
    await expect(host.locator(".qr")).to_be_visible()
    await control(host, "Remove B").click(trial=True)
    box = await control(host, "Remove B").bounding_box()
    await host.evaluate("const at = performance.now(); performance.now = () => at; 0")
    await players[1].do("leave", person=me(players[1]))
    await expect(control(host, "Remove B")).to_be_hidden()
    await host.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    await host.evaluate("delete performance.now")
    await press(host, "Remove D")
    await players[0].until(lambda: "D" not in names(players[0]))
    assert names(players[0]) == ["A", "C"]


async def test_final_results_twice_shows_the_podium(night):
    code, players = await night.client.table(STB, FAMILY[:2], rounds=1, tiles=6, tumble_ms=0)
    page = await night.device(code, players=players[:1])
    await sees(page, "Your roll")
    await shut(players[0])
    await tap_twice(control(page, "Final results"))
    await tap_twice(control(page, "Table menu"))
    await expect(page.get_by_role("dialog")).to_be_visible()
    await sees(page, "Gran wins!")
    await settle(players[0])
    assert players[0].summary["game_over"]


async def test_no_twice_beside_a_real_box_drops_one_marble(night):
    code, players = await night.client.table(WITB, FAMILY[:3])
    await players[0].do("hide", real_box=True)
    keeper = await night.device(code, players=players[:1])
    await tap_twice(control(keeper, "No"))
    await press(keeper, "They guess")
    await sees(keeper, "Theo guesses")
    assert players[0].summary["marble"] == 19


async def test_n_twice_beside_a_real_box_drops_one_marble(night):
    code, players = await night.client.table(WITB, FAMILY[:3])
    await players[0].do("hide", real_box=True)
    keeper = await night.device(code, players=players[:1])
    await sees(keeper, "Maya’s turn")
    await keeper.evaluate(HOLD_CLOCK, 300)
    await keeper.keyboard.press("n")
    await sees(keeper, "Theo’s turn")
    await expect(control(keeper, "No")).to_be_enabled()
    await keeper.keyboard.press("n")
    await keeper.evaluate("delete performance.now")
    await press(keeper, "They guess")
    await sees(keeper, "Theo guesses")
    assert players[0].summary["marble"] == 19


async def test_enter_in_the_empty_field_asks_nothing(night):
    code, players = await night.client.table(WITB, FAMILY[:2])
    await players[0].do("hide", thing="sock")
    page = await night.device(code, players=players[1:])
    await expect(control(page, "Ask aloud")).to_be_enabled()
    await page.get_by_label("Your question or guess").press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("question")
    await press(page, "Guess aloud")
    await players[0].until(lambda: play(players[0])["exchanges"])
    assert [said["kind"] for said in play(players[0])["exchanges"]] == ["guess"]


async def test_on_a_slow_line_a_second_tap_opens_no_second_seat_or_room(night):
    code, [gran] = await night.client.table(STB, ["Gran"], start=False)
    for path, deed in ((code, "Sit down"), ("", "Solitaire")):
        page, gate, posts = await night.device(path), asyncio.Event(), []

        async def slowly(route, request, gate=gate, posts=posts):
            posts.append(request.url)
            await gate.wait()
            await route.continue_()

        await page.route("**/api/rooms" + ("/*/seats" if path else ""), slowly)
        if path:
            await page.get_by_label("Your name").fill("Maya")
        await press(page, deed)
        await press(page, deed)
        gate.set()
        await sees(page, "Waiting for Gran" if path else "Your roll")
        assert len(posts) == 1
    assert names(gran) == ["Gran", "Maya"]


async def test_abandoning_a_round_that_has_just_ended_does_nothing(night):
    code, players = await night.client.table(STB, FAMILY[:2], tiles=6, tumble_ms=0)
    host = await night.device(code, players=players[:1])
    await press(host, "Table menu")
    await press(host, "End the game")
    await shut(players[1])
    await confirm(host, "End the game")
    await expect(host.get_by_role("alert")).to_contain_text("moved on")
    assert not players[1].summary["game_over"]


async def test_a_tile_stays_picked_through_a_stall_or_a_double_tap(night):
    code, [ann] = await night.client.table(STB, ["Ann"], tumble_ms=0, flip="any")
    page = await night.device(code, players=[ann])
    await throw(night, ann, (4, 5))
    await page.evaluate("""addEventListener("pointerup", () => {
      for (const until = Date.now() + 650; Date.now() < until; );
    }, { once: true })""")
    await control(page, "Tile 1").tap()
    await tap_twice(control(page, "Tile 2"))
    await sees(page, "6 more")
    await control(page, "Tile 2").tap()
    await sees(page, "8 more")


async def test_a_sheet_gives_way_to_the_next_race(night):
    code, players = await night.client.table(STB, FAMILY[:2], tumble_ms=0)
    await finish_round(night, players)
    page = await night.device(code, players=players[:1])
    await press(page, "Review")
    await players[1].do("next_round")
    await expect(page.get_by_role("dialog")).to_be_hidden()
    await press(page, "Roll")
    await sees(page, "Make 2")


async def test_a_sheet_opened_while_the_game_is_loading_stays(night):
    code, players = await night.client.table(STB, FAMILY[:2])
    page, gate = await night.device(code, players=players[:1]), asyncio.Event()

    async def slowly(route):
        await gate.wait()
        await route.continue_()

    await page.route("**/shut-the-box/game.js", slowly)
    await page.reload(wait_until="commit")
    await press(page, "How to play")
    await expect(page.get_by_text("Your roll", exact=True)).to_be_hidden()
    gate.set()
    await expect(page.get_by_text("Your roll", exact=True)).to_be_visible()
    await expect(page.get_by_role("dialog")).to_be_visible()
