"""The computer player, as Keeper and as guesser. It puts what they decide into words."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from boxnight.core.bot import Bot, Level
from boxnight.core.errors import MalformedError
from boxnight.core.text import quote
from .guesser.levels import STYLES
from .guesser.strategy import next_move
from .keeper.conduct import allows_shake, judge
from .keeper.hiding import pick
from .keeper.hints import is_close
from .language.en.wording import GIVING_UP
from .meaning.readings import UNKNOWN, Named
from .resources import Resources
from .view import View

_LETTERS_READ_A_SECOND = 20
_PAUSES = {"next_round": 8.0, "put_down": 4.0, "hide": 1.5}  # seconds


@dataclass(eq=False)
class Computer(Bot):
    resources: Callable[[], Resources]
    level: Level
    beside_people: bool = False
    used: frozenset[str] = frozenset()  # the things hidden earlier this evening

    def __post_init__(self) -> None:
        if self.level not in STYLES:
            raise MalformedError(f"There is no level {quote(self.level)}. Try {', '.join(STYLES)}.")

    def choose(self, view: View, rng: Random) -> dict[str, Any]:
        if "next_round" in view.can:
            return {"do": "next_round"}
        resources = self.resources()
        if "hide" in view.can:
            thing = pick(resources.catalogue, self.level, view.rules.easy_things, self.used, rng)
            shown = {"idea_card": thing.idea_card, "picture": thing.icon or None}
            return {"do": "hide", "thing": thing.name, **shown}
        view = resources.with_ids(view)
        if "hint" in view.can:
            ideas = resources.hint_ideas(view)
            return {"do": "hint", "text": ideas[0]} if ideas else {"do": "void", "why": "unsure"}
        if "answer" in view.can:
            return _reply(view, resources)
        move = next_move(view, resources.script, STYLES[self.level], rng, self.beside_people)
        return move or {"do": "ask", "text": GIVING_UP}

    def thinking_seconds(self, view: View, rng: Random) -> float:
        """Beside people, long enough for them to read what was last said."""
        if not self.beside_people:
            return 0.3
        for do, seconds in _PAUSES.items():
            if do in view.can:
                return seconds
        if "void" in view.can or "answer" in view.can:
            # The same whatever the reply will be, or the wait would give it away.
            return 0.6
        last = view.exchanges[-1] if view.exchanges else None
        reading = min(4.0, len(last.text or "") / _LETTERS_READ_A_SECOND) if last else 0.0
        return 1.2 + reading + rng.uniform(0, 0.8)


def _reply(view: View, resources: Resources) -> dict[str, Any]:
    waiting, reader, secret = view.exchanges[-1], resources.reader, view.secret
    if waiting.kind == "shake":
        return {"do": "answer", "yes": allows_shake(view)}
    reading = reader.meanings.find(waiting.meaning or "") or UNKNOWN
    assert secret
    # A Keeper that took over from a person may have only the name of the thing.
    hidden = resources.catalogue.find(secret.known_as or "") or reader.read(
        "guess", secret.thing or ""
    )
    near = reader.near(waiting.text or "") if reading == UNKNOWN else []
    reply = judge(view, reading, hidden, resources.script.repertoire, near)
    fields: dict[str, Any] = {"understood_as": reader.wording.of(reading)}
    if isinstance(reply, bool):
        if view.rules.hints and not reply and isinstance(reading, Named):
            fields["close"] = is_close(reading, hidden, resources.knowledge) or None
        return _given({"do": "answer", "yes": reply, **fields})
    if reply.sometimes:
        fields["sometimes"] = True
    elif reply.why == "unsure":
        fields["understood_as"] = reader.mended(waiting.text or "")
    if isinstance(reading, Named):
        fields["offer"] = reading.guess
    if reply.suggestions:
        fields["suggestions"] = [*map(reader.wording.question, reply.suggestions)]
    return _given({"do": "void", "why": reply.why, **fields})


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, "")}
