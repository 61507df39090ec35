"""All that a reader knows before it is asked anything."""

from boxnight.whats_in_the_box.meaning.ids import Meanings
from boxnight.whats_in_the_box.meaning.questions import Question, negate
from boxnight.whats_in_the_box.meaning.readings import Named
from .amounts.comparisons import Comparisons
from .amounts.estimates import Estimates
from .guesses import Guesses
from .inflection import PREPOSITIONS
from .lists import replacements, word_list
from .names import Names
from .normalise import about_it, plain_words, respelt, unpadded
from .phrasebook import Phrasebook
from .typos import Speller
from .wording import Wording

Meaning = Question | Named | None


def negated(meaning: Meaning) -> Meaning:
    """A thing that is named with a "not" is still named."""
    return negate(meaning) if isinstance(meaning, Question) else meaning


class Lexicon:
    def __init__(self, meanings: Meanings) -> None:
        self.meanings, self.wording = meanings, Wording(meanings)
        self.phrasebook = Phrasebook(meanings, self.wording.listed)
        self.names = Names(meanings.catalogue)
        self.guesses = Guesses(meanings.catalogue, self.names, self.phrasebook)
        self.comparisons = Comparisons(meanings, self.names)
        self.estimates = Estimates(meanings)
        # Each meaning by its own wording: as written, and as the parser sees it.
        listed = [*self.phrasebook.kinds.values(), *meanings.named.values()]
        self.wordings = {said: each for each in listed if (said := self.wording.question(each))}
        self.sentences = {
            about_it(unpadded(respelt(plain_words(wording)))).replace(" , ", " "): question
            for wording, question in self.wordings.items()
        }
        lists = [word_list(name) for name in ("fillers", "openers", "closers", "grammar")]
        phrases = PREPOSITIONS.union(self.sentences, replacements("same"), *lists)
        self.vocabulary = {word for phrase in phrases for word in phrase.split()}.union(
            self.phrasebook.words, self.names.words, self.comparisons.words
        )
        self._speller = Speller(self.vocabulary | replacements("respelt").keys())

    def normalised(self, words: str) -> str:
        """Plain words, with slips mended, padding dropped and the secret called "it"."""
        mended = " ".join(self._speller.split(self._speller.mend(word)) for word in words.split())
        return about_it(unpadded(respelt(mended) if mended != words else words))
