"""Why a player may not do something now. No objection depends on what is in the box."""

from typing import TYPE_CHECKING

from boxnight.whats_in_the_box.actions import (
    Answer,
    AskToShake,
    Guess,
    Hide,
    NextRound,
    PutDown,
    TakeBack,
    Void,
)

if TYPE_CHECKING:
    from boxnight.whats_in_the_box.rules import State


def objection(state: "State", seat: int, kind: type) -> str | None:
    if state.game_over:
        return "The game is over."
    if seat in state.removed:
        return "You have left the game."
    if kind is NextRound:
        return _to_next_round(state, seat)
    if state.round_over:
        return "The round is over."
    if kind in (Hide, Answer, Void, TakeBack):
        return _to_keeper(state, seat, kind)
    return _to_guesser(state, seat, kind)


def _to_next_round(state: "State", seat: int) -> str | None:
    if not state.round_over:
        return "This round is still being played."
    if state.keeper_chooses and seat != state.keeper:
        return "The Keeper won, and chooses whether to keep the box."
    return None


def _to_keeper(state: "State", seat: int, kind: type) -> str | None:
    waiting = state.questioning.waiting
    if seat != state.keeper:
        return "Only the Keeper can do that."
    if kind is Hide:
        return None if state.secret is None else "Something is already in the box."
    if kind is TakeBack:
        if state.before_answer is None:
            return "Only your latest answer to a question or a guess can be taken back, once."
        return "Answer the guess first." if waiting and waiting.kind == "guess" else None
    if waiting is None:
        return "Nobody is waiting for an answer."
    if kind is Void and waiting.kind == "shake":
        return "Say yes or no to a shake."
    return None


def _to_guesser(state: "State", seat: int, kind: type) -> str | None:
    now = state.questioning
    if seat == state.keeper:
        return "You are the Keeper: the others do the asking."
    if seat in now.out:
        return "You play from the next round."
    if state.secret is None:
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
