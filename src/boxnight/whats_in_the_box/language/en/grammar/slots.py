"""Verbs with a slot to fill: found in ___, used for ___, made of ___, has ___."""

import re
from collections.abc import Callable
from urllib.parse import quote_plus

from boxnight.whats_in_the_box.meaning.ids import Meanings
from boxnight.whats_in_the_box.meaning.questions import Is, Joined, Question, join, negate
from ..lists import word_list
from ..normalise import rewrite, rewrites
from ..phrasebook import Frame, key

Look = Callable[[Frame, str], Question | None]

_IN = rewrites(
    (r"^(?:out|somewhere|anywhere|only) (?=in |at |on |outside|inside)", ""),
    (r"^(?:around|close to|next to|near to) (?=water|sea|ocean)", "near "),
    (r"^(?:inside of|inside|at|around|during|throughout) (?=\S)", "in "),
)
_ANYTHING = r"(?: (?:other |different |certain )?thing)"
_PURPOSE = rewrites(
    (r"^(?:help (?:you |person )?(?:to |with |in )?|you |person |be able to )", ""),
    (rf"(?:{_ANYTHING}? with| purpose| reason| activity| task)$", ""),
    (r"^(?:some |any )?(?:kind|type|sort|form) of ", ""),
)


def both(word: str, parts: list[Question | None]) -> Question | None:
    """None for a missing part, and for a mix of "and" and "or", which no sentence shows plainly."""
    found = [part for part in parts if part]
    if len(found) < len(parts) or any(isinstance(p, Joined) and p.word != word for p in found):
        return None
    return join("and" if word == "and" else "or", found)


class Slots:
    """Each method takes the words after its frame, in any inflection."""

    def __init__(self, look: Look, meanings: Meanings) -> None:
        self._look, self._meanings = look, meanings

    def where(self, words: str) -> Question | None:
        return self._look("where", rewrite(key("where", words), _IN))

    def made_of(self, words: str) -> Question | None:
        plain = re.sub(r"^(?:type|kind|sort|form|piece) of |^(?:pure|solid) ", "", key("of", words))
        return self._look("of", plain) or self._look("of", re.sub(" (material|part)$", "", plain))

    def about(self, words: str) -> Question | None:
        return self._look("about", re.sub("^(?:type|kind|sort) of ", "", key("about", words)))

    def purpose(self, words: str) -> Question | None:
        plain = rewrite(key("for", words), _PURPOSE)
        short = re.sub(f"{_ANYTHING}$", "", plain)
        for phrase in dict.fromkeys([key("for", words), plain, short]):
            if found := self._look("for", phrase):
                return found
        if found := self.about(short):
            return found
        if plain.startswith("be "):
            return self._look("you", plain.removeprefix("be "))
        if re.search(" (?:on|in|from|at|to|through)$", plain):
            return self._look("you", plain)
        if match := re.fullmatch(r"(.+?) ((?:in|at|around) .+|indoors|outdoors|outside)", plain):
            return both("and", [self._look("for", match[1]), self.where(match[2])])
        return None

    def has(self, words: str) -> Question | None:
        words = re.sub(r"^got | (?:on|in|inside|to)(?: it)?$", "", words)
        if words.startswith("no "):
            found = self.has(words.removeprefix("no "))
            return negate(found) if found else None
        if match := re.fullmatch(r"(?:\w+ )?to do with (.+)", words):
            return self.about(match[1])
        plain = re.sub("^(?:type|kind|sort|pair|set) of ", "", key("has", words))
        if match := re.fullmatch(r"(.+) (?:colour|texture|surface|taste|flavou?r|feel)", words):
            return self._look("has", plain) or self._look("is", match[1])
        if match := re.fullmatch(r"(.+) shape", plain):
            return self._look("shape", match[1])
        return self._look("has", plain) or self.made_of(plain) or self._described_part(words)

    def _described_part(self, words: str) -> Question | None:
        match = re.fullmatch(r"(an? )?(\w+) (\w+)", words)
        part = match and match[2] in word_list("part_adjectives") and self._look("has", match[3])
        if not (match and isinstance(part, Is)):
            return None
        return self._meanings[f"described:{part.id}:{quote_plus(words)}"]

    def you(self, words: str) -> Question | None:
        """What people do with it: "eat it", "find it in the kitchen", "made of wood"."""
        plain = re.sub(" by person\\b", "", key("you", words))
        return self._look("you", plain) or self._first(plain, _YOU)

    def does(self, words: str) -> Question | None:
        """What it does: "fly", "live in the sea", "have legs"."""
        if match := re.fullmatch(r"(?:have|has|having|contains?|comes? with) (.+)", words):
            return self._look("does", words) or self.has(match[1]) or self._holds(words)
        if match := re.fullmatch(r"(?:feel|taste|look|seem|get|become)s? (?!like)(.+)", words):
            return self._look("does", words) or self._look("is", match[1])
        plain = key("does", words)
        short = re.sub(f"{_ANYTHING}$", "", plain)
        return self._look("does", plain) or self._first(plain, _DOES) or self._job(short, plain)

    def _holds(self, words: str) -> Question | None:
        return self._look("does", re.sub("^contains?", "hold", words))

    def _job(self, verb: str, plain: str) -> Question | None:
        """ "Does it cut things?" is "Does it cut?", but to burn things is not to burn."""
        does = self._look("does", verb) if verb != plain else None
        return does if does and does == self._look("for", verb) else None

    def _first(self, plain: str, slots: "list[tuple[re.Pattern[str], _Fill]]") -> Question | None:
        matches = ((fill, pattern.fullmatch(plain)) for pattern, fill in slots)
        return next(filter(None, (fill(self, *m.groups()) for fill, m in matches if m)), None)

    def _done_where(self, verb: str, place: str) -> Question | None:
        return both("and", [self._look("you", verb), self.where(place)])

    def _done_for(self, verb: str, purpose: str) -> Question | None:
        return both("and", [self._look("you", verb), self.purpose(purpose)])

    def _does_where(self, verb: str, place: str) -> Question | None:
        return both("and", [self._look("does", verb), self.where(place)])


