"""One clause of a question: who does what to the secret, or what the secret is."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .comparisons import Comparisons
from .english import DETERMINERS, is_participle
from .estimates import Estimates
from .guesses import Guesses, is_something_else
from .lists import word_list
from .names import Names
from .normalise import AUXILIARY
from .phrasebook import Phrasebook, key
from .questions import Question, negate
from .readings import Named
from .slots import Look, Slots, both
from .spelling import read_spelling

Meaning = Question | Named | None

_MODAL = "(?:can|could|would|will|should|might|may|must)"
_DO = f"(?:{_MODAL}|does|do|did)"
_PEOPLE = (
    r"(?:you|i|we|one|someone|somebody|(?:most |many |some )?(?:people|humans)"
    r"|(?:an?|the) (?:average |normal |typical )?(?:person|human|adult))"
)
_NOT = r"(?:not|never|non) "
_KIND_OF = re.compile(
    r"^(?:(?:specific|particular|certain) )?"
    r"(?:type|kind|sort|form|piece|item|article|species|breed|variety)s? of (?:an? )?"
)
_ANY_THING = re.compile(r"(?:some|any)?things?|objects?|items?|stuff|one|product")


@dataclass(frozen=True)
class Language:
    """All that a reader knows before it is asked anything."""

    phrasebook: Phrasebook
    names: Names
    guesses: Guesses
    comparisons: Comparisons
    estimates: Estimates
    sentences: dict[str, Question]  # each meaning's own wording, normalised


def negated(meaning: Meaning) -> Meaning:
    """A thing that is named with a "not" is still named."""
    return negate(meaning) if isinstance(meaning, Question) else meaning


class Clauses:
    def __init__(self, language: Language, look: Look) -> None:
        self._language, self._look = language, look
        self._slots = Slots(look, language.phrasebook.meanings["sometimes"])

    def read(self, words: str) -> Meaning:
        sentences = self._language.sentences
        if found := sentences.get(words) or read_spelling(words):
            return found
        if found := sentences.get(re.sub(r"^(\w+ (?:most homes|\w+)) not\b", r"\1", words)):
            return negate(found)
        return self._first(words, _CLAUSES)

    def _first(self, words: str, shapes: "_Shapes") -> Meaning:
        """Each shape's groups, joined, are what its reader gets."""
        for pattern, read in shapes:
            match = pattern.fullmatch(words)
            if match and (found := read(self, " ".join(filter(None, match.groups())))):
                return found
        return None

    def _positive(self, words: str, read: Callable[[str], Meaning]) -> Meaning:
        if match := re.fullmatch(f"{_NOT}(.+)", words):
            return negated(read(match[1]))
        return read(words) or (read(words[5:]) if words.startswith("ever ") else None)

    def be(self, words: str) -> Meaning:
        """The words after "is it"."""
        return self._positive(words, self._be)

    def _be(self, words: str) -> Meaning:
        if words.startswith("the ") and (named := self._language.names.find_exactly(words)):
            return named
        described = words.split()[0] not in DETERMINERS or words.startswith("the ")
        if found := (described and self._adjective(words)) or self._language.comparisons.read(
            words
        ):
            return found
        return (
            self._plain_noun(words)
            or self._first(words, _AFTER_IS)
            or self._language.estimates.read(words)
            or self._noun(words)
        )

    def _adjective(self, words: str) -> Question | None:
        if found := self._look("is", words):
            return found
        if match := re.fullmatch(r"(?:very|pretty|so|super|extremely|a bit|kind of) (.+)", words):
            return self._look("is", match[1])
        opposite = None
        if match := re.fullmatch(r"(?:non ?|un(?=\w+able$))(\w+)", words):
            opposite = self._language.phrasebook.find("is", match[1])
        elif match := re.fullmatch(r"(\w{3,})less", words):
            opposite = self._language.phrasebook.find("has", match[1])
        return negate(opposite) if opposite else None

    def _does(self, words: str) -> Meaning:
        return self._positive(words, self._does_plainly)

    def _does_plainly(self, words: str) -> Meaning:
        if match := re.fullmatch(r"(?:(?:have|has|needs?) to be|be|gets?(?= \w+ed)) (.+)", words):
            return self.be(match[1])
        compared = re.match("(?:weigh|fit|measure)s? ", words)
        return (
            (self._language.comparisons.read(words) if compared else None)
            or self._slots.does(words)
            or self._language.estimates.read(words)
        )

    def _you(self, words: str) -> Meaning:
        return self._positive(words, self._you_plainly)

    def _you_plainly(self, words: str) -> Meaning:
        if found := self._look("you", words):
            return found
        words = re.sub(r"^(?:(?:have|need|want|like|be able) to|easily|physically) ", "", words)
        words = re.sub(r" (?:easily|comfortably)\b", "", words)
        if match := re.fullmatch(
            r"(?:consider|call|describe|classify) (?:it )?(?:as )?(.+)", words
        ):
            return self.be(match[1]) if match[1] != "it" else None
        if match := re.fullmatch(r"fit (?:it )?((?:in|inside|through) (?!(?:of )?it\b).+)", words):
            return self._language.comparisons.read(f"fit {match[1]}")
        if found := self._slots.you(words) or self._language.estimates.read(words):
            return found
        if match := re.fullmatch(r"(?:put|hold|carry) (?:it )?in (an? \w*(?:box|bag|pack))", words):
            return self._language.comparisons.read(f"fit in {match[1]}")
        return None

    def _you_with_it(self, words: str) -> Meaning:
        return self._you(words) if "it" in words.split() else None

    def _has(self, words: str) -> Meaning:
        return self._does(re.sub(r"^(not )?", r"\1have ", words))

    def _lacks(self, words: str) -> Meaning:
        return negated(self._slots.has(words))

    def _passive(self, words: str) -> Meaning:
        return self._you(words) if is_participle(words.split()[0]) else None

    def _who(self, words: str) -> Meaning:
        return self._look("who", words)

    def _where(self, words: str) -> Meaning:
        return self._slots.where(words)

    def _purpose(self, words: str) -> Meaning:
        # "For eating" is said of food, and "used for eating" of a fork.
        eaten = words in ("eating", "drinking")
        return self._slots.you(words) if eaten else self._slots.purpose(words)

    def _about(self, words: str) -> Meaning:
        return self._slots.about(words)

    def _shape(self, words: str) -> Meaning:
        return self._look("shape", words)

    def _wholly(self, words: str) -> Meaning:
        material = self._slots.made_of(re.sub("^made (?:of|from) ", "", words))
        mixed = self._language.phrasebook.meanings["several_materials"]
        return both("and", [material, negate(mixed)])

    def _based(self, words: str) -> Meaning:
        return self._slots.made_of(words)

    def is_bare_noun(self, words: str) -> bool:
        return words.split()[0] in DETERMINERS or (
            not self._adjective(words) and bool(self._plain_noun(words))
        )

    def _plain_noun(self, words: str) -> Meaning:
        """A thing or a kind, with nothing said about it."""
        first, _, rest = words.partition(" ")
        bare = rest if rest and first in DETERMINERS else words
        if bare == words and words in word_list("adjectives"):
            return None
        for noun in dict.fromkeys([bare, _KIND_OF.sub("", bare)]):
            named = self._language.names.find(noun)
            kind = self._language.phrasebook.find("a", noun)
            # "A seed" is a kind, though "seeds" is a name for a packet of them.
            exact = self._language.names.find_exactly(noun)
            if named and (exact or (not kind and (bare != words or noun.endswith("s")))):
                return named
            if found := kind or self._look("a", noun):
                return found
        return None

    def _noun(self, phrase: str) -> Meaning:
        """A noun with more said about it: "a small kitchen tool that cuts"."""
        first, *words = phrase.split()
        article = first in DETERMINERS
        words = _KIND_OF.sub("", " ".join(words if article else [first, *words])).split()
        if is_something_else(phrase):
            return None
        for end in range(len(words), 0, -1):
            for parts in self._heads(words[:end]):
                tail = [self._relative(" ".join(words[end:]))] if words[end:] else []
                if isinstance(tail[0] if tail else None, Named):
                    return tail[0]
                each = [*parts, *(part if isinstance(part, Question) else None for part in tail)]
                if each and (found := both("and", each)):
                    return found
        described = len(words) > 1 and self._language.guesses.describes(words[0])
        counted = words[1:2] == ["of"]
        return (
            self._language.guesses.thing_named(phrase) if article or described or counted else None
        )

    def _heads(self, words: list[str]) -> Iterator[list[Question | None]]:
        """Each way to read the words as describing words and then a kind."""
        for cut in range(max(0, len(words) - 4), len(words)):
            head = " ".join(words[cut:])
            kind = None if _ANY_THING.fullmatch(head) else self._language.phrasebook.find("a", head)
            if kind or _ANY_THING.fullmatch(head):
                # "A red ball" asks two things, but "a red tennis ball" names one.
                longer = (" ".join(words[start:]) for start in range(cut))
                if not any(map(self._language.names.find, longer)):
                    described = self._modifiers(words[:cut])
                    if described is not None:
                        yield [*described, kind] if kind else described

    def _modifiers(self, words: list[str]) -> list[Question | None] | None:
        if not words:
            return []
        for end in range(min(3, len(words)), 0, -1):
            some = " ".join(words[:end])
            found = (
                self._adjective(some)
                or self._look("where", f"in {some}" if some == key("is", some) else "")
                or self._slots.purpose(some)
            )
            if found and (others := self._modifiers(words[end:])) is not None:
                return [found, *others]
        return None

    def _relative(self, words: str) -> Meaning:
        return self._first(words, _RELATIVES)

    def _description(self, words: str) -> Meaning:
        """What may follow a noun with no "that": "found indoors", "for cooking", "red"."""
        return self._positive(
            words,
            lambda said: (
                self._language.comparisons.read(said)
                or self._adjective(said)
                or self._first(said, _AFTER_IS)
            ),
        )


