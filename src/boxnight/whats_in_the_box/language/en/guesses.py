"""Judging a guess as a kind person would, by its words alone."""

import re

from boxnight.whats_in_the_box.catalogue import Catalogue, Value
from boxnight.whats_in_the_box.meaning.readings import Named
from .inflection import DETERMINERS, PREPOSITIONS, is_noun, is_word, singular, stem
from .lists import replacements, word_list
from .names import Names
from .phrasebook import Phrasebook

_NEGATIONS = frozenset({"not", "no", "non", "never", "except"})
_NOT_DESCRIBING = PREPOSITIONS | DETERMINERS | _NEGATIONS | {"it", "you", "is", "or", "that"}
_AFTERTHOUGHT = re.compile(r" (?:for|with|to|from|in|on|that|which|made|used|you)\b.*")
_ABSTRACT = ("tion", "sion", "ment", "ness", "ity", "ism", "ship", "ance", "ence", "logy", "ing")
_ADJECTIVAL = ("ful", "less", "ous", "able", "ible", "ish", "ive", "al", "ic", "ed", "ly")


class Guesses:
    def __init__(self, catalogue: Catalogue, names: Names, phrasebook: Phrasebook) -> None:
        self._catalogue, self._names, self._phrasebook = catalogue, names, phrasebook

    def thing_named(self, words: str) -> Named | None:
        """The catalogue's thing in "a pair of rolled up socks" or "a key for the door"."""
        synonyms = replacements("synonyms")
        reworded = " ".join(synonyms.get(word, word) for word in words.split())
        if named := self._names.find(words) or self._names.find(reworded):
            return named
        amount, of, rest = words.partition(" of ")
        if of and singular(amount.split()[-1]) in word_list("quantities", "guesses"):
            # "A bottle of wine" is right for the wine and for the bottle.
            packet = self._names.find(f"{rest} {amount.split()[-1]}")
            inside = self.thing_named(rest)
            if packet and inside:
                return Named(_bare(words), packet.things | inside.things)
            return packet or inside
        shorter = _AFTERTHOUGHT.sub("", words)
        return self.thing_named(shorter) if shorter != words else self._described(_bare(words))

    def _described(self, phrase: str) -> Named | None:
        words = phrase.split()
        for cut in range(1, len(words)):
            if named := self._names.find(" ".join(words[cut:])):
                return named if self._only_describes(words[:cut], words[cut:], named) else None
        return None

    def _only_describes(self, front: list[str], name: list[str], named: Named) -> bool:
        if _NOT_DESCRIBING.intersection(front) or self.count_things(front) > 1:
            return False
        if is_something_else(f"{front[-1]} {' '.join(name)}"):
            return False
        # A dragon fly is a dragonfly, but a black bird or a red coat is only black or red.
        if self._names.find(front[-1]) and not self.describes(front[-1]):
            compound = front[-1] + "".join(name)
            if is_word(compound) and self._any_is(named, "animal"):
                return False
        if word_list("changers", "guesses").intersection(front):
            return self._any_is(named, "toy") or self._any_is(named, "looks_alive")
        if not all(self._could_describe(word, named) for word in front):
            return False
        lifeless = word_list("not_flesh", "guesses").intersection(front)
        return not (lifeless and all(self._is(thing, "animal") for thing in named.things))

    def _could_describe(self, word: str, named: Named) -> bool:
        """Bread has to do with knives, but champagne nothing with a flute."""
        if not (is_noun(word) or word.endswith("ing")) or self._any_is(named, "alive"):
            return True
        book = self._phrasebook
        if self.describes(word) or book.find("where", f"in {word}") or book.find("for", word):
            return True
        portraits = self._catalogue.portraits
        places = map(self._catalogue.thing_index.__getitem__, named.things)
        groups = frozenset().union(*(portraits[place].groups for place in places))
        akin = [each for each in portraits if each.groups & groups]
        said = re.compile(rf"\b(?:{re.escape(word)}|{re.escape(stem(word))})")
        features = {feature.lower() for each in akin for feature in each.features}
        return not akin or bool(said.search(" ".join(features)))

    def _is(self, thing: str, fact: str) -> bool:
        return self._catalogue.value(thing, fact) >= Value.USUALLY

    def _any_is(self, named: Named, fact: str) -> bool:
        return any(self._is(thing, fact) for thing in named.things)

    def describes(self, words: str) -> bool:
        return bool(self._phrasebook.find("is", words) or self._phrasebook.find("of", words))

    def count_things(self, words: list[str]) -> int:
        return sum(bool(self._names.find(word)) and not self.describes(word) for word in words)

    def is_class(self, words: str) -> bool:
        """Whether the words end in a noun for a whole class of things, as "bathroom item" does."""
        *front, head = _AFTERTHOUGHT.sub("", _bare(words)).split(" of ")[0].split() or [""]
        head = singular(head)
        if head in word_list("families", "guesses") and front:
            return False
        generic = head in word_list("classes") or head in ("something", "anything")
        return generic or bool(self._phrasebook.find("a", head))

    def stranger(self, words: str) -> Named | None:
        """A guess at a thing that the catalogue lacks, from the words after "is it a"."""
        each = words.split()
        if not 0 < len(each) <= 3 or _NOT_DESCRIBING.intersection(each) or "and" in each:
            return None
        if word_list("vague", "guesses").intersection(each):
            return None
        if is_something_else(words) or self._names.find(each[-1]):
            return Named(words)
        head = singular(each[-1])
        if head in word_list("families", "guesses") and len(each) > 1:
            return None if _is_adjective(each[-2]) else Named(words)
        if self.is_class(words) or self.describes(head) or head.endswith(_ABSTRACT + _ADJECTIVAL):
            return None
        return Named(words) if is_noun(head) and len(head) > 2 else None


def _is_adjective(word: str) -> bool:
    return word.endswith((*_ADJECTIVAL, "ing")) or is_word(f"{word}ness") or not is_noun(word)


def is_something_else(words: str) -> bool:
    return " ".join(map(singular, _bare(words).split())) in word_list("others", "guesses")


def negates(words: str) -> bool:
    return bool(_NEGATIONS.intersection(words.split()))


def _bare(words: str) -> str:
    first, _, rest = words.partition(" ")
    return rest if rest and first in DETERMINERS else words
