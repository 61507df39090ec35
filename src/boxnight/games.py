"""The only list of games. Rooms, the store and the server are handed it, and know none by name."""

from boxnight.core.table import Tables
from boxnight.shut_the_box.table import ShutTheBoxTable
from boxnight.whats_in_the_box.table import WhatsInTheBoxTable

TABLES = Tables()
TABLES.add(ShutTheBoxTable())
TABLES.add(WhatsInTheBoxTable())
