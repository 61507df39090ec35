"""The computer player of What's in the Box?, as Keeper and as guesser."""

from random import Random
from typing import Any

from boxnight.core.bot import Bot, Level
from boxnight.core.errors import MalformedError
from boxnight.core.text import quote
from boxnight.whats_in_the_box.guesser.levels import STYLES
from boxnight.whats_in_the_box.guesser.strategy import next_move
from boxnight.whats_in_the_box.keeper import shared_reader
from boxnight.whats_in_the_box.keeper.conduct import GIVING_UP, SHAKE_RULE, judge
from boxnight.whats_in_the_box.keeper.hiding import pick
from boxnight.whats_in_the_box.meaning.belief import Belief
from boxnight.whats_in_the_box.meaning.knowledge import knowledge_of
from boxnight.whats_in_the_box.meaning.repertoire import usual_repertoire
from boxnight.whats_in_the_box.view import View

__all__ = ["SHAKE_RULE", "Computer", "warm_up"]

_LETTERS_READ_A_SECOND = 20
_PAUSES = {"next_round": 8.0, "put_down": 4.0, "hide": 1.5}  # seconds


def warm_up() -> None:
    """Does the slow work of a process's first move: about a second."""
    knowledge = knowledge_of(shared_reader())
    usual_repertoire(knowledge)
    Belief(knowledge, ()).shake_bits()


class Computer(Bot):
    """`used` is the names of the things hidden earlier this evening."""

    def __init__(
        self, level: Level, *, beside_people: bool = False, used: frozenset[str] = frozenset()
    ) -> None:
        if level not in STYLES:
            raise MalformedError(f"There is no level {quote(level)}. Try {', '.join(STYLES)}.")
        self.level, self.beside_people, self.used = level, beside_people, used

    def choose(self, view: View, rng: Random) -> dict[str, Any]:
        if "next_round" in view.can:
            return {"do": "next_round"}
        reader = shared_reader()
        if "hide" in view.can:
            thing = pick(reader, self.level, view.rules.easy_things, self.used, rng)
            picture = thing.icon or None
            return {
                "do": "hide",
                "thing": thing.name,
                "idea_card": thing.idea_card,
                "picture": picture,
            }
        knowledge = knowledge_of(reader)
        if "answer" in view.can:
            return judge(view, knowledge)
        repertoire, style = usual_repertoire(knowledge), STYLES[self.level]
        move = next_move(view, knowledge, repertoire, style, rng, beside_people=self.beside_people)
        return move or {"do": "ask", "text": GIVING_UP}

    def thinking_seconds(self, view: View, rng: Random) -> float:
        """Beside people, long enough for them to read what was last said."""
        if not self.beside_people:
            return 0.3
        for do, seconds in _PAUSES.items():
            if do in view.can:
                return seconds
        if "answer" in view.can:
            # The same whatever the reply will be, or the wait would give it away.
            return 0.6
        last = view.exchanges[-1] if view.exchanges else None
        reading = min(4.0, len(last.text or "") / _LETTERS_READ_A_SECOND) if last else 0.0
        return 1.2 + reading + rng.uniform(0, 0.8)
