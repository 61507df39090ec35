"""Shut the Box at a table: the table throws the dice, and they take time to tumble."""

from collections.abc import Iterator
from typing import Annotated, Any

from boxnight.core.bot import Bot
from boxnight.core.errors import IllegalError, MalformedError
from boxnight.core.game import Action
from boxnight.core.phrases import listed
from boxnight.core.table import IMPORTING, Sitting, Table
from boxnight.core.text import quote
from boxnight.core.validation import between, read_struct
from . import drawing, tiles
from .actions import Roll
from .queries import QUERIES
from .rules import GAME, State


class _Throw(Action, frozen=True, tag="roll"):
    count: Annotated[int, between(1, 2)] = 0  # 0: as many as is usual


class ShutTheBoxTable(Table):
    game = GAME
    queries = QUERIES
    text = staticmethod(drawing.text)
    svg = staticmethod(drawing.svg)

    def complete(self, sitting: Sitting, seat: int, request: dict[str, Any]) -> Action:
        if "dice" in request:
            raise IllegalError.of("table_throws_dice")
        if request.get("do") != "roll":
            return GAME.read_action({**request, "seat": seat})
        state: State = sitting.state
        counts = tiles.dice_counts(state.boards[seat].up, state.rules.one_die)
        count = read_struct(_Throw, request, "roll").count or counts[0]
        if count not in counts or state.choice(seat) != "roll":
            return Roll(seat, (1,) * count)  # for the rules to refuse, with no throw used up
        return Roll(seat, sitting.chance.throw(count))

    def bot(self, level: str, sitting: Sitting | None = None) -> Bot:
        with IMPORTING:
            from .bots import BOTS

        if not isinstance(level, str) or level not in BOTS:
            raise MalformedError(f"There is no bot {quote(level)}. Try {listed(BOTS, 'or')}.")
        return BOTS[level]

    def ways(self, state: State, do: str, seat: int) -> Iterator[dict[str, Any]]:
        view = state.view(seat)
        if do == "flip":
            yield from ({"tiles": list(flip)} for flip in view.flips)
        elif len(view.dice_counts) > 1:
            yield from ({"count": count} for count in view.dice_counts)
        else:
            yield {}

    def hold(self, state: State, action: Action) -> float:
        return state.rules.tumble_ms / 1000 if isinstance(action, Roll) else 0
