"""One clause of a question: who does what to the secret, or what the secret is."""

import re
from collections.abc import Callable

from boxnight.whats_in_the_box.meaning.questions import Feature, negate
from ..inflection import DETERMINERS, is_participle
from ..lexicon import Lexicon, Meaning, negated
from ..normalise import AUXILIARY
from .letters import spelling_id
from .nouns import Nouns
from .slots import Look, Slots, both

_MODAL = "(?:can|could|would|will|should|might|may|must)"
_DO = f"(?:{_MODAL}|does|do|did)"
_PEOPLE = (
    r"(?:you|i|we|one|someone|somebody|(?:most |many |some )?(?:people|humans)"
    r"|(?:an?|the) (?:average |normal |typical )?(?:person|human|adult))"
)
_CALLED = re.compile(r"(?:consider|call|describe|classify) (?:it )?(?:as )?(?!it$)(.+)")


class Clauses:
    def __init__(self, lexicon: Lexicon, look: Look) -> None:
        self._lexicon, self._look = lexicon, look
        self._slots = Slots(look, lexicon.meanings)
        self.nouns = Nouns(lexicon, look)

    def read(self, words: str) -> Meaning:
        sentences = self._lexicon.sentences
        if found := sentences.get(words):
            return found
        if spelling := spelling_id(words):
            return self._lexicon.meanings[spelling]
        if found := sentences.get(re.sub(r"^(\w+ (?:most homes|\w+)) not\b", r"\1", words)):
            return negate(found)
        return self._look("ask", words) or self._first(words, _CLAUSES)

    def _first(self, words: str, shapes: "_Shapes") -> Meaning:
        """Each shape's groups, joined, are what its reader gets."""
        for pattern, read in shapes:
            match = pattern.fullmatch(words)
            if match and (found := read(self, " ".join(filter(None, match.groups())))):
                return found
        return None

    def _positive(self, words: str, read: Callable[[str], Meaning]) -> Meaning:
        if match := re.fullmatch("(?:not|never|non) (.+)", words):
            return negated(read(match[1])) or read(words)
        return read(words) or (read(words[5:]) if words.startswith("ever ") else None)

    def be(self, words: str) -> Meaning:
        """The words after "is it"."""
        return self._positive(words, self._be)

    def _be(self, words: str) -> Meaning:
        if words.startswith("the ") and (named := self._lexicon.names.find_exactly(words)):
            return named
        described = words.split()[0] not in DETERMINERS or words.startswith("the ")
        return (
            (self.nouns.adjective(words) if described else None)
            or self._lexicon.comparisons.read(words)
            or self.nouns.plain(words)
            or self._first(words, _AFTER_IS)
            or self._lexicon.estimates.read(words)
            or self.nouns.phrase(words, self._relative)
        )

    def _does(self, words: str) -> Meaning:
        return self._positive(words, self._does_plainly)

    def _does_plainly(self, words: str) -> Meaning:
        if match := re.fullmatch(r"(?:(?:have|has|needs?) to be|be|gets?(?= \w+ed)) (.+)", words):
            return self.be(match[1]) or self._look("does", words)
        compared = re.match("(?:weigh|fit|measure)s? ", words)
        return (
            (self._lexicon.comparisons.read(words) if compared else None)
            or self._slots.does(words)
            or self._lexicon.estimates.read(words)
        )

    def _you(self, words: str) -> Meaning:
        return self._positive(words, self._you_plainly)

    def _you_plainly(self, words: str) -> Meaning:
        if found := self._look("you", words):
            return found
        words = re.sub(r"^(?:(?:have|need|want|like|be able) to|easily|physically) ", "", words)
        words = re.sub(r" (?:easily|comfortably)\b", "", words)
        if match := _CALLED.fullmatch(words):
            return self.be(match[1])
        if match := re.fullmatch(r"fit (?:it )?((?:in|inside|through) (?!(?:of )?it\b).+)", words):
            return self._lexicon.comparisons.read(f"fit {match[1]}")
        if found := self._slots.you(words) or self._lexicon.estimates.read(words):
            return found
        if match := re.fullmatch(r"(?:put|hold|carry) (?:it )?in (an? \w*(?:box|bag|pack))", words):
            return self._lexicon.comparisons.read(f"fit in {match[1]}")
        return None

    def _can(self, words: str) -> Meaning:
        return self._look("can", words) or self._you(words)

    def _you_with_it(self, words: str) -> Meaning:
        return self._you(words) if {"it", "its"}.intersection(words.split()) else None

    def _has(self, words: str) -> Meaning:
        return self._does(re.sub(r"^(not )?", r"\1have ", words))

    def _lacks(self, words: str) -> Meaning:
        return negated(self._slots.has(words))

    def _passive(self, words: str) -> Meaning:
        return self._you(words) if is_participle(words.split()[0]) else None

    def _purpose(self, words: str) -> Meaning:
        # "For eating" is said of food and of a fork alike.
        purpose = self._slots.purpose(words)
        either = words in ("eating", "drinking")
        return both("or", [self._slots.you(words), purpose]) if either else purpose

    def _known_for(self, words: str) -> Meaning:
        """Only of a telling feature: a dog swims, but is not known for it."""
        found = self._look("does", words) or self._look("has", words)
        return found if isinstance(found, Feature) else None

    def _used_by(self, words: str) -> Meaning:
        """Builders wear it, if it is worn and they use it."""
        who, verb, _ = words.rsplit(" ", 2)
        return both("and", [self._look("who", f"{who} use"), self._look("you", verb)])

    def _part_is(self, words: str) -> Meaning:
        part, _, described = words.partition(" ")
        return self._look("has", f"{described} {part}")

    def _wholly(self, words: str) -> Meaning:
        material = self._slots.made_of(re.sub("^made (?:of|from) ", "", words))
        mixed = self._lexicon.meanings["several_materials"]
        return both("and", [material, negate(mixed)])

    def _relative(self, words: str) -> Meaning:
        return self._first(words, _RELATIVES)

    def _description(self, words: str) -> Meaning:
        """What may follow a noun with no "that": "found indoors", "for cooking", "red"."""
        return self._positive(
            words,
            lambda said: (
                self._lexicon.comparisons.read(said)
                or self.nouns.adjective(said)
                or self._first(said, _AFTER_IS)
            ),
        )


