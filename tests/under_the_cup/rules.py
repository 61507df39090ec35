from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from boxnight.core import game
from boxnight.core.errors import IllegalError
from boxnight.core.game import End, Join, Move, Remove, Skip
from boxnight.core.validation import between

NAME = "under-the-cup"
SEATS = range(2, 7)
Face = Annotated[int, between(1, 6)]


class Rules(game.Rules, frozen=True):
    points: Annotated[int, between(1, 9)] = 2


class Roll(Move, frozen=True, tag="roll"):
    face: Face | None = None  # None in a record, until the cup is lifted


class Call(Move, frozen=True, tag="call"):
    face: Face


class NextRound(Move, frozen=True, tag="next_round"):
    pass


class View(Struct, frozen=True):
    seat: int | None
    rules: Rules
    can: tuple[str, ...]
    face: int | None
    calls: tuple[tuple[int, int], ...]


class Summary(game.Summary, frozen=True):
    points: tuple[int, ...]


class State(Struct, frozen=True):
    players: tuple[str, ...]
    rules: Rules
    points: tuple[int, ...]
    round: int = 1
    roller: int = 0
    roll: Roll | None = None
    to_call: tuple[int, ...] = ()
    calls: tuple[tuple[int, int], ...] = ()  # each seat, and its number
    removed: tuple[int, ...] = ()
    round_over: bool = False
    game_over: bool = False
    actions: int = 0

    @property
    def winner(self):
        return game.leader(self.points, self.removed) if self.game_over else None

    def waiting_for(self):
        return () if self.round_over else self.to_call if self.roll else (self.roller,)

    def legal(self, seat):
        if self.round_over:
            return () if self.game_over or seat in self.removed else ("next_round",)
        return ("call" if self.roll else "roll",) if seat in self.waiting_for() else ()

    def moment(self, seat):
        return str(self.actions)

    def view(self, seat):
        shown = self.roll and (self.round_over or seat == self.roller)
        can = () if seat is None else self.legal(seat)
        return View(seat, self.rules, can, self.roll.face if shown else None, self.calls)

    def summary(self):
        return Summary(NAME, self.round, self.round_over, self.game_over, self.winner, self.points)

    def apply(self, action):
        if self.game_over:
            raise IllegalError.of("game_over")
        return replace(self._after(action), actions=self.actions + 1)

    def _after(self, action):
        if isinstance(action, Move | Skip | Remove):
            seat = action.seat if isinstance(action, Move) else action.player
            game.check_seat(seat, self.players, self.removed)
        do = action.fields()["do"]
        match action:
            case Roll() if do in self.legal(seat):
                idle = (seat, *self.removed)
                others = tuple(s for s in range(len(self.players)) if s not in idle)
                return replace(self, roll=action, to_call=others)
            case Call() if do in self.legal(seat):
                return replace(self, calls=(*self.calls, (seat, action.face)))._without(seat)
            case NextRound() if do in self.legal(seat):
                roller = game.seat_after(self.roller, len(self.players), self.removed)
                fresh = replace(self, roll=None, to_call=(), calls=(), round_over=False)
                return replace(fresh, round=self.round + 1, roller=roller)
            case Skip() if seat in self.waiting_for():
                return self._without(seat)
            case Remove() if len(self.players) - len(self.removed) > SEATS[0]:
                return replace(self, removed=(*self.removed, seat))._without(seat)
            case Join(name) if len(self.players) < SEATS[-1]:
                return replace(self, players=(*self.players, name), points=(*self.points, 0))
            case Remove():
                return replace(self, removed=(*self.removed, seat), round_over=True, game_over=True)
            case End():
                return replace(self, round_over=True, game_over=True)
        raise IllegalError.of("cup_not_now", do=do)

    def _without(self, seat):
        """Once nobody waits for this seat any more."""
        if self.round_over or seat == self.roller:
            return replace(self, round_over=True)
        state = replace(self, to_call=tuple(other for other in self.to_call if other != seat))
        if state.to_call or not self.roll:
            return state
        right = [caller for caller, face in self.calls if face == self.roll.face] or [self.roller]
        points = tuple(had + (other in right) for other, had in enumerate(self.points))
        won = max(points) >= self.rules.points
        return replace(state, points=points, round_over=True, game_over=won)


GAME = game.Game(
    name=NAME,
    title="Under the Cup",
    seats=SEATS,
    rules=Rules,
    actions=game.by_tag(Roll, Call, NextRound, Skip, Remove, Join, End),
    deal=lambda players, rules: State(players, rules, points=(0,) * len(players)),
    view=View,
    summary=Summary,
    traits=game.Traits(thrown={"roll": ("face",)}, secret={"roll": ("face",)}),
)
