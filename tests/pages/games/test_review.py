"""The review of a whole game of Shut the Box, which comes a few rounds at a time."""

import asyncio
import threading

import pytest
from playwright.async_api import expect

from boxnight.core.errors import BusyError
from boxnight.shut_the_box.queries import QUERIES
from tests.pages.devices import PATIENCE_MS, press, sees
from tests.rooms.playing import roll, shut_table


@pytest.fixture
def gate(monkeypatch):
    """Each request for a game's review waits to be let through, and the second is refused."""
    review_game, gate = QUERIES["review_game"], threading.Semaphore(0)
    gate.asked = 0

    def held(query):
        gate.asked += 1
        if gate.asked == 2:
            raise BusyError("The server is very busy.")
        assert gate.acquire(timeout=PATIENCE_MS / 1000)
        return review_game(query)

    monkeypatch.setitem(QUERIES, "review_game", held)
    return gate


async def test_a_review_shows_its_progress_outlasts_a_refusal_and_stops_when_closed(night, gate):
    code, (ann,) = await shut_table(night.client, ["Ann"], rounds=14)
    for _ in range(13):
        await roll(ann, 6, 6)
        await ann.do("next_round")
    await roll(ann, 6, 6)
    page = await night.device(code, players=[ann])
    gate.release()
    await press(page, "Luck or skill?")
    await sees(page, "You scored 0 points.")
    await sees(page, "The server is very busy.")
    gate.release()
    await sees(page, "So far: 8 of 14 rounds.")

    await page.keyboard.press("Escape")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    gate.release()
    await ann.ask("highlights")
    await asyncio.sleep(0.3)  # for a request that should not come
    assert gate.asked == 4

    gate.release()
    await press(page, "Luck or skill?")
    await sees(page, "You scored 0 points.")
    await expect(page.get_by_text("So far")).to_have_count(0)
    assert gate.asked == 5
