"""Whole questions: open ones, choices, and clauses joined by "and" or "or"."""

import re
from collections.abc import Iterator
from typing import Literal

from boxnight.whats_in_the_box.meaning.questions import Joined, Question, negate
from boxnight.whats_in_the_box.meaning.readings import Named, NoQuestion
from ..inflection import PREPOSITIONS
from ..lexicon import Lexicon, Meaning, negated
from ..lists import any_of, phrases, table
from ..normalise import AUXILIARY
from ..phrasebook import Frame
from .clauses import Clauses
from .slots import Look, both

OPEN = NoQuestion("open")
CHOICE = NoQuestion("choice")

_OPEN = re.compile(
    r"(?:(?:in|on|at|for|of|from|to|about) )?(?:what|which|who|whose|how|why)\b"
    rf"|(?:where|when)(?:$| {AUXILIARY}\b)"
    r"|(?:(?:can|could|will|would) you )?"
    r"(?:tell me|give (?:me|us)|describe(?! it as)|name|show me)\b"
    r"|(?:(?:can|could|may) (?:i|we) (?:have|get) |any )?(?:an? |another )?(?:hint|clue)s?$"
    r"|(?:colour|size|shape|weight|material)$|.* (?:what|where|how \w+)$|do you know (?:wh|how)"
)
# An example leaves the question as it was, but "is it red like blood?" asks more than "is it red?"
_EXAMPLE = re.compile(r"(.+?)(?: ,)? such as .+|(.+?) , like .+")
_STARTS_AFRESH = re.compile(rf"(?:{AUXILIARY} (?!been|be )\w+|it|you) ")
# No question that a person means takes more; a long list of "or"s could take far more.
_MOST_LOOKUPS = 1200
_MOST_CLAUSES = 120


class _TooTangledError(Exception):
    pass


def _choices() -> re.Pattern[str]:
    sides = [[any_of(phrases(side)) for side in pair] for pair in table("words")["opposites"]]
    # Both sides must stand at the "or": "small or made of light wood" is no choice.
    between = r"(?: ,)?(?: \w+ ,)? or (?:(?:is it|does it|an?|on|in|is it found|found) )*"
    return re.compile("|".join(f"{a}{between}{b}|{b}{between}{a}" for a, b in sides))


_CHOICES = _choices()


def is_open(words: str) -> bool:
    return bool(_OPEN.match(words))


class Sentence:
    """One attempt at one question."""

    def __init__(self, lexicon: Lexicon, look: Look) -> None:
        self._lexicon, self._unmetered = lexicon, look
        self._clauses = Clauses(lexicon, self._look)
        self._read: dict[str, Meaning] = {}
        self._lookups = 0

    def read(self, words: str) -> Meaning | NoQuestion:
        if known := self._lexicon.sentences.get(words.replace(" , ", " ")):
            return known
        if _CHOICES.search(words):
            return CHOICE
        try:
            meaning = self._whole(words)
            if not meaning and (example := _EXAMPLE.fullmatch(words)):
                meaning = self._whole(next(filter(None, example.groups())))
        except _TooTangledError:
            return None
        if isinstance(meaning, Joined) and any(negate(p) in meaning.parts for p in meaning.parts):
            return CHOICE if meaning.word == "or" else None
        return meaning

    def _look(self, frame: Frame, words: str) -> Question | None:
        self._lookups += 1
        if self._lookups > _MOST_LOOKUPS:
            raise _TooTangledError
        return self._unmetered(frame, words)

    def _whole(self, words: str) -> Meaning:
        if words not in self._read:
            if len(self._read) > _MOST_CLAUSES:
                raise _TooTangledError
            self._read[words] = None
            clause = words.replace(" , ", " ")
            listed = " , " in words and " or " in words
            found = self._clauses.read(clause) if clause and not listed else None
            self._read[words] = found or self._joined(words.split())
        return self._read[words]

    def _joined(self, words: list[str]) -> Meaning:
        for left, word, right in _splits(words):
            afresh = bool(_STARTS_AFRESH.match(" ".join(right)))
            # "Not red or blue" is neither; "not red and small" is small.
            if word == "or" and not afresh and (positive := _without_not(left)) != left:
                if "not" not in right and (
                    found := self._whole(" ".join([*positive, word, *right]))
                ):
                    return negated(found)
                continue
            first = self._first_part(left, right)
            if isinstance(first, Named):
                return first
            second = self._whole(" ".join(right)) if afresh else None
            second = second or self._second_part(_without_not(left), right)
            if isinstance(second, Named):
                return second
            if found := both(word, [first, second]):
                return found
        return None

    def _first_part(self, left: list[str], right: list[str]) -> Meaning:
        """In "eat or drink it", the first part borrows its end from the second."""
        endings = ([], *(right[start:] for start in range(max(1, len(right) - 4), len(right))))
        return next(filter(None, (self._whole(" ".join(left + end)) for end in endings)), None)

    def _second_part(self, left: list[str], right: list[str]) -> Meaning:
        """In "made of wood or metal", the second part borrows its start from the first."""
        slot = max((i for i, word in enumerate(left) if word in PREPOSITIONS), default=-1)
        # "Is it big and eats meat?" changes its verb on the way.
        turns = left[0] == "is" and slot < 0 and right[0].endswith("s")
        if turns and (found := self._whole(" ".join(["it", *right]))):
            return found
        for kept in range(len(left) - 1, -1, -1):
            # "Is it used by adults or animals?" does not ask whether it is an animal.
            if kept <= slot and self._clauses.nouns.is_bare(" ".join(right)):
                break
            if kept < 2 and re.fullmatch(AUXILIARY, left[0]) and len(left) > 2:
                break
            if found := self._whole(" ".join(left[:kept] + right)):
                return found
        return None


def _without_not(words: list[str]) -> list[str]:
    swaps = {"not": "", "never": "", "no": "", "without": "with"}
    return [new for word in words if (new := swaps.get(word, word))]


def _splits(words: list[str]) -> Iterator[tuple[list[str], Literal["and", "or"], list[str]]]:
    """Each place where the words might join two clauses; those before a new clause come first."""
    places = [i for i, word in enumerate(words[1:-1], 1) if word in ("and", "or", ",")]
    places.sort(key=lambda i: not _STARTS_AFRESH.match(" ".join(words[i + 1 :])))
    for i in places:
        left, right = words[:i], words[i + 1 :]
        if words[i] == "," and right[0] in ("and", "or"):
            continue
        # A comma means whatever word ends its list.
        word = next((w for w in words[i:] if w in ("and", "or")), "and")
        yield left[:-1] if left[-1] == "," else left, "or" if word == "or" else "and", right
