"""Questions of size and weight: against a number, a thing or an everyday yardstick."""

import re
from urllib.parse import quote_plus

from boxnight.whats_in_the_box.catalogue import Thing, Value
from boxnight.whats_in_the_box.meaning.ids import Meanings, data
from boxnight.whats_in_the_box.meaning.questions import Question, negate
from ..lists import any_of, phrases, table
from ..names import Names
from ..normalise import rewrite, rewrites
from ..phrasebook import key
from .numbers import NUMBERS, UNITS, read_number

WORDS: dict[str, list[str]] = table("amounts")["measures"]
_COMPARATIVES = {
    **{words[0]: (measure, "more") for measure, words in WORDS.items()},
    **{words[1]: (measure, "less") for measure, words in WORDS.items()},
    "higher": ("height", "more"),
    "fatter": ("thickness", "more"),
}
_DIMENSIONS = {
    **{words[2]: measure for measure, words in WORDS.items()},
    **{f"in {measure}": measure for measure in WORDS},
    "high": "height",
    "across": "length",
    "in diameter": "width",
}
_MEASURE = f"({'|'.join(WORDS)})"
_ROUGHLY = "(?:about|around|roughly|approximately|approx|nearly|almost|close to|near)"
_PLAINER = rewrites(
    (r"^(?:a lot|much|way|far|a bit|a small|slightly|any) (?=\w+er\b|more|less)", ""),
    (r"^more (big|small|heavy|light|long|tall)\b", r"\1er"),
    (r"^biger", "bigger"),
    (r"^heavyer", "heavier"),
    (rf"^(\w+er) in {_MEASURE} than", r"\1 than"),
    (r"^(?:weighs?|weighing) (?:over|above|more than)", "heavier than"),
    (r"^(?:weighs?|weighing) (?:under|below|less than)", "lighter than"),
    (r"^(?:weighs?|weighing) (?:at least(?: as much as)?|as much as)", "as heavy as"),
    (r"^(?:weighs?|weighing) (?:at most|up to)", "as light as"),
    (r"^(?:weighs?|weighing) (.*) or more$", r"as heavy as \1"),
    (r"^(?:weighs?|weighing) (.*) or less$", r"as light as \1"),
    (rf"^(?:weighs?|weighing) (?:{_ROUGHLY} )?(?:the same as |as much as )?", "same weight as "),
    (r"^measures? ", ""),
    *(
        (rf"^{_ROUGHLY} as {word} as", f"same {measure} as")
        for word, measure in (
            ("big", "size"),
            ("tall", "height"),
            ("long", "length"),
            ("heavy", "weight"),
        )
    ),
    (rf"^(?:{_ROUGHLY} )?(?:the |a )?(?:same |similar )?{_MEASURE} (?:as|of|to) ", r"same \1 as "),
    (rf"^(?:similar|close|comparable) in {_MEASURE} to ", r"same \1 as "),
    (r"^at least as", "as"),
    (r"^(.*) sized?$", r"same size as \1"),
    (r" the (?:size|weight|length|height) of ", " "),
    (r"^(?:small enough|able) to (?:fit|go) ", "fit "),
)
_ORDINARY = re.compile(
    r"\b(?:average|typical|normal|standard|regular|ordinary|common|usual|full grown|sized?)\b"
)
_AMOUNT = re.compile(rf"(.*?) ?({any_of(UNITS)})(?: ({any_of(_DIMENSIONS)}))?")
_BOUNDS = {
    **dict.fromkeys(("more than", "over", "above"), ("more", False)),
    **dict.fromkeys(("less than", "under", "below"), ("less", False)),
    "at least": ("less", True),
    **dict.fromkeys(("at most", "up to"), ("more", True)),
}
_BOUNDED = re.compile(rf"(?:({any_of(_BOUNDS)}|{_ROUGHLY}) )?(.+)")

VOCABULARY = frozenset(
    " ".join([*UNITS, *NUMBERS, *_COMPARATIVES, *_DIMENSIONS, "weigh weighs than average"]).split()
)


