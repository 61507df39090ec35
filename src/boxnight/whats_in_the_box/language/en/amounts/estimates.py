"""Questions of how many, how much and how old."""

import re

from boxnight.whats_in_the_box.meaning.ids import Meanings
from boxnight.whats_in_the_box.meaning.questions import Question, negate
from .numbers import SIDES, read_number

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
    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings

    def read(self, words: str) -> Question | None:
        """The question in "have three legs", "cost over 5 dollars" or "around 50 years ago"."""
        return self._count(words) or self._price(words) or self._age(words)

    def _count(self, words: str) -> Question | None:
        match = _COUNT.fullmatch(words)
        count = read_number(match[2]) if match and match[2] not in ("a", "an") else None
        if not (match and count and count == int(count)):
            return None
        return self._meanings[f"{match[3]}s:{SIDES.get(match[1], 'exactly')}:{count:.0f}"]

    def _price(self, words: str) -> Question | None:
        match = _PRICE.fullmatch(words)
        amount = read_number(match[2]) if match and match[1] in SIDES else None
        # With no word of cost, "under five pounds" is a weight.
        if not (match and amount) or (match[3] == "pound" and match.start(1) == 0):
            return None
        money = {"buck": "dollar", "quid": "pound"}.get(match[3], match[3])
        return self._meanings[f"price:{SIDES[match[1]]}:{amount:.10g}:{money}"]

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
        existed = self._meanings["existed_long_ago" if years == 200 else f"age:least:{years:.0f}"]
        return existed if match.re is _EXISTED else negate(existed)
