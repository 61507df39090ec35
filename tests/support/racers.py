"""Tables that play Shut the Box flat out, and come back after any fault as the pages do."""

import asyncio
import contextlib
import itertools
import json
from collections import Counter

import aiohttp
import msgspec

from boxnight.core.chance import UNPREDICTABLE
from boxnight.games import TABLES
from boxnight.rooms.log import rows
from tests.support.database import log_of
from tests.support.programs import eventually


class Racer:
    def __init__(self, code, name, token):
        self.code, self.name, self.token = code, name, token
        self.acknowledged, self.refused, self.shown = [], [], []
        self.resent = 0
        self._unanswered = None
        self._ids = (f"{name}-{number}" for number in itertools.count())

    async def play(self, http, urls):
        for url in itertools.cycle(urls):
            with contextlib.suppress(aiohttp.ClientError, ConnectionError):
                async with http.ws_connect(f"{url}/api/rooms/{self.code}/ws") as socket:
                    await self._play_at(socket)
            await asyncio.sleep(0.05)

    async def _play_at(self, socket):
        await socket.send_json({"token": self.token})
        if self._unanswered:
            self.resent += 1
            await socket.send_json(self._unanswered)
        async for frame in socket:
            if frame.type is not aiohttp.WSMsgType.TEXT:
                return
            told = frame.json()
            if told["type"] == "view":
                view = told["view"]
                self.shown.append((told["seq"], view["summary"]))
            elif told.get("retry"):
                return
            elif told["type"] in ("ack", "refused"):
                (self.acknowledged if told["type"] == "ack" else self.refused).append(told["id"])
                self._unanswered = None
            if not self._unanswered and (move := _choose(view)):
                self._unanswered = {"id": next(self._ids), **move}
                await socket.send_json(self._unanswered)


def _choose(view):
    if view["summary"] is None or view["summary"]["game_over"]:
        return {"do": "start"} if view["me"] == view["room"]["host"] else None
    can = view["play"]["can"]
    return {"do": can, "tiles": view["play"]["flips"][0]} if can == "flip" else can and {"do": can}


class Race:
    """Players are dealt out over `urls`, and try the next one whenever they lose theirs."""

    def __init__(self, client, tables, urls=None):
        self._client, self._tables, self._urls = client, tables, urls or [client.url]
        self.racers = []

    async def __aenter__(self):
        for _ in range(self._tables):
            code = await self._client.open_room("shut-the-box", tumble_ms=0, rounds=99)
            for name in ("Ann", "Bo", "Cy", "Di"):
                seat = await self._client.post(f"/api/rooms/{code}/seats", {"name": name})
                self.racers.append(Racer(code, name, seat["token"]))
        self._tasks = [
            asyncio.create_task(racer.play(self._client.http, self._from(number)))
            for number, racer in enumerate(self.racers)
        ]
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def goes_on(self, moves=5):
        """Until every player has had this many more moves acknowledged."""
        goals = {racer: len(racer.acknowledged) + moves for racer in self.racers}

        def reached():
            for task in filter(asyncio.Task.done, self._tasks):
                task.result()
            return all(len(racer.acknowledged) >= goal for racer, goal in goals.items())

        await eventually(reached)

    async def check_against(self, database):
        """All that was acknowledged is stored once, nothing refused is, and only that was shown."""
        for code, table in itertools.groupby(self.racers, lambda racer: racer.code):
            log = await log_of(database, code)
            stored = Counter(json.loads(row.action_id) for row in log if row.action_id)
            assert set(stored.values()) == {1}
            summaries = _summaries(log)
            for racer in table:
                assert set(racer.acknowledged) <= stored.keys()
                assert not set(racer.refused) & stored.keys()
                assert all(summaries[seq] == summary for seq, summary in racer.shown)
                seqs = [seq for seq, _ in racer.shown]
                assert seqs == sorted(seqs)

    def _from(self, number):
        first = number % len(self._urls)
        return self._urls[first:] + self._urls[:first]


def _summaries(log):
    room, by_seq = rows.opened(log[0], TABLES, UNPREDICTABLE), {}
    for row in log[1:]:
        room = room.after(rows.to_entry(room, row), row.at)
        by_seq[row.seq] = room.state and json.loads(msgspec.json.encode(room.state.summary()))
    return by_seq
