"""People come and go: what the host's and the timers' actions do to a game."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from boxnight.core.errors import IllegalError
from boxnight.core.game import Annul, End, Join, Remove, Skip, check_seat
from boxnight.whats_in_the_box.actions import Award, HostAction, Strike
from boxnight.whats_in_the_box.view import WhyAnnulled

if TYPE_CHECKING:
    from boxnight.whats_in_the_box.rules import State

SEATS = range(2, 14)


def rule(state: "State", action: HostAction) -> "State":
    # A wrong No may be what won the game, so the last round can be awarded too.
    if state.ended or (state.game_over and not isinstance(action, Award | Strike)):
        raise IllegalError("The game is over.")
    if isinstance(action, Skip | Remove | Award):
        check_seat(action.player, state.players, state.removed)
    match action:
        case Skip(player):
            return _skip(state, player)
        case Remove(player):
            return _remove(state, player)
        case Join(name):
            return _join(state, name)
        case Annul():
            return _annul(state, "host")
        case End():
            return _end(state, "host")
        case Award(player):
            return _award(state, player)
        case Strike(number):
            return _strike(state, number)


def _skip(state: "State", player: int) -> "State":
    if state.keeper_chooses and player == state.keeper:
        return replace(state, box_passes=True)
    if player == state.keeper or state.round_over:
        return _annul(state, "keeper_skipped")
    if player != state.turn:
        raise IllegalError("It is not that player's turn.")
    return replace(state, questioning=state.questioning.pass_turn(), before_answer=None)


def _remove(state: "State", player: int) -> "State":
    left = replace(
        state,
        questioning=state.questioning.without(player),
        removed=tuple(sorted((*state.removed, player))),
        before_answer=None,
        box_passes=state.box_passes or player == state.keeper,
    )
    if len(left.players) - len(left.removed) < SEATS[0]:
        return _end(left, "player_left")
    playable = player != state.keeper and left.questioning.guessers
    return left if playable or left.round_over else _annul(left, "player_left")


def _join(state: "State", name: str) -> "State":
    if len(state.players) == SEATS[-1]:
        raise IllegalError(f"All {SEATS[-1]} seats of this game are taken.")
    return replace(
        state,
        players=(*state.players, name),
        shelves=(*state.shelves, ()),
        questioning=state.questioning.with_latecomer(),
        before_answer=state.before_answer and state.before_answer.with_latecomer(),
    )


def _annul(state: "State", why: WhyAnnulled) -> "State":
    if state.round_over:
        raise IllegalError("The round is over.")
    return replace(state, questioning=state.questioning.annul(why))


def _end(state: "State", why: WhyAnnulled) -> "State":
    return replace(state if state.round_over else _annul(state, why), ended=True)


def _award(state: "State", player: int) -> "State":
    now = state.questioning
    if not state.round_over:
        raise IllegalError("A round can be awarded once it is over.")
    if player == now.winner:
        raise IllegalError("That player has won the round already.")
    if player not in now.told_no:
        raise IllegalError("A round can go only to a guesser who was told No.")
    shelves = tuple(
        shelf[:-1] if seat == now.winner else shelf for seat, shelf in enumerate(state.shelves)
    )
    return replace(state, shelves=shelves).settled(replace(now, winner=player, why_annulled=None))


def _strike(state: "State", number: int) -> "State":
    if not any(said.number == number and said.text for said in state.questioning.exchanges):
        raise IllegalError("There is no such line to hide.")
    return replace(
        state,
        questioning=state.questioning.strike(number),
        before_answer=state.before_answer and state.before_answer.strike(number),
    )
