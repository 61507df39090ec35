"""The rules of What's in the Box?, as a pure fold of actions into a state."""

from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from boxnight.errors import IllegalError
from boxnight.game import Game, by_tag
from boxnight.whats_in_the_box.actions import (
    Action,
    Answer,
    Ask,
    AskToShake,
    Guess,
    Hide,
    NextRound,
    PutDown,
    TakeBack,
    Void,
)
from boxnight.whats_in_the_box.options import Rules
from boxnight.whats_in_the_box.questioning import Questioning, begin
from boxnight.whats_in_the_box.view import Secret, Summary, View

NAME = "whats-in-the-box"
ACTIONS = by_tag(*get_args(Action))


class State(Struct, frozen=True):
    players: tuple[str, ...]
    rules: Rules
    questioning: Questioning
    shelves: tuple[tuple[Secret, ...], ...]
    round: int = 1
    secret: Secret | None = None
    before_answer: Questioning | None = None  # where taking back returns to
    actions: int = 0

    @property
    def keeper(self) -> int:
        return self.questioning.keeper

    @property
    def round_over(self) -> bool:
        return self.questioning.winner is not None

    @property
    def winner(self) -> int | None:
        full = [len(shelf) >= self.rules.things_to_win for shelf in self.shelves]
        return full.index(True) if any(full) else None

    @property
    def game_over(self) -> bool:
        return self.winner is not None

    def moment(self, seat: int) -> str:
        return str(self.actions)

    def apply(self, action: Action) -> "State":
        action.check_seat(self.players)
        if why := self._objection(action.seat, type(action)):
            raise IllegalError(why)
        return replace(self._play(action), actions=self.actions + 1)

    def view(self, seat: int | None) -> View:
        may_see = self.round_over or seat == self.keeper
        return View(
            seat=seat,
            rules=self.rules,
            can=() if seat is None else self._choices(seat),
            secret=self.secret if may_see else None,
            exchanges=self.questioning.exchanges,
            run=self.questioning.run,
            holding=self.questioning.holding,
            round_winner=self.questioning.winner,
            shelves=self.shelves,
        )

    def summary(self) -> Summary:
        return Summary(
            game=NAME,
            round=self.round,
            round_over=self.round_over,
            game_over=self.game_over,
            winner=self.winner,
            keeper=self.keeper,
            turn=None if self.secret is None or self.round_over else self.questioning.turn,
            marble=self.questioning.marble,
            cards=self.questioning.cards,
            things=tuple(len(shelf) for shelf in self.shelves),
        )

    def _choices(self, seat: int) -> tuple[str, ...]:
        return tuple(do for do, kind in ACTIONS.items() if not self._objection(seat, kind))

    def _objection(self, seat: int, kind: type) -> str | None:
        """Why `seat` may not take this kind of action now. It never depends on the secret."""
        if self.game_over:
            return "The game is over."
        if kind is NextRound:
            return self._objection_to_next_round(seat)
        if self.round_over:
            return "The round is over."
        if kind in (Hide, Answer, Void, TakeBack):
            return self._objection_to_keeper(seat, kind)
        return self._objection_to_guesser(seat, kind)

    def _objection_to_next_round(self, seat: int) -> str | None:
        if not self.round_over:
            return "This round is still being played."
        if self._keeper_chooses() and seat != self.keeper:
            return "The Keeper won, and chooses whether to keep the box."
        return None

    def _objection_to_keeper(self, seat: int, kind: type) -> str | None:
        waiting = self.questioning.waiting
        if seat != self.keeper:
            return "Only the Keeper can do that."
        if kind is Hide:
            return None if self.secret is None else "Something is already in the box."
        if kind is TakeBack:
            if self.before_answer is None:
                return "Only your latest answer to a question or a guess can be taken back, once."
            return "Answer the guess first." if waiting and waiting.kind == "guess" else None
        if waiting is None:
            return "Nobody is waiting for an answer."
        if kind is Void and waiting.kind == "shake":
            return "Say yes or no to a shake."
        return None

    def _objection_to_guesser(self, seat: int, kind: type) -> str | None:
        now = self.questioning
        if seat == self.keeper:
            return "You are the Keeper: the others do the asking."
        if self.secret is None:
            return "The Keeper has not hidden anything yet."
        if seat != now.turn:
            return "It is not your turn."
        if now.waiting:
            return "Wait for the Keeper's answer."
        if kind is PutDown:
            return None if now.holding else "You are not holding the box."
        if now.holding:
            return "You are holding the box. Put it down to end your turn."
        if kind is Guess and not now.cards[seat]:
            return 'You need a "?" card to guess. Three Yes answers in a row win one back.'
        if kind is AskToShake and now.shake_refused:
            return "The Keeper has already said no to a shake this turn."
        return None

    def _play(self, action: Action) -> "State":
        now = self.questioning
        match action:
            case Hide():
                return replace(self, secret=Secret(action.thing, action.idea_card, action.picture))
            case Ask():
                return replace(self, questioning=now.put("ask", action.text))
            case Guess():
                return replace(self, questioning=now.put("guess", action.text))
            case AskToShake():
                return replace(self, questioning=now.put("shake", None))
            case PutDown():
                return replace(self, questioning=now.pass_turn())
            case Void():
                return replace(self, questioning=now.void())
            case Answer():
                return self._answer(action.yes)
            case TakeBack():
                assert self.before_answer
                earlier = self.before_answer.amend(taken_back=True)
                return replace(self, questioning=earlier, before_answer=None)
            case NextRound():
                return self._next_round(action.stay)

    def _answer(self, yes: bool) -> "State":
        before, after = self.questioning, self.questioning.answer(yes)
        assert self.secret
        return replace(
            self,
            questioning=after,
            before_answer=None if before.exchanges[-1].kind == "shake" else before,
            shelves=tuple(
                (*shelf, self.secret) if seat == after.winner else shelf
                for seat, shelf in enumerate(self.shelves)
            ),
        )

    def _keeper_chooses(self) -> bool:
        return self.rules.keeper == "winner" and self.questioning.winner == self.keeper

    def _next_keeper(self, stay: bool) -> int:
        if self.rules.keeper == "rotate" or (self._keeper_chooses() and not stay):
            return (self.keeper + 1) % len(self.players)
        winner = self.questioning.winner
        return self.keeper if self.rules.keeper == "fixed" or winner is None else winner

    def _next_round(self, stay: bool) -> "State":
        fresh = begin(len(self.players), self._next_keeper(stay), self.rules.marble)
        return replace(
            self, questioning=fresh, round=self.round + 1, secret=None, before_answer=None
        )


def deal(players: tuple[str, ...], rules: Rules) -> State:
    if rules.first_keeper >= len(players):
        raise IllegalError(f"Nobody sits in seat {rules.first_keeper} to keep the box first.")
    questioning = begin(len(players), rules.first_keeper, rules.marble)
    return State(players, rules, questioning, shelves=((),) * len(players))


GAME = Game(
    name=NAME,
    title="What's in the Box?",
    seats=range(2, 14),
    rules=Rules,
    actions=ACTIONS,
    deal=deal,
)
