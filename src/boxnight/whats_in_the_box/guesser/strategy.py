"""A guesser's next move. A Yes is free, a No costs the marble and the turn, and cards are few."""

from collections.abc import Callable, Iterator
from itertools import chain, takewhile
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ..meaning.belief import Belief
from ..meaning.knowledge import Floats
from ..meaning.questions import Question
from ..meaning.repertoire import Repertoire
from ..questioning import FULL_HAND, shake_is_due
from ..view import Exchange, View
from .levels import Style
from .narrow import narrow_questions

Request = dict[str, Any]

QUESTIONS_BESIDE_PEOPLE = 4
_QUESTIONS_OTHERWISE = 50
_LONGEST_TURN = 100  # a Keeper who lets a turn run to this will never end it
_VOIDED_GUESSES = 3  # in one turn, before it tries something else
_REFUSED_SHAKES = 2  # in one round, before it stops asking
# It guesses sooner with no good question left, with few turns left, or when a run of Yes answers
# would be wasted on a full hand.
_GOOD_QUESTION = 0.3  # bits
_TURNS_TO_SPARE = 5
_FULL_HAND_HASTE = 0.7
_TOWARD_A_CARD = 0.15  # what a sure Yes is worth to an empty hand, in bits
_WILD_GUESS = 0.1  # the chance below which a guess looks silly
_SHAKE_BITS = 1.0  # the least that a shake must teach
_TURN_IN_QUESTIONS = 3.5  # what a turn of asking teaches, in best questions


class Script(NamedTuple):
    """What a guesser may ask, in words that it never looks into."""

    repertoire: Repertoire
    texts: tuple[str, ...]  # for each of the repertoire's questions
    unread: tuple[str, ...] = ()  # with no known meaning: a last resort
    # The words for a narrow question, or None for one that is not to be asked.
    worded: Callable[[Question], str | None] | None = None


def next_move(
    view: View, script: Script, style: Style, rng: Random, beside_people: bool = False
) -> Request | None:
    """None when there is nothing left to try."""
    if view.holding:
        return {"do": "put_down"}
    return next(_Turn(view, script, style, rng, beside_people).moves(), None)


