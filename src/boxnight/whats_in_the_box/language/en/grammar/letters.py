"""Questions about the letters of the thing's name."""

import re
from string import ascii_lowercase

from boxnight.whats_in_the_box.meaning.questions import Question, Spelling, negate

from ..amounts.numbers import NUMBERS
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
_CLASSES = {"a vowel": "[aeiou]", "a consonant": "[b-df-hj-np-tv-z]"}
_HALVES = {"first": "a m", "second": "n z", "last": "n z"}
_COUNT = rf"(\d{{1,2}}|{'|'.join(NUMBERS)})"


def read_spelling(clause: str) -> Question | None:
    words = rewrite(clause, _PLAINER)
    if words.startswith("not "):
        question = read_spelling(words.removeprefix("not "))
        return negate(question) if question else None
    if match := re.fullmatch(r"(start|end) with (.+)", words):
        letters = _letters(match[2])
        if not letters:
            return None
        shown, pattern = letters
        anchored = f"^{pattern}" if match[1] == "start" else f"{pattern}$"
        return Spelling(f"Does its name {match[1]} with {shown}?", anchored)
    if match := re.fullmatch(r"have (?:letter |an? )?([a-z])", words):
        return Spelling(f"Does its name contain the letter {match[1].upper()}?", match[1])
    if re.fullmatch(r"have (?:a |any )?double letters?", words):
        return Spelling("Does its name have a double letter?", r"(.)\1")
    return _counted(words)


def _letters(words: str) -> tuple[str, str] | None:
    """How to show the letters that `words` allow, and a pattern for them."""
    words = words.removeprefix("letter ")
    if words in _CLASSES:
        return words, _CLASSES[words]
    # Two letters at most: more would spell out a guess.
    if match := re.fullmatch(r"(?:an? )?([a-z]{1,2})", words):
        return match[1].upper(), match[1]
    if match := re.fullmatch(r"(?:in |from )?the (first|second|last) half", words):
        words = _HALVES[match[1]]
    elif match := re.fullmatch(r"(before|after) (?:letter )?([b-y])", words):
        place = ascii_lowercase.index(match[2])
        before, after = ascii_lowercase[place - 1], ascii_lowercase[place + 1]
        words = f"a {before}" if match[1] == "before" else f"{after} z"
    span = re.fullmatch(r"(?:between |from )?([a-z]) (?:and |to |through )?([a-z])", words)
    if span and span[1] <= span[2]:
        return f"a letter from {span[1].upper()} to {span[2].upper()}", f"[{span[1]}-{span[2]}]"
    return None


def _counted(words: str) -> Question | None:
    words = re.sub(r"^(?:have |made of )?(?:exactly |only |an? (?=\w+ ))?", "", words)
    words = re.sub(r"^single\b", "one", re.sub(r"(?<=letter) word$", "", words))
    words = re.sub(r"^(?:multiple|several)\b", "more than one", words)
    bound = r"(more than|longer than|over|less than|fewer than|shorter than|under|at least)"
    match = re.fullmatch(rf"(?:{bound} )?{_COUNT} (letter|word)s?", words)
    count = (NUMBERS.get(match[2]) or int(match[2])) if match else 0
    if not (match and count):
        return None
    if match[1] is None:
        shown, least, most = "", count, str(count)
    elif match[1] == "at least":
        shown, least, most = "at least ", count, ""
    elif match[1] in ("more than", "longer than", "over"):
        shown, least, most = "more than ", count + 1, ""
    else:
        shown, least, most = "fewer than ", 0, str(count - 1)
    wording = f"Does its name have {shown}{count} {match[3]}{'s' * (count != 1)}?"
    if match[3] == "letter":
        return Spelling(wording, f"^.{{{least},{most}}}$")
    return Spelling(wording, rf"^(?:\S+(?: |$)){{{least},{most}}}$", spaces=True)
