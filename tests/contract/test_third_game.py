"""Under the Cup is one package, and one line in conftest.py. All else comes with that."""

import asyncio
import dataclasses
import json

import pytest
from msgspec.structs import replace

import boxnight
from boxnight.core.chance import Chance
from boxnight.core.errors import IllegalError
from boxnight.core.game import Traits
from boxnight.games import TABLES
from boxnight.server.settings import Settings
from tests.contract import test_traits
from tests.rooms.playing import actions, play, settle
from tests.support import command
from tests.support.client import Client
from tests.support.server import Server
from tests.under_the_cup.rules import GAME, NAME, Roll, State
from tests.under_the_cup.table import Caller, UnderTheCupTable


async def test_it_is_served_stored_replayed_and_played_by_a_bot(database, tmp_path):
    with Server(database) as server:
        async with Client(server.url) as client:
            code, (ann, bo) = await client.table(NAME, ["Ann", "Bo"], start=False, points=1)
            await ann.do("add_bot", level="easy")
            await ann.do("start")
            refusal = await bo.send(do="call", face=1)
            assert (refusal["code"], refusal["args"]) == ("cup_not_now", {"do": "call"})
            await ann.do("roll")
            await bo.until(lambda: play(bo)["calls"])
            face = play(ann)["face"]
            assert face in range(1, 7)
            views = [frame["view"]["play"] for frame in bo.frames if frame["type"] == "view"]
            assert {view["face"] for view in views if view} == {None}
            assert (await actions(client, code))[0] == {"seat": 0, "do": "roll"}

            await asyncio.to_thread(server.stop)
            await asyncio.to_thread(server.start)
            bo = await client.connect(code, bo.token)
            await bo.do("call", face=face)
            assert play(bo)["face"] == face and bo.summary["game_over"]
            assert bo.summary["points"][:2] == [0, 1]

            record = await client.record(code)
            async with client.http.post(f"{server.url}/api/replay", data=record) as response:
                frames = (await response.json())["frames"]
    assert [frame["play"]["face"] for frame in frames] == [None, None, None, face]
    (file := tmp_path / "cup.jsonl").write_text(record)
    assert json.loads(command.boxnight(f"replay --json {file}").out) == bo.summary
    assert "Under the Cup" in command.boxnight(f"replay {file}").out


def test_a_program_opens_its_record_and_plays_on():
    game = boxnight.Game.from_record(f'{{"game": "{NAME}", "players": ["Ann", "Bo"]}}', seed=1)
    game = game.apply("roll")
    assert len(game.legal_actions()) == 6 and "face" not in game.record()
    game = game.play(Caller())
    assert sum(game.summary.points) == 1 and str(game) == "Under the Cup - round 1 is over"


async def test_bots_of_ones_own_play_it_at_a_live_table(client, monkeypatch):
    monkeypatch.setattr(UnderTheCupTable, "result_seconds", 0)
    link = f"{client.url}/{await client.open_room(NAME)}"
    async with asyncio.timeout(30):
        one, other = await asyncio.gather(*(boxnight.join(link, Caller()) for _ in range(2)))
    assert one.summary == other.summary and max(one.summary.points) == 2


async def test_a_server_that_is_handed_a_seed_repeats_and_no_other_does(tmp_path):
    async def faces(name, **settings):
        with Server(tmp_path / name, settings=Settings(rates=None, **settings)) as server:
            async with Client(server.url) as client:
                code, players = await client.table(NAME, ["Ann", "Bo"], points=9)
                for turn in range(14):
                    await players[turn % 2].do("roll")
                    await players[0].do("skip", player=(turn + 1) % 2)
                    await players[0].do("next_round")
                await settle(*players)
                return [line["face"] for line in await actions(client, code) if "face" in line]

    assert await faces("a", chance=Chance.seeded(7)) == await faces("b", chance=Chance.seeded(7))
    assert await faces("c") != await faces("d")


def copy_with(state=None, table=None, traits=GAME.traits):
    """The game's table, with some methods of its state or its own replaced."""
    kind = type("Leaky", (State,), state or {})
    game = dataclasses.replace(
        GAME, deal=lambda players, rules: kind(players, rules, (0,) * len(players)), traits=traits
    )
    return type("Leaky", (UnderTheCupTable,), {"game": game, **(table or {})})()


def face(state):
    return state.roll and state.roll.face


def shown_to(seats):
    def view(self, seat):
        seen = State.view(self, seat)
        return replace(seen, face=face(self)) if seat in seats else seen

    return {"view": view}


def refuses_with_the_face(self, action):
    try:
        return State.apply(self, action)
    except IllegalError:
        raise IllegalError(f"Not while a {face(self)} is under the cup.") from None


LEAKS = {
    "to a spectator": copy_with(shown_to([None])),
    "to a rival": copy_with(shown_to([1])),
    "in the summary": copy_with({"summary": lambda s: replace(State.summary(s), round=face(s))}),
    "in the moment": copy_with({"moment": lambda s, seat: f"{s.actions} {face(s)}"}),
    "in a refusal": copy_with({"apply": refuses_with_the_face}),
    "in the record": copy_with(table={"conceal": lambda self, action: action}),
    "in the drawing": copy_with(table={"text": lambda self, state: [str(face(state))]}),
    "in the wait": copy_with(table={"hold": lambda t, s, a: isinstance(a, Roll) and a.face}),
    "to a new phone": copy_with(table={"veil": lambda self, view: view}),
    "by declaring no secret": copy_with(
        table={"conceal": lambda self, action: action}, traits=Traits(thrown=GAME.traits.thrown)
    ),
}


def check_secrecy(table):
    test_traits.test_a_secret_reaches_only_its_player_and_not_a_phone_that_takes_their_seat(table)
    test_traits.test_nothing_is_kept_from_spectators_without_being_declared(table)


def test_the_suite_checks_it_and_passes_a_faithful_copy():
    assert TABLES[NAME] in test_traits.every_game.args[1]
    check_secrecy(copy_with())


@pytest.mark.parametrize("table", LEAKS.values(), ids=LEAKS)
def test_a_copy_that_leaks_its_secret_fails_the_suite(table):
    with pytest.raises(AssertionError):
        check_secrecy(table)
