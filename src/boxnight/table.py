"""What a game adds at a live table, where there is chance, time and secrecy."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from boxnight.game import Action, Game


class Table(ABC):
    game: ClassVar[Game]

    @abstractmethod
    def complete(self, state: Any, seat: int, request: dict[str, Any]) -> Action:
        """The action that a player's request stands for, with any dice thrown."""

    def hold(self, state: Any, action: Action) -> float:
        """Seconds for which the player's next action waits after this one."""
        return 0

    def conceal(self, action: Action) -> Action:
        """What a spectator may know of `action` until its round is over."""
        return action
