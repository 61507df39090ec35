"""A bot of one's own at a live table, over a real socket."""

import asyncio
import socket
import sys
from pathlib import Path

import pytest

from boxnight import (
    Bot,
    BoxnightError,
    Game,
    IllegalError,
    MalformedError,
    ShutTheBox,
    WhatsInTheBox,
    join,
)
from boxnight.api import connection, remote_bot
from boxnight.core.errors import StoreError
from boxnight.core.table import Table
from boxnight.rooms.live.live_room import LiveRoom
from examples.box_bot import Thrifty

ROOT = Path(__file__).parents[2]


class Quick(Bot):
    """Another bot with no waiting, which keeps the views that it was given."""

    def __init__(self, bot=None):
        self.bot, self.views = bot or Thrifty(), []

    def choose(self, view, rng):
        self.views.append(view)
        return self.bot.choose(view, rng)

    def thinking_seconds(self, view, rng):
        return 0


@pytest.fixture(autouse=True)
def _no_pause_between_rounds(monkeypatch):
    for table in Table.__subclasses__():
        monkeypatch.setattr(table, "result_seconds", 0)


def soon(work):
    return asyncio.create_task(asyncio.wait_for(work, 30))


async def with_ann(client, bot, game="shut-the-box", **rules):
    """A started game, with Ann as host and the bot in seat 1."""
    code, (ann,) = await client.table(game, ["Ann"], start=False, **rules)
    playing = soon(join(f"{client.url}/{code}", bot))
    await ann.until(lambda: len(ann.view["room"]["people"]) == 2)
    await ann.do("start")
    return code, ann, playing


def views_in(record, seat):
    lines = record.splitlines()
    return [Game.from_record("\n".join(lines[: n + 1])).view(seat) for n in range(len(lines))]


@pytest.mark.parametrize(
    ("kind", "rules"),
    [
        (ShutTheBox, {"rounds": 2, "tumble_ms": 0}),
        (WhatsInTheBox, {"things_to_win": 2, "marble": 2, "keeper": "rotate"}),
        (WhatsInTheBox, {"things_to_win": 2, "marble": 1, "first_keeper": 1}),
    ],
)
async def test_two_bots_play_a_whole_game_with_the_views_that_the_rules_give(client, kind, rules):
    code = await client.open_room(kind.name, **rules)
    bots = [Quick(kind.bot("normal")) for _ in range(2)]
    link = f"{client.url}/{code.lower()}"
    outcomes = await asyncio.gather(*(soon(join(link, bot, seed=1)) for bot in bots))
    record = await client.record(code)
    assert {seat for seat, _ in outcomes} == {0, 1}
    for bot, (seat, summary) in zip(bots, outcomes, strict=True):
        assert summary == Game.from_record(record).summary
        assert summary.game_over and bot.views
        true_views = views_in(record, seat)
        assert all(view in true_views for view in bot.views)


async def test_a_bot_plays_on_after_the_server_restarts(server, client):
    bot = Quick()
    code, ann, playing = await with_ann(client, bot, rounds=1, pace="turns", tumble_ms=0)
    await asyncio.to_thread(server.stop)
    await asyncio.to_thread(server.start)
    ann = await client.connect(code, ann.token)
    await ann.do("skip", player=0)
    seat, summary = await playing
    assert (seat, summary.winner) == (1, 1)
    assert (await client.record(code)).count('"seat": 1') == len(bot.views)


async def test_a_move_that_the_server_could_not_store_is_sent_again(client, monkeypatch):
    act, failures = LiveRoom.act, [StoreError("The disk is full.")] * 4

    async def failing(self, *arguments):
        if failures and arguments[-1].get("do") == "roll":
            raise failures.pop()
        await act(self, *arguments)

    monkeypatch.setattr(LiveRoom, "act", failing)
    monkeypatch.setattr(remote_bot, "RETRY_SECONDS", 0)
    code = await client.open_room("shut-the-box", rounds=1, tumble_ms=0)
    outcome = await soon(join(f"{client.url}/{code}", Quick(), start_with=1))
    assert outcome.summary.game_over and not failures


