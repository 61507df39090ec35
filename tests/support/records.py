from boxnight.core import record
from boxnight.games import TABLES


def replay(data):
    return record.replay(data, TABLES)
