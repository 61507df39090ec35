"""A game with all its actions so far, played without a server: in Python or at a terminal."""

from collections.abc import Container, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from . import record
from .bot import Bot
from .chance import Chance
from .game import Action, State
from .table import Sitting, Table, Tables


class Playthrough(Struct, frozen=True):
    table: Table
    chance: Chance
    opening: Any
    state: Any
    bots: Container[int] = ()  # seats
    actions: tuple[Action, ...] = ()
    keepsakes: frozenset[str] = frozenset()

    @classmethod
    def start(
        cls, table: Table, players: Sequence[str], rules: object, chance: Chance | None = None
    ) -> "Playthrough":
        state = table.game.start(players, table.game.read_rules(rules))
        return cls(table, chance or Chance.seeded(None), state, state)

    @classmethod
    def read(cls, data: bytes, tables: Tables, chance: Chance) -> "Playthrough":
        steps = record.steps(data, tables)
        _, state = next(steps)
        play = cls(tables.find(state.summary().game), chance, state, state)
        for action, state in steps:
            assert action
            play = play._with(action, state)
        return play

    def record(self, *, reveal: bool = False) -> str:
        return "".join(record.lines(self.table, self.opening, self.actions, reveal=reveal))

    def sitting(self) -> Sitting:
        bots = tuple(seat in self.bots for seat in range(len(self.state.players)))
        return Sitting(self.state, self.chance, bots, self.keepsakes)

    def after(self, action: Action) -> "Playthrough":
        return self._with(action, self.state.apply(action))

    def granted(self, seat: int, request: dict[str, Any]) -> "Playthrough":
        """After a player's request, as a live table takes it."""
        return self.after(self.table.complete(self.sitting(), seat, request))

    def played_by(self, bot: Bot, seat: int) -> "Playthrough":
        return self._with(*self.table.move_of(bot, self.sitting(), seat, type(bot).__name__))

    def _with(self, action: Action, state: State) -> "Playthrough":
        keepsakes = self.table.keepsakes(state, self.keepsakes)
        return replace(self, state=state, actions=(*self.actions, action), keepsakes=keepsakes)
