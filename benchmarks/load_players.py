"""The players of `load.py`, over real sockets."""

import asyncio
import contextlib
import itertools
import random
import time

import aiohttp
import msgspec

SEATS = 4
PING_SECONDS = 10
QUESTIONS = ["is it glistening", "is it alive", "bigger than a car?", "is it a liquid"]


class Play(msgspec.Struct):
    can: str | None
    flips: list[list[int]]


class Summary(msgspec.Struct):
    game_over: bool


class View(msgspec.Struct):
    seat: int
    summary: Summary | None
    play: Play | None


class Told(msgspec.Struct):
    view: View


_decode = msgspec.json.Decoder(Told).decode


class Tally:
    def __init__(self):
        self.waits = []  # seconds from sending each move to its acknowledgement
        self.refused = 0


class Player:
    """Reads every frame as it comes, and decodes a view only when it is about to act."""

    def __init__(self, socket, tally):
        self._socket, self._tally = socket, tally
        self._ids = itertools.count()
        self._view = self._sent_at = self._thinking = self._think = None
        self._pinged_at = time.perf_counter() - random.uniform(0, PING_SECONDS)

    async def play(self, think):
        """`think` gives the seconds before each move; None plays flat out."""
        self._think = think
        async for frame in self._socket:
            head = frame.data[:22]
            if head.startswith('{"type":"view'):
                self._view = frame.data
            elif head == '{"type":"ack","id":nul':
                continue
            elif head.startswith('{"type":"ack'):
                self._tally.waits.append(time.perf_counter() - self._sent_at)
                self._sent_at = None
            elif head.startswith('{"type":"refused'):
                self._tally.refused += 1
                self._sent_at = None
            if self._sent_at is None and self._thinking is None:
                if think:
                    self._thinking = asyncio.create_task(self._move_later())
                else:
                    await self._move()
        raise ConnectionError("The server closed a socket.")

    def stop(self):
        if self._thinking:
            self._thinking.cancel()

    async def _move_later(self):
        await asyncio.sleep(self._think())
        if time.perf_counter() - self._pinged_at > PING_SECONDS:
            self._pinged_at = time.perf_counter()
            await self._socket.send_str('{"do":"ping"}')
        self._thinking = None
        await self._move()

    async def _move(self):
        view = _decode(self._view).view
        if view.summary is None or view.summary.game_over:
            move = {"do": "start"} if view.seat == 0 else None
        elif view.play.can == "flip":
            move = {"do": "flip", "tiles": view.play.flips[0]}
        elif view.play.can == "roll" or (view.play.can and view.seat == 0):
            move = {"do": view.play.can}
        else:
            move = None
        if move:
            move["id"] = f"move-{next(self._ids)}"
            self._sent_at = time.perf_counter()
            await self._socket.send_frame(msgspec.json.encode(move), aiohttp.WSMsgType.TEXT)


async def open_room(http, url, game, rules, people):
    """A room's code, and a socket for each person."""

    async def post(path, body):
        async with http.post(url + path, json=body, raise_for_status=True) as response:
            return await response.json()

    code = (await post("/api/rooms", {"game": game, "rules": rules}))["code"]
    seats = [await post(f"/api/rooms/{code}/seats", {"name": f"P{n}"}) for n in range(people)]
    sockets = []
    for seat in seats:
        sockets.append(socket := await http.ws_connect(f"{url}/api/rooms/{code}/ws"))
        await socket.send_json({"token": seat["token"]})
    return code, sockets


async def seat_table(http, url, rules, tally):
    """The code of a room of Shut the Box, and its players."""
    code, sockets = await open_room(http, url, "shut-the-box", rules, SEATS)
    return code, [Player(socket, tally) for socket in sockets]


async def watch_bots_guess(http, url, seconds):
    """How many moves they made. The host shakes the box and asks when their turn comes."""
    rules = {"first_keeper": 1, "keeper": "fixed", "free_shake": True}
    _, [host] = await open_room(http, url, "whats-in-the-box", rules, 1)
    for _ in range(SEATS):
        await host.send_json({"do": "add_bot", "level": "expert"})
    await host.send_json({"do": "start"})
    moves = 0
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            async for frame in host:
                play = frame.json().get("view", {}).get("play")
                moves += bool(play)
                if play and "put_down" in play["can"]:
                    await host.send_json({"query": "shake", "stock": "shake"})
                    await host.send_json({"do": "put_down"})
                elif play and "ask" in play["can"]:
                    ask = {"do": "ask", "text": random.choice(QUESTIONS)}
                    await host.send_json({"do": "ask_to_shake"} if play["free_shake"] else ask)
    return moves
