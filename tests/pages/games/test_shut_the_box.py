"""Shut the Box, played through the pages."""

import asyncio

from playwright.async_api import expect

from tests.pages.devices import TABLET, TV, control, hears, pick, press, sees
from tests.pages.scenes import FAMILY, STB, finish_round, throw

SHUTTING = [((4, 5), [9]), ((4, 5), [1, 8]), ((4, 5), [2, 7]), ((4, 5), [3, 6]), ((4, 5), [4, 5])]
STUCK = [((1, 1), [2]), ((1, 1), [])]


async def play(night, side, throws):
    for dice, tiles in throws:
        night.dice.append(dice)
        await press(side, "Roll")
        for tile in tiles:
            await press(side, f"Tile {tile}")
        if tiles:
            await expect(control(side, f"Tile {tiles[-1]}, down")).to_be_visible()
        else:
            await expect(side.get_by_text("so you’re Done")).to_be_visible()


def lit(page):
    return page.locator(".own .tile.lit")


async def test_friends_play_a_whole_game_and_one_reloads_holding_a_roll(night):
    gran, code = await night.host("Shut the Box", "Gran")
    assert not await gran.evaluate("isSecureContext")
    maya, theo = await night.join(code.lower(), "Maya"), await night.join(code, "Theo")
    tv = await night.device(f"{code}/tv", TV)
    await gran.get_by_text("House rules").click()
    await gran.get_by_role("combobox", name="Rounds").select_option(index=0)
    await press(gran, "Start")

    await play(night, theo, STUCK)
    await sees(gran, "Theo: Done!")
    await expect(tv.get_by_role("group", name="Theo").get_by_text("Done!")).to_be_visible()
    night.dice.append((1, 2))
    await press(maya, "Roll")
    await sees(maya, "Make 3")
    await maya.reload()
    await sees(maya, "Make 3")
    await expect(lit(maya)).to_have_text(["1", "2", "3"])
    await play(night, gran, SHUTTING)
    for page in (gran, maya, theo, tv):
        await sees(page, "Gran shut the box!")
    await press(maya, "Final results")
    for page in (maya, tv):
        await sees(page, "Gran wins!")

    async with maya.expect_download() as saving:
        await maya.get_by_role("link", name="Save record").click()
    saved = await (await saving.value).path()
    assert saved.read_text("utf-8") == await night.client.record(code)
    stranger = await night.device()
    await stranger.locator("input[type=file]").set_input_files(saved)
    await press(stranger, "One move on")
    await sees(stranger, "move 1 of")

    await press(gran, "Final results")
    await press(gran, "Play again")
    for page in (gran, maya, theo):
        await sees(page, "Your roll")


async def test_a_tap_shows_before_the_server_answers_and_cannot_lose_the_round(night):
    code, [ann] = await night.client.table(STB, ["Ann"], tumble_ms=0)
    page = await night.device(code, players=[ann])
    gate = asyncio.Event()
    gate.set()

    def slow_line(socket):
        server = socket.connect_to_server()

        async def pass_on(message):
            await gate.wait()
            server.send(message)

        socket.on_message(pass_on)

    await page.route_web_socket("**/ws", slow_line)
    await page.reload()
    await throw(night, ann, (2, 3))
    await expect(lit(page)).to_have_text(["1", "2", "3", "4", "5"])
    await control(page, "Tile 9").click(force=True)
    await press(page, "Tile 1")
    await expect(lit(page)).to_have_text(["1", "4"])
    await press(page, "Tile 1")
    await press(page, "Tile 2")
    gate.clear()
    await press(page, "Tile 3")
    await expect(control(page, "Tile 3, down")).to_be_visible()
    night.dice.append((2, 2))
    await control(page, "Roll").dblclick()
    assert ann.summary["up"] == [list(range(1, 10))]
    gate.set()
    await sees(page, "Make 4")
    await ann.until(lambda: ann.summary["up"] == [[1, 4, 5, 6, 7, 8, 9]])