async def test_a_latecomer_waits_to_be_seated(client):
    code, (ann, _) = await client.table("shut-the-box", ["Ann", "Bo"], rounds=1, tumble_ms=0)
    playing = soon(join(f"{client.url}/{code}/", Quick(), "Late"))
    (late,) = await ann.until(lambda: ann.view["room"]["standing"])
    await ann.do("admit", person=late["id"])
    for do, fields in [
        ("annul", {}),
        ("next_round", {}),
        *(("skip", {"player": n}) for n in (0, 1)),
    ]:
        await ann.do(do, **fields)
    assert (await playing).summary.winner == 2


@pytest.mark.parametrize(
    ("choose", "error", "why"),
    [
        (lambda *_: {"do": "flip", "tiles": [9]}, IllegalError, "Quick in seat 1.*Roll before"),
        (lambda *_: "roll", IllegalError, "Quick in seat 1.*is a dict"),
        (lambda *_: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
async def test_a_bot_that_fails_says_why_and_leaves(client, choose, error, why):
    bot = Quick()
    bot.choose = choose
    code, _, playing = await with_ann(client, bot)
    with pytest.raises(error, match=why):
        await playing
    assert '"do": "remove", "player": 1' in await client.record(code)


async def test_a_cancelled_bot_leaves(client):
    code, ann, playing = await with_ann(client, Quick(), pace="turns")
    await ann.until(lambda: any(len(frame.get("here", ())) == 2 for frame in ann.frames))
    await ann.do("ping")
    playing.cancel()
    await asyncio.wait([playing])
    assert '"do": "remove", "player": 1' in await client.record(code)


async def test_a_removed_bot_stops(client):
    _, ann, playing = await with_ann(client, Quick(), pace="turns")
    await ann.do("remove", player=1)
    with pytest.raises(BoxnightError, match=r"removed|not a seat"):
        await playing


async def test_a_server_that_stays_away_is_given_up_on(server, client, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0.2)
    *_, playing = await with_ann(client, Quick(), pace="turns")
    await asyncio.to_thread(server.stop)
    with pytest.raises(ConnectionError, match="Lost the connection"):
        await playing
    await asyncio.to_thread(server.start)


async def test_what_is_not_a_room_is_explained(client):
    with pytest.raises(BoxnightError, match="room"):
        await join(f"{client.url}/BCDF", Quick())
    with pytest.raises(MalformedError, match="instance"):
        await join(f"{client.url}/BCDF", Quick)
    for link in ("BCDF", client.url, None):
        with pytest.raises(MalformedError, match="not a room's link"):
            await join(link, Quick())
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionError, match="Cannot reach"):
            await join(f"http://127.0.0.1:{deaf.getsockname()[1]}/BCDF", Quick())


@pytest.mark.parametrize("ending", ["", "/", "/tv", "?from=qr#top"])
def test_a_link_may_lead_through_a_proxy(ending):
    url = connection.room_url(f" https://example.org/games/BCDF{ending}\n")
    assert str(url) == "https://example.org/games/api/rooms/BCDF"


async def test_the_example_takes_a_seat(client):
    code, (ann,) = await client.table("shut-the-box", ["Ann"], start=False, tumble_ms=0)
    example = await asyncio.create_subprocess_exec(
        sys.executable,
        ROOT / "examples/take_a_seat.py",
        f"{client.url}/{code}",
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        await ann.until(lambda: len(ann.view["room"]["people"]) == 2)
        await ann.do("start")
        await ann.until(lambda: len(ann.summary["up"][1]) < 9)
        await ann.do("end")
        out, _ = await asyncio.wait_for(example.communicate(), 30)
    finally:
        if example.returncode is None:
            example.kill()
    assert (example.returncode, out.strip()) == (0, b"Thrifty did not win.")
