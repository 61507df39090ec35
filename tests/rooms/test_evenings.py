"""People come and go at random through whole evenings, and nothing points at the wrong one."""

import contextlib
from collections import Counter
from random import Random

import pytest

from boxnight.core import record
from boxnight.core.chance import Chance
from boxnight.core.errors import BoxnightError
from boxnight.core.game import Skip
from boxnight.games import TABLES
from boxnight.rooms.log import rows
from boxnight.rooms.log.index import Index
from boxnight.rooms.model import events, requests, seating, setting_up
from boxnight.rooms.model import people as people_module
from boxnight.rooms.model.room import Entry, Room
from boxnight.whats_in_the_box import table as keeper_table
from tests.rooms.playing import SHUT, WHATS
from tests.support.records import replay

QUICK = {SHUT: {"rounds": 1, "tiles": 6}, WHATS: {"things_to_win": 1, "marble": 2}}
STEPS = 250


class Evening:
    """A room, and beside it what anyone at the table could have noted on paper."""

    def __init__(self, seed):
        self.rng = Random(seed)
        game = self.rng.choice([SHUT, WHATS])
        self.chance = Chance.seeded(seed)
        self.log = [rows.first_row(setting_up.table_for(TABLES[game].game, QUICK[game]))]
        self.index = Index(rows.opened(self.log[0], TABLES, self.chance))
        self.wins = Counter()  # by person, of the games that have been put away
        self.first_keeper = None
        self.unwelcome = set()  # whom the host has refused or removed, and not let in since
        self.removed = set()
        self.seen = Counter()

    @property
    def room(self) -> Room:
        return self.index.room

    @property
    def host(self):
        return self.room.people.host

    @property
    def winner(self):
        seat = self.room.state and self.room.state.winner
        return None if seat is None else self.room.people.seated[seat].id

    def store(self, entry):
        before, winner = self.room, self.winner
        after = before.after(entry, 0)
        self.log.append(rows.to_row(after, entry, None))
        self.index.add(after, entry, None)
        self.seen[type(entry.action).__name__] += 1
        if isinstance(entry.action, events.Start | events.ToLobby) and winner:
            self.wins[winner] += 1
        if isinstance(entry.action, events.Start):
            self.check_start(entry.action)

    def send(self, sender, do, **fields):
        """Whether it was done. A refusal is fine, and any other exception is not."""
        with contextlib.suppress(BoxnightError):
            self.store(requests.decide(self.room, sender, {"do": do, **fields}))
            return True
        return False

    def someone(self, among=None):
        people = self.room.people.everyone if among is None else among
        return self.rng.choice([person.id for person in people] or [None])

    def arrive(self):
        was = self.rng.choice([None, None, self.someone(self.room.people.remembered)])
        with contextlib.suppress(BoxnightError):
            self.store(seating.arrive(self.room, f"Guest {self.room.seq}", "token", was))
            if was in self.removed:
                self.unwelcome.add(self.room.seq)

    def leave(self):
        self.send(person := self.someone(), "leave", person=person)

    def remove(self):
        host, person = self.host, self.someone()
        is_bot = person and self.room.people.find(person).bot
        if person != host and self.send(host, "leave", person=person) and not is_bot:
            self.removed = {person}  # the room forgets the earlier ones in time

    def undo_removal(self):
        person = self.someone(self.room.people.gone)
        if self.send(self.host, "bring_back", person=person, to_seat=self.rng.randrange(14)):
            self.removed.discard(person)
            self.unwelcome.discard(person)

    def answer_a_latecomer(self):
        person = self.someone(self.room.people.standing)
        do = self.rng.choice(["admit", "turn_away"])
        if self.send(self.host, do, person=person):
            (self.unwelcome.discard if do == "admit" else self.unwelcome.add)(person)

    def try_to_sit(self):
        person = self.someone(self.room.people.standing)
        do = self.rng.choice(["admit", "ask_for_seat"])
        if self.send(person, do, person=person) and do == "admit" and person == self.host:
            self.unwelcome.discard(person)

    def change_a_seat(self):
        do = self.rng.choice(["hand_to_bot", "take_seat_back", "stand", "make_host"])
        person = self.someone()
        self.send(self.rng.choice([person, self.host]), do, person=person)

    def add_a_bot(self):
        self.send(self.host, "add_bot", level="easy")

    def swap_phones(self):
        person, newcomer = self.someone(self.room.people.seated), self.someone()
        if self.send(self.host, "give_seat", person=person, newcomer=newcomer):
            self.wins[person] += self.wins.pop(newcomer, 0)
            if self.first_keeper == newcomer:
                self.first_keeper = person

    def choose(self):
        """The host taps a name, and someone may leave before the tap arrives."""
        game, seated = self.rng.choice([SHUT, WHATS, WHATS]), self.room.people.seated
        people = [person.id for person in seated]
        seat = self.rng.randrange(len(people) or 1)
        rules = QUICK[game] | ({"first_keeper": seat} if game == WHATS else {})
        if self.rng.random() < 0.3:
            self.leave()
        if self.send(self.host, "set_table", game=game, rules=rules, people=people):
            chosen = people[seat] if game == WHATS and people else None
            self.first_keeper = chosen if self.room.people.seat_of(chosen) is not None else None

    def move_on(self):
        self.send(self.host, self.rng.choice(["start", "start", "to_lobby", "end", "annul"]))

    def play(self):
        for _ in range(self.rng.randrange(12)):
            state = self.room.state
            moves = (
                [(s, do) for s in range(len(state.players)) for do in state.legal(s)]
                if state
                else []
            )
            if not moves:
                return
            seat, do = self.rng.choice(moves)
            request = {"do": do}
            if do == "flip":
                request["tiles"] = self.rng.choice(state.view(seat).flips)
            if do == "answer":
                request["yes"] = self.rng.random() < 0.5
            self.store(Entry(None, requests.move(self.room, seat, request, None)))

    def time_out(self):
        if self.room.waited_since:
            self.store(Entry(None, Skip(self.rng.choice(list(self.room.waited_since)))))

    def step(self):
        often = [self.arrive, self.move_on, self.play, self.choose, self.answer_a_latecomer]
        seldom = [self.leave, self.remove, self.undo_removal, self.try_to_sit, self.change_a_seat]
        self.rng.choice(
            [*often, *often, *seldom, self.add_a_bot, self.swap_phones, self.time_out]
        )()

    def check_start(self, start):
        if start.game == WHATS:
            keeper = start.people[self.room.state.keeper]
            assert keeper == self.first_keeper or self.first_keeper not in start.people
            self.seen["followed"] += keeper == self.first_keeper and self.room.state.keeper > 0
            self.first_keeper = keeper

    def check(self):
        people = self.room.people
        assert self.room.tally() == +(self.wins + Counter([self.winner] if self.winner else []))
        assert set(self.room.tally()) <= {person.id for person in people.remembered}
        assert all(people.seat_of(person) is None for person in self.unwelcome)
        assert len({person.colour for person in people.seated}) == len(people.seated)
        if any(not person.bot for person in people.everyone):
            self.check_that_the_host_can_go_on()

    def check_that_the_host_can_go_on(self):
        """Each of these raises if it is refused. Nothing is stored."""

        def after(room, do):
            return room.after(requests.decide(room, self.host, {"do": do}), 0)

        room, seats = self.room, self.room.table.game.seats
        assert not room.people.find(self.host).bot
        if room.playing:
            room = after(room, "end")
        if len(room.people.lineup(seats[-1])) < seats[0] and room.state:
            room = after(room, "to_lobby")
        while len(room.people.lineup(seats[-1])) < seats[0]:
            room = after(room, "add_bot")
        assert after(after(room, "start"), "end").state.game_over

    def check_the_log(self):
        """After a restart it is the same room, and each game's record replays."""
        room = rows.opened(self.log[0], TABLES, self.chance)
        for row in self.log[1:]:
            room = room.after(rows.to_entry(room, row), row.at)
        assert room == self.room
        for game in range(1, room.games + 1):
            first, *rest = (row for row in self.log if row.game == game)
            table, opening = rows.dealt(TABLES, first, struck := self.index.struck_names)
            actions = [rows.played(table.game, row, struck) for row in rest]
            public = "".join(record.lines(table, opening, actions))
            assert replay(public.encode()).game_over or game == room.games


@pytest.mark.parametrize("seeds", [range(first, first + 15) for first in range(0, 60, 15)])
def test_the_host_can_always_go_on_and_choices_and_wins_follow_people(seeds, monkeypatch):
    monkeypatch.setattr(keeper_table.shaking, "clue", lambda *_: None)
    monkeypatch.setattr(people_module, "_GONE_KEPT", 3)
    seen = Counter()
    for seed in seeds:
        evening = Evening(seed)
        for _ in range(STEPS):
            evening.step()
            evening.check()
        evening.check_the_log()
        seen += evening.seen
        seen["winner gone"] += any(person.won for person in evening.room.people.gone)
    wanted = "Start Join Remove Leave GiveSeat HandToBot TurnAway BringBack followed"
    assert all(seen[each] for each in [*wanted.split(), "winner gone"]), seen
