"""The portraits' features, found by their words. Only frame, lemma and listed synonym may vary."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain

from boxnight.whats_in_the_box.catalogue import Catalogue
from .inflection import PREPOSITIONS, is_participle, singular, stem
from .lists import replacements
from .normalise import plain_words, respelt
from .phrasebook import UNSAID, Frame

# Where a field's phrase stands: its frame, and the words that come before it there.
_FRAMES: dict[str, tuple[Frame, str]] = {
    "eats": ("does", "eat "),
    "with": ("you", "use with "),
    "made_with": ("of", ""),
    "who": ("you", "use by "),
}
_PLACE = "(?:in|on|near|under|by|behind|above|below|around|over|between|outside|next to|from)"
_DONE_BY_PEOPLE = "(?:eat|drink|read|write|watch|play|see|look|sit|sleep|ride|wear|learn|go|get|be)"
_SAME_WITH_UP = "(?:fill|climb|heat|warm|chop|cut|slice|mash|mix|wrap|clean|open|hang|fold|grind)"
_SAME_WITH_AROUND = "(?:slide|move|carry|push|pull|swing|drag|wave|run|swim|fly|hop|walk|crawl)"

# Each rule says the same thing in a commoner way. They apply in order, to "frame lemma lemma ...".
_RULES = [
    (re.compile(pattern, re.MULTILINE), plainer)
    for pattern, plainer in (
        (r" (?:lot|load|plenty) of ", " many "),
        (r" (?:at|inside|during) ", " in "),
        (r" inside$|(?<! go) there$", " in"),
        (r" in (top|front|back|bottom|end|side)$", r" on \1"),
        (r" on top of ", " on "),
        (r" (?:round|along) (?=edge|neck|waist|wrist|house|shoulder|arm|head|ankle)", " around "),
        (r" (?:while|whilst|when you be|when you) ", " when "),
        (r" (?:of thing|to use)$", ""),
        (r"(?<=carve|.make|.come|..cut|drink) out of |(?<=hang) off ", " from "),
        (r" other (?=animal|bird|fish|insect)", " "),
        (rf" ({_SAME_WITH_UP}(?: thing)?) up\b", r" \1"),
        (rf" ({_SAME_WITH_AROUND}(?: thing)?) (?:around|about)(?=$| {_PLACE} )", r" \1"),
        (r"^(a|of|has|about) (?:type|kind|sort|form|pair) of ", r"\1 "),
        (r"^is (?:member|part) of (.+ family)$", r"is in \1"),
        (r"^is (?=for )", ""),
        (r"^does (?:need|have) to be |^you (?:need|have) to ", "you "),
        (r"^does (?:have|contain|include|come with) |^you cover (?:in|with) ", "has "),
        (
            rf"^(?:is|you (?:find|keep|store)|does (?:live|belong|come(?= from))) (?={_PLACE} )",
            "where ",
        ),
        (r"^does (?:need|take|run on|run off) (?=(?:petrol|diesel|gas|coal)$)", "does use "),
        (r"^does go (?=(?:in|on|over|under|around) )", "you put "),
        (r"^you make (?:of|from|with|use) ", "of "),
        (r"^you (?:use (\w+(?: \w+)?) with|need (\w+(?: \w+)?) for)$", r"you use with \1\2"),
        (r"^you (?:relate|connect|link|associate) (?:to|with) ", "about "),
        (r"^(?:who|ask (?:do|can|would|could|will|might)) ", "ask "),
        (r"^ask (.+) go (in|on)$", r"you put \1 \2"),
        (r"^you (\w+) by (?=\w+(?: \w+)?$)(?!hand|\w+self)(.+)", r"ask \2 \1"),
        (r"^you (?:keep|store) (.+) in$|^(?:for|does) (?:keep|store) (\w+)$", r"for store \1\2"),
        (r"^you (?:use|make|design|mean) (?:for|to) |^does help (?:you )?(?:to |with )?", "for "),
        (r"^you (?!(?:use|sleep|swim|travel|play|work|live|come) with$)(.+) with$", r"for \1"),
        (r"^(?:you shape|does look) like |^does resemble ", "shape "),
        (r"^(?:is|a) (\w+) shaped$", r"shape \1"),
        # What a thing does to others is what it is for.
        (rf"^does (?!{_DONE_BY_PEOPLE} |need |\w+ (?:{_PLACE}|to|with|like) )(?=\w+ )", "for "),
        (r"^for (?:help|let) (?:you )?(?:to )?", "for "),
        (r"^(for .+) with$|^(for \w+) thing$|^(has .+) (?:on|in)$", r"\1\2\3"),
        (r"^for (\w+) (out|off|up|down|away) (?!of )(\w+(?: \w+)?)$", r"for \1 \3 \2"),
        (r"^for play (\w+)$", r"for \1"),
        (r"^has (\w+) that (\w+)$", r"has \2 \1"),
    )
]


@lru_cache(maxsize=16384)
def word_key(word: str, as_written: bool = False) -> str:
    """One form for a word's inflections and synonyms. Empty for a word that says nothing."""
    if word in UNSAID:
        return ""
    synonyms = replacements("synonyms")
    plain = singular(word) if as_written else stem(word)
    return synonyms.get(word) or synonyms.get(plain, plain)


