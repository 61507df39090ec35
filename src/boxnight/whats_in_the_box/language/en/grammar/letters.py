"""Questions about the letters of the thing's name."""

import re
from string import ascii_lowercase

from ..amounts.numbers import NUMBERS, SIDES
from ..normalise import rewrite, rewrites

_PLAINER = rewrites(
    (r"^is there (.+) in it$", r"have \1"),
    (r" (?:in|of) (?:its name|the name|it)\b", ""),
    (r"\b(?:its name|(?:the|its) (?:name|spelling)|it)\b", "it"),
    (r"^(?:does |is |has )?it (?:got )?|^is (?=the|its)", ""),
    (r"^is there\b|^(?:has|contains?|includes?|(?:is )?spel(?:led|t) with)\b", "have"),
    (r"^(?:is )?(?:the |its )?(?:first|1st) letter(?: is| come)?", "start with"),
    (r"^(?:is )?(?:the |its )?(?:last|final) letter(?: is)?", "end with"),
    (r"^(?:start|begin)(?:s|n?ing)?(?: with| in| on)?", "start with"),
    (r"^end(?:s|ing)?(?: with| in| on)?", "end with"),
    (r"\b(?:(?:the|a|any|one of the) )?letters? (?=\S)(?!long|word)", "letter "),
    (r"(?: in| of) the alphabet$| long$", ""),
    (r"^is ", ""),
)
_HALVES = {"first": "a m", "second": "n z", "last": "n z"}
_COUNT = rf"(\d{{1,2}}|{'|'.join(NUMBERS)})"


def spelling_id(clause: str) -> str | None:
    words = rewrite(clause, _PLAINER)
    if words.startswith("not "):
        positive = spelling_id(words.removeprefix("not "))
        return positive and f"!{positive}".removeprefix("!!")
    if match := re.fullmatch(r"(start|end) with (.+)", words):
        letters = _letters(match[2])
        return letters and f"{match[1]}s:{letters}"
    if match := re.fullmatch(r"have (?:letter |an? )?([a-z])", words):
        return f"contains:{match[1]}"
    if re.fullmatch(r"have (?:a |any )?double letters?", words):
        return "double_letter"
    return _counted(words)


def _letters(words: str) -> str | None:
    words = words.removeprefix("letter ")
    if words in ("a vowel", "a consonant"):
        return words[2:]
    # Two letters at most: more would spell out a guess.
    if match := re.fullmatch(r"(?:an? )?([a-z]{1,2})", words):
        return match[1]
    if match := re.fullmatch(r"(?:in |from )?the (first|second|last) half", words):
        words = _HALVES[match[1]]
    elif match := re.fullmatch(r"(before|after) (?:letter )?([b-y])", words):
        place = ascii_lowercase.index(match[2])
        before, after = ascii_lowercase[place - 1], ascii_lowercase[place + 1]
        words = f"a {before}" if match[1] == "before" else f"{after} z"
    span = re.fullmatch(r"(?:between |from )?([a-z]) (?:and |to |through )?([a-z])", words)
    return f"{span[1]}-{span[2]}" if span and span[1] <= span[2] else None


def _counted(words: str) -> str | None:
    words = re.sub(r"^(?:have |made of )?(?:exactly |only |an? (?=\w+ ))?", "", words)
    words = re.sub(r"^single\b", "one", re.sub(r"(?<=letter) word$", "", words))
    words = re.sub(r"^(?:multiple|several)\b", "more than one", words)
    bound = r"(more than|longer than|over|less than|fewer than|shorter than|under|at least)"
    match = re.fullmatch(rf"(?:{bound} )?{_COUNT} (letter|word)s?", words)
    count = (NUMBERS.get(match[2]) or int(match[2])) if match else 0
    return f"{match[3]}s:{SIDES.get(match[1], 'exactly')}:{count}" if match and count else None
