"""How a computer Keeper rules on what is put to it.

Only `_answer` and `_judge_guess` see the secret, and all that they let it decide is Yes, No or
"unsure". Every other word comes from what the table has heard.
"""

from itertools import chain
from typing import Any

import numpy as np

from boxnight.whats_in_the_box.actions import Why
from boxnight.whats_in_the_box.catalogue import Thing, Value
from boxnight.whats_in_the_box.meaning.belief import Belief
from boxnight.whats_in_the_box.meaning.deduction import bare
from boxnight.whats_in_the_box.meaning.knowledge import Knowledge
from boxnight.whats_in_the_box.meaning.questions import Is, Question, Spelling
from boxnight.whats_in_the_box.meaning.readings import Asked, Named, NotYesNo
from boxnight.whats_in_the_box.meaning.repertoire import usual_repertoire
from boxnight.whats_in_the_box.view import View

from .hiding import thing_in

Request = dict[str, Any]

SHAKE_RULE = (
    "The computer Keeper allows each player one shake a round, "
    "once it has answered three questions."
)
# The rules have no pass: only a No or a shake ends a turn.
GIVING_UP = "I give up. Please say No, to end my turn."
_ANSWERS_BEFORE_A_SHAKE = 3
_SPELLING_QUESTIONS = {"none": 0, "one": 1}
_SUGGESTIONS = 3
_TOO_ALIKE = 0.5  # the correlation of two suggestions


def judge(view: View, knowledge: Knowledge) -> Request:
    """The reply to the waiting question, guess or shake."""
    assert view.secret
    waiting = view.exchanges[-1]
    if waiting.kind == "shake":
        return {"do": "answer", "yes": _allows_shake(view, waiting.seat)}
    thing = thing_in(view.secret, knowledge.reader)
    if waiting.kind == "guess":
        return _judge_guess(knowledge, waiting.text, view.secret.thing, thing)
    if waiting.text == GIVING_UP:
        return {"do": "answer", "yes": False}
    belief = Belief(knowledge, view.exchanges, chain(*view.shelves))
    reading = knowledge.reader.understand(waiting.text) if waiting.text else None
    if isinstance(reading, Named):
        return _void("guess", reading.understood_as) | {"offer": reading.guess}
    question = reading.question if isinstance(reading, Asked) else None
    if isinstance(reading, NotYesNo):
        reply = _void("not_yes_no", reading.understood_as)
    elif question and (why := _objection(view, belief, question)):
        reply = _void(why, question.sentence())
    else:
        # Showing the meaning would tell "sometimes" from "I don't know"; the mended words do not.
        mended = knowledge.reader.mended(waiting.text or "")
        reply = _answer(knowledge, question, thing) or _void("unsure", mended)
    return reply | {"suggestions": _suggest(belief, question)} if reply["do"] == "void" else reply


def shake_is_due(view: View) -> bool:
    answered = [e for e in view.exchanges if e.kind == "ask" and e.reply in ("yes", "no")]
    return len(answered) >= _ANSWERS_BEFORE_A_SHAKE


def _allows_shake(view: View, seat: int) -> bool:
    had = sum(e.kind == "shake" and e.reply == "yes" and e.seat == seat for e in view.exchanges)
    return shake_is_due(view) and had <= view.rules.free_shake


def _answer(knowledge: Knowledge, question: Question | None, thing: Thing | None) -> Request | None:
    value = question.value(knowledge.catalogue, thing) if question and thing else Value.SOMETIMES
    if question is None or value == Value.SOMETIMES:
        return None
    return {"do": "answer", "yes": value > Value.SOMETIMES, "understood_as": question.sentence()}


def _judge_guess(
    knowledge: Knowledge, text: str | None, hidden: str | None, thing: Thing | None
) -> Request:
    if text is None:
        return _void("unsure")
    reading = knowledge.read_guess(text)
    if isinstance(reading, NotYesNo):
        return _void("too_broad", reading.understood_as)
    if thing:
        right = thing.name in reading.things
    else:
        # It has taken over from a person, who hid something that it does not know.
        right = hidden is not None and knowledge.read_guess(hidden) == reading
    return {"do": "answer", "yes": right, "understood_as": reading.understood_as}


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


def _suggest(belief: Belief, voided: Question | None) -> list[str]:
    """Useful questions, unlike each other, that are seldom "sometimes" for what is still likely."""
    repertoire = usual_repertoire(belief.knowledge)
    _, taught = belief.prospects(repertoire)
    worth = (taught + 0.02) * (1 - np.vecdot(repertoire.sometimes, belief.chances)) ** 8
    # Whoever needs a suggestion may not yet know what an Idea Card is.
    tried = belief.heard.tried | {Is("", "idea_card")} | ({bare(voided)} if voided else set())
    rows: list[int] = []
    for row in np.argsort(-worth, kind="stable"):
        question = repertoire.questions[row]
        alike = np.abs(repertoire.patterns[rows] @ repertoire.patterns[row]) > _TOO_ALIKE
        if not (alike.any() or bare(question) in tried or _is_repeat(belief, question)):
            rows.append(row)
        if len(rows) == _SUGGESTIONS:
            break
    return [repertoire.texts[row] for row in rows]


def _void(why: Why, understood_as: str | None = None) -> Request:
    return {"do": "void", "why": why} | ({"understood_as": understood_as} if understood_as else {})
