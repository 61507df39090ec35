"""From what was typed to plain lower-case words, in which the secret is always "it"."""

import re
import unicodedata
from collections.abc import Callable

from .lists import any_of, replacements, word_list

Rewrites = list[tuple[re.Pattern[str], str]]

AUXILIARY = "(?:is|are|was|were|does|do|did|can|could|would|will|should|might|may|must|has|have)"


def rewrites(*pairs: tuple[str, str]) -> Rewrites:
    return [(re.compile(pattern), replacement) for pattern, replacement in pairs]


def rewrite(text: str, rules: Rewrites) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _replacer(table: str) -> Callable[[str], str]:
    new = replacements(table)
    old = re.compile(any_of(new))
    return lambda text: old.sub(lambda match: new[match[0]], text)


_respell, _expand_text_speak = _replacer("respelt"), _replacer("text_speak")
_ABOUT_LETTERS = re.compile(r"\b(start|begin|end|letter|spel|contain|name|initial)")

_MONEY = (("$", "dollars"), ("£", "quid"), ("€", "euros"))
_PUNCTUATION = rewrites(
    ("[’‘`´]", "'"),
    (r"(?<=\d),(?=\d{3}\b)", ""),
    (r"(?<=\d),(?=\d)", "."),
    (r"\b1[/⁄]2\b", " half "),
    (r"(?<=\d)\s*(\"|”|'')", " inch "),
    (r"(?<=\d)'", " foot "),
    (r"(?<![\d.])(\d+(?:\.\d+)?)(?=[a-z]{1,12}\b)(?!(?:st|nd|rd|th|d)\b)", r"\1 "),
    (r"\band/or\b", " or "),
    (r"\bw/o\b", " without "),
    (r"\bw/", " with "),
    ("[/|]", " or "),
    ("[&+]", " and "),
    (">", " more than "),
    ("<", " less than "),
    (r"!=|≠", " not "),
    *((rf"[{sign}] ?([\d.]*\d)|([\d.]+) ?[{sign}]", rf" \1\2 {money} ") for sign, money in _MONEY),
    (r"[?!;:()\n]|(?<!\d)\.(?!\d)|(?<=\d)\.(?!\d)|(?<=[a-z])\.", ","),
    (r"[^\w',.]|_|(?<!\w)'|'(?!\w)", " "),
    (r"([a-z])\1{2,}", r"\1\1"),
    (r"\b([eai]) ?, ?([ge]) ?,", r"\1 \2 "),
    (r"\s*,[\s,]*", " , "),
    (r"^[\s,]+|[\s,]+$", ""),
)

_OPENER, _CLOSER = any_of(word_list("openers")), any_of(word_list("closers"))
_PADDING = rewrites(
    (r"\b(commonly|often) (used|found|seen)$", r"\2 often"),
    (rf"{any_of(word_list('fillers'))}|\b(often|frequently|regularly|sometimes)\b(?! ?,|$)", ""),
    (r"\s+", " "),
    (r"^is it (?:, )?like , |^is it like (?=.* or something$)", "is it "),
    (r"^[ ,]+|[ ,]+$", ""),
    # "No legs?" is a question; "no, is it red?" only starts with one.
    (rf"^(?:(?!no [^,]|right [a-z]+ed|well known){_OPENER}(?: ,)? )+", ""),
    (rf"(?<! the)(?<! your)(?:(?: ,)? {_CLOSER})+$", ""),
    (r"(^|, |\b(?:and|or|but) )its (?!name|first|last|colour|main)", r"\1it is "),
)

_THINKING_OF = r"(?:that )?(?:you are thinking (?:of|about)|you have|you hid|we are guessing)"
_SUBJECT = rewrites(
    (rf"\bwhat(?:ever)? (?:{_THINKING_OF}|is in the box|is inside|is hidden)", "it"),
    (r"\bthe word(?= (?:long|short))", "its name"),
    (
        r"\b(?:the|this|that|your) (?:(?:secret|hidden|mystery) )?"
        rf"(?:thing|object|item|answer|word)\b(?: in question| in the box| {_THINKING_OF})?",
        "it",
    ),
    (rf"(^|, )({AUXILIARY} (?:not )?)?(?:they|he|she|these|those)\b", r"\1\2it"),
    (rf"(^|, )({AUXILIARY} (?:not )?)(?:this|that)(?! box)\b", r"\1\2it"),
)
_NAMED_SUBJECT = re.compile(
    rf"^({AUXILIARY}) (?:the|it|your) {any_of(word_list('subjects'))}(?= (?!of\b|or\b|and\b|,))"
)
_OBJECT = re.compile(
    r"\b(?:one of (?:these|them|those)|them|these|those|this(?! box)|that$"
    r"|(?<!^can )(?<!^does )(?<!^would )(?<!^could )(?<!than )one(?=$| (?:in|at|on|for|to)\b))\b"
)
_TAGS = rewrites(
    # "Isn't it red?" and "It isn't red, is it?" both get the answer to "Is it red?"
    (rf"^it (is|does|can) not (.*?)(?: ,)? {AUXILIARY} it$", r"\1 it \2"),
    (rf"^((?:it|you) .*?)(?: ,)? {AUXILIARY} not (?:it|you)$", r"\1"),
    (rf"^({AUXILIARY}) not (it|you|i|we)\b", r"\1 \2"),
    # "When you shake it, does it rattle?"
    (rf"^((?:when|if|while) .+? it)(?: ,)? ({AUXILIARY} (?:it|you|i) .+)", r"\2 \1"),
    (r"\b(?:neither|not either)\b", "not"),
    (r"\bnor\b", "or"),
    (r"\beither\b", ""),
    (r"\bboth (?=.* and )", ""),
    (r"\bbut\b", "and"),
)


def plain_words(text: str) -> str:
    """Lower case with no accents or punctuation, but for commas, which stand alone."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return rewrite("".join(c for c in letters if not unicodedata.combining(c)), _PUNCTUATION)


def respelt(words: str) -> str:
    """One spelling for each word, with contractions and text-speak written out."""
    if not _ABOUT_LETTERS.search(words):
        words = _expand_text_speak(words)
    return _respell(words).replace("'", "")


def unpadded(words: str) -> str:
    return rewrite(words, _PADDING)


def about_it(words: str) -> str:
    """The question with the secret called "it", and without tags such as "isn't it?"."""
    named = _NAMED_SUBJECT.match(re.sub(rf"^({AUXILIARY}) this\b", r"\1 the", words))
    if named and "it" not in words.split() and not re.match(r"\w+ this (food|one)\b", words):
        words = f"{named[1]} it {named.string[named.end() :]}"
    words = rewrite(words, _SUBJECT)
    if "it" not in words.split() and " " in words and re.match(AUXILIARY, words):
        words = _OBJECT.sub("it", words, count=1)
    return rewrite(words, _TAGS)
