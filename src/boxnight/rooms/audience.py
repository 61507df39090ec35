"""The clients that are connected to a room, and telling them things."""

from typing import Protocol

from boxnight.rooms import messages
from boxnight.rooms.room import Room


class Client(Protocol):
    person: int | None  # None for a spectator
    is_screen: bool  # the shared screen

    def send(self, message: bytes) -> None:
        """Queues a message without waiting, so that a slow client delays nobody."""


class Audience:
    def __init__(self) -> None:
        self._clients: set[Client] = set()

    def __len__(self) -> int:
        return len(self._clients)

    def here(self) -> set[int]:
        return {client.person for client in self._clients if client.person is not None}

    def add(self, client: Client, room: Room) -> None:
        self._clients.add(client)
        client.send(messages.Views(room).of(client.person))
        if _counts(client):
            self.tell(self._presence())
        else:
            client.send(self._presence())

    def discard(self, client: Client) -> None:
        self._clients.discard(client)
        if _counts(client):
            self.tell(self._presence())

    def hand_over(self, person: int, newcomer: int) -> None:
        """The newcomer's sockets become this person's, whose old ones can only watch."""
        for client in self._clients:
            if client.person in (person, newcomer):
                client.person = person if client.person == newcomer else None
        self.tell(self._presence())

    def tell(self, message: bytes) -> None:
        for client in self._clients:
            client.send(message)

    def tell_views(self, room: Room) -> None:
        views = messages.Views(room)
        encoded: dict[int | None, bytes] = {}
        for client in self._clients:
            if client.person not in encoded:
                encoded[client.person] = views.of(client.person)
            client.send(encoded[client.person])

    def _presence(self) -> bytes:
        return messages.presence(self.here(), any(client.is_screen for client in self._clients))


def _counts(client: Client) -> bool:
    return client.person is not None or client.is_screen
