"""A room at one moment: a pure fold of its log."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from boxnight.game import Action, Rules, State
from boxnight.games import find_table
from boxnight.rooms.events import COLOURS, Leave, PickColour, SetTable, Sit, Start, ToLobby
from boxnight.table import Table


class Entry(NamedTuple):
    """A row of the log, as the room understands it."""

    sender: int | None
    action: Action
    token_hash: str | None = None


class Person(Struct, frozen=True):
    id: int
    name: str
    colour: int


class Room(Struct, frozen=True):
    table: Table
    rules: Rules
    seq: int = 1
    people: tuple[Person, ...] = ()  # by seat
    games: int = 0  # how many have been started
    state: State | None = None  # None in the lobby

    @classmethod
    def opened(cls, event: SetTable) -> "Room":
        table = find_table(event.game)
        return cls(table, table.game.read_rules(event.rules))

    @property
    def host(self) -> int | None:
        """The id of whoever has sat longest."""
        return min((person.id for person in self.people), default=None)

    def seat_of(self, person: int | None) -> int | None:
        return next((seat for seat, sat in enumerate(self.people) if sat.id == person), None)

    def moment(self, seat: int) -> str | None:
        return self.state and f"{self.games}.{self.state.moment(seat)}"

    def after(self, entry: Entry) -> "Room":
        """Who may do what was settled before the entry was made, so it is not asked again."""
        seq = self.seq + 1
        match event := entry.action:
            case SetTable():
                chosen = Room.opened(event)
                return replace(self, seq=seq, table=chosen.table, rules=chosen.rules)
            case Sit():
                newcomer = Person(seq, event.name, self._free_colour())
                return replace(self, seq=seq, people=(*self.people, newcomer))
            case PickColour():
                people = tuple(
                    replace(person, colour=event.colour) if person.id == entry.sender else person
                    for person in self.people
                )
                return replace(self, seq=seq, people=people)
            case Leave():
                people = tuple(person for person in self.people if person.id != event.person)
                return replace(self, seq=seq, people=people)
            case Start():
                return replace(self, seq=seq, games=self.games + 1, state=start(event))
            case ToLobby():
                return replace(self, seq=seq, state=None)
        assert self.state
        return replace(self, seq=seq, state=self.state.apply(event))

    def _free_colour(self) -> int:
        return min(set(range(COLOURS)) - {person.colour for person in self.people})


def start(event: Start) -> State:
    game = find_table(event.game).game
    return game.start(event.players, game.read_rules(event.rules))
