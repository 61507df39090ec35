"""People come and go, and the table goes on."""

from playwright.async_api import expect

from tests.pages.devices import TV, about, confirm, control, press, sees
from tests.pages.scenes import FAMILY, STB, WITB, finish_round, throw


async def test_names_are_shown_as_typed_and_two_sams_are_told_apart(night):
    names = ["Sam", "Sam", "<b>Bo</b>", "🦊", "عبد الرحمن"]
    code, _ = await night.client.table(STB, names, start=False)
    page = await night.device()
    await page.get_by_label("Room code").fill(f" {code[:2]} {code[2:]}".lower())
    await press(page, "Join")
    seats = page.locator(".seat-list bdi")
    await expect(seats).to_contain_text(names)
    assert len(set(await seats.all_inner_texts())) == len(names)


async def test_the_device_that_made_the_room_becomes_the_tv_and_stays_host(night):
    page, code = await night.host("Shut the Box", "Gran", size=TV)
    await press(page, "Show on TV")
    await press(page, "Make this device the TV")
    await page.wait_for_url("**/tv")
    maya = await night.join(code, "Maya")
    await press(page, "Add bot")
    await page.get_by_text("Plays to win").click()
    await press(page, "Start")
    await sees(maya, "Your roll")
    await expect(page.locator(".scoreboard li")).to_have_count(2)


async def test_a_dead_phones_seat_goes_to_a_new_phone(night):
    code, players = await night.client.table(STB, FAMILY[:2], tumble_ms=0)
    host, old = [await night.device(code, players=[each]) for each in players]
    await throw(night, players[1], (2, 6))
    new = await night.device(code)
    await press(new, "Ask for a seat")
    await new.get_by_label("Your name").fill("Maya again")
    await press(new, "Ask the host")
    await press(host, "Give a seat back")
    await host.get_by_role("dialog").get_by_role("button", name="Maya").click()
    await sees(new, "Make 8")
    await sees(old, "You are watching")


async def test_a_latecomer_watches_and_plays_from_the_next_round(night):
    code, players = await night.client.table(STB, FAMILY[:2], tumble_ms=0)
    host, late = await night.device(code, players=players[:1]), await night.device(code)
    await expect(late.get_by_role("group", name="Maya")).to_be_visible()
    await press(late, "Ask for a seat")
    await late.get_by_label("Your name").fill("Theo")
    await press(late, "Ask the host")
    await press(host, "Seat them")
    await sees(late, "You sit this round out")
    await finish_round(night, players)
    await players[0].do("next_round")
    await sees(late, "Your roll")


async def test_when_the_host_leaves_another_takes_over(night):
    code, players = await night.client.table(STB, FAMILY[:3])
    host, maya = [await night.device(code, players=[each]) for each in players[:2]]
    await about(host, "Gran", "Leave the table")
    await confirm(host, "Leave the table")
    await press(maya, "Table menu")
    await press(maya, "End the game")
    await confirm(maya, "End the game")
    await players[2].until(lambda: players[2].summary["game_over"])


async def test_an_idle_player_is_nudged_and_then_can_be_skipped(night):
    code, players = await night.client.table(STB, FAMILY[:2], tumble_ms=0)
    await finish_round(night, players[:1])
    host, idle = [await night.device(code, players=[each]) for each in players]
    for page in (host, idle):
        await sees(page, "Round 1")
        await page.evaluate("""() => {
          const now = performance.now.bind(performance);
          performance.now = () => now() + 40_000;
        }""")
    await sees(idle, "Maya, the table is waiting for you.")
    await press(host, "Skip")
    await sees(idle, "Gran wins the round")


async def test_a_bot_minds_a_seat_until_its_owner_takes_it_back(night):
    code, players = await night.client.table(STB, FAMILY[:2], tumble_ms=0)
    host, maya = [await night.device(code, players=[each]) for each in players]
    await about(host, "Maya", "Let a bot play")
    gran = players[0]
    await gran.until(lambda: gran.summary["done"][1])
    await press(maya, "Take the seat back")
    await expect(maya.get_by_text("A bot is playing for you.")).to_be_hidden()
    await finish_round(night, [gran])
    await gran.do("next_round")
    await expect(control(maya, "Roll")).to_be_enabled()


async def test_the_host_tidies_up_after_a_rude_guest_and_a_keeper_who_walks_away(night):
    code, players = await night.client.table(WITB, FAMILY, first_keeper=3)
    host, tv = await night.device(code, players=players[:1]), await night.device(f"{code}/tv", TV)
    gran, maya, _, dad = players
    await dad.do("hide", thing="sock")
    await gran.do("ask", text="Is it hard?")
    await dad.do("answer", yes=False)
    await maya.do("ask", text="Something rude")
    await dad.do("answer", yes=True)
    await sees(tv, "Something rude")
    await press(host, "Hide this line by Maya")
    await confirm(host, "Hide this line")
    await sees(tv, "Hidden by the host")
    await about(host, "Maya", "Rename")
    await host.get_by_label("New name").fill("Sorry")
    await host.keyboard.press("Enter")
    await sees(tv, "Sorry’s turn")
    await expect(tv.get_by_text("Something rude")).to_have_count(0)

    await press(host, "Table menu")
    await press(host, "Abandon this round")
    await confirm(host, "Abandon this round")
    await sees(tv, "Nobody scores this round")
    await about(host, "Dad", "Remove")
    await confirm(host, "Remove")
    await press(host, "Next round")
    await gran.until(lambda: gran.summary["round"] == 2)
    assert gran.summary["keeper"] != 3 and not any(gran.summary["things"])
