"""What every store offers."""

from typing import NamedTuple, Protocol


class Row(NamedTuple):
    """One stored action. `action_id`, `action` and `private` are JSON text."""

    seq: int  # from 1 in each room, with no gaps
    game: int | None  # the game's number, from 1; None for what happens around the games
    at: float  # seconds since the epoch
    sender: int | None  # a person; None for the table itself
    action_id: str | None
    action: str  # as a spectator may see it
    private: str | None


class Store(Protocol):
    """Each method raises StoreError when the database fails. A write that returns is durable."""

    async def create_room(self, code: str, first: Row) -> int | None:
        """The new room's id, or None if the code is in use."""

    async def find_room(self, code: str) -> int | None: ...

    async def append(self, room: int, row: Row) -> bool:
        """False if another writer has taken this `seq`."""

    async def read(self, room: int, after: int = 0) -> list[Row]: ...

    async def read_game(self, room: int, game: int) -> list[Row]: ...

    async def close(self) -> None: ...
