"""Seats change, and the pages follow the people."""

from playwright.async_api import expect

from tests.pages.devices import TV, about, confirm, control, press, sees
from tests.pages.scenes import FAMILY, STB, WITB
from tests.rooms.playing import me, names, put, settle, shut

QUICK = {"rounds": 1, "tiles": 6, "tumble_ms": 0}


async def ask_for_a_seat(page, name):
    await press(page, "Ask for a seat")
    await page.get_by_label("Your name").fill(name)
    await press(page, "Ask the host")


async def test_podium_and_tally_keep_a_winner_who_has_gone_home(night):
    code, (gran, maya, theo) = await night.client.table(STB, FAMILY[:3], **QUICK)
    await shut(maya)
    await maya.do("leave", person=me(maya))
    tv = await night.device(f"{code}/tv", TV)
    await expect(tv.locator(".steps-up li").first).to_contain_text("Maya")
    await gran.do("start")
    await shut(theo)
    await tv.reload()
    await expect(tv.locator(".tally li")).to_have_text(["Theo1 game won", "Maya1 game won"])


async def test_a_dead_phones_seat_is_given_back_between_games(night):
    code, (gran, maya) = await night.client.table(STB, FAMILY[:2], **QUICK)
    await shut(maya)
    await maya.close()
    host, new = await night.device(code, players=[gran]), await night.device(code)
    await ask_for_a_seat(new, "Mum’s phone")
    await press(host, "Give a seat back")
    await host.get_by_role("dialog").get_by_role("button", name="Maya").click()
    await press(host, "Change game")
    await sees(new, "you · 1 game won")
    await new.context.close()
    newer = await night.join(code, "Dad’s phone")
    await press(host, "Give a seat back")
    await host.get_by_role("dialog").get_by_role("button", name="Dad’s phone").click()
    await sees(newer, "you · 1 game won")
    assert names(gran) == FAMILY[:2]


async def test_at_a_new_address_one_tap_gives_everyone_their_seat(night):
    code, players = await night.client.table(STB, FAMILY[:3], **QUICK)
    host = await night.device(code, players=players[:1])
    phones = []
    for name, player in zip(FAMILY[1:3], players[1:], strict=True):
        await player.close()
        phones.append(page := await night.device(f"http://new.test:{night.server.port}/{code}"))
        await press(page, "Ask for a seat")
        await press(page, f"I’m {name}")
    await sees(host, "Maya and Theo are back")
    await press(host, "Give their seats back")
    for name, page in zip(FAMILY[1:3], phones, strict=True):
        await expect(page.locator(".me")).to_contain_text(name)


async def test_a_latecomer_is_told_not_now_and_may_ask_again(night):
    code, (gran, _) = await night.client.table(STB, FAMILY[:2], **QUICK)
    host, late = await night.device(code, players=[gran]), await night.device(code)
    await ask_for_a_seat(late, "Theo")
    await press(host, "Not now")
    await sees(late, "The host says not now")
    for do in ("end", "start"):
        await gran.do(do)
    assert names(gran) == FAMILY[:2]
    await press(late, "Ask again")
    await press(host, "Seat them")
    await sees(late, "You sit this round out")


async def test_a_removed_player_who_asks_under_another_name_waits_for_the_host(night):
    code, (gran, _, theo) = await night.client.table(STB, FAMILY[:3], **QUICK)
    page = await night.device(code, players=[theo])
    await sees(page, "Your roll")
    await gran.do("remove", player=2)
    await sees(page, "You are watching")
    await page.reload()
    await ask_for_a_seat(page, "Somebody else")
    await sees(page, "The host has been asked")
    for do in ("end", "start"):
        await gran.do(do)
    assert names(gran) == FAMILY[:2]


async def test_games_that_ended_while_a_phone_slept_are_in_its_past_games(night):
    code, (gran, maya) = await night.client.table(STB, FAMILY[:2], **QUICK)
    page = await night.device(code, players=[maya])
    await sees(page, "Your roll")
    await page.goto(f"{night.url}healthz")
    await shut(gran)
    await gran.do("start")
    await shut(maya)
    await gran.do("start")
    await page.goto(night.url)
    results = page.locator(".past .shelf-row span > small")
    await expect(results).to_have_text(["Maya won · Gran and Maya", "Gran won · Gran and Maya"])