async def test_a_round_by_keyboard_alone_is_spoken(night):
    code, [ann] = await night.client.table(STB, ["Ann"], tumble_ms=0)
    page = await night.device(code, players=[ann], reduced_motion="reduce")
    for dice, tiles in SHUTTING:
        await sees(page, "Your roll")
        night.dice.append(dice)
        await page.keyboard.press("Space")
        await sees(page, "Make 9")
        await hears(page, "You rolled 4 and 5")
        for key in ["5", "Escape", *map(str, tiles)]:
            await page.keyboard.press(key)
    await sees(page, "one point!")
    await expect(control(page, "Next round")).to_be_enabled()
    await page.keyboard.press("Space")
    await sees(page, "Your roll")
    assert ann.summary["wins"] == [1]


async def test_play_now_races_bots_in_one_tap(night):
    page = await night.device()
    await press(page.get_by_role("region", name="Shut the Box"), "Play now")
    await sees(page, "First to 3 wins")
    await expect(page.locator(".rival .shout").filter(visible=True).first).to_be_visible()


async def test_the_coach_marks_the_best_flip_and_the_review_names_a_worse_one(night):
    code, [ann] = await night.client.table(STB, ["Ann"], tumble_ms=0, coach=True)
    page = await night.device(code, players=[ann])
    await throw(night, ann, (4, 5))
    await expect(page.locator(".hint")).to_have_count(5)
    await expect(page.locator(".hint.best b")).to_have_text("9")
    await page.locator(".hint", has_text="1+8").click()
    await ann.until(lambda: 8 not in ann.summary["up"][0])
    await finish_round(night, [ann])
    await press(page, "Review")
    await sees(page, "For 9 you flipped 1 and 8. Better was 9")


async def test_a_child_does_the_sums_and_a_slip_costs_nothing(night):
    code, [ann] = await night.client.table(STB, ["Ann"], tumble_ms=0, own_sums=True)
    page = await night.device(code, players=[ann])
    await throw(night, ann, (2, 3))
    await sees(page, "Add up the dice")
    await expect(lit(page)).to_have_count(0)
    await press(page, "Tile 2")
    await press(page, "Tile 4")
    await sees(page, "2 + 4 makes 6")
    await press(page, "Tile 5")
    await ann.until(lambda: ann.summary["up"] == [[1, 2, 3, 4, 6, 7, 8, 9]])


async def test_one_phone_is_passed_round(night):
    page, _ = await night.host("Shut the Box", "Gran")
    await press(page, "Share this device")
    await page.get_by_label("Their name").fill("Maya")
    await press(page, "Add")
    await pick(page, "Turns")
    await press(page, "Start")
    await expect(page.locator(".me")).to_contain_text("Gran")
    await play(night, page, STUCK)
    await expect(page.locator(".me")).to_contain_text("Maya")
    await play(night, page, [((1, 2), [3]), *STUCK])
    await sees(page, "Maya wins the round")


async def test_two_fingers_roll_at_once_on_a_flat_tablet_while_a_phone_plays_too(night):
    code, players = await night.client.table(STB, FAMILY[:3], tumble_ms=0)
    tablet = await night.device(code, TABLET, players[:2])
    phone = await night.device(code, players=players[2:])
    fingers = []
    for name in FAMILY[:2]:
        roll = control(tablet.get_by_role("group", name=name, exact=True), "Roll")
        await roll.wait_for()
        box = await roll.bounding_box()
        fingers.append({"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2})
    night.dice += [(4, 5), (4, 5)]
    screen = await tablet.context.new_cdp_session(tablet)
    await screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await expect(tablet.get_by_text("Make 9")).to_have_count(2)
    await press(tablet.get_by_role("group", name="Maya", exact=True), "Tile 9")
    await play(night, phone, [((1, 2), [3])])
    await players[0].until(lambda: [sum(up) for up in players[0].summary["up"]] == [45, 36, 42])


async def test_the_pages_carry_on_by_themselves_after_a_restart(night):
    code, [ann] = await night.client.table(STB, ["Ann"], tumble_ms=0)
    page = await night.device(code, players=[ann])
    await throw(night, ann, (4, 5))
    await sees(page, "Make 9")
    await asyncio.to_thread(night.server.stop)
    await press(page, "Tile 9")
    await sees(page, "Reconnecting")
    night.server.start()
    await expect(page.get_by_text("Reconnecting")).to_be_hidden()
    await play(night, page, [((1, 2), [3])])
    ann = await night.client.connect(code, ann.token)
    await ann.until(lambda: ann.summary["up"] == [[1, 2, 4, 5, 6, 7, 8]])
