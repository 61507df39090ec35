"""Plays an evening, and keeps what this release stores of it: python -m tests.formats.make

It replaces the folder of the current versions, so raise a version that has been released first.
"""

import asyncio
import json
import shutil
from pathlib import Path

from boxnight.core.record import FORMAT
from boxnight.store.backup import back_up
from boxnight.store.log import SCHEMA_VERSION
from tests.rooms.playing import SHUT, WHATS, me, put, roll, settle, shut
from tests.support.client import Client
from tests.support.database import log_of
from tests.support.postgres import Postgres
from tests.support.server import Server


async def evening(client):
    """Every kind of row: two finished games, and a third with its secret still in the box."""
    names = ["Ann", "Bo 🦊", "سارة"]
    code, (ann, bo, sara) = await client.table(SHUT, names, start=False, tiles=6, tumble_ms=0)
    await bo.do("pick_colour", person=me(bo), colour=7)
    await ann.do("rename", person=me(sara), name="<b>Sara</b>")
    await ann.do("set_address", url="https://club.test/")
    await ann.do("stand", person=me(ann))
    await ann.do("admit", person=me(ann))
    await ann.do("leave", person=(removed := me(bo)))
    await ann.do("bring_back", person=removed, to_seat=0)
    await ann.do("start")
    await roll(bo, 6, 6)
    await ann.do("skip", player=sara.view["seat"])
    await shut(ann)
    di = await client.sit(code, "Di")
    await ann.do("turn_away", person=me(di))
    await di.do("ask_for_seat", person=me(di))
    await ann.do("admit", person=me(di))
    await bo.do("next_round")
    await ann.do("annul")
    await ann.do("hand_to_bot", person=me(di))
    await di.do("take_seat_back", person=me(di))
    await di.do("leave", person=me(di))
    seat = await client.post(f"/api/rooms/{code}/seats", {"name": "Sara", "was": me(sara)})
    new_phone = await client.connect(code, seat["token"])
    await ann.do("give_seat", person=me(sara), newcomer=me(new_phone))
    await ann.do("end")
    await ann.do("to_lobby")
    await ann.do("set_table", game=WHATS, rules={"things_to_win": 1, "marble": 3})
    await ann.do("set_timer", seconds=0)
    await ann.do("start")
    await settle(bo, new_phone)
    keeper, first, second = sorted((ann, bo, new_phone), key=lambda player: player.view["seat"])
    body = {"material": "wood", "size": "small", "weight": "light", "form": "round"}
    await keeper.do("hide", thing="Gran’s bobbin", body=body)
    await put(first, keeper, "ask", False, text="Is it red?")
    await keeper.do("take_back")
    await keeper.do("void")
    await ann.do("strike", number=1)
    await put(first, keeper, "ask_to_shake", True)
    await first.do("put_down")
    await put(second, keeper, "guess", False, text="a bobbin")
    await put(first, keeper, "ask", False)
    await put(second, keeper, "ask", False, text="Is it soft?")
    await ann.do("award", player=second.view["seat"])
    await ann.do("to_lobby")
    await ann.do("add_bot", level="easy")
    await ann.do("make_host", person=me(bo))
    await bo.do("start")
    await keeper.do("hide", thing="elephant", idea_card=True, picture="🐘")
    await first.do("ask", text="Is it grey?", id="last")
    await settle(keeper, second)
    return code, (keeper, first, second)


async def make(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with Server(folder / "sqlite.db") as server:
        async with Client(server.url) as client:
            code, players = await evening(client)
            for game in (1, 2, 3):
                text = await client.record(code, game=game)
                (folder / f"game-{game}.jsonl").write_text(text, "utf-8")
    expected = {
        "code": code,
        "rows": len(await log_of(folder / "sqlite.db", code)),
        "tokens": [player.token for player in players],
        "summary": players[0].summary,
        "tally": players[0].view["room"]["tally"],
    }
    (folder / "expected.json").write_text(json.dumps(expected, indent=2) + "\n")
    with Postgres() as postgres:
        postgres.start()
        url = postgres.url("postgres")
        await back_up(str(folder / "sqlite.db"), url)
        (folder / "postgres.sql").write_text(postgres.dump(url), "utf-8")


if __name__ == "__main__":
    asyncio.run(make(Path(__file__).parent / f"schema-{SCHEMA_VERSION}-record-{FORMAT}"))
