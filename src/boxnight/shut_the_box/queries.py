"""What a page may ask of a Shut the Box table. The solver is loaded at the first need."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Struct, structs

from boxnight.core.errors import IllegalError
from boxnight.core.table import IMPORTING, Query, Reply
from boxnight.core.validation import between, read_struct
from .actions import Action
from .highlights import highlights
from .rules import State


class _Portion(Struct, frozen=True):
    """A room's queries take turns, so a page has a long game reviewed a few rounds at a time."""

    at_most: Annotated[int, between(1, 1000)] = 0  # more rounds; 0: all that are left


class _Round(NamedTuple):
    start: State
    actions: Sequence[Action]
    annulled: bool


def _hints(query: Query) -> Reply:
    with IMPORTING:
        from .analysis.coach import hints

    state: State = query.sitting.state
    people = {seat for seat, bot in enumerate(query.sitting.bots) if not bot} - {*state.removed}
    if not state.rules.coach and people != {query.seat}:
        raise IllegalError.of("coach_off")
    return Reply(hints(state.view(query.seat)))


def _review_round(query: Query) -> Reply:
    with IMPORTING:
        from .analysis.review import review_round

    seat = _reviewer(query)
    last = _finished_rounds(query)[-1]
    return Reply(review_round(last.start, last.actions, seat))


def _review_game(query: Query) -> Reply:
    """As far as the asker's review has got, and how many rounds there are in all."""
    with IMPORTING:
        from .analysis.review import GameReview, review_round

    at_most = read_struct(_Portion, query.fields, "review").at_most
    seat, rounds = _reviewer(query), _finished_rounds(query)
    review = query.scratch.get(("review", seat), GameReview())
    for played in rounds[review.reviewed :][: at_most or None]:
        review = review.adding(review_round(played.start, played.actions, seat))
    query.scratch["review", seat] = review
    return Reply({**structs.asdict(review), "rounds": len(rounds)})


def _solitaire(query: Query) -> Reply:
    with IMPORTING:
        from .analysis.solitaire import review_solitaire

    state: State = query.sitting.state
    if not state.solitaire:
        raise IllegalError.of("not_solitaire")
    rounds = sum(not played.annulled for played in _finished_rounds(query))
    return Reply(review_solitaire(state.rules, rounds, state.wins[0]))


def _highlights(query: Query) -> Reply:
    return Reply(highlights(query.opening, query.actions))


def _reviewer(query: Query) -> int:
    """Only between rounds: a review in mid-round would be a coach that the table has not agreed."""
    state: State = query.sitting.state
    if not state.round_over:
        raise IllegalError.of("review_too_early")
    if query.seat is None or query.seat >= len(state.players):
        raise IllegalError.of("nothing_to_review")
    return query.seat


def _finished_rounds(query: Query) -> list[_Round]:
    """Each call goes on from the end of the last round that an earlier one found."""
    known, state, first = query.scratch.get("rounds", ((), query.opening, 0))
    rounds, start = [*known], state
    for count, action in enumerate(query.actions[first:], first + 1):
        before, state = state, state.apply(action)
        if before.round_over:
            start, first = state, count
        elif state.round_over:
            rounds.append(_Round(start, query.actions[first:count], state.annulled))
            query.scratch["rounds"] = rounds, state, count
    return rounds


QUERIES = {
    "hints": _hints,
    "review_round": _review_round,
    "review_game": _review_game,
    "solitaire": _solitaire,
    "highlights": _highlights,
}
