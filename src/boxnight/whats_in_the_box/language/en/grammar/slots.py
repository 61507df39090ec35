"""Verbs with a slot to fill: found in ___, used for ___, made of ___, has ___."""

import re
from collections.abc import Callable

from boxnight.whats_in_the_box.meaning.ids import Meanings
from boxnight.whats_in_the_box.meaning.questions import Feature, Joined, Question, join, negate
from ..lists import word_list
from ..normalise import rewrite, rewrites
from ..phrasebook import Frame, key

Look = Callable[[Frame, str], Question | None]

_IN = rewrites(
    (r"^(?:out|somewhere|anywhere|only) (?=in |at |on |outside|inside)", ""),
    (r"^(?:around|close to|next to|near to) (?=water|sea|ocean)", "near "),
    (r"^(?:inside of|inside|at|around|during|throughout) (?=\S)", "in "),
)
_PURSUITS = {key("for", each) for each in word_list("pursuits")}
_WAY = r"(?:in|on|at|with|over|under|around|for) \w+(?: \w+)?"
_TWO_WAYS = re.compile(rf"(\w+) (\w+ly|hot|cold|raw|{_WAY}) ({_WAY})")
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
        return self._look("where", words) or self._look("where", rewrite(key("where", words), _IN))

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
        # What has to do with a pastime is for it, but a dog is not for animals.
        if short in _PURSUITS and (found := self.about(short)):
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
            other_sense = re.search("(?:strong|sharp) (?:taste|flavo)", words)
            return self._look("has", plain) or (None if other_sense else self._look("is", match[1]))
        if match := re.fullmatch(r"(.+) shape", plain):
            return self._look("shape", match[1])
        made_of = None if plain in word_list("held_not_made_of") else self.made_of(plain)
        return self._look("has", plain) or made_of or self._has_both(plain)

    def _has_both(self, plain: str) -> Question | None:
        """Broad flat leaves are broad leaves and flat leaves."""
        if match := re.fullmatch(r"(.+) with (.+)", plain):
            parts = [match[1], match[2]]
        elif (match := re.fullmatch(r"(\w+) (\w+) (\w+)", plain)) and self._look("is", match[2]):
            parts = [f"{match[1]} {match[3]}", f"{match[2]} {match[3]}"]
        else:
            return None
        return both("and", [self._look("has", part) for part in parts])

    def _in_both_ways(self, frame: Frame, plain: str) -> Question | None:
        """To grow in bunches on a vine is to grow in bunches and to grow on a vine."""
        match = _TWO_WAYS.fullmatch(plain)
        if not match:
            return None
        return both("and", [self._look(frame, f"{match[1]} {way}") for way in match.groups()[1:]])

    def you(self, words: str) -> Question | None:
        """What people do with it: "eat it", "find it in the kitchen", "made of wood"."""
        plain = re.sub(" by person\\b", "", key("you", words))
        found = self._look("you", plain) or self._first(plain, _YOU)
        return found or self._in_both_ways("you", plain)

    def does(self, words: str) -> Question | None:
        """What it does: "fly", "live in the sea", "have legs"."""
        if match := re.fullmatch(
            r"(?:have|has|having|contains?|includes?|comes? with) (.+)", words
        ):
            return self._look("does", words) or self.has(match[1]) or self._holds(words)
        if match := re.fullmatch(r"(?:feel|taste|look|seem)s? (?!like)(.+)", words):
            return self._look("does", words) or self._look("is", match[1])
        plain = key("does", words)
        short = re.sub(f"{_ANYTHING}$", "", plain)
        found = self._look("does", plain) or self._first(plain, _DOES) or self._job(short, plain)
        return found or self._in_both_ways("does", plain)

    def _holds(self, words: str) -> Question | None:
        return self._look("does", re.sub("^contains?", "hold", words))

    def _job(self, verb: str, plain: str) -> Question | None:
        """ "Does it cut things?" is "Does it cut?", but to burn things is not to burn."""
        does = self._look("does", verb) if verb != plain else None
        return does if does and does == self._look("for", verb) else None

    def _first(self, plain: str, slots: "list[tuple[re.Pattern[str], _Fill]]") -> Question | None:
        matches = ((fill, pattern.fullmatch(plain)) for pattern, fill in slots)
        return next(filter(None, (fill(self, *m.groups()) for fill, m in matches if m)), None)

    def _used_on(self, words: str) -> Question | None:
        """What is used on a farm is found there, but a soldering iron is not found on a circuit."""
        place = self.where(f"on {words}")
        return place if place and not isinstance(place, Feature) else self.you(f"use with {words}")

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
    (r"use on (.+)", Slots._used_on),
    (
        r"(?:expect to )?(?:find|keep|see|store|use(?! on)|have|leave|need|situate) (?!from)(.+)",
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
    (r"(?:take|bring) (?:with you )?(to .+)", lambda slots, to: slots._look("you", f"take {to}")),
    (
        r"(?:serve|have) ((?:with|for|as) .+|hot|cold)",
        lambda slots, how: slots._look("you", f"eat {how}"),
    ),
    (r"(?!swim|ride|sit|throw|wear|drive)(.+) with", Slots.purpose),
    (r"(?:cover|equip) (?:in|with) (.+)", Slots.has),
    (r"shape like (.+)", lambda slots, words: slots._look("shape", words)),
    (r"(.+) by (.+)", lambda slots, verb, who: slots._look("who", f"{who} {verb}")),
    (
        r"(wear|grow|play with|play|ride|drive|hang) "
        r"(?!on (?!farm|beach|road|street|water|land|sea))(.+)",
        Slots._done_where,
    ),
    (r"(wear) (?:for|to|when|while) (.+)", Slots._done_for),
    (r"(squeeze|press|pull|push|twist|turn|swing|shake|rub|blow) to (.+)", Slots._done_for),
    (
        r"(eat|drink) ((?:in|at|during|on) (?:christmas|easter|halloween|party|birthday))",
        Slots._done_where,
    ),
)
_DOES = _slots(
    (
        r"(?:live|belong|go|stay|sit|exist|occur|come|reside) (?!in (?:box|bag))(.+)",
        Slots.where,
    ),
    (r"(grow|move|travel|fly|swim|walk|hang|stand) (.+)", Slots._does_where),
    (r"(?:help|aid|assist|let|allow) (?:you |person )?(?:to |with |in )?(.+)", Slots.purpose),
    (r"(?:provide|offer|give you) (.+)", Slots.purpose),
    (r"(?:relate to|involve|deal with|pertain to|concern) (.+)", Slots.about),
    (r"(?:go|work) with (.+)", lambda slots, words: slots._look("you", f"use with {words}")),
    (r"(?:look like|resemble) (.+)", lambda slots, words: slots._look("shape", words)),
    (r"come in (?:colour )?(.+)", lambda slots, words: slots._look("is", f"{words} in colour")),
    (r"belong (?:to|in) (.+)", lambda slots, words: slots._look("is", f"in {words}")),
    (r"consist of (.+)", Slots.made_of),
)
