"""What's in the Box?, played through the pages."""

import re

from playwright.async_api import expect

from tests.pages.devices import TV, control, hears, pick, press, sees
from tests.pages.scenes import FAMILY, WITB

TITLE = "What’s in the Box?"
# Keeps every frame that the page is sent, and counts the slices of a shake that it plays.
EAVESDROP = """
window.frames_ = [];
window.slices = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => frames_.push(data));
  }
};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...given) {
  if (this.buffer.sampleRate === 32000) slices++;
  return start.apply(this, given);
};
"""


async def everything_on(page):
    return await page.evaluate(
        "document.documentElement.outerHTML + frames_ + JSON.stringify(localStorage)"
    )


async def hide(page, thing):
    await page.get_by_label("What goes in the box?").fill(thing)
    await press(page, "Close the lid")


async def put(page, how, text):
    await page.get_by_label("Your question or guess").fill(text)
    await press(page, how)


async def test_friends_play_a_whole_game_and_only_the_keeper_knows(night):
    night.scripts.append(EAVESDROP)
    gran, code = await night.host(TITLE, "Gran")
    maya, theo = await night.join(code, "Maya"), await night.join(code, "Theo")
    tv = await night.device(f"{code}/tv", TV)
    await pick(gran, "First to 2 things")
    await press(gran, "Start")
    await hide(gran, "corkscrew")

    await put(maya, "Ask", "Is it <b>metal</b>?")
    await press(gran, "Yes")
    await sees(tv, "Is it <b>metal</b>?")
    await theo.get_by_label("Your question or guess").fill("Is it sharp?")
    await put(maya, "Guess", "spoon")
    await maya.context.set_offline(True)
    await press(gran, "No")
    await maya.context.set_offline(False)
    await sees(maya, "Theo’s turn")
    await press(theo, "Ask")
    await theo.reload()
    await sees(theo, "Is it sharp?")
    await press(gran, "Yes")
    await sees(theo, "Go again!")
    for page in (maya, theo, tv):
        known = await everything_on(page)
        assert "Is it sharp?" in known and "corkscrew" not in known

    await expect(gran.get_by_text("corkscrew")).to_have_count(0)
    await control(gran, "Hold to peek").hover()
    await gran.mouse.down()
    await sees(gran, "corkscrew")
    await gran.mouse.up()
    await expect(gran.get_by_text("corkscrew")).to_have_count(0)

    await put(theo, "Guess", "a corkscrew")
    await press(gran, "Yes")
    await press(gran, "Yes, that’s it")
    await sees(tv, "Theo got it!")
    await press(maya, "Next round")

    await press(theo, "Pick an Idea Card")
    await theo.locator(".idea-card").first.click()
    await press(gran, "Ask aloud")
    await press(theo, "No")
    await press(maya, "Guess aloud")
    await press(theo, "Yes")
    await press(theo, "Yes, that’s it")
    await press(maya, "Next round")

    await hide(maya, "sock")
    await put(theo, "Guess", "sock")
    await press(maya, "Yes")
    await press(maya, "Yes, that’s it")
    await press(gran, "Final results")
    await sees(gran, "Theo wins!")
    await press(gran, "Change game")
    await pick(gran, "Shut the Box")
    await press(gran, "Start")
    await sees(maya, "Your roll")
    assert code in maya.url


async def test_a_round_by_keyboard_alone(night):
    code, players = await night.client.table(WITB, FAMILY[:2])
    keeper, asker = [await night.device(code, players=[each]) for each in players]

    async def tab_to(page, target):
        await expect(target).to_be_enabled()
        for _ in range(20):
            if await target.evaluate("(el) => el === document.activeElement"):
                return
            await page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    await tab_to(keeper, keeper.get_by_label("What goes in the box?"))
    await keeper.keyboard.type("sock\n")
    await sees(asker, "Your turn")
    await asker.keyboard.type("Is it soft?\n")
    await sees(keeper, "Maya asks: Is it soft?")
    await keeper.keyboard.press("y")
    await sees(asker, "Go again!")
    await asker.keyboard.type("sock")
    await tab_to(asker, control(asker, "Guess"))
    await asker.keyboard.press("Enter")
    await sees(keeper, "Maya guesses: sock")
    await keeper.keyboard.press("y")
    await tab_to(keeper, control(keeper, "Yes, that’s it"))
    await keeper.keyboard.press("Enter")
    await hears(asker, "In the box: sock")


