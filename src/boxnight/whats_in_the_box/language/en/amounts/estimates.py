"""Questions of how many, how much and how old, answered from the ranges in scales.toml."""

import re
from collections.abc import Mapping
from math import inf

from boxnight.whats_in_the_box.meaning.ids import formula
from boxnight.whats_in_the_box.meaning.questions import Derived, Question, join, negate

from ..lists import table
from .numbers import read_number

_BOUND = r"(?:(more than|over|above|less than|fewer than|under|below|at least|exactly|only) )?"
_COUNT = re.compile(rf"(?:have|has) {_BOUND}(.+) (leg|wheel)s?")
_PRICE = re.compile(
    rf"(?:costs?|worth|be worth|buy it for)? ?{_BOUND}(.+) (dollar|buck|pound|quid|euro)s?"
)
_OVER = "(?:over |more than )"
_EXISTED = re.compile(
    rf"(?:exist|around) (?:{_OVER}?(.+) years ago|(?:in|before) (?:the )?(\d{{4}})(?: s)?)"
    rf"|(?:older than |{_OVER}|(?:around|existed) for {_OVER}?)(.+?) years(?: old)?"
    rf"|invented (?:{_OVER}(.+) years ago|before (\d{{4}}))"
)
_INVENTED_SINCE = re.compile(
    r"invented (?:in the (?:last|past) (.+) years|(?:after|since) (\d{4}))"
)
_THIS_YEAR = 2025  # the ranges are far too rough for it to matter


class Estimates:
    def __init__(self, meanings: Mapping[str, Question]) -> None:
        self._meanings = meanings

    def read(self, words: str) -> Question | None:
        """The question in "have three legs", "cost over 5 dollars" or "around 50 years ago"."""
        return self._count(words) or self._price(words) or self._age(words)

    def _count(self, words: str) -> Question | None:
        match = _COUNT.fullmatch(words)
        count = read_number(match[2]) if match and match[2] not in ("a", "an") else None
        if not (match and count and count == int(count)):
            return None
        side, n = _side(match[1]), int(count)
        least, most = {
            "more than ": (n + 1, inf),
            "less than ": (0, n - 1),
            "at least ": (n, inf),
            "": (n, n),
        }[side]
        wording = f"Does it have {side}{n} {match[3]}{'s' * (n != 1)}?"
        return self._between(wording, f"{match[3]}s", least, most)

    def _price(self, words: str) -> Question | None:
        match = _PRICE.fullmatch(words)
        amount = read_number(match[2]) if match else None
        side = _side(match[1]) if match else ""
        # With no word of cost, "under five pounds" is a weight.
        if not (match and amount and side) or (match[3] == "pound" and match.start(1) == 0):
            return None
        money = {"buck": "dollar", "quid": "pound"}.get(match[3], match[3]) + "s" * (amount != 1)
        least, most = (0, amount) if side == "less than " else (amount, inf)
        return self._between(f"Does it cost {side}{amount:.10g} {money}?", "price", least, most)

    def _age(self, words: str) -> Question | None:
        match = _EXISTED.fullmatch(words) or _INVENTED_SINCE.fullmatch(words)
        if not match:
            return None
        said = next(filter(None, match.groups()))
        years = read_number(said)
        if years and not re.search(r"\byears\b", words):
            years = _THIS_YEAR - years
        if not years or years < 2 or years != int(years):
            return None
        existed = self._between(f"Did it exist {years:.0f} years ago?", "age", years, inf)
        if years == 200:
            existed = self._meanings["existed_long_ago"]
        return existed if match.re is _EXISTED else negate(existed)

    def _between(self, wording: str, scale: str, least: float, most: float) -> Question:
        cases = [formula("nothing", self._meanings)]
        for things, (low, high) in table("scales")[scale].items():
            if least <= low and high <= most:
                cases.append(formula(things, self._meanings))
            elif low <= most and least <= high:
                unsure = [formula(each, self._meanings) for each in ("sometimes", things)]
                cases.append(join("and", unsure))
        return Derived(wording, join("or", cases[1:] or cases))


def _side(bound: str | None) -> str:
    if bound in ("more than", "over", "above"):
        return "more than "
    if bound in ("less than", "fewer than", "under", "below"):
        return "less than "
    return "at least " if bound == "at least" else ""
