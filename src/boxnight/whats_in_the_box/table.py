"""What's in the Box? at a live table: typed words are bounded, and the secret is concealed."""

from typing import Any

from boxnight.errors import IllegalError
from boxnight.game import Action
from boxnight.table import Table
from boxnight.text import typed
from boxnight.whats_in_the_box.actions import Hide
from boxnight.whats_in_the_box.rules import GAME, State

_TYPED = {
    "thing": ("The name of a thing", 80),
    "picture": ("A picture", 16),
    "text": ("A question or a guess", 200),
}


class WhatsInTheBox(Table):
    game = GAME

    def complete(self, state: State, seat: int, request: dict[str, Any]) -> Action:
        if "hidden" in request:
            raise IllegalError('"hidden" belongs in records. Say what you hid, or leave it out.')
        words = {
            field: typed(request[field], what, limit)
            for field, (what, limit) in _TYPED.items()
            if request.get(field) is not None
        }
        return GAME.read_action({**request, **words, "seat": seat})

    def conceal(self, action: Action) -> Action:
        return Hide(action.seat, hidden=True) if isinstance(action, Hide) else action
