"""Whether a server's memory stays flat through much play. On loopback, and Linux only.

    python benchmarks/soak.py [shakes] [previews] [shut] [whats]

Each run has a server of its own, and compares its resident memory at the end with that after a
warm-up, which fills the caches. It fails if that has grown by more than 20 MB.
"""

import argparse
import asyncio
import contextlib
import itertools
import random
import string
import sys
import tempfile
from pathlib import Path

import aiohttp
from load import started
from load_players import QUESTIONS, open_room

MOST_GROWTH_MB = 20
MOST_SECONDS = 900
SERVER = [str(Path(__file__).with_name("soak_server.py"))]
LEVELS = ("easy", "normal", "expert")
THINGS = ["rice", "keychain", "rice", "marble", "socks", "rice", "shoelaces", "mouthwash", "spoon"]
SHUT_RULES = [
    {"pace": "race"},
    {"pace": "together", "tiles": 12, "scoring": "sum"},
    {"pace": "turns", "flip": "any", "one_die": "may_after_7"},
]


class Phone:
    """Sends one thing at a time, and keeps only the latest view."""

    def __init__(self, socket):
        self.socket, self.view = socket, None
        self._ids = itertools.count()

    async def listen(self):
        message = await self.socket.receive_json()
        self.view = message.get("view", self.view)
        return message

    async def send(self, **message):
        """Only a move that a bot has overtaken may be refused."""
        message["id"] = f"soak-{next(self._ids)}"
        await self.socket.send_json(message)
        while (answer := await self.listen()).get("id") != message["id"]:
            pass
        if answer["type"] == "refused" and not answer.get("stale"):
            raise RuntimeError(f"{message} was refused: {answer['error']}")

    async def move(self, do, **fields):
        await self.send(do=do, moment=self.view["moment"], **fields)


@contextlib.asynccontextmanager
async def table(http, url, game, rules, people, bots=()):
    """A started game's address, and its phones."""
    code, sockets = await open_room(http, url, game, rules, people)
    phones = [Phone(socket) for socket in sockets]
    for level in bots:
        await phones[0].send(do="add_bot", level=level)
    await phones[0].send(do="start")
    yield f"{url}/api/rooms/{code}", phones
    for socket in sockets:
        await socket.close()


def new_word():
    """So that nothing is answered from a cache."""
    return "".join(random.choices(string.ascii_lowercase, k=8))


async def shakes(http, url):
    """Two-second shakes at one table, each a hold of its own, 25 of each thing in turn."""
    rules = {"keeper": "fixed", "marble": 99}
    async with table(http, url, "whats-in-the-box", rules, 2) as (_, (keeper, guesser)):
        for thing in itertools.cycle(THINGS):
            await keeper.send(do="hide", thing=thing)
            for _ in range(25):
                await guesser.send(do="ask_to_shake")
                await keeper.send(do="answer", yes=True)
                await guesser.send(query="shake", stock="shake")
                await guesser.send(query="shake", poses=[[random.uniform(-30, 30), 0, 45]] * 5)
                await guesser.send(do="put_down")
                yield
            await keeper.send(do="annul")
            await keeper.send(do="next_round")


async def previews(http, url):
    """A Keeper looks up a new word, and tries the sound of a thing."""
    async with table(http, url, "whats-in-the-box", {}, 2) as (_, (keeper, _)):
        for thing in itertools.cycle(THINGS):
            await keeper.send(query="look_up", thing=new_word())
            await keeper.send(query="preview", thing=thing)
            yield


async def shut(http, url):
    """Games of Shut the Box, against all three bots or alone, with every hint and review."""
    for bots, options in itertools.cycle(itertools.product((LEVELS, ()), SHUT_RULES)):
        rules = {"rounds": 2, "tumble_ms": 0, "coach": True, **options}
        async with table(http, url, "shut-the-box", rules, 1, bots) as (room, (me,)):
            while not me.view["summary"]["game_over"]:
                match me.view["play"]["can"]:
                    case "roll":
                        await me.move("roll")
                    case "flip":
                        flip = random.choice(me.view["play"]["flips"])
                        await me.socket.send_json({"query": "hints"})
                        await me.move("flip", tiles=flip)
                    case "next_round":
                        await me.send(query="review_round")
                        await me.move("next_round")
                    case None:
                        await me.listen()
            for query in ["review_game", "highlights"] + ([] if bots else ["solitaire"]):
                await me.send(query=query)
            await look_back(http, url, room)
        yield


async def whats(http, url):
    """Rounds of What's in the Box? with a computer Keeper, all three guessing bots and a person."""
    rules = {"first_keeper": 1, "keeper": "fixed", "marble": 10, "free_shake": True}
    for level in itertools.cycle(LEVELS):
        async with table(http, url, "whats-in-the-box", rules, 1, (level, *LEVELS)) as (room, [me]):
            await me.send(query="shake_rule")
            while not me.view["summary"]["round_over"]:
                play = me.view["play"]
                if "put_down" in play["can"]:
                    await me.send(query="shake", stock="tilt")
                    await me.move("put_down")
                elif "ask" in play["can"] and play["free_shake"]:
                    await me.move("ask_to_shake")
                elif "ask" in play["can"]:
                    do = random.choice(["ask", "ask", "guess"])
                    await me.move(do, text=random.choice([*QUESTIONS, f"is it a {new_word()}"]))
                else:
                    await me.listen()
            for query in ("recap", "highlights"):
                await me.send(query=query)
            await look_back(http, url, room)
        yield


async def look_back(http, url, room):
    await (await http.get(f"{room}/invite")).read()
    record = await (await http.get(f"{room}/record")).read()
    await (await http.post(f"{url}/api/replay", data=record)).read()


# What to repeat, and after how many times to measure: the first is the end of the warm-up.
RUNS = {
    "shakes": (shakes, (100, 1000, 2000)),
    "previews": (previews, (100, 500, 1000)),
    "shut": (shut, (300, 600, 900)),
    "whats": (whats, (100, 300, 500)),
}


async def until_quiet(server):
    """The Keeper and its model load in the background, once a first room needs them."""
    before = -1
    while (now := server.cpu_seconds()) - before > 0.05:
        before = now
        await asyncio.sleep(3)


async def soak(run, marks, database):
    sizes = []
    async with (
        asyncio.timeout(MOST_SECONDS),
        aiohttp.ClientSession(raise_for_status=True) as http,
        # A room that everyone has left is meant to stay for some minutes, which would hide a leak.
        started(http, database, "--idle-seconds=1", program=SERVER) as server,
        contextlib.aclosing(run(http, server.url)) as work,
    ):
        for done in range(1, marks[-1] + 1):
            await anext(work)
            if done == 1:
                await until_quiet(server)
            if done in marks:
                sizes.append(server.megabytes("VmRSS"))
        model = ", with the sentence model" if server.has_loaded("onnxruntime") else ""
    first, _, last = sizes
    after = ", ".join(f"{mb:.1f} MB after {n:,}" for n, mb in zip(marks, sizes, strict=True))
    print(f"{run.__doc__}\n  {after}{model}: {last / first:.2f} times", flush=True)
    return last - first <= MOST_GROWTH_MB


async def main(names):
    with tempfile.TemporaryDirectory() as folder:
        return all([await soak(*RUNS[name], Path(folder, f"{name}.db")) for name in names])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("runs", nargs="*", metavar="run", help="by default, all of them")
    names = parser.parse_args().runs or RUNS
    if not set(names) <= set(RUNS):
        parser.error(f"choose from {', '.join(RUNS)}")
    sys.exit(not asyncio.run(main(names)))
