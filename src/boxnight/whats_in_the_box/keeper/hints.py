"""The help that a table may ask for: hints, and "So close!"."""

from collections.abc import Iterator
from itertools import chain
from math import log

from ..catalogue import Thing, Value
from ..meaning.belief import Belief
from ..meaning.deduction import bare
from ..meaning.knowledge import Knowledge
from ..meaning.questions import Is, Question
from ..meaning.readings import Named, Reading
from ..meaning.repertoire import Repertoire
from ..view import View

# How many things each hint should be true of: from broad to telling.
_BREADTHS = (150, 30, 8, 3, 1)
_KNOWN = 0.75  # the chance of a Yes above which the table as good as knows it
_NO_HELP = ("colour_", "idea_card", "many_colours")  # the start of a fact's name


def hints(view: View, thing: Thing, usual: Repertoire) -> Iterator[Question]:
    """Questions that are plainly true of the thing and not yet settled, best hint first."""
    knowledge = usual.knowledge
    catalogue, features = knowledge.catalogue, knowledge.meanings.features
    place = catalogue.thing_index[thing.name]
    belief = Belief(knowledge, view.exchanges, chain(*view.shelves))
    given = sum(each.kind == "hint" and each.reply == "yes" for each in view.exchanges)
    breadth = _BREADTHS[min(given, len(_BREADTHS) - 1)]
    facts = (q for q in usual.questions if isinstance(q, Is) and not q.fact.startswith(_NO_HELP))
    every = chain(facts, map(features.question, features.of(place)))
    true = [each for each in every if each.values(catalogue)[place] == Value.YES]

    def unfitness(question: Question) -> tuple[bool, float]:
        things = int((question.values(catalogue) > Value.SOMETIMES).sum())
        chance = float(belief.chance_of(question))
        return chance > _KNOWN, abs(log(things / breadth)) + chance

    for question in sorted(true, key=unfitness):
        if bare(question) not in belief.heard.tried and not belief.deduction.settles(question):
            yield question


def is_close(guess: Named, hidden: Thing | Reading, knowledge: Knowledge) -> bool:
    """Whether a wrong guess is a near neighbour of the thing, or the thing one of the guess."""
    if not isinstance(hidden, Thing):
        return False
    (place,) = knowledge.places([hidden.name])
    return any(
        guessed in knowledge.close_to(place) or place in knowledge.close_to(guessed)
        for guessed in knowledge.places(guess.things)
    )
