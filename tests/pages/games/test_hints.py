"""Hints, "Sometimes", "So close!" and a thing that is not what the bots took it for."""

from playwright.async_api import expect

from tests.pages.devices import control, hears, press, sees, tap_twice
from tests.pages.games.test_whats_in_the_box import hide
from tests.pages.scenes import FAMILY, WITB


async def test_a_clumsy_guesser_buys_one_hint_and_the_table_remembers(night):
    code, (gran, maya) = await night.client.table(WITB, FAMILY[:2], hints=True)
    keeper, asker = [await night.device(code, players=[each]) for each in (gran, maya)]
    await gran.do("hide", thing="spoon")
    await maya.do("ask", text="Is it shiny?")
    await sees(keeper, "Maya asks")
    await keeper.keyboard.press("s")
    await hears(asker, "Sometimes")
    await maya.do("guess", text="fork")
    await press(keeper, "So close!")
    await tap_twice(control(asker, "Hint"))
    await tap_twice(control(asker, "Get a hint"))
    await press(keeper, "Give a hint")
    idea = (await gran.ask("hint_ideas", thing="spoon"))[0]
    await tap_twice(control(keeper, idea))
    await hears(asker, idea)
    await press(asker, "What we know")
    known = ["SometimesIs it shiny?", f"Hints{idea}", "So close!fork"]
    await expect(asker.locator(".known > div")).to_have_text(known)
    assert (maya.summary["marble"], len(maya.view["play"]["exchanges"])) == (16, 3)


async def test_one_phone_and_a_real_box_need_no_typing(night):
    code, players = await night.client.table(WITB, FAMILY[:2], hints=True)
    await players[0].do("hide", thing="spoon", real_box=True)
    page = await night.device(code, players=players)
    await press(page, "Sometimes")
    await sees(page, "Take back Sometimes")
    await press(page, "They want a hint")
    await press(page, "Give a hint")
    await sees(page, "for Gran’s eyes only")
    await expect(page.locator("details .button").first).to_be_hidden()
    await press(page, "I said it aloud")
    await hears(page, "The marble is at 17")


async def test_a_keeper_among_bots_says_that_it_is_not_that(night):
    code, (gran,) = await night.client.table(WITB, FAMILY[:1], start=False)
    await gran.do("add_bot", level="normal")
    await gran.do("start")
    page = await night.device(code, players=[gran])
    await hide(page, "my red socks")
    await press(page, "It’s not that")
    await sees(page, "The bots don’t know this thing")
    await press(page.get_by_role("dialog"), "Close the lid")
    secret = await gran.until(lambda: gran.view["play"]["secret"])
    assert (secret["unlisted"], secret["known_as"], secret["picture"]) == (True, None, None)


async def test_a_language_models_reply_is_marked_as_its_opinion(night, monkeypatch):
    def choose(self, view, rng):
        opinion = {"do": "answer", "yes": True, "opinion": True}
        return {"do": "hide", "thing": "spoon"} if "hide" in view.can else opinion

    monkeypatch.setattr("boxnight.whats_in_the_box.bots.Computer.choose", choose)
    page = await night.device()
    await press(page.get_by_role("region", name="What’s in the Box?"), "Play now")
    await expect(control(page, "Hint")).to_be_enabled()
    await press(page, "Is it alive?")
    await sees(page, "The language model’s opinion")
    await press(page, "What we know")
    await sees(page, "Is it alive? (model’s opinion)")
