"""All that a reader knows before it is asked anything."""

from functools import cached_property

from boxnight.whats_in_the_box.catalogue import Catalogue
from boxnight.whats_in_the_box.meaning.ids import Meanings
from boxnight.whats_in_the_box.meaning.questions import Question, negate
from boxnight.whats_in_the_box.meaning.readings import Named
from .amounts.comparisons import Comparisons
from .amounts.estimates import Estimates
from .features import FeatureIndex
from .guesses import Guesses
from .inflection import PREPOSITIONS, is_word
from .lists import replacements, word_list
from .names import Names
from .normalise import about_it, plain_words, respelt, unpadded
from .phrasebook import Frame, Phrasebook
from .typos import Speller
from .wording import Wording

Meaning = Question | Named | None


def negated(meaning: Meaning) -> Meaning:
    """A thing that is named with a "not" is still named."""
    return negate(meaning) if isinstance(meaning, Question) else meaning


class Lexicon:
    def __init__(self, catalogue: Catalogue) -> None:
        self.features = FeatureIndex(catalogue)
        meanings = Meanings(catalogue, self.features.alike)
        self.meanings, self.wording = meanings, Wording(meanings)
        self.phrasebook = Phrasebook(meanings, self.wording.listed)
        self.names = Names(catalogue)
        self.guesses = Guesses(catalogue, self.names, self.phrasebook)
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
        self._vocabulary = {word for phrase in phrases for word in phrase.split()}.union(
            self.phrasebook.words, self.names.words, self.comparisons.words, replacements("respelt")
        )

    def look(self, frame: Frame, words: str) -> Question | None:
        """The meaning of exactly these words in this frame."""
        if found := self.phrasebook.find(frame, words):
            return found
        feature = self.features.find(frame, words)
        return self.meanings.of_feature(feature) if feature else None

    @cached_property
    def spellers(self) -> tuple[Speller, Speller]:
        """A slip is likelier to be for an everyday word than for one from a portrait."""
        return Speller(self._vocabulary), Speller(self.features.words)

    def _mended(self, word: str) -> str:
        if word in self._vocabulary or is_word(word) or word in self.features.words:
            return word
        everyday, rare = self.spellers
        tries = (everyday.mend, rare.mend, everyday.split)
        return next((mended for mend in tries if (mended := mend(word)) != word), word)

    def normalised(self, words: str) -> str:
        """Plain words, with slips mended, padding dropped and the secret called "it"."""
        mended = " ".join(map(self._mended, words.split()))
        return about_it(unpadded(respelt(mended) if mended != words else words))
