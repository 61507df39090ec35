"""What every store offers."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Protocol

from boxnight.core.errors import BoxnightError, StoreError
from .group_commit import GroupCommit

SCHEMA_VERSION = 2  # the tables of 1, with kinds of row that its release would call damage
PAGE = 2000  # rows that one read returns at most
LOCK_SECONDS = 2  # that a write waits for another program's lock


class Row(NamedTuple):
    """One stored action. `action_id`, `action` and `private` are JSON text."""

    seq: int  # from 1 in each room, with no gaps
    game: int | None  # the game's number, from 1; None for what happens around the games
    at: float  # seconds since the epoch
    sender: int | None  # a person; None for the table itself
    action_id: str | None
    action: str  # as a spectator may see it
    private: str | None


class Write(NamedTuple):
    room: int
    after: float  # the `at` of the row before these, which tells it from any other in its place
    rows: list[Row]


class DoubtError(StoreError):
    """A write that may or may not have been stored."""


class DamagedError(BoxnightError):
    """One room's log cannot be read. Other rooms are not affected."""


class DamagedDatabaseError(StoreError):
    """Damage to what all rooms share, which no new room and no waiting will get round."""


class Store(ABC):
    """Each method raises StoreError when the database fails. A write that returns is durable."""

    def __init__(self, largest_group: int) -> None:
        self.commits = GroupCommit(self._append_all, largest_group)

    async def append(self, room: int, after: float, rows: list[Row]) -> bool:
        """Stores a run of rows behind the row whose `at` is `after`.

        Stores none if their place is taken, or if the database no longer has that row.
        """
        return await self.commits.submit(Write(room, after, rows))

    @abstractmethod
    async def claim(self, address: str) -> None:
        """For the server at `address`, until closing. Refused if it cannot be shared."""

    @abstractmethod
    async def check(self) -> None:
        """Reads a little of everything that a new room would be added to."""

    @abstractmethod
    async def upgrade(self) -> None:
        """Raises an older schema to this release's. Due before any write, and not for reading."""

    @abstractmethod
    async def create_room(self, code: str, first: Row) -> int | None:
        """The new room's id, or None if the code is in use. A removed room's id is not reused."""

    @abstractmethod
    async def find_room(self, code: str) -> int | None: ...

    @abstractmethod
    async def rooms(self) -> list[tuple[int, str]]:
        """Each room's id and code."""

    @abstractmethod
    async def count_rooms(self) -> int: ...

    @abstractmethod
    async def read(self, room: int, after: int = 0, limit: int = PAGE) -> list[Row]: ...

    @abstractmethod
    async def remove_rooms(self, before: float, unjoined_before: float) -> int:
        """Removes rooms whose last row is older than `before`, and says how many.

        A room with nothing but its first row goes by `unjoined_before`.
        """

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _append_all(self, writes: list[Write]) -> list[bool | Exception]: ...


class Listener(Protocol):
    def moved(self, room: int, seq: int) -> None:
        """Another server has stored this row."""

    def heard(self, word: str) -> None:
        """Some server, perhaps this one, has announced this."""

    def missed(self) -> None:
        """Listening has begun or resumed, so anything may have happened unheard."""


class SharedStore(Store):
    """A store that other servers write to as well."""

    async def claim(self, address: str) -> None:
        return

    @abstractmethod
    async def listen(self, listener: Listener) -> None:
        """Runs until it is cancelled, through any loss of the database."""

    @abstractmethod
    async def announce(self, words: list[str]) -> None:
        """Tells every listening server, and stores nothing. A word has under 8,000 bytes."""


def check_version(version: int) -> None:
    if version > SCHEMA_VERSION:
        raise StoreError(
            f"a newer Boxnight made it (schema {version}, and this one reads up to "
            f"{SCHEMA_VERSION}). Upgrade Boxnight to open it"
        )
