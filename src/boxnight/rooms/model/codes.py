"""Room codes, to be read across a room and typed on a phone."""

import re
import secrets
import unicodedata

from boxnight.core.text import is_visible

# No vowels, so no words; and none of I, L, O, Q, U and V, which pass for others.
LETTERS = "BCDFGHJKMNPRSTWXZ"
SHORTEST = 4
_SHAPE = re.compile("[A-Z]{4,12}")
_FIRST_LETTER_TO_LAST = re.compile(r"[^\W_](.*[^\W_])?")
# What still reads as rude without its vowels.
_RUDE = re.compile(
    "F.?K|FC|FG|FFS|WTF|STF|[CK]NT|SHT|D.?K|CCK|NG|NZ|KK|TWT|TTS|PSS|PRN|PNS|SX|XX|BTC|BST|"
    "WNK|WHR|RTRD|CRP|DMN|BJ|JZ|SCK|PRC|BDS|SPZ|PDF|SS"
)


def new_code(length: int = SHORTEST) -> str:
    while True:
        code = "".join(secrets.choice(LETTERS) for _ in range(length))
        if not _RUDE.search(code):
            return code


def as_typed(code: str) -> str:
    """The code that someone meant, whatever its case, spaces, dashes and punctuation round it."""
    seen = "".join(filter(is_visible, unicodedata.normalize("NFKC", code)))
    joined = re.sub(r"[\s-]", "", seen).upper()
    letters = _FIRST_LETTER_TO_LAST.search(joined)
    return letters[0] if letters else joined


def could_be(code: str) -> bool:
    """Whether to ask the store for it. Browsers and crawlers ask for many other names."""
    return _SHAPE.fullmatch(code) is not None
