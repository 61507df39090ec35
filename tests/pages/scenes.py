"""Stages every screen. Each scene yields a name and a page that shows it."""

from playwright.async_api import expect

from tests.pages.devices import TABLET, TV, control, press, sees

STB, WITB = "shut-the-box", "whats-in-the-box"
FAMILY = ["Gran", "Maya", "Theo", "Dad"]
CROWD = [
    "Great-Aunt Wilhelmina Featherstonehaugh",
    "Sam",
    "Sam",
    "عبد الرحمن بن خالد",
    "<b>Bo</b>",
    "🦊🦊🦊",
    "Bartholomew Maximilian the Third",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "Jo",
    "Åsa",
    "美咲",
    "Uncle Konstantinos",
    "Li",
]
LONGEST = [CROWD[0], "W" * 40, "Bartholomew Maximilian Montgomery Junior"]
RAMBLE = "Would you say, " + "on the whole and all things considered, " * 4 + "that it is round?"
TALK = [
    ("Is it bigger than a mug?", False),
    ("Is it made of metal?", True),
    ("Would you find it in the kitchen?", True),
    ("Can you eat with it?", False),
    ("Does it have moving parts?", True),
]


async def throw(night, player, dice, tiles=None):
    night.dice.append(dice)
    await player.do("roll")
    if tiles:
        await player.do("flip", tiles=tiles)


async def finish_round(night, players):
    for player in players:
        while not (player.summary["round_over"] or player.summary["done"][player.view["seat"]]):
            if flips := player.view["play"]["flips"]:
                await player.do("flip", tiles=flips[-1])
            else:
                await throw(night, player, (3, 4))


async def talk(players, lines=TALK):
    keeper = players[0]
    for text, yes in lines:
        await players[keeper.summary["turn"]].do("ask", text=text)
        await keeper.do("answer", yes=yes)


async def close_sheet(page):
    await page.keyboard.press("Escape")


async def arriving(night):
    page = await night.device()
    await sees(page, "Play now")
    yield "home", page
    page, code = await night.host("Shut the Box", "Gran")
    await expect(page.locator(".qr")).to_be_visible()
    yield "lobby-alone", page
    guest = await night.device(code)
    await sees(guest, "Pull up a chair")
    yield "lobby-door", guest
    await night.client.sit(code, "Maya")
    for label, name in [
        ("Colour for Gran", "colours"),
        ("Add bot", "add-bot"),
        ("Show on TV", "show-on-tv"),
        ("Invite faraway friends", "faraway"),
        ("How to play", "help"),
    ]:
        await press(page, label)
        yield name, page
        await close_sheet(page)
    await page.get_by_text("House rules").click()
    yield "house-rules", page
    page = await night.device("ZZZZ")
    await sees(page, "Home")
    yield "lost", page


async def crowded_lobby(night):
    code, players = await night.client.table(WITB, CROWD, start=False)
    page = await night.device(code, players=players[:1])
    await expect(page.locator(".qr")).to_be_visible()
    yield "lobby-13", page
    tv = await night.device(f"{code}/tv", TV)
    await expect(tv.locator(".qr")).to_be_visible()
    yield "tv-lobby-13", tv
    late = await night.device(code)
    await sees(late, "Every seat is taken")
    yield "lobby-full", late


async def shutting(night, names, **rules):
    code, players = await night.client.table(STB, names, rounds=1, tumble_ms=0, **rules)
    page, tv = await night.device(code, players=players[:1]), await night.device(f"{code}/tv", TV)
    label = f"stb-{len(names)}"
    await sees(page, "Your roll")
    yield f"{label}-roll", page
    openings = [((4, 5), [9]), ((6, 5), [3, 8]), ((2, 4), [6]), ((6, 6), [5, 7])]
    for seat, player in enumerate(players):
        await throw(night, player, *openings[seat % 4])
    await throw(night, players[0], (1, 3), [4])
    await throw(night, players[0], (5, 3))
    await finish_round(night, players[2:3])
    await sees(page, "Make 8")
    yield f"{label}-flip", page
    yield f"tv-{label}", tv
    await finish_round(night, players[:1])
    await sees(page, "Done")
    yield f"{label}-done", page
    await finish_round(night, players)
    await expect(control(page, "Review")).to_be_visible()
    yield f"tv-{label}-result", tv
    yield f"{label}-result", page
    await press(page, "Review")
    await expect(page.locator(".chart")).to_be_visible()
    yield f"{label}-review", page
    await close_sheet(page)
    if players[0].summary["game_over"]:
        await press(page, "Final results")
        await expect(control(page, "Play again")).to_be_visible()
        yield f"{label}-podium", page
        yield f"tv-{label}-podium", tv


