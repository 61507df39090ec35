"""The only list of games. Rooms, the store and the server are handed it, and know none by name."""

from boxnight.core.table import Tables
from boxnight.shut_the_box.table import ShutTheBoxTable
from boxnight.whats_in_the_box import family
from boxnight.whats_in_the_box.table import WhatsInTheBoxTable

WHATS_IN_THE_BOX = WhatsInTheBoxTable(family.resources)  # the API asks its Keeper too

TABLES = Tables()
TABLES.add(ShutTheBoxTable())
TABLES.add(WHATS_IN_THE_BOX)
