"""What a game adds at a live table, where there is chance, time, secrecy and bots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from boxnight.core.bot import Bot, Level
from boxnight.core.game import Action, Game


class Sitting(NamedTuple):
    """A game in play, with what the room knows beyond the rules."""

    state: Any
    bots: tuple[bool, ...]  # by seat
    keepsakes: frozenset[str]  # of this evening's finished rounds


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
    queries: ClassVar[Mapping[str, Callable[[Query], Reply]]]
    result_seconds: ClassVar[float]  # for which bots leave a round's result on show

    @abstractmethod
    def complete(self, sitting: Sitting, seat: int, request: dict[str, Any]) -> Action:
        """The action that a player's request stands for, with any dice thrown."""

    @abstractmethod
    def bot(self, level: Level, sitting: Sitting) -> Bot:
        """Called off the event loop."""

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

    def veil(self, view: Any) -> Any:
        """A seat's view without its secret, for a phone that took the seat over in mid-round."""
        return view

    def hindsight(self, view: Any, later: Any) -> Any:
        """A view for a replay, without what the round's next view has had struck out."""
        return view

    def keepsake(self, state: Any) -> str | None:
        """What the evening remembers of a finished round."""
        return None

    def bot_may_step_in(self, state: Any, seat: int) -> bool:
        """False if a bot can take over from a person only in the next round."""
        return True

    def show(self, state: Any, seat: int) -> object:
        """What the table sees or hears while the bot in `seat` thinks. Called off the loop."""
        return None
