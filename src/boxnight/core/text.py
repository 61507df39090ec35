"""Words as players type them: bounded, and safe to print or to quote."""

import json
import re
import unicodedata

from .errors import MalformedError

_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERS_TEXT = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Whatever draws nothing and is neither a space, a mark nor a format character: the rest of
# Unicode's default ignorables, and the blanks of braille, hieroglyphs and music.
_BLANKS = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc"
    "\U00013430-\U00013442\U0001d159\U000e0000-\U000e0fff]"
)
_NOTHING_ALONE = {"Cf", "Zs", "Mn", "Mc", "Me"}
_QUOTE_LIMIT = 40

# For `typed`: what a refusal calls the text, and the most characters that it may have.
NAME = ("name", 40)
THING = ("thing", 80)
QUESTION = ("question", 200)


def printable(text: str) -> str:
    """`text` with whatever could steer a terminal, or reorder a line, spelt out as an escape."""
    return "".join(
        _escape(char)
        if unicodedata.category(char) in _UNPRINTABLE
        or unicodedata.bidirectional(char) in _REORDERS_TEXT
        else char
        for char in text
    )


def quote(value: object) -> str:
    """A short, safe echo of bad input for an error message."""
    try:
        shown = json.dumps(value, ensure_ascii=False, default=repr)
    except (RecursionError, TypeError, ValueError):
        return "that"
    shown = shown if len(shown) <= _QUOTE_LIMIT else shown[:_QUOTE_LIMIT] + "…"
    # An invisible character may be the very thing that is wrong.
    return "".join(char if char.isprintable() else _escape(char) for char in shown)


def typed(text: object, what: str, limit: int) -> str:
    """One line that a player typed, trimmed."""
    if not isinstance(text, str):
        raise MalformedError.of("not_text", what=what)
    text = text.strip()
    if len(text) > limit:
        raise MalformedError.of("too_long", what=what, most=limit)
    if _UNPRINTABLE.intersection(map(unicodedata.category, text)):
        raise MalformedError.of("not_one_line", what=what)
    if not any(map(is_visible, text)):
        raise MalformedError.of("blank", what=what)
    return text


def is_visible(char: str) -> bool:
    """Whether it draws something by itself. One that is newer than Python is taken to."""
    return unicodedata.category(char) not in _NOTHING_ALONE and not _BLANKS.match(char)


def _escape(char: str) -> str:
    return char.encode("unicode_escape").decode()
