"""A room at one moment: a pure fold of its log."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from boxnight.bot import Level
from boxnight.game import Action, Join, Move, Remove, Rules, Skip, State
from boxnight.games import find_table
from boxnight.rooms import events
from boxnight.rooms.company import Company
from boxnight.table import Sitting, Table


class Entry(NamedTuple):
    """A row of the log, as the room understands it."""

    sender: int | None  # None for the table itself: its bots and timers
    action: Action
    token_hash: str | None = None  # of someone who arrives
    latecomer: int | None = None  # whom a Join seats


class Room(Struct, frozen=True):
    table: Table
    rules: Rules
    at: float  # of the latest row
    seq: int = 1
    company: Company = Company()
    timer: int = 0
    address: str | None = None
    games: int = 0  # how many have been started
    state: State | None = None  # None in the lobby
    waited_since: Mapping[int, float] = {}  # for each seat that play is waiting for
    won: Mapping[int, int] = {}  # games by person, not counting the one that is on the table
    keepsakes: frozenset[str] = frozenset()
    veiled: frozenset[int] = frozenset()  # seats that changed phones while they held a secret

    @classmethod
    def opened(cls, event: events.SetTable, at: float) -> "Room":
        table = find_table(event.game)
        return cls(table, table.game.read_rules(event.rules), at)

    @property
    def playing(self) -> bool:
        return self.state is not None and not self.state.game_over

    def moment(self, seat: int) -> str | None:
        return None if self.state is None else f"{self.games}.{self.state.moment(seat)}"

    def bot_in(self, seat: int) -> Level | None:
        """The level of the bot that plays this seat now, if one does."""
        person = self.company.seated[seat]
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
        bots = tuple(bool(self.bot_in(seat)) for seat in range(len(self.company.seated)))
        return Sitting(self.state, bots, self.keepsakes)

    def tally(self) -> Mapping[int, int]:
        """The evening's games won, by person."""
        if self.state is None or self.state.winner is None:
            return self.won
        winner = self.company.seated[self.state.winner].id
        return {**self.won, winner: self.won.get(winner, 0) + 1}

    def after(self, entry: Entry, at: float) -> "Room":
        """Who may do what was settled before the entry was made, so it is not asked again."""
        room = replace(self, seq=self.seq + 1, at=at)
        match event := entry.action:
            case events.SetTable():
                chosen = Room.opened(event, at)
                return replace(room, table=chosen.table, rules=chosen.rules)
            case events.SetTimer(seconds):
                return replace(
                    room, timer=seconds, waited_since=dict.fromkeys(room.waited_since, at)
                )
            case events.SetAddress(url):
                return replace(room, address=url)
            case events.Arrive():
                return replace(room, company=room.company.arrived(room.seq, event))
            case events.GiveSeat() if room.playing:
                return room._given(event)
            case events.PersonEvent():
                in_game = room.state is not None
                return replace(room, company=room.company.after(event, in_game=in_game))
            case events.Start():
                cleared = room._cleared(event.people)
                return replace(cleared, games=room.games + 1)._with(start(event), None)
            case events.ToLobby(people):
                return room._cleared(people)
        return room._played(entry)

    def _cleared(self, people: tuple[int, ...]) -> "Room":
        company = self.company.reseated(people)
        return replace(self, company=company, state=None, waited_since={}, won=self.tally())

    def _given(self, event: events.GiveSeat) -> "Room":
        """The host could give any seat to a friend, so its secret stays behind.

        Its true owner remembers the secret. If a bot chose it, the bot plays on.
        """
        seat = self.company.seat_of(event.person)
        assert self.state is not None and seat is not None
        seen = self.state.view(seat)
        veiled = self.veiled if self.table.veil(seen) == seen else self.veiled | {seat}
        company = self.company.after(event, in_game=True)
        if seat in veiled and (level := self.bot_in(seat)):
            company = company.after(events.HandToBot(event.person, level), in_game=True)
        return replace(self, company=company, veiled=veiled)._with(self.state, seat)

    def _played(self, entry: Entry) -> "Room":
        assert self.state is not None
        action = entry.action
        seat = action.seat if isinstance(action, Move) else None
        if isinstance(action, Skip):
            seat = action.player  # the turn may come straight back to them
        room = self._with(self.state.apply(action), seat)
        if isinstance(action, Join):
            assert entry.latecomer is not None
            return replace(room, company=room.company.admitted(entry.latecomer))
        if isinstance(action, Remove):
            person = room.company.seated[action.player].id
            return replace(room, company=room.company.without(person, keep_seat=True))
        return room

    def _with(self, state: State, afresh: int | None) -> "Room":
        """`afresh` is a seat for which any waiting starts again."""
        waited_since = {
            seat: self.at if seat == afresh else self.waited_since.get(seat, self.at)
            for seat in state.waiting_for()
        }
        keepsakes = self.keepsakes
        if state.round_over and (keepsake := self.table.keepsake(state)):
            keepsakes |= {keepsake}
        veiled = frozenset() if state.round_over else self.veiled
        return replace(
            self, state=state, waited_since=waited_since, keepsakes=keepsakes, veiled=veiled
        )


def start(event: events.Start) -> State:
    game = find_table(event.game).game
    return game.start(event.players, game.read_rules(event.rules))