async def test_the_computer_keeps_the_box_and_says_how_it_read_each_question(night):
    page = await night.device()
    await press(page.get_by_role("region", name=TITLE), "Play now")
    await press(page, "Is it alive?")
    await put(page, "Ask", "wot colour is it")
    await sees(page, "I can only say Yes or No")
    await expect(page.locator(".offer")).to_have_count(3)
    await put(page, "Ask", "does it begin wiht z")
    await sees(page, "Read as: Does its name start with Z?")
    await press(page, "Give up and see")
    await press(page.get_by_role("dialog"), "Give up and see")
    await sees(page, "Nobody scores")


async def test_bots_guess_what_a_person_hides_after_a_warning_about_strange_things(night):
    page = await night.device()
    await press(page, "I’ll hide something")
    await hide(page, "flux capacitor")
    await sees(page, "The bots don’t know this thing")
    await page.keyboard.press("Escape")
    await hide(page, "spoon")
    for _ in range(2):  # the first may only refuse a shake
        await press(page, "No")
    await expect(page.get_by_role("img", name=re.compile("The marble is at 1[89]"))).to_be_visible()


async def test_a_drag_is_heard_from_the_tv_alone_and_only_the_holder_feels_it(night):
    night.scripts.append(EAVESDROP)
    code, players = await night.client.table(WITB, FAMILY[:3])
    holder, other = [await night.device(code, players=[each]) for each in players[1:]]
    await players[0].do("hide", thing="hammer")
    await other.get_by_label("Your question or guess").click()
    await press(holder, "Shake")
    await players[0].until(lambda: "answer" in players[0].view["play"]["can"])
    await players[0].do("answer", yes=True)
    await sees(holder, "It feels heavy")
    await sees(other, "Something sizeable and hard")

    async def drag():
        await holder.locator(".palm").hover()
        await holder.mouse.down()
        await holder.mouse.move(340, 250, steps=10)

    await drag()
    for page in (holder, other):
        await page.wait_for_function("() => slices > 2")
    await holder.mouse.up()

    tv = await night.device(f"{code}/tv", TV)
    await sees(holder, "Play the sound here as well")
    await tv.locator("h1").click()
    before = await holder.evaluate("slices")
    await drag()
    await tv.wait_for_function("() => slices > 2")
    await holder.mouse.up()
    assert await holder.evaluate("slices") == before
    for page in (other, tv):
        assert "heavy" not in await page.evaluate("String(frames_).replace(/.pcm.:.[^,]*/g, '')")
    await press(holder, "Put it down")
    await sees(other, "Your turn")


async def test_one_phone_and_a_real_box(night):
    code, players = await night.client.table(WITB, FAMILY[:3])
    page = await night.device(code, players=players)
    await sees(page, "Pass the device to Gran")
    await press(page, "I’m Gran")
    await page.get_by_label("We have a real box").check()
    await press(page, "Close the lid")
    await press(page, "Yes")
    await press(page, "No")
    await sees(page, "Theo’s turn")
    await press(page, "They want to shake")
    await press(page, "Yes")
    await sees(page, "Pick up the real box")
    await press(page, "Put it down")
    await press(page, "They guess")
    await press(page, "Yes")
    await press(page, "Yes, that’s it")
    await sees(page, "Maya got it!")
    gran = players[0]
    await gran.until(lambda: (gran.summary["marble"], gran.summary["things"]) == (19, [0, 1, 0]))


async def test_on_a_shared_phone_the_secret_lies_behind_a_cover(night):
    code, players = await night.client.table(WITB, FAMILY[:2])
    page = await night.device(code, players=players)
    await press(page, "I’m Gran")
    await hide(page, "corkscrew")
    await put(page, "Ask", "Is it soft?")
    await press(page, "Peek")
    await sees(page, "For Gran’s eyes only")
    assert "corkscrew" not in await page.content()
    await control(page, "Hold to peek").hover()
    await page.mouse.down()
    await sees(page, "corkscrew")