async def shutting_for_two(night):
    async for shown in shutting(night, FAMILY[:2], coach=True):
        yield shown


async def shutting_for_four(night):
    async for shown in shutting(night, FAMILY):
        yield shown


async def shutting_for_eight(night):
    async for shown in shutting(night, CROWD[:8], tiles=12):
        yield shown


async def flat_tablet(night):
    code, players = await night.client.table(STB, FAMILY, tumble_ms=0)
    page = await night.device(code, TABLET, players)
    await throw(night, players[0], (4, 5), [9])
    await throw(night, players[0], (2, 5))
    await throw(night, players[2], (6, 2))
    await sees(page, "Make 8")
    yield "tablet", page
    await finish_round(night, players)
    await expect(control(page, "Review")).to_be_visible()
    yield "tablet-result", page


async def afterwards(night):
    code, players = await night.client.table(STB, FAMILY[:1], rounds=2, tumble_ms=0)
    await finish_round(night, players)
    await players[0].do("next_round")
    await finish_round(night, players)
    page = await night.device(code, players=players)
    await sees(page, "perfect play")
    yield "solitaire-podium", page
    await press(page, "Luck or skill?")
    await expect(page.locator(".chart")).to_be_visible()
    yield "game-review", page
    await page.goto(night.url)
    await sees(page, "Past games")
    yield "home-past", page
    await page.locator(".past .shelf-row").click()
    for _ in range(3):
        await press(page, "One move on")
    yield "replay", page


async def guessing(night, names):
    code, players = await night.client.table(WITB, names, things_to_win=3)
    keeper = await night.device(code, players=players[:1])
    tv = await night.device(f"{code}/tv", TV)
    label = f"witb-{len(names)}"
    await sees(keeper, "Hide something")
    yield f"{label}-hiding", keeper
    await players[0].do("hide", thing="scissors", picture="✂️")
    await talk(players)
    asker = players[players[0].summary["turn"]]
    page = await night.device(code, players=[asker])
    await sees(page, "Does it have moving parts?")
    yield f"{label}-asking", page
    yield f"tv-{label}", tv
    await asker.do("ask", text="Do you hold it in one hand when you use it?")
    await sees(keeper, "one hand")
    yield f"{label}-keeping", keeper
    await players[0].do("answer", yes=True)
    await asker.do("guess", text="scissors")
    await players[0].do("answer", yes=True)
    await sees(page, "You got it!")
    yield f"{label}-reveal", page
    yield f"tv-{label}-reveal", tv


async def guessing_for_two(night):
    async for shown in guessing(night, FAMILY[:2]):
        yield shown


async def guessing_for_four(night):
    async for shown in guessing(night, FAMILY):
        yield shown


async def guessing_for_thirteen(night):
    async for shown in guessing(night, CROWD):
        yield shown


async def a_long_round(night):
    code, players = await night.client.table(WITB, LONGEST, marble=99)
    keeper = await night.device(code, players=players[:1])
    tv = await night.device(f"{code}/tv", TV)
    await sees(tv, "is hiding something")
    yield "tv-long-hiding", tv
    await players[0].do("hide", thing="Great-Grandmother's second-best gravy boat")
    for count in (20, 40, 60):
        lines = [(f"{TALK[n % 5][0][:-1]} ({n})?", n % 3 == 0) for n in range(count - 20, count)]
        await talk(players, lines)
        await sees(tv, lines[-1][0])
        yield f"tv-long-{count}", tv
    await players[players[0].summary["turn"]].do("ask", text=RAMBLE)
    await sees(keeper, RAMBLE)
    yield "long-question", keeper


async def a_full_podium(night):
    code, players = await night.client.table(STB, LONGEST[1:2], start=False, rounds=1, tumble_ms=0)
    for _ in range(2):
        await players[0].do("add_bot", level="normal")
    await players[0].do("start")
    await players[0].until(lambda: players[0].summary and all(players[0].summary["done"][1:]))
    await finish_round(night, players)
    await players[0].until(lambda: players[0].summary["game_over"])
    page, tv = await night.device(code, players=players[:1]), await night.device(f"{code}/tv", TV)
    for name, each in [("full-podium", page), ("tv-full-podium", tv)]:
        await sees(each, "Maple")
        yield name, each


