"""A game with all its actions so far, played without a server: in Python or at a terminal."""

from collections.abc import Container, Sequence
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from boxnight.core import record
from boxnight.core.bot import Bot, as_request, blame
from boxnight.core.errors import BoxnightError
from boxnight.core.game import Action, State
from boxnight.core.table import Sitting, Table
from boxnight.games import find_table
from boxnight.shut_the_box.actions import Roll
from boxnight.shut_the_box.table import seeded_roll


class Playthrough(Struct, frozen=True):
    table: Table
    state: Any
    players: tuple[str, ...]  # at the start
    bots: Container[int] = ()  # seats
    actions: tuple[Action, ...] = ()
    revealed: int = 0  # how many of the actions belong to finished rounds
    keepsakes: frozenset[str] = frozenset()

    @classmethod
    def of(cls, state: State, bots: Container[int] = ()) -> "Playthrough":
        return cls(find_table(state.summary().game), state, state.players, bots)

    @classmethod
    def start(
        cls, game: str, players: Sequence[str], rules: object, bots: Container[int] = ()
    ) -> "Playthrough":
        kind = find_table(game).game
        return cls.of(kind.start(players, kind.read_rules(rules)), bots)

    @classmethod
    def read(cls, data: bytes) -> "Playthrough":
        steps = record.steps(data)
        play = cls.of(next(steps)[1])
        for action, state in steps:
            assert action
            play = play._with(action, state)
        return play

    def record(self, *, reveal: bool = False) -> str:
        """As a spectator may know it, unless told to reveal the unfinished round."""
        known = len(self.actions) if reveal else self.revealed
        actions = (*self.actions[:known], *map(self.table.conceal, self.actions[known:]))
        return record.write(self.table.game, self.players, self.state.rules, actions)

    def sitting(self) -> Sitting:
        bots = tuple(seat in self.bots for seat in range(len(self.state.players)))
        return Sitting(self.state, bots, self.keepsakes)

    def after(self, action: Action) -> "Playthrough":
        return self._with(action, self.state.apply(action))

    def granted(self, seat: int, request: dict[str, Any], dice: Random) -> "Playthrough":
        """After a player's request, as a live table takes it but with dice that follow a seed."""
        action = self.table.complete(self.sitting(), seat, request)
        if isinstance(action, Roll):
            self.state.apply(action)  # a refused roll must use up no dice
            action = seeded_roll(seat, len(action.dice), dice)
        return self.after(action)

    def played_by(self, bot: Bot, seat: int, dice: Random, rng: Random) -> "Playthrough":
        choice = bot.choose(self.state.view(seat), rng)
        try:
            return self.granted(seat, as_request(choice), dice)
        except BoxnightError as error:
            raise blame(type(bot).__name__, seat, choice, error) from error

    def _with(self, action: Action, state: State) -> "Playthrough":
        play = replace(self, state=state, actions=(*self.actions, action))
        if not state.round_over:
            return play
        keepsake = self.table.keepsake(state)
        keepsakes = self.keepsakes | {keepsake} if keepsake else self.keepsakes
        return replace(play, revealed=len(play.actions), keepsakes=keepsakes)


def sources(seed: object) -> tuple[Random, Random]:
    """One for the dice and one for the bots, so that a bot's whims never change a throw."""
    if seed is None:
        return Random(), Random()
    return Random(f"dice {seed}"), Random(f"bots {seed}")
