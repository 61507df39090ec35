"""At the reveal: how the catalogue would have answered each of the round's questions."""

from msgspec import Struct

from boxnight.whats_in_the_box.catalogue import Value
from boxnight.whats_in_the_box.meaning.knowledge import knowledge_of
from boxnight.whats_in_the_box.meaning.questions import Question
from boxnight.whats_in_the_box.resources import shared_reader
from boxnight.whats_in_the_box.view import View

from .hiding import thing_in


class Recalled(Struct, frozen=True):
    number: int  # of the exchange
    value: str  # "yes", "usually", "sometimes", "rarely" or "no"
    differs: bool  # from the Keeper's reply; "sometimes" differs from neither


def recap(view: View) -> tuple[Recalled, ...]:
    """The answered questions that can be read. Empty mid-round, or if the thing is unknown."""
    if view.turn is not None or view.secret is None:
        return ()
    knowledge = knowledge_of(shared_reader())
    thing = thing_in(view.secret, knowledge.reader)
    if thing is None:
        return ()
    recalled = []
    for each in view.exchanges:
        if each.kind != "ask" or each.text is None or each.reply not in ("yes", "no"):
            continue
        question = knowledge.heard(each.text, each.understood_as)
        if isinstance(question, Question):
            value = question.value(knowledge.catalogue, thing)
            differs = value < Value.SOMETIMES if each.reply == "yes" else value > Value.SOMETIMES
            recalled.append(Recalled(each.number, value.word, differs))
    return tuple(recalled)
