"""Shut the Box at a live table: the server throws the dice, and they take time to tumble."""

import secrets
from random import Random
from typing import Annotated, Any

from boxnight.core.bot import Bot, Level
from boxnight.core.errors import IllegalError
from boxnight.core.game import Action
from boxnight.core.importing import IMPORTING
from boxnight.core.table import Sitting, Table
from boxnight.core.validation import between, read_struct
from boxnight.shut_the_box import tiles
from boxnight.shut_the_box.actions import Roll
from boxnight.shut_the_box.queries import QUERIES
from boxnight.shut_the_box.rules import GAME, State


class _Throw(Action, frozen=True, tag="roll"):
    count: Annotated[int, between(1, 2)] = 0  # 0: as many as is usual


def throw(count: int) -> tuple[int, ...]:
    return tuple(1 + secrets.randbelow(6) for _ in range(count))


def seeded_roll(seat: int, count: int, dice: Random) -> Roll:
    """For play that must repeat. A live table's dice come from `throw`."""
    return Roll(seat, tuple(dice.choices(range(1, 7), k=count)))


class ShutTheBox(Table):
    game = GAME
    queries = QUERIES
    result_seconds = 5

    def complete(self, sitting: Sitting, seat: int, request: dict[str, Any]) -> Action:
        if "dice" in request:
            raise IllegalError.of("table_throws_dice")
        if request.get("do") != "roll":
            return GAME.read_action({**request, "seat": seat})
        state: State = sitting.state
        asked = read_struct(_Throw, request, "roll").count
        usual = tiles.dice_counts(state.boards[seat].up, state.rules.one_die)[0]
        return Roll(seat, throw(asked or usual))

    def bot(self, level: Level, sitting: Sitting) -> Bot:
        with IMPORTING:
            from boxnight.shut_the_box.bots import BOTS

        return BOTS[level]

    def hold(self, state: State, action: Action) -> float:
        return state.rules.tumble_ms / 1000 if isinstance(action, Roll) else 0
