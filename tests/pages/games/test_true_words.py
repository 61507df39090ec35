"""The page says what is so at this table, and says it to the eye."""

import re

from playwright.async_api import expect

from tests.pages.devices import TV, control, hold_back, press, sees
from tests.pages.scenes import FAMILY, STB, WITB, finish_round, throw
from tests.rooms.playing import play, put


async def help_on(page):
    await press(page, "How to play")
    return await page.get_by_role("dialog").text_content()


async def test_help_and_tips_give_this_tables_rules(night):
    rules = {"flip": "any", "scoring": "sum", "pace": "turns", "rounds": 4, "tiles": 12}
    code, players = await night.client.table(STB, FAMILY[:2], tumble_ms=0, **rules)
    page = await night.device(code, players=players[:1])
    await throw(night, players[0], (4, 5))
    await sees(page, "Tap any tiles that add up")
    text = await help_on(page)
    for true in (
        "any number of tiles",
        "a 7 score 9",
        "Win 4 rounds",
        "1 to 12",
        "player’s turn",
    ):
        assert true in text
    assert not re.search("or two|27|at once", text)

    rules = {"marble": 7, "keeper": "fixed", "free_shake": True, "things_to_win": 5}
    code, players = await night.client.table(WITB, "ABCDEFG", **rules)
    text = await help_on(await night.device(code, players=players[:1]))
    for true in (
        "from 7 to 0",
        "same Keeper hides",
        "without asking",
        "5 things",
        "start with one",
    ):
        assert true in text
    assert "may stay" not in text


async def test_a_third_tile_is_refused_for_being_a_third(night):
    code, [ann] = await night.client.table(STB, ["Ann"], tumble_ms=0, own_sums=True)
    page = await night.device(code, players=[ann])
    await throw(night, ann, (4, 4))
    for tile in (1, 2, 5):
        await press(page, f"Tile {tile}")
    await sees(page, "Two tiles at most")
    await press(page, "Tile 8")
    await ann.until(lambda: 8 not in ann.summary["up"][0])


async def test_a_small_shared_phone_offers_turns_and_says_whom_to_pass_to(night):
    code, players = await night.client.table(STB, FAMILY[:2], start=False, tumble_ms=0)
    page = await night.device(code, players=players)
    await press(page, "Play in Turns")
    await expect(page.get_by_role("radio", name="Turns")).to_be_checked()
    await press(page, "Start")
    await sees(page, "Pass to Gran")
    await finish_round(night, players[:1])
    await sees(page, "Pass to Maya")
    await press(page, "Roll")
    await expect(page.locator(".pass")).to_be_hidden()


async def test_a_small_shared_phone_shows_one_row_of_tiles_at_any_pace(night):
    code, players = await night.client.table(STB, FAMILY[:2], tumble_ms=0, pace="together")
    page = await night.device(code, players=players)
    for name in FAMILY[:2]:
        await sees(page, f"Pass to {name}")
        await press(page, "Roll")
        await press(page, "Tile 2")
    await players[0].until(lambda: [sum(up) for up in players[0].summary["up"]] == [43, 43])


async def test_solitaire_has_a_coach_and_points_and_offers_only_what_works(night):
    page = await night.device()
    await press(page, "Solitaire")
    night.dice.append((4, 5))
    await press(page, "Roll")
    await expect(page.get_by_role("img", name="0 points")).to_be_visible()
    await press(page, "Table menu")
    await page.get_by_label("Coach shows the odds").check()
    await expect(control(page, "Share this device")).to_have_count(0)
    await press(page, "Close")
    await sees(page, "Your chance to shut the box")
    await expect(page.locator(".hint.best b")).to_have_text("9")


async def test_the_tvs_lobby_states_the_rules(night):
    code, _ = await night.client.table(STB, FAMILY[:2], start=False, pace="together", tiles=12)
    tv = await night.device(f"{code}/tv", TV)
    rules = ["Game: First to 10 wins", "Pace: Together", "Tiles: 12"]
    await expect(tv.locator(".in-force ul li")).to_have_text(rules)


async def test_a_refused_shake_and_an_annulled_round_are_explained(night):
    code, (gran, maya, _) = await night.client.table(WITB, FAMILY[:3])
    page = await night.device(code, players=[maya])
    await gran.do("hide", thing="sock")
    await put(maya, gran, "ask_to_shake", False)
    await sees(page, "No shake this turn, at no cost: Maya goes again")
    await gran.do("skip", player=0)
    await sees(page, "The Keeper, Gran, was skipped, so nobody scores, and Maya keeps the box next")


async def test_on_a_shared_phone_take_back_is_at_hand_and_names_what_it_undoes(night):
    code, (gran, maya) = await night.client.table(WITB, FAMILY[:2])
    page = await night.device(code, players=[gran, maya])
    await gran.do("hide", thing="sock")
    await put(maya, gran, "ask", False, text="Is it soft?")
    await maya.do("ask", text="What colour?")
    await press(page, "Can’t say")
    await sees(page, "Maya’s turn")
    take_back = page.get_by_role("button", name="Take back No to “Is it soft?”")
    await expect(take_back).to_contain_text("Also drops “What colour?”")
    await take_back.click()
    await sees(page, "Maya asks: Is it soft?")
    await page.keyboard.press("Y")  # as with Caps Lock
    await gran.until(lambda: play(gran)["run"] == 1)
    assert gran.summary["marble"] == 20


async def test_beside_a_real_box_the_keepers_phone_alone_runs_the_round(night):
    code, players = await night.client.table(WITB, FAMILY[:3])
    keeper = await night.device(code, players=players[:1])
    await keeper.get_by_label("We have a real box").check()
    for deed in ("Close the lid", "Yes", "No", "They want to shake", "Yes", "They put it down"):
        await press(keeper, deed)
    for deed in ("They guess", "Yes", "Yes, that’s it"):
        await press(keeper, deed)
    await sees(keeper, "Maya got it!")


async def test_beside_a_real_box_a_refused_shake_is_not_offered_again_that_turn(night):
    code, players = await night.client.table(WITB, FAMILY[:3])
    await players[0].do("hide", real_box=True)
    keeper = await night.device(code, players=players[:1])
    await press(keeper, "They want to shake")
    await sees(keeper, "Maya asks")
    await press(keeper, "No")
    await expect(control(keeper, "They want to shake")).to_be_disabled()
    await press(keeper, "No")
    await expect(control(keeper, "They want to shake")).to_be_enabled()


async def test_beside_a_real_box_no_button_looks_ready_while_it_would_lose_the_tap(night):
    code, players = await night.client.table(WITB, FAMILY[:3])
    await players[0].do("hide", real_box=True)
    keeper = await night.device(code, players=players[:1])
    acks = await hold_back(keeper, type="ack")
    for deed, moves, waiting in (
        ("No", 2, ["They want to shake", "They guess"]),
        ("They want to shake", 1, ["Yes", "No"]),
        ("Yes", 1, ["They put it down"]),
    ):
        await press(keeper, deed)
        for _ in range(moves - 1):
            (await acks.get())()
        for name in waiting:
            await expect(control(keeper, name)).to_be_disabled()
        (await acks.get())()
        for name in waiting:
            await expect(control(keeper, name)).to_be_enabled()
