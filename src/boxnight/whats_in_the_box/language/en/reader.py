"""From typed words to a reading."""

import re
from functools import cached_property, lru_cache

from msgspec.structs import replace

from boxnight.whats_in_the_box.catalogue import Catalogue, Thing
from boxnight.whats_in_the_box.meaning.questions import Atom, Not, Question
from boxnight.whats_in_the_box.meaning.readings import GIVE_UP, UNKNOWN, Named, NoQuestion, Reading
from ..sentence_model import MiniLM
from .grammar.sentences import OPEN, Sentence, is_open
from .guesses import negates
from .inflection import DETERMINERS
from .lexicon import Lexicon
from .lists import word_list
from .near import Near
from .normalise import about_it, plain_words, respelt, unpadded
from .wording import GIVING_UP

TOO_BROAD = NoQuestion("too_broad")
SEVERAL = NoQuestion("several")

_LONGEST = 300  # characters; cutting a longer text short could change its meaning
_MOST_WORDS = 60
_GUESSING = re.compile(
    r"^(?:(?:is|are|was) it|it (?:is|are|was)|(?:could|would|can|might) it be"
    r"|it (?:could|might|must|has to|has got to) be|is)(?: |$)"
)
_DENIAL = re.compile(r"\b(not|no|neither|nor|except|but|than|besides|isnt)\b|n['’]t\b", re.I)
_IS_IT_A = re.compile(r"(?:is it |it is |(?:could|can) it be )?(?:not )?an? (.+)")


class Reader:
    """Safe to share between threads. No reading depends on what is in the box."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._lexicon = lexicon = Lexicon(catalogue)
        self.catalogue, self.meanings, self.wording = catalogue, lexicon.meanings, lexicon.wording
        self.read = lru_cache(maxsize=4096)(self._read)
        self._phrasebook, self._names = lexicon.phrasebook, lexicon.names
        self._guesses = lexicon.guesses
        self._model: MiniLM | None = None

    @property
    def has_model(self) -> bool:
        return self._model is not None

    def use_model(self, model: MiniLM) -> None:
        """It only orders the near questions: no reading depends on it."""
        self._model = model

    def warm_up(self) -> None:
        """Builds now what the first slip and the first unknown question would wait for."""
        _ = self._lexicon.spellers, self._names.speller, self._near

    @cached_property
    def _near(self) -> Near:
        return Near(self._lexicon)

    def near(self, text: str) -> list[tuple[float, Question]]:
        """Questions close to one that is not understood, best first, with how close each is."""
        ranked = self._near.ranked(self._lexicon.normalised(_words(text)), self._model)
        return [(score, each) for score, each in ranked if self.reads_back(each)]

    def reads_back(self, question: Question, text: str | None = None) -> bool:
        """Whether these words for a question, or else its own, are understood as that question."""
        return self.read("ask", text or self.wording.question(question)) == question

    def _read(self, kind: str, text: str) -> Reading:
        """What is put to the Keeper by "ask" or by "guess"."""
        return self.read_guess(text) if kind == "guess" else self.understand(text)

    def understand(self, text: str) -> Reading:
        if question := self._lexicon.wordings.get(text):
            return question
        if text == GIVING_UP:
            return GIVE_UP
        words = self._lexicon.normalised(_words(text))
        if not words:
            return UNKNOWN
        if is_open(words):
            return OPEN
        meaning = Sentence(self._lexicon, self._phrasebook.find).read(words)
        # A feature of just these words is better than a meaning put together from wider ones.
        if not isinstance(meaning, Atom | Not):
            meaning = Sentence(self._lexicon, self._lexicon.look).read(words) or meaning
        meaning = meaning or self._unlisted_guess(text, words) or UNKNOWN
        denied = isinstance(meaning, Named) and _DENIAL.search(text)
        return replace(meaning, denied=True) if denied else meaning

    def mended(self, text: str) -> str | None:
        """The question in the words that the Keeper took it for, whether or not it knows them."""
        words = self._lexicon.normalised(_words(text)).replace(" ,", ",")
        shown = re.sub(r"^.|\bi\b", lambda letter: letter[0].upper(), words)
        return f"{shown}?" if shown else None

    def _unlisted_guess(self, text: str, words: str) -> Named | None:
        # Some names hold words that a question would lose, as "jack-in-the-box" does.
        if named := self._names.find(self._names.mended(_GUESSING.sub("", _words(text)))):
            return None if named.guess in word_list("adjectives") else named
        noun = _IS_IT_A.fullmatch(words)
        return self._guesses.stranger(re.split(" or | , ", noun[1])[0]) if noun else None

    def read_guess(self, text: str) -> Named | NoQuestion:
        """A thing's own name is always a fair guess at it, or it could never be found."""
        reading, exact = self._guess_in(text), self.catalogue.find(text)
        if exact and not (isinstance(reading, Named) and exact.name in reading.things):
            return Named(exact.name, frozenset({exact.name}))
        return reading

    def _guess_in(self, text: str) -> Named | NoQuestion:
        typed = _words(text)
        words = _GUESSING.sub("", about_it(unpadded(typed)))
        for exact in (_GUESSING.sub("", typed), words):
            named = self._names.find_exactly(exact)
            # "A hat" is the plain name of many things, but it is a kind first.
            if named and (self._names.first(named) or not self._phrasebook.find("a", exact)):
                return named
        if not set(words.split()) - DETERMINERS or is_open(words):
            return TOO_BROAD
        if self._phrasebook.find("a", words):
            return TOO_BROAD
        return self._judge(self._names.mended(words), text)

    def _judge(self, words: str, text: str) -> Named | NoQuestion:
        guesses = self._guesses
        if named := self._names.find(words):
            return named
        if negates(words):
            return TOO_BROAD
        parts = re.split(r" (?:, (?:or |and )?|or |and )", words)
        nouns = [part for part in parts if not guesses.describes(part)] or parts[-1:]
        found = [guesses.thing_named(noun) for noun in nouns]
        if len(nouns) > 1:
            shared = frozenset.intersection(*(n.things if n else frozenset() for n in found))
            return Named(found[0].guess, shared) if shared and found[0] else SEVERAL
        if found[0]:
            return found[0]
        if guesses.count_things(words.split()) > 2:
            return SEVERAL
        # A buckle is a feature of a belt, but as a guess it is just a thing.
        asked = self._lexicon.normalised(_words(text))
        broad = asked and Sentence(self._lexicon, self._phrasebook.find).read(asked)
        if isinstance(broad, Question) or guesses.is_class(words):
            return TOO_BROAD
        return Named(re.sub(r"^(?:an?|the) ", "", words))

    def find_thing(self, text: str) -> Thing | None:
        """The catalogue's thing that a Keeper means by these words, if any."""
        if thing := self.catalogue.find(text):
            return thing
        guess = self.read_guess(text)
        if not (isinstance(guess, Named) and guess.things):
            return None
        if self._names.find(guess.guess):
            return self.catalogue.find(self._names.first(guess) or "")
        return self.catalogue.find(min(guess.things))


def _words(text: str) -> str:
    """Nothing for a text too long to be one question."""
    words = respelt(plain_words(text)) if len(text) <= _LONGEST else ""
    return words if words.count(" ") < _MOST_WORDS else ""
