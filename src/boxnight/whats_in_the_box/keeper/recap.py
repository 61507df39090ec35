"""At the reveal: how the catalogue would have answered each of the round's questions."""

from msgspec import Struct

from ..meaning.ids import Meanings
from ..meaning.questions import Question
from ..view import View
from .verdict import verdict


class Recalled(Struct, frozen=True):
    number: int  # of the exchange
    value: str  # "yes", "usually", "sometimes", "rarely" or "no"
    differs: bool  # from the Keeper's reply; "sometimes" differs from neither


def recap(view: View, meanings: Meanings) -> tuple[Recalled, ...]:
    """The answered questions that have a meaning. Empty mid-round, or if the thing is unknown."""
    catalogue = meanings.catalogue
    thing = catalogue.find(view.secret.known_as or "") if view.secret else None
    if view.turn is not None or thing is None:
        return ()
    recalled = []
    for each in view.exchanges:
        question = meanings.find(each.meaning) if each.meaning else None
        if isinstance(question, Question) and each.reply in ("yes", "no"):
            differs = verdict(question, thing, catalogue) not in (each.reply, "unsure")
            recalled.append(Recalled(each.number, question.value(catalogue, thing).word, differs))
    return tuple(recalled)
