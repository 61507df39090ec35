"""What the tests of rooms share: reading views, and playing as a person would."""

import json

import pytest

from boxnight.core.chance import Chance

SHUT, WHATS = "shut-the-box", "whats-in-the-box"
# Six tiles, shut with these rolls and flips.
SHUTTING = [((5, 6), [5, 6]), ((3, 4), [3, 4]), ((1, 2), [1, 2])]


def me(player):
    return player.view["me"]


def room(player):
    return player.view["room"]


def play(player):
    return player.view["play"]


def names(player, where="people"):
    return [person["name"] for person in room(player)[where]]


async def settle(*players):
    """Waits until each has been sent whatever happened before this call."""
    for player in players:
        await player.do("ping")


async def actions(client, code, **query):
    return [json.loads(line) for line in (await client.record(code, **query)).splitlines()[1:]]


async def roll(player, *dice):
    """Rolls these dice, by loading those of the server in this process."""
    with pytest.MonkeyPatch.context() as loaded:
        loaded.setattr(Chance, "throw", lambda self, count: dice)
        await player.do("roll")


async def shut(player):
    for dice, tiles in SHUTTING:
        await roll(player, *dice)
        await player.do("flip", tiles=tiles)


async def shut_table(client, names=("Ann", "Bo"), **rules):
    return await client.table(SHUT, names, **{"tiles": 6, "tumble_ms": 0, **rules})


async def hidden_table(client, names=("Ann", "Bo", "Cy"), **rules):
    """A table at which the host has hidden a corkscrew."""
    code, players = await client.table(WHATS, names, **rules)
    await players[0].do("hide", thing="corkscrew")
    await settle(*players)
    return code, players


async def put(asker, keeper, do, yes, **fields):
    await asker.do(do, **fields)
    await keeper.do("answer", yes=yes)
    await settle(asker)


async def play_out(player, choose):
    """Makes each choice that falls to this player until the game is over."""
    while True:
        await player.until(lambda: player.summary["game_over"] or choose(play(player)))
        if player.summary["game_over"]:
            return
        answer = await player.send(**choose(play(player)), moment=player.view["moment"])
        assert answer["type"] == "ack" or answer.get("stale"), answer