_Shapes = list[tuple[re.Pattern[str], Callable[[Clauses, str], Meaning]]]


def _shapes(*pairs: tuple[str, Callable[[Clauses, str], Meaning]]) -> _Shapes:
    return [(re.compile(pattern), read) for pattern, read in pairs]


_CLAUSES = _shapes(
    (
        r"(?:was it|has it(?: ever)? been)(?: ever)? (?:a )?(alive|living)(?: thing)?",
        lambda c, _: c.be("ever alive"),
    ),
    (r"(?:is|are|was|were) it (.+)", Clauses.be),
    (r"it (?:is|are|was) (.+)", Clauses.be),
    (r"has it (?:(not) )?(?:ever )?been (.+)", Clauses.be),
    (rf"{_DO} it (.+)", Clauses._does),
    (r"(?:has|have) it (.+)", Clauses._has),
    (rf"it (?:{_DO} )?(.+)", Clauses._does),
    (r"is (?:its|the) (?:main )?(colour .+)", Clauses.be),
    (r"(?:is|are) there (.+) (?:in|on|inside) it", Clauses._has),
    (r"(?:is|are) there it (.+)", Clauses._where),
    (r"is (?:any |a )?(?:part )?of it (.+)", Clauses.be),
    (
        r"(?:is|are) (.+) (?:involved|needed|required)",
        lambda c, words: c.read(f"it involves {words}"),
    ),
    (rf"{_DO} (.+ it\b.*)", Clauses._who),
    (rf"(?:can|could) {_PEOPLE} (.+ it)", lambda c, words: c._look("can", words)),
    (rf"{_DO} {_PEOPLE} (.+ there)", Clauses._you),
    (rf"{_DO} (.+ it\b.*)", lambda c, words: c._you_with_it(_after_people(words))),
    (rf"(?:are|am|is) {_PEOPLE} (?:able|meant|supposed|allowed) to (.+)", Clauses._you_with_it),
    (rf"(?:are|am|is) {_PEOPLE} to (.+)", Clauses._you_with_it),
    (rf"have {_PEOPLE} got (it\b.*)", lambda c, words: c._you(f"have {words}")),
    (rf"{_PEOPLE} (?:{_DO} )?(.+)", Clauses._you_with_it),
    # Fragments: "metal?", "eat it?", "has legs?"
    (rf"(?!{AUXILIARY} )(.+)", Clauses._you_with_it),
    (rf"(?:is )?(?!{AUXILIARY} )((?!.*\bit\b).+)", Clauses.be),
    (r"no (.+)", Clauses._lacks),
    (rf"(?:{_DO} )?(?!it\b)(\w+s\b.*|(?:have|be|fly|swim|float) ?.*)", Clauses._does),
    (rf"{_DO} (?!{_PEOPLE} )((?!.*\bit\b).+)", Clauses._does),
    (r"(\w+(?: \w+)?)", Clauses._has),
    (r"(\w+(?: \w+)?)", lambda c, words: c._where(f"in {words}")),
)
_AFTER_IS = _shapes(
    (r"(.+)", Clauses._passive),
    (r"(?:easily|always) (.+)", Clauses._passive),
    (r"(?:all|entirely|completely|totally|fully) ((?:made )?.+)", Clauses._wholly),
    (
        r"(?:present |available |common )?(?!house$)(.+)",
        Clauses._where,
    ),
    (r"(?:native|indigenous) to (.+)", lambda c, words: c._where(f"in {words}")),
    (r"(?:(?:good|useful|helpful|necessary|suitable) )?for (.+)", Clauses._purpose),
    (r"(?:(?:meant|supposed) )?to be (.+)", Clauses.be),
    (r"(?:about|(?:\w+ )?to do with|relevant to) (.+)", Clauses._about),
    (r"(.+) (?:related|themed)", Clauses._about),
    (r"(?:an? )?(.+?) (?:shaped?|in shape)", Clauses._shape),
    (r"(?:in )?(?:the )?shape of (.+)", Clauses._shape),
    (r"(.+) based", Clauses._based),
    (r"(?:able to|capable of) (.+)", Clauses._does),
    (r"(?:possible|easy|ok|okay|normal|usual|meant|supposed) to (.+)", Clauses._you),
    (r"(?:small|big|light) enough to ((?:fit|be) .+)", Clauses._does),
    (r"(?:small|big|light) enough (?:for \w+(?: \w+)? )?to (.+)", Clauses._you),
    (r"an? (\w+ colou?r(?:ed)?)", lambda c, words: c._adjective(words)),
)
_RELATIVES = _shapes(
    (rf"(?:that |which )?{_PEOPLE} (?:{_DO} )?(.+)", Clauses._you),
    (r"(?:that|which|who) (?:is|are|was) (.+)", Clauses.be),
    (rf"(?:that|which|who) (?:{_DO} )?(.+)", Clauses._does),
    (rf"(?:that |which )?(.+?) (?:{_DO} )?(\w+(?: with| up)?)", Clauses._who),
    (r"(.+)", Clauses._description),
    (r"with (.+)", Clauses._has),
    (r"without (.+)", Clauses._lacks),
    (r"to (.+)", Clauses._you),
    (r"to (.+)", Clauses._purpose),
    (rf"{_MODAL} (.+)", Clauses._does),
)


def _after_people(words: str) -> str:
    match = re.fullmatch(rf"{_PEOPLE} (.+)", words)
    return match[1] if match else ""
