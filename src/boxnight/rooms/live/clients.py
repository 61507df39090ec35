"""The clients that are connected to a room, and telling them things."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from boxnight.core.errors import BusyError
from ..limits import Limits
from ..model.room import Room
from . import messages


class Client(Protocol):
    person: int | None  # None for a spectator
    is_screen: bool  # the shared screen

    def send(self, message: bytes) -> None:
        """Queues a message without waiting, so that a slow client delays nobody."""

    def hang_up(self) -> None: ...


class Presence(NamedTuple):
    anyone: bool = False  # a spectator counts
    people: frozenset[int] = frozenset()
    screen: bool = False

    def beside(self, other: "Presence") -> "Presence":
        return Presence(
            self.anyone or other.anyone, self.people | other.people, self.screen or other.screen
        )


class Clients:
    def __init__(self, limits: Limits) -> None:
        self.local = Presence()
        self.everywhere = Presence()  # at this server and at others
        self.on_change: Callable[[], None] = lambda: None  # of `local`
        self._limits = limits
        self._clients: list[Client] = []  # oldest first
        self._elsewhere = Presence()

    def __len__(self) -> int:
        return len(self._clients)

    def here(self) -> frozenset[int]:
        return self.everywhere.people

    def add(self, client: Client, room: Room) -> None:
        alike = [other for other in self._clients if other.person == client.person]
        if client.person is None and len(alike) >= self._limits.spectators:
            raise BusyError.of("too_many_spectators", most=self._limits.spectators)
        client.send(messages.Views(room).of(client.person))
        if client.person is not None and len(alike) >= self._limits.sockets_a_person:
            # Most likely a phone's socket from before it slept.
            self._clients.remove(alike[0])
            alike[0].hang_up()
        self._clients.append(client)
        if not self._count():
            client.send(self._presence())

    def discard(self, client: Client) -> None:
        if client in self._clients:
            self._clients.remove(client)
            self._count()

    def dismiss(self) -> None:
        for client in self._clients:
            client.hang_up()

    def set_elsewhere(self, presence: Presence) -> None:
        self._elsewhere = presence
        self._count()

    def hand_over(self, person: int, newcomer: int) -> None:
        """The newcomer's sockets become this person's, whose old ones can only watch."""
        for client in self._clients:
            if client.person in (person, newcomer):
                client.person = person if client.person == newcomer else None
        self._count()

    def tell(self, message: bytes) -> None:
        for client in self._clients:
            client.send(message)

    def tell_views(self, room: Room) -> None:
        if not self._clients:
            return
        views = messages.Views(room)
        encoded: dict[int | None, bytes] = {}
        for client in self._clients:
            if client.person not in encoded:
                encoded[client.person] = views.of(client.person)
            client.send(encoded[client.person])

    def _count(self) -> bool:
        """Tells everyone who is here if that has changed, and says whether it had."""
        people = frozenset(c.person for c in self._clients if c.person is not None)
        local = Presence(bool(self._clients), people, any(c.is_screen for c in self._clients))
        if local != self.local:
            self.local = local
            self.on_change()
        before, self.everywhere = self.everywhere, local.beside(self._elsewhere)
        changed = (before.people, before.screen) != (self.here(), self.everywhere.screen)
        if changed:
            self.tell(self._presence())
        return changed

    def _presence(self) -> bytes:
        return messages.presence(self.here(), self.everywhere.screen)
