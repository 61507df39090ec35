"""How much one server holds, and for how long."""

from msgspec import Struct


class Limits(Struct, frozen=True):
    rooms: int = 100_000  # on the disk
    idle_rooms: int = 2_000  # in memory with nobody connected
    sockets: int = 10_000
    spectators: int = 200  # in a room
    sockets_a_person: int = 8
    actions_a_game: int = 100_000
    actions_a_room: int = 300_000
    idle_seconds: float = 300  # before a room with nobody connected leaves memory
    keep_days: float = 90  # after a room's last action; 0 for ever
    unjoined_days: float = 1