class Comparisons:
    def __init__(self, meanings: Meanings, names: Names) -> None:
        self._meanings, self._catalogue, self._names = meanings, meanings.catalogue, names
        self._yardsticks, self._rooms = _by_name("yardstick"), _by_name("room")
        self.words = VOCABULARY | {
            w for name in self._yardsticks | self._rooms for w in name.split()
        }

    def read(self, words: str) -> Question | None:
        """The question in words such as "bigger than a key" or "weigh over 2 kg"."""
        words = rewrite(words, _PLAINER)
        if match := re.fullmatch(r"(\w+) than (.+)", words):
            if match[1] in _COMPARATIVES:
                return self._against(*_COMPARATIVES[match[1]], match[2])
        elif match := re.fullmatch(r"as (\w+) as (.+)", words):
            opposite = _COMPARATIVES.get(table("amounts")["as_opposites"].get(match[1], ""))
            question = self._against(*opposite, match[2]) if opposite else None
            return negate(question) if question else None
        elif match := re.fullmatch(r"same (\w+) as (.+)", words):
            measure = _DIMENSIONS.get(f"in {match[1]}")
            return self._against(measure, "about", match[2]) if measure else None
        elif match := re.fullmatch(r"fits? (?:easily )?(in|inside(?: of)?|through) (.+)", words):
            return self._fits(match[2], through=match[1] == "through")
        return self._bounded(words)

    def _against(self, measure: str, relation: str, other: str) -> Question | None:
        # "My foot" is a yardstick and "a stone" is a thing, unless the question is of weight.
        if question := self._with_amount(measure, relation, other):
            return question
        words = _ORDINARY.sub("", other)
        if yardstick := self._yardsticks.get(key("a", words)):
            source, name = "yardstick", yardstick
        elif thing := self._thing(words):
            source, name = "thing", quote_plus(thing.name)
        else:
            return None
        amounts = self._meanings.amounts(source, name)
        if (measure, relation) == ("length", "less") and amounts["height"] == amounts["length"]:
            measure = "height"  # "shorter than me"
        return self._meanings[f"{relation}:{measure}:{source}:{name}"]

    def _bounded(self, words: str) -> Question | None:
        """An amount with no comparative, as in "over six feet tall"."""
        match = _BOUNDED.fullmatch(words)
        if not match:
            return None
        # "Is it a yard?" and "Is it under a stone?" hold no amounts.
        if re.fullmatch(r"(a |an )?(yard|stone)s?", match[2]) or not (match[1] or " " in words[3:]):
            return None
        relation, negated = _BOUNDS.get(match[1], ("about", False))
        question = self._with_amount("size", relation, match[2])
        return negate(question) if question and negated else question

    def _with_amount(self, measure: str, relation: str, words: str) -> Question | None:
        match = _AMOUNT.fullmatch(words)
        count = read_number(match[1]) if match else None
        if not (match and count):
            return None
        unit = UNITS[match[2]]
        measure, weighs = _DIMENSIONS.get(match[3], measure), unit in data("units")["grams"]
        if measure == "size":
            if words == "a stone":
                return None
            measure = "weight" if weighs else "length"
        if weighs != (measure == "weight"):
            return None
        return self._meanings[f"{relation}:{measure}:{count:.10g}:{unit}"]

    def _thing(self, words: str) -> Thing | None:
        named = self._names.find(words)
        return self._catalogue.find(self._names.first(named) or "") if named else None

    def _fits(self, words: str, *, through: bool) -> Question | None:
        words = _ORDINARY.sub("", words)
        plain, how = key("a", words), "through" if through else "fits"
        if through != plain.endswith(("door", "doorway")):
            return None
        if fact := _FITS_FACTS.get(plain):
            return self._meanings[fact]
        if room := self._rooms.get(plain):
            return self._meanings[f"{how}:room:{room}"]
        if other := self._yardsticks.get(plain):
            return (
                self._meanings[f"{how}:yardstick:{other}"] if re.search("box|room", other) else None
            )
        if (thing := self._thing(words)) and self._holds_things(thing):
            return self._meanings[f"{how}:thing:{quote_plus(thing.name)}"]
        return None

    def _holds_things(self, thing: Thing) -> bool:
        facts = ("holds_things", "go_inside", "door")
        return any(self._catalogue.value(thing, fact) >= Value.USUALLY for fact in facts)


_FITS_FACTS = {
    **dict.fromkeys(phrases("[pant|trouser|coat|jean|back|person] pocket"), "fits_pocket"),
    **dict.fromkeys(phrases("backpack, back pack, rucksack, (school|book) bag"), "fits_backpack"),
}


def _by_name(group: str) -> dict[str, str]:
    listed = table("yardsticks")[group].items()
    return {key("a", phrase): name for name, written in listed for phrase in phrases(written)}
