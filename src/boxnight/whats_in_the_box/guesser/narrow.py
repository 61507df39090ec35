"""The narrow questions, from the portraits of the likeliest things, that would tell them apart."""

import numpy as np

from ..meaning.belief import Belief
from ..meaning.deduction import bare
from ..meaning.knowledge import YES
from ..meaning.questions import Question
from ..meaning.repertoire import bits

_WARM = 0.25  # the share of the belief that the weighed things must hold
_WEIGHED, _PORTRAITS, _QUESTIONS = 60, 5, 12
_MOST_WORDS = 5  # a longer phrase sounds like one thing's description, and not like a question


def narrow_questions(belief: Belief) -> list[Question]:
    knowledge = belief.knowledge
    features = knowledge.meanings.features
    likeliest = np.argsort(-belief.chances, kind="stable")[:_WEIGHED]
    chances = belief.chances[likeliest]
    if chances.sum() < _WARM:
        return []
    names = dict.fromkeys(name for place in likeliest[:_PORTRAITS] for name in features.of(place))
    short = (features.question(name) for name in names if name.count(" ") < _MOST_WORDS)
    fresh = [question for question in short if bare(question) not in belief.heard.tried]
    values = [question.values(knowledge.catalogue)[likeliest] for question in fresh]
    each = YES[np.array(values, np.int8).reshape(len(fresh), len(likeliest))]
    chances = chances / chances.sum()
    yes = np.vecdot(each, chances)
    taught = bits(yes) - np.vecdot(bits(each), chances)
    # Those that teach most, and those that teach most for the risk of a No.
    best = (
        np.argsort(-worth, kind="stable")[:_QUESTIONS] for worth in (taught, taught / (1.1 - yes))
    )
    return [fresh[row] for row in dict.fromkeys(int(row) for rows in best for row in rows)]
