"""The games that Boxnight knows."""

from boxnight.errors import MalformedError
from boxnight.game import Game
from boxnight.shut_the_box.rules import GAME as SHUT_THE_BOX
from boxnight.text import quote
from boxnight.whats_in_the_box.rules import GAME as WHATS_IN_THE_BOX

GAMES = {game.name: game for game in (SHUT_THE_BOX, WHATS_IN_THE_BOX)}


def find_game(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise MalformedError(f"There is no game {quote(name)}. Choose {' or '.join(GAMES)}.")
    return GAMES[name]
