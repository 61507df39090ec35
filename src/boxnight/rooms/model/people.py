"""Who is in a room: the seated, those who stand by, those who have gone, and the host."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from boxnight.core.bot import Level
from . import events
from .events import COLOURS

_GONE_KEPT = 32  # besides those who have won a game


class Person(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    colour: int
    bot: Level | None = None  # a computer player
    stand_in: Level | None = None  # a person whose seat a bot plays for now
    stand_in_from: int = 0  # the round
    wants_seat: bool = False
    claims: int | None = None  # whose seat they ask to have back
    turned_away: bool = False  # refused or removed, so that only the host can seat them
    left: bool = False  # their seat keeps its number until the game is put away
    won: int = 0  # games, not counting the one that is on the table

    @property
    def plays_next(self) -> bool:
        """Whether someone who stands is dealt into the next game without more ado."""
        return self.wants_seat and not self.turned_away and self.claims is None


class People(Struct, frozen=True):
    seated: tuple[Person, ...] = ()  # by seat
    standing: tuple[Person, ...] = ()
    gone: tuple[Person, ...] = ()  # left, and holding no seat's number
    host: int | None = None
    real_host: int | None = None  # who gets the role back on their return

    @property
    def everyone(self) -> tuple[Person, ...]:
        return tuple(person for person in (*self.seated, *self.standing) if not person.left)

    @property
    def remembered(self) -> tuple[Person, ...]:
        return (*self.seated, *self.standing, *self.gone)

    def find(self, person_id: int | None) -> Person | None:
        return next((person for person in self.everyone if person.id == person_id), None)

    def seat_of(self, person_id: int | None) -> int | None:
        for seat, person in enumerate(self.seated):
            if person.id == person_id and not person.left:
                return seat
        return None

    def lineup(self, seats: int) -> tuple[Person, ...]:
        """Who plays next: those who are still seated, then whoever waits and fits."""
        waiting = [person for person in self.standing if person.plays_next]
        return (*(person for person in self.seated if not person.left), *waiting)[:seats]

    def reseated(self, ids: Sequence[int]) -> "People":
        people = self._cleared(keep_seats=False)
        staying = tuple(replace(person, stand_in_from=0) for person in people.seated)
        people = replace(people, seated=staying)
        for person in self.standing:
            if person.id in ids:
                people = people.admitted(person.id)
        return people

    def credited(self, seat: int) -> "People":
        return self._changed(self.seated[seat].id, won=self.seated[seat].won + 1)

    def arrived(self, person_id: int, event: events.Arrive) -> "People":
        person = Person(
            person_id,
            event.name,
            colour=0,
            bot=event.bot,
            wants_seat=True,
            claims=event.claims,
            turned_away=event.turned_away,
        )
        people = replace(self, standing=(*self.standing, person))
        return (people.admitted(person_id) if event.seated else people)._with_a_host()

    def admitted(self, person_id: int) -> "People":
        (person,) = (person for person in self.standing if person.id == person_id)
        return self._seating(replace(person, colour=0), len(self.seated))

    def without(self, person_id: int, sender: int | None, *, keep_seat: bool) -> "People":
        removed = sender != person_id
        marked = self._changed(person_id, left=True, stand_in=None, turned_away=removed)
        return marked._cleared(keep_seats=keep_seat)._with_a_host()

    def after(self, event: events.PersonEvent, sender: int | None, *, in_game: bool) -> "People":
        match event:
            case events.Admit(person) if in_game:
                return self._changed(person, wants_seat=True, claims=None, turned_away=False)
            case events.Admit(person):
                return self.admitted(person)
            case events.TurnAway(person):
                return self._changed(person, wants_seat=False, claims=None, turned_away=True)
            case events.AskForSeat(person):
                return self._changed(person, wants_seat=True)
            case events.BringBack(person, seat):
                (back,) = (each for each in self.gone if each.id == person)
                return self._seating(back, seat)
            case events.Stand(person):
                return replace(
                    self,
                    seated=tuple(sat for sat in self.seated if sat.id != person),
                    standing=(*self.standing, *(sat for sat in self.seated if sat.id == person)),
                )
            case events.Leave(person):
                return self.without(person, sender, keep_seat=in_game)
            case events.PickColour(person, colour):
                return self._changed(person, colour=colour)
            case events.Rename(person, name):
                return self._changed(person, name=name)
            case events.MakeHost(person, until_return):
                real_host = self.real_host if until_return else person
                return replace(self, host=person, real_host=real_host)
            case events.HandToBot(person, level, from_round):
                return self._changed(person, stand_in=level, stand_in_from=from_round)
            case events.TakeSeatBack(person):
                return self._changed(person, stand_in=None, stand_in_from=0)
            case events.GiveSeat(person, newcomer):
                return self._merged(person, newcomer)
        raise NotImplementedError(event)

    def _seating(self, person: Person, seat: int) -> "People":
        free = set(range(COLOURS)) - {other.colour for other in self.seated}
        colour = person.colour if person.colour in free else min(free)
        sat = replace(
            person, colour=colour, wants_seat=False, claims=None, turned_away=False, left=False
        )
        others = self._forgetting(person.id)
        return replace(others, seated=(*self.seated[:seat], sat, *self.seated[seat:]))

    def _merged(self, person_id: int, newcomer: int) -> "People":
        """The two are one person, with the wins and the role of both."""
        won = sum(each.won for each in self.everyone if each.id in (person_id, newcomer))
        return replace(
            self._forgetting(newcomer)._changed(person_id, stand_in=None, stand_in_from=0, won=won),
            host=person_id if self.host == newcomer else self.host,
            real_host=person_id if self.real_host == newcomer else self.real_host,
        )

    def _cleared(self, *, keep_seats: bool) -> "People":
        """Those who have left are counted among the gone."""
        among = self.standing if keep_seats else (*self.seated, *self.standing)
        people = self
        for person in among:
            if person.left:
                people = replace(people._forgetting(person.id), gone=(*people.gone, person))
        earlier, latest = people.gone[:-_GONE_KEPT], people.gone[-_GONE_KEPT:]
        return replace(people, gone=(*(person for person in earlier if person.won), *latest))

    def _forgetting(self, person_id: int) -> "People":
        def others(people: tuple[Person, ...]) -> tuple[Person, ...]:
            return tuple(person for person in people if person.id != person_id)

        return replace(
            self, seated=others(self.seated), standing=others(self.standing), gone=others(self.gone)
        )

    def _changed(self, person_id: int, **changes: object) -> "People":
        def among(people: tuple[Person, ...]) -> tuple[Person, ...]:
            return tuple(replace(p, **changes) if p.id == person_id else p for p in people)

        return replace(self, seated=among(self.seated), standing=among(self.standing))

    def _with_a_host(self) -> "People":
        welcome_first = sorted(self.everyone, key=lambda person: person.turned_away)
        able = [person.id for person in welcome_first if not person.bot]
        heirs = [heir for heir in (self.host, self.real_host, *able) if heir in able]
        host = heirs[0] if heirs else None
        real_host = self.real_host if self.real_host in able else host
        return replace(self, host=host, real_host=real_host)
