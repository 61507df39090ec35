"""A meaning in English."""

import re
from urllib.parse import unquote_plus

from boxnight.core.phrases import counted
from boxnight.whats_in_the_box.catalogue.model import Kind
from boxnight.whats_in_the_box.meaning.ids import Meanings
from boxnight.whats_in_the_box.meaning.questions import Joined, Not, Question
from boxnight.whats_in_the_box.meaning.readings import Named, Reading
from .amounts.comparisons import WORDS
from .inflection import with_article
from .lists import table

SHAKE_RULE: str = table("sentences")["shake_rule"]
GIVING_UP: str = table("sentences")["giving_up"]
_NO_QUESTION: dict[str, str] = table("sentences")["no_question"]
_FEATURES: dict[str, str] = table("sentences")["features"]
_SUBJECT = re.compile(r"^\w+ (most homes|its name|\w+)")
_SIDES = {"more": "more than ", "less": "less than ", "least": "at least ", "exactly": ""}
_UNCOUNTED = ("ware", "ery", "wear", "produce", "makeup", "medicine", "tackle", "material")


class Wording:
    def __init__(self, meanings: Meanings) -> None:
        self._meanings, catalogue = meanings, meanings.catalogue
        self.listed: dict[str, str] = {  # by id
            **{f"kind:{kind.name}": _is_it(kind) for kind in catalogue.kinds},
            **table("wordings"),
            **{fact.name: fact.question for fact in catalogue.facts},
        }

    def of(self, reading: Reading) -> str | None:
        if isinstance(reading, Question):
            return self.question(reading)
        if isinstance(reading, Named):
            return f"A guess: {reading.guess}"
        return _NO_QUESTION.get(reading.why)

    def question(self, question: Question) -> str:
        if isinstance(question, Not):
            return _SUBJECT.sub(r"\g<0> not", self.question(question.part))
        if isinstance(question, Joined):
            first, *others = (self.question(part).removesuffix("?") for part in question.parts)
            return (
                f", {question.word} ".join([first, *(s[:1].lower() + s[1:] for s in others)]) + "?"
            )
        return self.listed.get(question.id) or self._composed(question.id.split(":"))

    def _composed(self, parts: list[str]) -> str:
        match parts:
            case ["about", measure, source, name]:
                return f"Is it about the same {measure} as {self._called(source, name)}?"
            case ["more" | "less" as side, measure, source, name]:
                return f"Is it {WORDS[measure][side == 'less']} than {self._called(source, name)}?"
            case ["fits" | "through" as how, source, name]:
                return f"Does it fit {'in' if how == 'fits' else how} {self._called(source, name)}?"
            case ["legs" | "wheels" as part, side, count]:
                return f"Does it have {_SIDES[side]}{counted(count, part[:-1])}?"
            case ["price", side, amount, money]:
                return f"Does it cost {_SIDES[side]}{counted(amount, money)}?"
            case ["age", _, years]:
                return f"Did it exist {years} years ago?"
            case ["feature", field, phrase]:
                return _FEATURES[field].format(unquote_plus(phrase))
            case ["described", _, words]:
                return f"Does it have {unquote_plus(words)}?"
            case ["starts" | "ends" as end, letters]:
                return f"Does its name {end[:-1]} with {_letters(letters)}?"
            case ["contains", letter]:
                return f"Does its name contain the letter {letter.upper()}?"
            case ["double_letter"]:
                return "Does its name have a double letter?"
            case ["letters" | "words" as unit, side, count]:
                bound = _SIDES[side].replace("less", "fewer")
                return f"Does its name have {bound}{counted(count, unit[:-1])}?"
        return ""

    def _called(self, source: str, name: str) -> str:
        if source == "thing":
            thing = self._meanings.thing(name)
            return f"the {thing.name}" if "sky_body" in thing.kinds else with_article(thing.name)
        if source in table("yardsticks"):
            return str(table("yardsticks")[source][name].split(",")[0])
        plural = table("amounts")["units"][name].split(",")[0]
        return f"{source} {name if source == '1' else plural}"


def _letters(letters: str) -> str:
    if "-" in letters:
        return f"a letter from {letters.upper().replace('-', ' to ')}"
    return f"a {letters}" if letters in ("vowel", "consonant") else letters.upper()


def _is_it(kind: Kind) -> str:
    name = kind.names[0]
    return f"Is it {name if name.endswith(_UNCOUNTED) else with_article(name)}?"
