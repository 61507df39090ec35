"""The games that Boxnight knows. Rooms, store and server find a game only here."""

from boxnight.core.errors import MalformedError
from boxnight.core.game import Game
from boxnight.core.table import Table
from boxnight.core.text import quote
from boxnight.shut_the_box.table import ShutTheBox
from boxnight.whats_in_the_box.table import WhatsInTheBox

TABLES: dict[str, Table] = {table.game.name: table for table in (ShutTheBox(), WhatsInTheBox())}


def find_table(name: object) -> Table:
    if not isinstance(name, str) or name not in TABLES:
        raise MalformedError.of("no_such_game", given=quote(name), known=[*TABLES])
    return TABLES[name]


def find_game(name: object) -> Game:
    return find_table(name).game