class _Turn:
    def __init__(
        self, view: View, script: Script, style: Style, rng: Random, beside_people: bool
    ) -> None:
        assert view.seat is not None
        self.view, self.script, self.style, self.rng = view, script, style, rng
        repertoire = script.repertoire
        self.cards = view.cards[view.seat]
        self.guessers = len(view.cards) - len({view.keeper, *view.out})
        self.alone = self.guessers == 1
        self.turns_left = -(-view.marble // self.guessers)
        self.so_far = list(takewhile(self._in_this_turn, reversed(view.exchanges)))
        limit = QUESTIONS_BESIDE_PEOPLE if beside_people else _QUESTIONS_OTHERWISE
        self.questions_left = limit - sum(each.kind == "ask" for each in self.so_far)
        self.belief = Belief(
            repertoire.knowledge, view.exchanges, chain(*view.shelves), style.memory
        )
        self.favourite = self.belief.favourite(self._luck(style.hunch, self.belief.chances))
        self.chance = float(self.belief.winning.max())
        narrow = self._narrow()
        both = repertoire, Repertoire(repertoire.knowledge, narrow)
        self.texts = (*script.texts, *narrow.values())
        self.questions = (*repertoire.questions, *narrow)
        prospects = [self.belief.prospects(each) for each in both]
        self.yes: Floats = np.concatenate([yes for yes, _ in prospects])
        self.taught: Floats = np.concatenate([taught for _, taught in prospects])
        self.obvious = np.concatenate([each.obvious for each in both])
        self.fresh = np.ones(len(self.texts), dtype=bool)
        for question in self.belief.heard.tried:
            self.fresh[repertoire.rows.get(question, [])] = False
        self.best_bits = float(self.taught.max(initial=0, where=self.fresh))

    def _narrow(self) -> dict[Question, str]:
        if not (worded := self.script.worded):
            return {}
        return {each: text for each in narrow_questions(self.belief) if (text := worded(each))}

    def moves(self) -> Iterator[Request]:
        """Whatever it could do, best first."""
        if len(self.so_far) >= _LONGEST_TURN:
            return
        if self._time_to_guess():
            yield from self._guess()
        if self._shake_is_worth_the_turn():
            yield from self._shake()
        if self.questions_left > 0:
            yield from self._ask(self._worth())
        if self.belief.shake_bits() >= _SHAKE_BITS:
            yield from self._shake()
        yield from self._guess()
        yield from self._ask(self._worth())
        yield from self._ask_anything()
        if "ask_to_shake" in self.view.can:
            yield {"do": "ask_to_shake"}

    def _in_this_turn(self, exchange: Exchange) -> bool:
        ends_turn = "yes" if exchange.kind == "shake" else "no"
        return exchange.seat == self.view.seat and exchange.reply != ends_turn

    def _time_to_guess(self) -> bool:
        # No run of questions gives this turn a better chance than the favourite has now.
        if self.turns_left == 1:
            return True
        sure = self.style.sure_alone if self.alone else self.style.sure_in_company
        sure *= min(1, self.best_bits / _GOOD_QUESTION, self.turns_left / _TURNS_TO_SPARE)
        if self.cards == FULL_HAND:
            sure *= _FULL_HAND_HASTE
        return self.chance >= sure

    def _shake_is_worth_the_turn(self) -> bool:
        taught = self.belief.shake_bits()
        # With no rival the turn comes straight back.
        cost = 0 if self.alone else self.best_bits * min(self.questions_left, _TURN_IN_QUESTIONS)
        return taught >= max(_SHAKE_BITS, cost) and bool(self.so_far or self.alone)

    def _worth(self) -> Floats:
        """What each question gains for what it risks."""
        worth: Floats
        if self.questions_left <= 1 and self.chance < _WILD_GUESS:
            # A Yes would leave it nothing but a wild guess, so it wants a useful No.
            worth = (self.taught + 1e-3) * (1 - self.yes) ** 2
        else:
            toward_card = _TOWARD_A_CARD * (FULL_HAND - self.cards) / FULL_HAND
            if not self.cards:
                toward_card *= max(1, _TURNS_TO_SPARE / self.turns_left) ** 2
            worth = self.taught + toward_card * self.yes**3 * ~self.obvious + 1e-6
            # Among rivals, small safe steps mostly help whoever plays next.
            fear = self.style.fear_of_no if self.alone else min(1, self.style.fear_of_no)
            worth /= 1 + fear * (1 - self.yes)
        return worth * self._luck(self.style.whim, worth)

    def _luck(self, spread: float, like: Floats) -> Floats:
        return np.random.default_rng(self.rng.getrandbits(64)).lognormal(0, spread, len(like))

    def _ask(self, worth: Floats) -> Iterator[Request]:
        for row in np.argsort(-worth):
            if self.fresh[row] and not self.belief.deduction.settles(self.questions[row]):
                yield from self._unsaid(self.texts[row])

    def _ask_anything(self) -> Iterator[Request]:
        """With nothing to learn, a Yes may still win a card and a No ends the turn."""
        likeliest_first = [self.texts[row] for row in np.argsort(-self.yes)]
        for text in (*likeliest_first, *self.script.unread):
            yield from self._unsaid(text)

    def _unsaid(self, text: str) -> Iterator[Request]:
        if _words(text) not in (_words(each.text) for each in self.view.exchanges if each.text):
            yield {"do": "ask", "text": text}

    def _guess(self) -> Iterator[Request]:
        voided = sum(each.kind == "guess" for each in self.so_far)
        if "guess" in self.view.can and self.favourite is not None and voided < _VOIDED_GUESSES:
            thing = self.belief.knowledge.catalogue.things[self.favourite]
            yield {"do": "guess", "text": thing.name}

    def _shake(self) -> Iterator[Request]:
        """One shake tells all that any will, and a real box tells a bot nothing."""
        shakes = [each for each in self.view.exchanges if each.kind == "shake"]
        refusals = sum(each.seat == self.view.seat for each in shakes)
        if any(each.reply == "yes" for each in shakes) or refusals >= _REFUSED_SHAKES:
            return
        due = self.view.free_shake or shake_is_due(self.view.exchanges)
        if due and "ask_to_shake" in self.view.can:
            yield {"do": "ask_to_shake"}


def _words(text: str) -> list[str]:
    return text.casefold().rstrip("?!. ").split()
