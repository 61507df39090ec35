"""How a computer Keeper behaves at a table: shakes, repeats, spelling and suggestions.

Only the verdict sees the secret. All else comes from what the table has heard.
"""

from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ..actions import Why
from ..catalogue import Thing, Value
from ..meaning.belief import Belief
from ..meaning.deduction import bare
from ..meaning.questions import Is, Question, Spelling
from ..meaning.readings import GIVE_UP, Named, Reading
from ..meaning.repertoire import Repertoire, bits
from ..questioning import shake_is_due
from ..view import View
from .verdict import verdict

_SPELLING_QUESTIONS = {"none": 0, "one": 1}
SUGGESTIONS = 3
_TOO_ALIKE = 0.5  # the correlation of two suggestions
_IN_PLAY = 0.08  # what it adds to a near question that it could tell the likely things apart


class Void(NamedTuple):
    why: Why
    suggestions: tuple[Question, ...] = ()
    sometimes: bool = False


def judge(
    view: View,
    reading: Reading,
    hidden: Thing | Reading,
    usual: Repertoire,
    near: Sequence[tuple[float, Question]] = (),
) -> bool | Void:
    """The reply to the waiting question or guess, which means `reading`, or is `near` others."""
    said = verdict(reading, hidden, usual.knowledge.catalogue)
    if view.exchanges[-1].kind == "guess" or reading == GIVE_UP:
        whys: dict[str, Void] = {"not_yes_no": Void("too_broad"), "unsure": Void("unsure")}
        return whys.get(said, said == "yes")
    if isinstance(reading, Named):
        return Void("guess")
    belief = Belief(usual.knowledge, view.exchanges, chain(*view.shelves))
    question = reading if isinstance(reading, Question) else None
    if question and (why := _objection(view, belief, question)):
        return Void(why, _suggest(belief, usual, question))
    if said == "unsure" and question and isinstance(hidden, Thing):
        return Void(said, sometimes=True)
    if said == "unsure" or said == "not_yes_no":
        return Void(said, _nearest(belief, near) or _suggest(belief, usual, question))
    return said == "yes"


def allows_shake(view: View) -> bool:
    seat = view.exchanges[-1].seat
    had = sum(e.kind == "shake" and e.reply == "yes" and e.seat == seat for e in view.exchanges)
    return shake_is_due(view.exchanges) and had <= view.rules.free_shake


def _objection(view: View, belief: Belief, question: Question) -> Why | None:
    if _is_spelling(question) and view.rules.spelling != "all":
        asked = sum(_is_spelling(odds.question) for odds, _ in belief.heard.answers)
        if asked >= _SPELLING_QUESTIONS[view.rules.spelling]:
            return "spelling"
    return "repeat" if _is_repeat(belief, question) else None


def _is_spelling(question: Question) -> bool:
    return any(isinstance(atom, Spelling) for atom in question.atoms())


def _is_repeat(belief: Belief, question: Question) -> bool:
    values = question.values(belief.knowledge.catalogue)
    risks_nothing = values.min() >= Value.SOMETIMES and values.max() > Value.SOMETIMES
    return bool(risks_nothing) or belief.deduction.settles(question)


def _nearest(belief: Belief, near: Sequence[tuple[float, Question]]) -> tuple[Question, ...]:
    def worth(score: float, question: Question) -> float:
        return score + _IN_PLAY * float(bits(belief.chance_of(question)))

    ranked = (question for _, question in sorted(near, key=lambda pair: -worth(*pair)))
    fresh = (q for q in ranked if bare(q) not in belief.heard.tried and not _is_repeat(belief, q))
    return tuple(islice(fresh, SUGGESTIONS))


def _suggest(
    belief: Belief, repertoire: Repertoire, voided: Question | None
) -> tuple[Question, ...]:
    """Useful questions, unlike each other, that are seldom "sometimes" for what is still likely."""
    _, taught = belief.prospects(repertoire)
    sometimes = np.einsum("qt,t->q", repertoire.sometimes, belief.chances)
    worth = (taught + 0.02) * (1 - sometimes) ** 8
    # Whoever needs a suggestion may not yet know what an Idea Card is.
    tried = belief.heard.tried | {Is("", "idea_card")} | ({bare(voided)} if voided else set())
    rows: list[int] = []
    for row in np.argsort(-worth, kind="stable"):
        question = repertoire.questions[row]
        alike = np.abs(repertoire.patterns[rows] @ repertoire.patterns[row]) > _TOO_ALIKE
        if not (alike.any() or bare(question) in tried or _is_repeat(belief, question)):
            rows.append(row)
        if len(rows) == SUGGESTIONS:
            break
    return tuple(repertoire.questions[row] for row in rows)