async def test_what_the_host_struck_stays_hidden_in_the_replay_and_back_leads_home(night):
    code, (gran, maya) = await night.client.table(WITB, ["Gran", "Rude"], things_to_win=1)
    await gran.do("hide", thing="sock")
    await put(maya, gran, "ask", True, text="Rude words")
    await put(maya, gran, "guess", True, text="sock")
    await gran.do("strike", number=1)
    page = await night.device(code, players=[gran])
    await about(page, "Rude", "Rename")
    await page.get_by_label("New name").fill("Maya")
    await page.keyboard.press("Enter")
    await sees(page, "Maya wins!")
    await page.wait_for_function("localStorage['boxnight.past']?.includes('Maya')")
    await page.get_by_role("link", name="Home").click()
    await page.locator(".past .shelf-row").click()
    for _ in range(2):
        await press(page, "One move on")
    await press(page, "One move on")
    await press(page, "One move back")
    await sees(page, "move 2 of")
    await sees(page, "Hidden by the host")
    assert "Rude" not in await page.content()
    await page.go_back()
    await sees(page, "Past games")


async def test_play_again_waits_for_enough_players(night):
    code, (gran, maya) = await night.client.table(WITB, FAMILY[:2])
    host = await night.device(code, players=[gran])
    await about(host, "Maya", "Remove")
    await confirm(host, "Remove")
    await sees(host, "A player whom this round needed has left")
    await press(host, "Final results")
    await expect(control(host, "Needs one more player")).to_be_disabled()
    await settle(maya)
    assert maya.view["me"] is None


async def test_a_host_who_became_the_tv_is_still_host_after_back(night):
    page, code = await night.host("Shut the Box", "Gran", size=TV)
    await night.client.sit(code, "Maya")

    async def become_the_tv():
        await press(page, "Show on TV")
        await press(page, "Make this device the TV")
        await page.wait_for_url("**/tv")
        await expect(control(page, "Add bot")).to_be_visible()

    await become_the_tv()
    await page.go_back()
    await press(page, "Play on this device")
    await sees(page, "you · host")
    await become_the_tv()
    await press(page, "Play on this device")
    await page.wait_for_url(f"**/{code}")
    await become_the_tv()
    other_tab = await night.tab(page.context, code)
    await press(other_tab, "Play on this device")
    await sees(other_tab, "you · host")
    await sees(page, "Waiting for Gran to start")


async def test_the_host_is_told_that_a_bot_cannot_take_over_a_hidden_thing(night):
    code, (gran, maya) = await night.client.table(WITB, FAMILY[:2], first_keeper=1)
    await maya.do("hide", thing="sock")
    host = await night.device(code, players=[gran])
    await about(host, "Maya", "Let a bot play")
    await press(host, "Ask aloud")
    await sees(host, "Only Maya can finish this round")
    await press(host, "Skip")
    await sees(host, "Nobody scores this round")


async def test_on_a_shared_phone_the_bot_says_whom_it_plays_for(night):
    code, players = await night.client.table(STB, FAMILY[:3], **QUICK)
    page = await night.device(code, players=players[:2])
    await players[1].do("hand_to_bot", person=me(players[1]))
    await sees(page, "A bot is playing for Maya.")


async def test_a_game_that_an_award_opens_again_shows_its_new_last_round(night):
    code, (gran, maya) = await night.client.table(WITB, FAMILY[:2], marble=1, things_to_win=2)
    for again in (True, False):
        await gran.do("hide", thing="sock")
        await put(maya, gran, "guess", False)
        if again:
            await gran.do("next_round")
    page = await night.device(code, players=[maya])
    await sees(page, "Gran wins!")
    await gran.do("award", player=1)
    await press(page, "Next round")
    await maya.until(lambda: maya.summary["round"] == 3)
    await maya.do("hide", thing="spoon")
    await put(gran, maya, "guess", True)
    await sees(page, "Gran got it!")
    await expect(control(page, "Final results")).to_be_enabled()


async def test_a_full_lobby_offers_a_chair_only_when_one_is_free(night):
    code, players = await night.client.table(STB, "ABCDEFGH", start=False)
    page = await night.device(code)
    await sees(page, "Every seat is taken")
    await expect(page.get_by_label("Your name")).to_be_hidden()
    await players[7].do("leave", person=me(players[7]))
    await page.get_by_label("Your name").fill("Maya")
    await press(page, "Sit down")
    await expect(control(page, "Colour for Maya")).to_be_visible()


async def test_a_name_half_typed_as_the_game_starts_is_finished_in_the_request(night):
    code, (gran, _) = await night.client.table(STB, FAMILY[:2], start=False)
    page = await night.device(code)
    await page.get_by_label("Your name").fill("Th")
    await gran.do("start")
    await expect(page.get_by_role("dialog").get_by_label("Your name")).to_be_focused()
    await page.keyboard.type("eo\n")
    await gran.until(lambda: names(gran, "standing") == ["Theo"])
