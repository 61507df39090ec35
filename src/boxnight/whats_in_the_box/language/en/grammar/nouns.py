"""Nouns and the words that describe them: a thing, a kind, or "a small kitchen tool"."""

import re
from collections.abc import Callable, Iterator

from boxnight.whats_in_the_box.meaning.questions import Question, negate
from boxnight.whats_in_the_box.meaning.readings import Named
from ..guesses import is_something_else
from ..inflection import DETERMINERS, PREPOSITIONS
from ..lexicon import Lexicon, Meaning
from ..lists import word_list
from .slots import Look, Slots, both

_KIND_OF = re.compile(
    r"^(?:(?:specific|particular|certain) )?"
    r"(?:type|kind|sort|form|piece|item|article|species|breed|variety)s? of (?:an? )?"
)
_ANY_THING = re.compile(r"(?:some|any)?things?|objects?|items?|stuff|one|product")


class Nouns:
    def __init__(self, lexicon: Lexicon, look: Look) -> None:
        self._lexicon, self._look = lexicon, look
        # A cherry tree is not a tree that is used for cherries.
        self._broad = Slots(lexicon.phrasebook.find, lexicon.meanings)

    def adjective(self, words: str) -> Question | None:
        if found := self._look("is", words):
            return found
        if match := re.fullmatch(r"(?:pretty|so|a bit|kind of) (.+)", words):
            return self._look("is", match[1])
        opposite = None
        if match := re.fullmatch(r"(?:non ?|un(?=\w+able$))(\w+)", words):
            opposite = self._lexicon.phrasebook.find("is", match[1])
        elif match := re.fullmatch(r"(\w{3,})less", words):
            opposite = self._lexicon.phrasebook.find("has", match[1])
        return negate(opposite) if opposite else None

    def is_bare(self, words: str) -> bool:
        return words.split()[0] in DETERMINERS or (
            not self.adjective(words) and bool(self.plain(words))
        )

    def plain(self, words: str) -> Meaning:
        """A thing or a kind, with nothing said about it."""
        first, _, rest = words.partition(" ")
        bare = rest if rest and first in DETERMINERS else words
        if bare == words and words in word_list("adjectives"):
            return None
        for noun in dict.fromkeys([bare, _KIND_OF.sub("", bare)]):
            named = self._lexicon.names.find(noun)
            kind = self._lexicon.phrasebook.find("a", noun)
            # "A seed" and "a boat" are kinds, though "seeds" is a name for a packet of them.
            exact = self._lexicon.names.find_exactly(noun)
            if kind and not (exact and noun.endswith("s") and self._lexicon.names.first(exact)):
                return kind
            if named and (exact or bare != words or noun.endswith("s")):
                return named
            if found := self._look("a", noun):
                return found
        return None

    def phrase(self, phrase: str, relative: Callable[[str], Meaning]) -> Meaning:
        """A noun with more said about it: "a small kitchen tool that cuts"."""
        first, *words = phrase.split()
        article = first in DETERMINERS
        words = _KIND_OF.sub("", " ".join(words if article else [first, *words])).split()
        if is_something_else(phrase):
            return None
        for end in range(len(words), 0, -1):
            for parts in self._heads(words[:end]):
                if words[end:]:
                    said = relative(" ".join(words[end:]))
                    if isinstance(said, Named):
                        return said
                    parts.append(said)
                if parts and (found := both("and", parts)):
                    return found
        # With no article, "red socks" and "pair of socks" are names, but not "safe for a dog".
        guesses = self._lexicon.guesses
        described = len(words) > 1 and words[1] not in PREPOSITIONS and guesses.describes(words[0])
        is_noun = article or described or words[1:2] == ["of"]
        return guesses.thing_named(phrase) if is_noun else None

    def _heads(self, words: list[str]) -> Iterator[list[Question | None]]:
        """Each way to read the words as describing words and then a kind."""
        for cut in range(max(0, len(words) - 4), len(words)):
            head = " ".join(words[cut:])
            kind = None if _ANY_THING.fullmatch(head) else self._lexicon.phrasebook.find("a", head)
            if kind or _ANY_THING.fullmatch(head):
                # "A red ball" asks two things, but "a red tennis ball" names one.
                longer = (" ".join(words[start:]) for start in range(cut))
                if not any(map(self._lexicon.names.find, longer)):
                    described = self._modifiers(words[:cut])
                    if described is not None:
                        yield [*described, kind] if kind else described

    def _modifiers(self, words: list[str]) -> list[Question | None] | None:
        if not words:
            return []
        for end in range(min(3, len(words)), 0, -1):
            some = " ".join(words[:end])
            found = (
                self.adjective(some) or self._broad.where(f"in {some}") or self._broad.purpose(some)
            )
            if found and (others := self._modifiers(words[end:])) is not None:
                return [found, *others]
        return None
