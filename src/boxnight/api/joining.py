"""A seat at a live table for a bot. The network library is loaded only when one is taken."""

from random import Random
from typing import NamedTuple

from boxnight import shut_the_box, whats_in_the_box
from boxnight.core.bot import Bot
from boxnight.core.errors import MalformedError


class Outcome(NamedTuple):
    """The bot's seat, and how the game ended."""

    seat: int
    summary: shut_the_box.Summary | whats_in_the_box.Summary


async def join(
    link: str, bot: Bot, name: str | None = None, *, start_with: int = 2, seed: int | None = None
) -> Outcome:
    """Seat a bot in the room at `link`, play one game, and leave.

    A lost connection is tried again for a minute, and then raises ConnectionError. A bot that
    sits down first is the host: it starts the game once `start_with` players are seated.
    """
    from .connection import Connection
    from .remote_bot import RemoteBot

    if not isinstance(bot, Bot):
        raise MalformedError("A bot is an instance of a subclass of boxnight.Bot.")
    async with Connection(link) as connection:
        await connection.sit(type(bot).__name__ if name is None else name)
        return Outcome(*await RemoteBot(connection, bot, Random(seed), start_with).play())
