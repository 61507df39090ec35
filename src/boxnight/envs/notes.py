"""A guesser's view of What's in the Box? in numbers. It is given views, so never the secret."""

from typing import Any

import numpy as np

from boxnight.whats_in_the_box import View
from boxnight.whats_in_the_box.meaning.knowledge import Knowledge
from boxnight.whats_in_the_box.questioning import FULL_HAND, RUN_FOR_A_CARD
from boxnight.whats_in_the_box.view import Exchange
from .common import PASS, Numbers, Observation

SHAKE = 1
_REPLIES = ("yes", "no", "void")
_WEIGHTS = ("light", "medium", "heavy")


class Notes:
    """What the table has heard in one round. A view holds only the latest of it."""

    def __init__(self, knowledge: Knowledge, guessers: int, marble: int) -> None:
        questions = [fact.question for fact in knowledge.catalogue.facts]
        things = [thing.name for thing in knowledge.catalogue.things]
        self.captions = tuple(sorted({caption.sentence for caption in knowledge.captions}))
        self.actions: tuple[dict[str, Any], ...] = (
            {"do": "pass"},
            {"do": "ask_to_shake"},
            *({"do": "ask", "text": question} for question in questions),
            *({"do": "guess", "text": thing} for thing in things),
        )
        self._first_guess = SHAKE + 1 + len(questions)
        self._answers = np.zeros((len(_REPLIES), len(questions)), dtype=np.int8)
        self._guessed = np.zeros(len(things), dtype=np.int8)
        self._sounds = np.zeros(len(self.captions), dtype=np.int8)
        self._felt = np.zeros((guessers, len(_WEIGHTS)), dtype=np.int8)
        flags = self._answers.size + len(things) + len(self.captions) + len(_WEIGHTS)
        self.highs = [1] * flags + [marble, RUN_FOR_A_CARD - 1] + [1] * guessers
        self.highs += [FULL_HAND] * guessers

    def clear(self) -> None:
        for part in (self._answers, self._guessed, self._sounds, self._felt):
            part.fill(0)

    def hear(self, action: int, view: View) -> None:
        """`view` is that of the guesser who took the action, once the Keeper has replied."""
        assert view.seat is not None
        said: Exchange = view.exchanges[-1]
        if said.kind == "ask":
            self._answers[_REPLIES.index(said.reply or "void"), action - SHAKE - 1] = 1
        elif said.kind == "guess":
            self._guessed[action - self._first_guess] = 1
        elif said.caption and view.weight:
            self._sounds[self.captions.index(said.caption)] = 1
            self._felt[view.seat, _WEIGHTS.index(view.weight)] = 1

    def mask(self, view: View) -> Numbers:
        """Nothing is put to the Keeper twice, so every round ends."""
        mask = np.zeros(len(self.actions), dtype=np.int8)
        mask[SHAKE] = "ask_to_shake" in view.can
        if "ask" in view.can:
            mask[SHAKE + 1 : self._first_guess] = 1 - self._answers.max(axis=0)
        if "guess" in view.can:
            mask[self._first_guess :] = 1 - self._guessed
        mask[PASS] = not mask.any()
        return mask

    def observe(self, view: View) -> Observation:
        assert view.seat is not None
        guessers = len(self._felt)
        clockwise = [(view.seat + step) % guessers for step in range(guessers)]
        table = [
            view.marble,
            view.run,
            *(seat == view.turn for seat in clockwise),
            *(view.cards[seat] for seat in clockwise),
        ]
        heard = self._answers.ravel(), self._guessed, self._sounds, self._felt[view.seat]
        observation = np.concatenate([*heard, np.array(table, dtype=np.int8)])
        return {"observation": observation, "action_mask": self.mask(view)}
