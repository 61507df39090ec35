"""A room at one moment: a pure fold of its log."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from boxnight.core.bot import Level
from boxnight.core.chance import Chance
from boxnight.core.game import Action, Join, Move, Remove, Rules, Skip, State
from boxnight.core.table import Sitting, Table, Tables
from . import events
from .people import People, Person


class Entry(Struct, frozen=True):
    """A row of the log, as the room understands it."""

    sender: int | None  # None for the table itself: its bots and timers
    action: Action
    token_hash: str | None = None  # of someone who arrives
    latecomer: int | None = None  # whom a Join seats


class Room(Struct, frozen=True):
    tables: Tables  # that it may choose from
    chance: Chance
    table: Table
    rules: Rules
    at: float  # of the latest row
    seq: int = 1
    people: People = People()
    timer: int = 0
    address: str | None = None
    games: int = 0  # how many have been started
    state: State | None = None  # None in the lobby
    waited_since: Mapping[int, float] = {}  # for each seat that play is waiting for
    chosen: Mapping[str, int] = {}  # the person whom each of the game's seat options means
    keepsakes: frozenset[str] = frozenset()
    veiled: frozenset[int] = frozenset()  # seats that changed phones while they held a secret

    @classmethod
    def opened(cls, event: events.SetTable, at: float, tables: Tables, chance: Chance) -> "Room":
        table = tables.find(event.game)
        return cls(tables, chance, table, table.game.read_rules(event.rules), at)

    @property
    def playing(self) -> bool:
        return self.state is not None and not self.state.game_over

    @property
    def stage(self) -> str:
        """The whole table's moment: it changes whenever a round begins or ends."""
        state = self.state
        if state is None:
            return f"lobby {self.games}"
        part = "end" if state.game_over else "result" if state.round_over else "play"
        return f"{part} {self.games}.{state.round}"

    def moment(self, seat: int) -> str | None:
        return None if self.state is None else f"{self.games}.{self.state.moment(seat)}"

    def rules_for(self, people: Sequence[Person]) -> Rules:
        """The rules for these people, by seat. An option whose person is missing means seat 0."""
        seats = {person.id: seat for seat, person in enumerate(people)}
        return replace(self.rules, **{name: seats.get(who, 0) for name, who in self.chosen.items()})

    def bot_in(self, seat: int) -> Level | None:
        """The level of the bot that plays this seat now, if one does."""
        person = self.people.seated[seat]
        state = self.state
        # What is chosen between rounds belongs to the next one.
        stands_in = state is not None and state.round + state.round_over >= person.stand_in_from
        return person.bot or (person.stand_in if stands_in else None)

    def view(self, seat: int | None) -> Struct | None:
        if self.state is None:
            return None
        seen = self.state.view(seat)
        return self.table.veil(seen) if seat in self.veiled else seen

    def sitting(self) -> Sitting:
        seated = enumerate(self.people.seated)
        bots = tuple([bool(p.bot or (p.stand_in and self.bot_in(seat))) for seat, p in seated])
        return Sitting(self.state, self.chance, bots, self.keepsakes)

    def tally(self) -> Mapping[int, int]:
        """The evening's games won, by person."""
        return {person.id: person.won for person in self._credited().remembered if person.won}

    def after(self, entry: Entry, at: float) -> "Room":
        """Who may do what was settled before the entry was made, so it is not asked again."""
        room = replace(self, seq=self.seq + 1, at=at)
        if isinstance(entry.action, events.Event):
            return room._after_event(entry.action, entry.sender)._following_people()
        return room._played(entry)

    def _after_event(self, event: events.Event, sender: int | None) -> "Room":
        match event:
            case events.SetTable():
                table = Room.opened(event, self.at, self.tables, self.chance)
                return replace(self, table=table.table, rules=table.rules, chosen={})
            case events.SetTimer(seconds):
                waited_since = dict.fromkeys(self.waited_since, self.at)
                return replace(self, timer=seconds, waited_since=waited_since)
            case events.SetAddress(url):
                return replace(self, address=url)
            case events.Arrive():
                return replace(self, people=self.people.arrived(self.seq, event))
            case events.GiveSeat(person, newcomer):
                chosen = {n: person if who == newcomer else who for n, who in self.chosen.items()}
                return replace(self, chosen=chosen)._given(event)
            case events.PersonEvent():
                people = self.people.after(event, sender, in_game=self.state is not None)
                return replace(self, people=people)
            case events.Start():
                rules = self.table.game.read_rules(event.rules)
                cleared = self._cleared(event.people)
                begun = replace(cleared, games=self.games + 1, rules=rules, chosen={})
                return begun._with(self.table.game.start(event.players, rules), None)
            case events.ToLobby(seated):
                return self._cleared(seated)
        raise NotImplementedError(event)

    def _following_people(self) -> "Room":
        """A seat option means the first person to hold that seat, wherever they sit later."""
        seated = self.people.seated
        seats = {name: getattr(self.rules, name) for name in self.table.game.seat_options}
        holders = {name: seated[seat].id for name, seat in seats.items() if seat < len(seated)}
        room = replace(self, chosen={**holders, **self.chosen})
        return replace(room, rules=room.rules_for(seated))

    def _credited(self) -> People:
        if self.state is None or self.state.winner is None:
            return self.people
        return self.people.credited(self.state.winner)

    def _cleared(self, seated: tuple[int, ...]) -> "Room":
        people = self._credited().reseated(seated)
        return replace(self, people=people, state=None, waited_since={})

    def _given(self, event: events.GiveSeat) -> "Room":
        """The host could give any seat to a friend, so its secret stays behind.

        Its true owner remembers the secret. If a bot chose it, the bot plays on.
        """
        people = self.people.after(event, None, in_game=True)
        if self.state is None or self.state.game_over:
            return replace(self, people=people)
        seat = self.people.seat_of(event.person)
        assert seat is not None
        seen = self.state.view(seat)
        veiled = self.veiled if self.table.veil(seen) == seen else self.veiled | {seat}
        if seat in veiled and (level := self.bot_in(seat)):
            people = people.after(events.HandToBot(event.person, level), None, in_game=True)
        return replace(self, people=people, veiled=veiled)._with(self.state, seat)

    def _played(self, entry: Entry) -> "Room":
        assert self.state is not None
        action = entry.action
        seat = action.seat if isinstance(action, Move) else None
        if isinstance(action, Skip):
            seat = action.player  # the turn may come straight back to them
        room = self._with(self.state.apply(action), seat)
        if isinstance(action, Join):
            assert entry.latecomer is not None
            return replace(room, people=room.people.admitted(entry.latecomer))
        if isinstance(action, Remove):
            person = room.people.seated[action.player].id
            return replace(room, people=room.people.without(person, entry.sender, keep_seat=True))
        return room

    def _with(self, state: State, afresh: int | None) -> "Room":
        """`afresh` is a seat for which any waiting starts again."""
        waited_since = {
            seat: self.at if seat == afresh else self.waited_since.get(seat, self.at)
            for seat in state.waiting_for()
        }
        keepsakes = self.table.keepsakes(state, self.keepsakes)
        veiled = frozenset() if state.round_over else self.veiled
        return replace(
            self, state=state, waited_since=waited_since, keepsakes=keepsakes, veiled=veiled
        )
