"""The Idea Cards come from the server, which may be slow or refuse."""

from playwright.async_api import expect

from boxnight.core.errors import BusyError
from boxnight.games import WHATS_IN_THE_BOX
from boxnight.whats_in_the_box.catalogue import idea_cards, load
from tests.pages.devices import control, hold_back, press, sees
from tests.pages.scenes import FAMILY, WITB

PICK = "Pick an Idea Card"


async def keeper_who_waits_for_cards(night):
    """The Keeper's page, and its queries for cards, each with a way to send it on."""
    code, players = await night.client.table(WITB, FAMILY[:2])
    page = await night.device(code, players=players[:1])
    held = await hold_back(page, query="idea_cards")
    await press(page, PICK)
    return page, held


async def test_a_second_tap_while_the_cards_are_on_their_way_deals_no_more(night):
    page, held = await keeper_who_waits_for_cards(night)
    await press(page, PICK)
    (await held.get())()
    await expect(page.locator(".idea-card")).to_have_count(12)
    assert held.empty()
    deck = {icon + name for name, icon in idea_cards(load()).items()}
    assert set(await page.locator(".idea-card").all_text_contents()) < deck


async def test_cards_that_come_after_the_lid_has_closed_are_not_shown(night):
    night.scripts.append(
        """const parse = JSON.parse;
        JSON.parse = (text) => ((window.dealt ||= `${text}`.includes("giraffe")), parse(text));"""
    )
    page, held = await keeper_who_waits_for_cards(night)
    await page.get_by_label("What goes in the box?").fill("sock")
    await press(page, "Close the lid")
    await expect(control(page, PICK)).to_be_hidden()
    (await held.get())()
    await page.wait_for_function("() => window.dealt")
    assert await page.locator(".idea-card").count() == 0


async def test_a_keeper_who_is_refused_the_cards_is_told_and_may_ask_again(night, monkeypatch):
    def busy(_query):
        raise BusyError.of("server_busy")

    code, players = await night.client.table(WITB, FAMILY[:2])
    page = await night.device(code, players=players[:1])
    with monkeypatch.context() as patch:
        patch.setitem(WHATS_IN_THE_BOX.queries, "idea_cards", busy)
        await press(page, PICK)
        await expect(page.get_by_text("very busy").first).to_be_visible()
    await press(page, PICK)
    await sees(page, "Deal other cards")