@lru_cache(maxsize=16384)
def _typed(word: str) -> tuple[str, ...]:
    """A portrait's word, as the reader has it when a player types it."""
    if word.isascii() and word.isalpha():
        word = word.lower()
        return tuple(replacements("respelt").get(word, word).split())
    return tuple(respelt(plain_words(word)).split())


@lru_cache(maxsize=16384)
def _typed_key(word: str) -> str:
    return " ".join(filter(None, map(word_key, _typed(word))))


def _line(frame: str, words: list[str]) -> str:
    if frame == "is" and words[1:]:
        if words[0] in ("a", "an"):
            frame = "a"
        elif words[1] in PREPOSITIONS | {"out", "into"} and is_participle(words[0]):
            frame = "you"
    # "Cooked" is not "cooking", and a building is no build.
    as_written = frame == "a" or (frame == "is" and not PREPOSITIONS.intersection(words[:1]))
    keys = (word_key(word, True) for word in words) if as_written else map(word_key, words)
    return " ".join([frame, *filter(None, keys)])


def _keys(lines: Iterable[str]) -> list[str]:
    """All in one text, since a rule costs far more to start than to run."""
    text = "\n".join(lines)
    for pattern, plainer in _RULES:
        text = pattern.sub(plainer, text)
    return text.splitlines()


def _line_of(feature: str) -> str:
    field, _, phrase = feature.partition(":")
    frame, before = _FRAMES.get(field, (field, ""))
    words = (before + phrase).split()
    if frame == "is":
        return _line(frame, [*chain.from_iterable(map(_typed, words))])
    return " ".join([frame, *filter(None, map(_typed_key, words))])


class FeatureIndex:
    def __init__(self, catalogue: Catalogue) -> None:
        reviews = catalogue.reviews
        named = dict.fromkeys(chain(reviews, *(each.features for each in catalogue.portraits)))
        # Those that are the same as no other go first, so that `alike` never leads in a circle.
        names = sorted(named, key=lambda name: name in reviews and bool(reviews[name].same_as))
        self.by_key: dict[str, str] = {}
        self.alike: dict[str, str] = {}  # each with the feature that is written almost the same
        for name, key in zip(names, _keys(map(_line_of, names)), strict=True):
            if self.by_key.setdefault(key, name) != name:
                self.alike[name] = self.by_key[key]

    def find(self, frame: Frame, words: str) -> str | None:
        return self.by_key.get(_keys([_line(frame, words.split())])[0])

    @cached_property
    def words(self) -> set[str]:
        written = " ".join(name.partition(":")[2] for name in (*self.by_key.values(), *self.alike))
        return {*chain.from_iterable(map(_typed, set(written.split())))}
