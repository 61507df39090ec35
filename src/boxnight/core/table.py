"""What a game adds at a table, where there is chance, time, secrecy and bots."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from .bot import Bot, Level, as_request, blame
from .chance import Chance
from .errors import BoxnightError, MalformedError
from .game import Action, Game
from .text import quote

# Held while a table imports its slow modules, which it does late and in any thread. Two threads
# that come at one package from different sides would deadlock, and Python would raise in one.
IMPORTING = threading.Lock()


class Sitting(Struct, frozen=True):
    """A game in play, with what its table knows beyond the rules."""

    state: Any
    chance: Chance
    bots: tuple[bool, ...] = ()  # by seat
    keepsakes: frozenset[str] = frozenset()  # of this evening's finished rounds


class Query(NamedTuple):
    """A request that changes nothing and is not stored. It is answered off the event loop."""

    fields: dict[str, Any]
    seat: int | None
    sitting: Sitting
    opening: Any  # the state in which this game began
    actions: Sequence[Any]  # since then, secrets included
    scratch: dict[object, Any]  # for whatever is worth keeping until the game ends


class Reply(NamedTuple):
    to_asker: object
    to_table: object = None  # sent to every client as a "show"


class Table(ABC):
    game: ClassVar[Game]
    queries: Mapping[str, Callable[[Query], Reply]] = {}
    result_seconds: float = 5  # for which bots leave a round's result on show

    @abstractmethod
    def complete(self, sitting: Sitting, seat: int, request: dict[str, Any]) -> Action:
        """The action that a player's request stands for, with any dice thrown."""

    @abstractmethod
    def bot(self, level: Level, sitting: Sitting | None = None) -> Bot:
        """Called off the event loop."""

    def choice_of(self, bot: Bot, sitting: Sitting, seat: int) -> dict[str, Any]:
        state, chance = sitting.state, sitting.chance
        hides = any(do in state.legal(seat) for do in self.game.traits.secret)
        return bot.choose(state.view(seat), chance.secrets if hides else chance.bots)

    async def consult(self, sitting: Sitting, seat: int, choice: dict[str, Any]) -> dict[str, Any]:
        """A bot's choice after any outside advice. Only a live room asks, and it holds no lock."""
        return choice

    def move_of(self, bot: Bot, sitting: Sitting, seat: int, name: str) -> tuple[Action, Any]:
        """A bot's action, and the state after it. A refusal names the bot."""
        bots = tuple(is_bot or each == seat for each, is_bot in enumerate(sitting.bots))
        sitting = replace(sitting, bots=bots)
        choice = self.choice_of(bot, sitting, seat)
        try:
            action = self.complete(sitting, seat, as_request(choice))
            return action, sitting.state.apply(action)
        except BoxnightError as error:
            raise blame(name, seat, choice, error) from error

    def ways(self, state: Any, do: str, seat: int) -> Iterator[dict[str, Any]]:
        """The fields of each request for one kind of legal action."""
        yield {}

    def text(self, state: Any) -> list[str]:
        """What a spectator sees, as lines to print."""
        return []

    def svg(self, state: Any, headline: str) -> str | None:
        return None

    def html(self, state: Any, headline: str) -> str | None:
        return self.svg(state, headline)

    def warm_up(self) -> None:
        """Starts any slow loading in the background. Called whenever a room takes up the game."""
        return

    def is_slow(self, request: Mapping[str, Any]) -> bool:
        """Whether to complete this request off the event loop."""
        return False

    def hold(self, state: Any, action: Action) -> float:
        """Seconds for which the player's next action waits after this one."""
        return 0

    def patience(self, state: Any) -> float:
        """How many times the usual allowance the awaited move may take."""
        return 1

    def conceal(self, action: Action) -> Action:
        """What a spectator may know of `action` until its round is over."""
        return action

    def record_format(self, action: Action) -> int:
        """The oldest format of record that can hold `action`."""
        return 1

    def record_rules(self, rules: Any) -> tuple[int, dict[str, Any]]:
        """The oldest format of record that can hold `rules`, and their fields in that format."""
        return 1, to_builtins(rules)

    def veil(self, view: Any) -> Any:
        """A seat's view without its secret, for a phone that took the seat over in mid-round."""
        return view

    def hindsight(self, view: Any, later: Any) -> Any:
        """A view for a replay, without what the round's next view has had struck out."""
        return view

    def keepsakes(self, state: Any, earlier: frozenset[str]) -> frozenset[str]:
        """What the evening remembers, once it has come to this state."""
        return earlier

    def bot_may_step_in(self, state: Any, seat: int) -> bool:
        """False if a bot can take over from a person only in the next round."""
        return True

    def show(self, sitting: Sitting, seat: int) -> object:
        """What the table sees or hears while the bot in `seat` thinks. Called off the loop."""
        return None


class Tables(dict[str, Table]):
    """By the name of their game."""

    def add(self, table: Table) -> None:
        self[table.game.name] = table

    def find(self, name: object) -> Table:
        if not isinstance(name, str) or name not in self:
            raise MalformedError.of("no_such_game", given=quote(name), known=[*self])
        return self[name]


class Highlight(Struct, frozen=True):
    """A true thing to say of a finished game."""

    kind: str  # the pages have a sentence for each
    seats: tuple[int, ...]
    count: int


def best(
    kind: str, by_seat: Mapping[int, int], *, at_least: int = 1, fewest: bool = False
) -> list[Highlight]:
    """All who share the best figure, if it is worth a mention."""
    top = (min if fewest else max)(by_seat.values(), default=0)
    seats = tuple(sorted(seat for seat, count in by_seat.items() if count == top))
    return [Highlight(kind, seats, top)] if top >= at_least else []
