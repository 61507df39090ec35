"""What's in the Box? at a table: typed words are bounded, and the secret is concealed."""

import threading
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from boxnight.core.bot import Bot, Level
from boxnight.core.errors import IllegalError
from boxnight.core.game import Action
from boxnight.core.table import IMPORTING, Sitting, Table
from boxnight.core.text import QUESTION, THING, typed
from . import drawing, shaking
from .actions import Answer, Ask, AskToShake, Guess, Hide, Hint, Void
from .family import LazyResources
from .options import Rules
from .queries import queries_with
from .rules import GAME, State
from .view import Secret, View

if TYPE_CHECKING:
    from .opinions import Opinions

_TYPED = {
    "thing": THING,
    "picture": ("picture", 16),
    "text": QUESTION,
    "offer": QUESTION,
    "understood_as": ("reading", 1000),
}
_HINT = ("hint", QUESTION[1])
_WORKED_OUT = ("hidden", "known_as", "meaning", "clue", "unfair")
_SPOKEN = ("ask", "guess", "ask_to_shake", "ask_for_hint", "put_down")
_SINCE_FORMAT_2 = ("meaning", "unlisted", "sometimes", "close", "opinion")


class WhatsInTheBoxTable(Table):
    game = GAME
    result_seconds = 9
    text = staticmethod(drawing.text)
    svg = staticmethod(drawing.svg)
    html = staticmethod(drawing.html)

    def __init__(self, resources: LazyResources, opinions: "Opinions | None" = None) -> None:
        self.resources, self.queries = resources, queries_with(resources)
        self._opinions = opinions

    def complete(self, sitting: Sitting, seat: int, request: dict[str, Any]) -> Action:
        state: State = sitting.state
        if _speaks_for_guesser(sitting, seat, request):
            seat = state.questioning.turn
        if "opinion" in request and not any(sitting.bots[seat : seat + 1]):
            raise IllegalError.of("field_for_records", field="opinion")
        action = _read(seat, request)
        if request["do"] not in state.legal(seat):
            return action  # for the rules to refuse, in their words
        waiting = state.questioning.waiting
        match action:
            case Hide(thing=str(thing), unlisted=False):
                found = self.resources().reader.find_thing(thing)
                return replace(action, known_as=found.name if found else None)
            case Ask(text=str(text)) | Guess(text=str(text)):
                return replace(action, meaning=self.resources().reader.read(request["do"], text).id)
            case Hint(text=str(text)):
                return replace(action, meaning=self.resources().reader.read("ask", text).id)
            case AskToShake() if state.has_free_shake(seat):
                return replace(action, clue=shaking.clue(state, self.resources))
            case Answer(yes=yes) if waiting and waiting.kind == "shake":
                return replace(action, clue=shaking.clue(state, self.resources) if yes else None)
            case Answer(yes=False) if state.questioning.marble == 1:
                assert state.secret
                only_bots = all(sitting.bots[guesser] for guesser in state.questioning.guessers)
                return replace(action, unfair=only_bots and not state.secret.known_as)
        return action

    def is_slow(self, request: Mapping[str, Any]) -> bool:
        return request.get("do") in ("hide", "ask", "guess", "ask_to_shake", "answer", "hint")

    def warm_up(self) -> None:
        _load_once(self.resources)

    def bot(self, level: Level, sitting: Sitting | None = None) -> Bot:
        with IMPORTING:
            from .bots import Computer

        if sitting is None:
            return Computer(self.resources, level)
        people = not all(sitting.bots)
        return Computer(self.resources, level, beside_people=people, used=sitting.keepsakes)

    async def consult(self, sitting: Sitting, seat: int, choice: dict[str, Any]) -> dict[str, Any]:
        if self._opinions is None or choice.get("do") != "void":
            return choice
        return await self._opinions.at_a_table(sitting.state.view(seat), choice)

    def ways(self, state: State, do: str, seat: int) -> Iterator[dict[str, Any]]:
        waiting = state.questioning.waiting
        kind = waiting.kind if waiting else None
        if do == "answer":
            yield from ({"yes": True}, {"yes": False})
            if kind == "guess" and state.rules.hints:
                yield {"yes": False, "close": True}
        elif do == "void" and kind == "ask":
            yield from ({}, {"sometimes": True})
        elif do == "next_round" and state.keeper_chooses:
            yield from ({"stay": True}, {"stay": False})
        else:
            yield {}

    def patience(self, state: State) -> float:
        if state.secret is None:
            return 4  # finding something to hide may mean a walk round the house
        waiting = state.questioning.waiting
        return 2 if waiting and waiting.kind == "hint" else 1

    def conceal(self, action: Action) -> Action:
        if isinstance(action, Answer | AskToShake) and action.clue:
            return replace(action, clue=replace(action.clue, weight=None))
        return Hide(action.seat, hidden=True) if isinstance(action, Hide) else action

    def record_format(self, action: Action) -> int:
        parts = (action, getattr(action, "clue", None))
        newer = any(getattr(part, field, None) for part in parts for field in _SINCE_FORMAT_2)
        return 2 if newer else 1

    def record_rules(self, rules: Rules) -> tuple[int, dict[str, Any]]:
        _, fields = super().record_rules(rules)
        return (2, fields) if rules.hints else (1, {k: fields[k] for k in fields if k != "hints"})

    def veil(self, view: View) -> View:
        if view.secret is None or view.turn is None:
            return view
        return replace(view, secret=Secret(thing=None, idea_card=False, picture=None))

    def hindsight(self, view: View, later: View) -> View:
        struck = {said.number for said in later.exchanges if said.struck}
        exchanges = (s.without_words() if s.number in struck else s for s in view.exchanges)
        return replace(view, exchanges=tuple(exchanges))

    def keepsakes(self, state: State, earlier: frozenset[str]) -> frozenset[str]:
        name = state.secret.known_as if state.secret and state.round_over else None
        return earlier | {name} if name else earlier

    def bot_may_step_in(self, state: State, seat: int) -> bool:
        return seat != state.keeper or state.secret is None or state.round_over

    def show(self, sitting: Sitting, seat: int) -> object:
        holds = "put_down" in sitting.state.legal(seat)
        return shaking.shaken_by_a_bot(sitting, self.resources) if holds else None


def _speaks_for_guesser(sitting: Sitting, seat: int, request: dict[str, Any]) -> bool:
    """With a real box, the Keeper may enter what the person on turn has said or done aloud."""
    state: State = sitting.state
    if seat != state.keeper or not (state.secret and state.secret.real_box):
        return False
    wordless = request.get("do") in _SPOKEN and request.get("text") is None
    return wordless and not sitting.bots[state.questioning.turn]


def _read(seat: int, request: dict[str, Any]) -> Action:
    for field in _WORKED_OUT:
        if field in request:
            raise IllegalError.of("field_for_records", field=field)
    fields = _TYPED | {"text": _HINT} if request.get("do") == "hint" else _TYPED
    words = {
        field: typed(request[field], *limits)
        for field, limits in fields.items()
        if request.get(field) is not None
    }
    action = GAME.read_action({**request, **words, "seat": seat})
    if isinstance(action, Void):
        return replace(action, suggestions=tuple(typed(s, *QUESTION) for s in action.suggestions))
    return action


@cache
def _load_once(resources: LazyResources) -> None:
    def load() -> None:
        _ = resources().script, resources().knowledge.sounds
        resources().reader.warm_up()
        resources().load_model()

    threading.Thread(target=load, name="keeper", daemon=True).start()
