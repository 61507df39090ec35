"""A program written against a release keeps working. tests/formats has what releases stored."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import boxnight
from tests.released.surface import surface
from tests.support.command import boxnight as run

HERE = Path(__file__).parent
THINGS = shlex.quote(str(HERE / "things.toml"))
RECORD = shlex.quote(str(HERE.parent / "formats/schema-1-record-1/game-2.jsonl"))


@pytest.mark.parametrize("release", sorted(HERE.glob("*.txt")), ids=lambda file: file.stem)
def test_every_name_argument_and_flag_is_still_there(release):
    assert sorted(set(release.read_text("utf-8").splitlines()) - surface()) == []


@pytest.mark.parametrize(
    ("command", "typing", "fields"),
    [
        ("solve --up 1,2 --exact", "", {"exact": "1/18", "engine": "numpy"}),
        ("simulate --rounds 1000 --seed 1", "", {"shut_rate": 0.052}),
        ("arena easy normal --rounds 50 --seed 1", "", {"win_rates": [0.58, 0.42]}),
        ("arena easy --game whats-in-the-box --rounds 1", "", {"bots": ["easy"], "rounds": 1}),
        (f"replay {RECORD}", "", {"winner": 2, "things": [0, 0, 1]}),
        ("guess --seed 1", "", {"do": "ask"}),
        (f"things --things {THINGS}", "", {"name": "juggling egg", "aliases": [], "grams": 40}),
        (
            f"ask --things {THINGS}",
            '{"thing": "juggling egg", "text": "wooden?"}',
            {"reply": "yes", "understood_as": "Is it made of wood?"},
        ),
        (f"shake 'juggling egg' --things {THINGS} --out .", "", {"file": "juggling-egg.wav"}),
    ],
    ids=lambda value: value.split()[0] if isinstance(value, str) and value else "",
)
def test_a_command_prints_what_it_did(command, typing, fields, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = run(f"{command} --json", typing)
    assert (ran.code, ran.err) == (0, "")
    assert any(json.loads(line).items() >= fields.items() for line in ran.out.splitlines())


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("boxnight --version", "boxnight 0."),
        ("boxnight.whats_in_the_box.catalogue", " 0 problems"),
        (f"boxnight.whats_in_the_box.catalogue --add {THINGS} --show 'juggling egg'", "40 g"),
        (f"boxnight.whats_in_the_box.catalogue --only {THINGS} --fact rolls", "yes: juggling egg"),
    ],
    ids=["boxnight", "check", "show", "fact"],
)
def test_a_module_runs(arguments, said):
    command = [sys.executable, "-m", *shlex.split(arguments)]
    assert said in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_seed_throws_the_same_dice_into_the_same_record():
    game = boxnight.ShutTheBox(["Ann"], seed=1).apply("roll")
    header, roll = map(json.loads, game.record().splitlines())
    assert (header["format"], roll) == (1, {"seat": 0, "do": "roll", "dice": [3, 6]})


async def test_every_route_answers(client):
    code, (ann,) = await client.table("shut-the-box", ["Ann"])
    await ann.do("roll")
    room = f"/api/rooms/{code}"
    pages = ("/", f"/{code}", f"/{code}/", f"/{code}/tv", "/static/main.js")
    for path in (*pages, "/healthz", "/metrics", room, f"{room}/invite", f"{room}/record?game=1"):
        async with client.http.get(client.url + path) as response:
            assert response.status == 200, path
    record = await client.record(code)
    async with client.http.post(f"{client.url}/api/replay", data=record) as response:
        assert (await response.json())["summary"] == ann.summary
