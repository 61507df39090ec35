"""What every game offers: start, apply, view, summary."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Protocol, Self

import msgspec

from .errors import IllegalError, MalformedError
from .text import quote
from .validation import read_struct

Seat = Annotated[int, msgspec.Meta(ge=0, description="seat")]


class Action(
    msgspec.Struct, frozen=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True
):
    """One line of a record. Chance arrives inside it, so the rules need no random source."""

    def fields(self) -> dict[str, Any]:
        """The action as a record spells it: who, then what."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return {"seat": fields["seat"], **fields} if "seat" in fields else fields


class Move(Action, frozen=True):
    """An action of the player in one seat."""

    seat: Seat


class Ruling(Action, frozen=True):
    """An action of the host or a timer. It has no seat; `player` names its subject."""


class Skip(Ruling, frozen=True, tag="skip"):
    player: Seat


class Remove(Ruling, frozen=True, tag="remove"):
    player: Seat


class Join(Ruling, frozen=True, tag="join"):
    """A latecomer takes a new seat, and plays from the next round."""

    name: Annotated[str, msgspec.Meta(description="name")]


class Annul(Ruling, frozen=True, tag="annul"):
    pass


class End(Ruling, frozen=True, tag="end"):
    pass


def check_seat(seat: int, players: Sequence[str], removed: Sequence[int]) -> None:
    if not 0 <= seat < len(players):
        raise IllegalError.of("no_such_seat", seat=seat)
    if seat in removed:
        raise IllegalError.of("seat_removed", seat=seat)


def leader(points: Sequence[int], removed: Sequence[int]) -> int | None:
    """The one seat that is ahead of everyone else who is still at the table."""
    seats = [seat for seat in range(len(points)) if seat not in removed]
    most = max((points[seat] for seat in seats), default=0)
    leaders = [seat for seat in seats if points[seat] == most]
    return leaders[0] if len(leaders) == 1 else None


def seat_after(seat: int, seats: int, passed_over: Container[int]) -> int:
    """The next seat clockwise that is not passed over, or `seat` itself if all are."""
    clockwise = ((seat + step) % seats for step in range(1, seats))
    return next((other for other in clockwise if other not in passed_over), seat)


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A game's options. The defaults are the printed rules."""


class Summary(msgspec.Struct, frozen=True):
    """The part of a game's state that other programs may rely on."""

    game: str
    round: int
    round_over: bool
    game_over: bool
    winner: int | None


class State(Protocol):
    """A game at one moment. Immutable: an action gives a new state or a reason."""

    @property
    def players(self) -> tuple[str, ...]: ...

    @property
    def removed(self) -> tuple[int, ...]: ...

    @property
    def round(self) -> int: ...

    @property
    def winner(self) -> int | None: ...

    @property
    def round_over(self) -> bool: ...

    @property
    def game_over(self) -> bool: ...

    def apply(self, action: Any) -> Self:
        """The state after one of this game's actions. Raises IllegalError."""

    def view(self, seat: int | None) -> msgspec.Struct:
        """All that `seat` may know, or a spectator for None."""

    def summary(self) -> Summary: ...

    def waiting_for(self) -> tuple[int, ...]:
        """The seats without which play cannot go on."""

    def legal(self, seat: int) -> tuple[str, ...]:
        """The "do" of each kind of action that this seat may take now."""

    def moment(self, seat: int) -> str:
        """A label that changes whenever this seat's choices do, and never comes back."""


class Traits(msgspec.Struct, frozen=True):
    """What kind of game it is. Each maps an action's "do" to some of its fields.

    The contract suite holds a game to what it declares here.
    """

    thrown: Mapping[str, tuple[str, ...]] = {}  # filled in by the table, from its Chance
    secret: Mapping[str, tuple[str, ...]] = {}  # known only to their player until the round ends
    private: Mapping[str, tuple[str, ...]] = {}  # the same, but told to one other player


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    seats: range
    rules: type[Rules]
    actions: Mapping[str, type[Action]]
    deal: Callable[[tuple[str, ...], Any], State]
    view: type[msgspec.Struct]
    summary: type[Summary]
    traits: Traits
    seat_options: tuple[str, ...] = ()  # options that name a seat, and so follow its person

    def read_rules(self, fields: object) -> Rules:
        return read_struct(self.rules, {} if fields is None else fields, "rules")

    def read_action(self, fields: Mapping[str, object]) -> Action:
        return read_tagged(self.actions, fields, self.title)

    def start(self, players: Sequence[str], rules: Rules) -> State:
        if len(players) not in self.seats:
            raise IllegalError.of(
                "wrong_player_count",
                game=self.title,
                least=self.seats[0],
                most=self.seats[-1],
                players=len(players),
            )
        return self.deal(tuple(players), rules)


def by_tag(*kinds: type[Action]) -> dict[str, type[Action]]:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


def read_tagged(
    kinds: Mapping[str, type[Action]], fields: Mapping[str, object], owner: str
) -> Action:
    """The one of `kinds` that `fields` names with "do"."""
    do = fields.get("do")
    if not isinstance(do, str) or do not in kinds:
        code = "no_such_action" if "do" in fields else "no_action"
        raise MalformedError.of(code, given=quote(do), game=owner, known=[*kinds])
    return read_struct(kinds[do], fields, "named_action", do=do)
