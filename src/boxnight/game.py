"""What every game offers: start, apply, view, summary."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Protocol, Self

import msgspec

from boxnight.errors import IllegalError, MalformedError
from boxnight.reading import read_struct
from boxnight.text import quote

Seat = Annotated[int, msgspec.Meta(ge=0, description="a seat number, counted from 0")]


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

    def check_seat(self, players: Sequence[str]) -> None:
        if not 0 <= self.seat < len(players):
            raise IllegalError(f"There is no seat {self.seat} at this table.")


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
    def round_over(self) -> bool: ...

    @property
    def game_over(self) -> bool: ...

    def apply(self, action: Any) -> Self:
        """The state after one of this game's actions. Raises IllegalError."""

    def view(self, seat: int | None) -> msgspec.Struct:
        """All that `seat` may know, or a spectator for None."""

    def summary(self) -> Summary: ...

    def moment(self, seat: int) -> str:
        """A label that changes whenever this seat's choices do, and never comes back."""


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    seats: range
    rules: type[Rules]
    actions: Mapping[str, type[Action]]
    deal: Callable[[tuple[str, ...], Any], State]

    def read_rules(self, fields: object) -> Rules:
        return read_struct(self.rules, {} if fields is None else fields, "The rules")

    def read_action(self, fields: Mapping[str, object]) -> Action:
        return read_tagged(self.actions, fields, self.title)

    def start(self, players: Sequence[str], rules: Rules) -> State:
        if len(players) not in self.seats:
            raise IllegalError(
                f"{self.title} seats {self.seats[0]} to {self.seats[-1]} players, "
                f"not {len(players)}."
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
        fault = f"There is no action {quote(do)}" if "do" in fields else 'An action needs a "do"'
        raise MalformedError(f"{fault}. {owner} has {', '.join(kinds)}.")
    return read_struct(kinds[do], fields, f'The action "{do}"')
