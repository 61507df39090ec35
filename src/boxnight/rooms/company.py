"""Who is in a room: the seated, those who stand by, and the host. Immutable."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from boxnight.bot import Level
from boxnight.rooms import events
from boxnight.rooms.events import COLOURS


class Person(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    colour: int
    bot: Level | None = None  # a computer player
    stand_in: Level | None = None  # a person whose seat a bot plays for now
    stand_in_from: int = 0  # the round
    wants_seat: bool = False
    left: bool = False  # their seat keeps its number until the game is put away


class Company(Struct, frozen=True):
    seated: tuple[Person, ...] = ()  # by seat
    standing: tuple[Person, ...] = ()
    host: int | None = None
    real_host: int | None = None  # who gets the role back on their return

    @property
    def everyone(self) -> tuple[Person, ...]:
        return tuple(person for person in (*self.seated, *self.standing) if not person.left)

    def find(self, person_id: int | None) -> Person | None:
        return next((person for person in self.everyone if person.id == person_id), None)

    def seat_of(self, person_id: int | None) -> int | None:
        for seat, person in enumerate(self.seated):
            if person.id == person_id and not person.left:
                return seat
        return None

    def lineup(self, seats: int) -> tuple[Person, ...]:
        """Who plays next: those who are still seated, then whoever waits and fits."""
        waiting = [person for person in self.standing if person.wants_seat]
        return (*(person for person in self.seated if not person.left), *waiting)[:seats]

    def reseated(self, ids: Sequence[int]) -> "Company":
        staying = tuple(
            replace(person, stand_in_from=0) for person in self.seated if person.id in ids
        )
        company = replace(self, seated=staying)
        for person in self.standing:
            if person.id in ids:
                company = company.admitted(person.id)
        return company

    def arrived(self, person_id: int, event: events.Arrive) -> "Company":
        person = Person(person_id, event.name, 0, event.bot, wants_seat=True)
        company = replace(self, standing=(*self.standing, person))
        return (company.admitted(person_id) if event.seated else company)._with_a_host()

    def admitted(self, person_id: int) -> "Company":
        (person,) = (person for person in self.standing if person.id == person_id)
        colour = min(set(range(COLOURS)) - {other.colour for other in self.seated})
        return replace(
            self,
            seated=(*self.seated, replace(person, colour=colour, wants_seat=False)),
            standing=tuple(other for other in self.standing if other is not person),
        )

    def without(self, person_id: int, *, keep_seat: bool) -> "Company":
        marked = self._changed(person_id, left=True, stand_in=None)
        return replace(
            marked,
            seated=tuple(person for person in marked.seated if keep_seat or not person.left),
            standing=tuple(person for person in marked.standing if not person.left),
        )._with_a_host()

    def after(self, event: events.PersonEvent, *, in_game: bool) -> "Company":
        match event:
            case events.Admit(person):
                return self.admitted(person)
            case events.Stand(person):
                return replace(
                    self,
                    seated=tuple(sat for sat in self.seated if sat.id != person),
                    standing=(*self.standing, *(sat for sat in self.seated if sat.id == person)),
                )
            case events.Leave(person):
                return self.without(person, keep_seat=in_game)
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
                back = self._changed(person, stand_in=None, stand_in_from=0)
                if self.host == newcomer:
                    back = replace(back, host=person)
                if self.real_host == newcomer:
                    back = replace(back, real_host=person)
                return back.without(newcomer, keep_seat=in_game)
        raise NotImplementedError(event)

    def _changed(self, person_id: int, **changes: object) -> "Company":
        def among(people: tuple[Person, ...]) -> tuple[Person, ...]:
            return tuple(replace(p, **changes) if p.id == person_id else p for p in people)

        return replace(self, seated=among(self.seated), standing=among(self.standing))

    def _with_a_host(self) -> "Company":
        people = [person.id for person in self.everyone if not person.bot]
        heirs = [heir for heir in (self.host, self.real_host, *people) if heir in people]
        host = heirs[0] if heirs else None
        real_host = self.real_host if self.real_host in people else host
        return replace(self, host=host, real_host=real_host)
