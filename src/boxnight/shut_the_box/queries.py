"""What a page may ask of a Shut the Box table. The solver is loaded at the first need."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from boxnight.errors import IllegalError
from boxnight.importing import IMPORTING
from boxnight.shut_the_box.actions import Action
from boxnight.shut_the_box.highlights import highlights
from boxnight.shut_the_box.rules import State
from boxnight.table import Query, Reply

if TYPE_CHECKING:
    from boxnight.shut_the_box.review import RoundReview


def _hints(query: Query) -> Reply:
    with IMPORTING:
        from boxnight.shut_the_box.coach import hints

    state: State = query.sitting.state
    people = {seat for seat, bot in enumerate(query.sitting.bots) if not bot} - {*state.removed}
    if not state.rules.coach and people != {query.seat}:
        raise IllegalError("The coach is off at this table.")
    return Reply(hints(state.view(query.seat)))


def _review_round(query: Query) -> Reply:
    *_, (start, actions) = _finished_rounds(query)
    seats = _reviewed(query, start, actions).seats
    return Reply(_own(query, seats))


def _review_game(query: Query) -> Reply:
    with IMPORTING:
        from boxnight.shut_the_box.review import review_game

    rounds = [_reviewed(query, *played) for played in _finished_rounds(query)]
    return Reply(_own(query, review_game(rounds).seats))


def _solitaire(query: Query) -> Reply:
    with IMPORTING:
        from boxnight.shut_the_box.solitaire import review_solitaire

    state: State = query.sitting.state
    if not state.solitaire:
        raise IllegalError("That is for a game of solitaire.")
    states = accumulate(query.actions, State.apply, initial=query.opening)
    rounds = len({seen.round for seen in states if seen.round_over and not seen.annulled})
    return Reply(review_solitaire(state.rules, rounds, state.wins[0]))


def _highlights(query: Query) -> Reply:
    return Reply(highlights(query.opening, query.actions))


def _finished_rounds(query: Query) -> Iterator[tuple[State, list[Action]]]:
    """Only between rounds: a review in mid-round would be a coach that the table has not agreed."""
    if not query.sitting.state.round_over:
        raise IllegalError("A round can be reviewed once it is over.")
    start = state = query.opening
    actions: list[Action] = []
    for action in query.actions:
        before, state = state, state.apply(action)
        if before.round_over:
            start, actions = state, []
            continue
        actions.append(action)
        if state.round_over:
            yield start, actions


def _reviewed(query: Query, start: State, actions: list[Action]) -> "RoundReview":
    with IMPORTING:
        from boxnight.shut_the_box.review import review_round

    key = ("review", start.round)
    if key not in query.scratch:
        query.scratch[key] = review_round(start, actions)
    review: RoundReview = query.scratch[key]
    return review


def _own(query: Query, seats: Sequence[object]) -> object:
    if query.seat is None or query.seat >= len(seats):
        raise IllegalError("You have not played a round to review.")
    return seats[query.seat]


QUERIES = {
    "hints": _hints,
    "review_round": _review_round,
    "review_game": _review_game,
    "solitaire": _solitaire,
    "highlights": _highlights,
}