async def around_the_box(night):
    code, players = await night.client.table(WITB, FAMILY[:3])
    keeper, page = [await night.device(code, players=[each]) for each in players[:2]]
    await press(keeper, "Pick an Idea Card")
    await sees(keeper, "Deal other cards")
    yield "idea-cards", keeper
    await close_sheet(keeper)
    await keeper.get_by_label("What goes in the box?").fill("Grandpa's lucky widget")
    await press(keeper, "Close the lid")
    await sees(keeper, "Say what it is like")
    yield "describing", keeper
    await players[0].do("hide", thing="keys")
    await talk(players, TALK[1:3])
    await press(page, "What we know")
    yield "what-we-know", page
    await press(page, "Shake")
    await press(keeper, "Yes")
    await sees(page, "It feels")
    yield "holding", page
    late = await night.device(code)
    await sees(late, "You are watching")
    yield "watching", late
    await night.client.sit(code, "Dad")
    await sees(keeper, "would like to play")
    yield "latecomer", keeper
    await press(keeper, "Table menu")
    yield "menu", keeper
    await keeper.get_by_role("dialog").get_by_text("Maya").click()
    yield "menu-person", keeper
    code, players = await night.client.table(WITB, FAMILY[:3], hints=True)
    page = await night.device(code, players=players)
    await sees(page, "look away")
    yield "cover", page
    await players[0].do("hide", real_box=True)
    await sees(page, "They guess")
    yield "real-box", page
    await press(page, "No")
    await sees(page, "Take back")
    yield "take-back", page


async def helping(night):
    code, players = await night.client.table(WITB, FAMILY[:2], hints=True)
    keeper, page = [await night.device(code, players=[each]) for each in players]
    tv = await night.device(f"{code}/tv", TV)
    await players[0].do("hide", thing="spoon")
    await talk(players, TALK[:2])
    await players[1].do("ask", text="Is it shiny?")
    await press(keeper, "Sometimes")
    await sees(page, "costs nothing")
    await players[1].do("guess", text="fork")
    await press(keeper, "So close!")
    await press(page, "Hint")
    await press(page, "Get a hint")
    await sees(keeper, "asks for a hint")
    yield "hint-wanted", keeper
    await press(keeper, "Give a hint")
    await keeper.get_by_label("Your hint").fill("Think of soup.")
    yield "hint-giving", keeper
    await press(keeper, "Give it")
    await sees(page, "Think of soup.")
    yield "hint-given", page
    yield "tv-hint-given", tv
    code, players = await night.client.table(WITB, FAMILY[:1], start=False)
    await players[0].do("add_bot", level="normal")
    await players[0].do("start")
    keeper = await night.device(code, players=players)
    await keeper.get_by_label("What goes in the box?").fill("my red socks")
    await press(keeper, "Close the lid")
    await sees(keeper, "The bots take that for")
    yield "taken-for", keeper


async def handing_over(night):
    code, players = await night.client.table(STB, LONGEST[:2], pace="turns", tumble_ms=0)
    page = await night.device(code, players=players)
    await sees(page, "Pass to")
    yield "pass-to", page
    code, (host, keeper) = await night.client.table(WITB, FAMILY[:2], first_keeper=1)
    await keeper.do("hide", thing="sock")
    await host.do("hand_to_bot", person=keeper.view["me"])
    await host.do("ask", text="Is it soft?")
    page = await night.device(code, players=[host])
    await sees(page, "Is it soft?")
    await sees(page, "can finish this round")
    yield "bot-must-wait", page


async def against_the_computer(night):
    page = await night.device()
    await press(page.get_by_role("region", name="What’s in the Box?"), "Play now")
    await sees(page, "Your turn")
    yield "computer", page
    await page.get_by_label("Your question or guess").fill("what colour is it")
    await press(page, "Ask")
    await sees(page, "I can only say Yes or No")
    yield "computer-void", page
    await page.get_by_label("Your question or guess").fill("does it howl at the stars in spring")
    await press(page, "Ask")
    await sees(page, "I don’t know that one")
    yield "computer-near", page
    await press(page, "Hint")
    await press(page, "Get a hint")
    await sees(page, "17")
    yield "computer-hint", page


SCENES = [
    arriving,
    crowded_lobby,
    shutting_for_two,
    shutting_for_four,
    shutting_for_eight,
    flat_tablet,
    afterwards,
    guessing_for_two,
    guessing_for_four,
    guessing_for_thirteen,
    a_long_round,
    a_full_podium,
    around_the_box,
    helping,
    handing_over,
    against_the_computer,
]
