"""Seeded nonsense for the record reader and the socket. BOXNIGHT_FUZZ multiplies how much."""

import json
import os
from pathlib import Path
from random import Random

import pytest

from boxnight.core.errors import LineError
from boxnight.games import TABLES
from boxnight.rooms.model import requests
from tests.rooms.playing import settle
from tests.support.records import replay

SEEDS = range(int(os.environ.get("BOXNIGHT_FUZZ", "1")))
RECORDS = sorted((Path(__file__).parent.parent / "formats").glob("*/*.jsonl"))
SPLINTERS = b'-1 1e999 null true [] {} " \\ud800 \\u0000 \xff \x00 \r \n \xef\xbb\xbf'.split(b" ")
VALUES = [
    *(None, True, False, -1, 0, 1, 2, 3, 7, 2**63, 10**30, 0.5, "", " ", "\0", "a key", "🎲"),
    *("x" * 300, "easy", "shake", "https://club.test", *TABLES),
    *([], [1], [3, 4], [[0, 0, 0]], [[1e308] * 3], {}, {"rounds": 1}, {"material": "wood"}),
]


def mangled(data, rng):
    at, span = rng.randrange(len(data)), rng.randrange(8)
    lines = data.splitlines(keepends=True)
    one, other = sorted(rng.choices(range(len(lines)), k=2))
    return rng.choice(
        [
            data[:at] + rng.choice(SPLINTERS) + data[at + span :],
            data[:at] + rng.randbytes(span) + data[at + span :],
            data[:at] + str(rng.randrange(14)).encode() + data[at + 1 :],
            b"".join(lines[:one] + lines[other:]),
            b"".join(lines[:other] + lines[one:]),
            data[:at],
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mangled_record_replays_or_names_a_line(seed):
    rng, refused = Random(seed), 0
    for _ in range(1000):
        data = mangled(rng.choice(RECORDS).read_bytes(), rng)
        try:
            replay(data).summary()
        except LineError as error:
            refused += 1
            assert 1 <= error.line <= data.count(b"\n") + data.count(b"\r") + 1
            assert str(error).isprintable()
    assert 500 < refused < 1000


def any_message(rng, view):
    table = TABLES[view["room"]["game"]]
    if rng.random() < 0.15:
        fields = rng.sample(["thing", "body", "stock", "poses", "round"], rng.randrange(2))
        return {
            "query": rng.choice([*table.queries] or ["none"]),
            **{f: rng.choice(VALUES) for f in fields},
        }
    can = (view["play"] or {}).get("can") or ["start"]
    if rng.random() < 0.4:
        do = can if isinstance(can, str) else rng.choice(can)
        flips = (view["play"] or {}).get("flips")
        sensible = {"flip": {"tiles": flips and flips[0]}, "answer": {"yes": rng.random() < 0.5}}
        return {"do": do, **sensible.get(do, {})}
    # Whoever left could send nothing more of interest.
    kinds = {**requests._KINDS, **table.game.actions}
    do = rng.choice([do for do in kinds if do != "leave"])
    fields = [name for name in kinds[do].__struct_fields__ if name != "seat"]
    values = [*VALUES, *[person["id"] for person in view["room"]["people"]] * 5]
    return {"do": do, **{name: rng.choice(values) for name in fields if rng.random() < 0.7}}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", TABLES)
async def test_any_message_is_answered_and_the_log_still_replays(
    server, client, game, seed, caplog
):
    rng = Random(seed)
    code, players = await client.table(game, ["Ann", "Bo", "Cy"], start=False)
    answers = []
    for _ in range(600):
        player = rng.choice(players)
        if player.view["room"]["rules"].get("tumble_ms") and not player.summary:
            await player.send(do="set_table", rules={"tumble_ms": 0})
        message = any_message(rng, player.view)
        if rng.random() < 0.1:
            text = mangled(json.dumps(message).encode(), rng).decode(errors="replace")
            await player.socket.send_str(text)
        else:
            answers.append((await player.send(**message))["type"])
    await settle(*players)
    assert answers.count("ack") > 10 and answers.count("refused") > 100
    assert "ERROR" not in caplog.text
    played = await client.record(code, game=1)
    replay(played.encode())
    server.stop()
    server.start()
    assert (await client.record(code, game=1)).startswith(played)