_Fill = Callable[..., Question | None]


def _slots(*pairs: tuple[str, _Fill]) -> list[tuple[re.Pattern[str], _Fill]]:
    return [(re.compile(pattern), fill) for pattern, fill in pairs]


# These match plain forms with "it" left out, so "use for" is also "used for" and "use it for".
_YOU = _slots(
    (
        r"(?:expect to )?(?:find|keep|see|store|use|have|leave|need|situate) (?!from)(.+)",
        Slots.where,
    ),
    (r"(?:put|place) (?!in (?:water|ground))(.+)", Slots.where),
    (
        r"(?:make|build|construct|create|produce|form) (?:of|from|with|out of|use) (.+)",
        Slots.made_of,
    ),
    (r"(?:relate|connect|link|associate|involve) (?:to|with|in) (.+)", Slots.about),
    (r"(?:use|need|make|design|mean|intend) (?:for|to|in|when|while|during) (.+)", Slots.purpose),
    (r"(?:use|need|make|design|mean|intend) (?:for use|to be use|to use) (.+)", Slots.where),
    (r"use with (.+)", Slots.about),
    (r"(?:take|bring) (?:with you )?to (.+)", lambda slots, place: slots.where(f"in {place}")),
    (r"(?!swim|ride|sit|throw|wear|drive)(.+) with", Slots.purpose),
    (r"(?:cover|fill|equip) (?:in|with) (.+)", Slots.has),
    (r"shape like (.+)", lambda slots, words: slots._look("shape", words)),
    (r"(.+) by (.+)", lambda slots, verb, who: slots._look("who", f"{who} {verb}")),
    (
        r"(wear|grow|play with|play|ride|drive|hang) "
        r"(?!on (?!farm|beach|road|street|water|land|sea))(.+)",
        Slots._done_where,
    ),
    (r"(wear) (?:for|to|when|while) (.+)", Slots._done_for),
    (
        r"(eat|drink) ((?:in|at|during|on) (?:christmas|easter|halloween|party|birthday))",
        Slots._done_where,
    ),
)
_DOES = _slots(
    (
        r"(?:live|belong|go|stay|sit|exist|occur|come|reside|hang) (?!in (?:box|bag))(.+)",
        Slots.where,
    ),
    (r"(grow|move|travel|fly|swim|walk) (.+)", Slots._does_where),
    (r"(?:help|aid|assist|let|allow) (?:you |person )?(?:to |with |in )?(.+)", Slots.purpose),
    (r"(?:provide|offer|give you) (.+)", Slots.purpose),
    (r"(?:relate to|involve|deal with|pertain to|concern|go with) (.+)", Slots.about),
    (r"(?:look like|resemble) (.+)", lambda slots, words: slots._look("shape", words)),
    (r"come in (?:colour )?(.+)", lambda slots, words: slots._look("is", f"{words} in colour")),
    (r"belong (?:to|in) (.+)", lambda slots, words: slots._look("is", f"in {words}")),
    (r"consist of (.+)", Slots.made_of),
)