_Shapes = list[tuple[re.Pattern[str], Callable[[Clauses, str], Meaning]]]


def _shapes(*pairs: tuple[str, Callable[[Clauses, str], Meaning]]) -> _Shapes:
    return [(re.compile(pattern), read) for pattern, read in pairs]


# In each table, the first shape that leads to a meaning wins.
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
    (r"(?:is|are) (?:its|the) (\w+ \w+)", Clauses._part_is),
    (r"(?:is|are) there (.+) (?:in|on|inside) it", Clauses._has),
    (r"(?:is|are) there it (.+)", lambda c, words: c._slots.where(words)),
    (r"is (?:any |a )?(?:part )?of it (.+)", Clauses.be),
    (
        r"(?:is|are) (.+) (?:involved|needed|required)",
        lambda c, words: c.read(f"it involves {words}"),
    ),
    (rf"{_DO} (.+ it\b.*)", lambda c, words: c._look("who", words)),
    (rf"{_DO} (?!{_PEOPLE} )(.+ (?:wear|drive|ride) it)", Clauses._used_by),
    (rf"(?:can|could) {_PEOPLE} (.+ it)", lambda c, words: c._look("can", words)),
    (rf"{_DO} {_PEOPLE} (.+ (?:there|inside))", Clauses._you),
    (rf"{_DO} {_PEOPLE} (.+)", Clauses._you_with_it),
    (rf"(?:are|am|is) {_PEOPLE} (?:able|meant|supposed|allowed) to (.+)", Clauses._you_with_it),
    (rf"have {_PEOPLE} got (it\b.*)", lambda c, words: c._you(f"have {words}")),
    (rf"{_PEOPLE} (?:{_DO} )?(.+)", Clauses._you_with_it),
    # Fragments: "any legs?", "eat it?", "metal?"
    (r"any (.+)", Clauses._has),
    (rf"(?!{AUXILIARY} )(.+)", Clauses._you_with_it),
    (rf"(?:is (?!(?:the|its) \w+ \w+$))?(?!{AUXILIARY} )((?!.*\bit\b).+)", Clauses.be),
    (r"no (.+)", Clauses._lacks),
    (rf"(?:{_DO} )?(?!it\b)(\w+s\b.*|(?:have|be|fly|swim|float) ?.*)", Clauses._does),
    (rf"{_DO} (?!{_PEOPLE} )((?!.*\bit\b).+)", Clauses._does),
    (r"(\w+(?: \w+)?)", Clauses._has),
    (r"(\w+(?: \w+)?)", lambda c, words: c._slots.where(f"in {words}")),
)
_AFTER_IS = _shapes(
    (r"(.+)", Clauses._passive),
    (r"(?:easily|always) (.+)", Clauses._passive),
    (r"(?:all|entirely|completely|totally|fully) ((?:made )?.+)", Clauses._wholly),
    (r"(?:present |available |common )?(.+)", lambda c, words: c._slots.where(words)),
    (r"(?:native|indigenous) to (.+)", lambda c, words: c._slots.where(f"in {words}")),
    (r"(?:(?:good|useful|helpful|necessary|suitable) )?for (.+)", Clauses._purpose),
    (r"(?:(?:meant|supposed) )?to be (.+)", Clauses.be),
    (r"(?:about|(?:\w+ )?to do with|relevant to) (.+)", lambda c, words: c._slots.about(words)),
    (r"(.+) (?:related|themed)", lambda c, words: c._slots.about(words)),
    (r"(?:an? )?(.+?) (?:shaped?|in shape)", lambda c, words: c._look("shape", words)),
    (r"(?:in )?(?:the )?shape of (.+)", lambda c, words: c._look("shape", words)),
    (r"(.+) based", lambda c, words: c._slots.made_of(words)),
    (r"(?:able to|capable of) (.+)", Clauses._does),
    (r"(?:possible|easy|ok|okay|normal|usual|meant|supposed) to (.+)", Clauses._you),
    (r"(?:meant|supposed|designed|built|there) to (.+)", Clauses._does),
    (r"(?:supposed|built|there) to (.+)", lambda c, words: c._slots.purpose(words)),
    (r"(?:known|famous) for (.+)", Clauses._known_for),
    (r"(?:small|big|light) enough to ((?:fit|be) .+)", Clauses._does),
    (r"(?:small|big|light) enough (?:for \w+(?: \w+)? )?to (.+)", Clauses._can),
    (r"an? (\w+ colou?r(?:ed)?)", lambda c, words: c.nouns.adjective(words)),
)
_RELATIVES = _shapes(
    (rf"(?:that |which )?{_PEOPLE} (?:{_DO} )?(.+)", Clauses._you),
    (r"(?:that|which|who) (?:is|are|was|has been) (.+)", Clauses.be),
    (rf"(?:that|which|who) (?:{_DO} )?(.+)", Clauses._does),
    (
        rf"(?:that |which )?(.+?) (?:{_DO} )?(\w+(?: with| up)?)",
        lambda c, words: c._look("who", words),
    ),
    (r"(.+)", Clauses._description),
    (r"with (.+)", Clauses._has),
    (r"without (.+)", Clauses._lacks),
    (r"to (.+)", Clauses._you),
    (r"to (.+)", Clauses._purpose),
    (rf"{_MODAL} (.+)", Clauses._does),
)
