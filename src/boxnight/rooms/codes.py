"""Room codes, to be read across a room and typed on a phone."""

import re
import secrets
import unicodedata

# No vowels, so no words; and none of I, L, O, Q, U and V, which pass for others.
LETTERS = "BCDFGHJKMNPRSTWXZ"
SHORTEST = 4
_SHAPE = re.compile("[A-Z]{4,12}")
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
    """The code that someone meant, whatever their case, spaces and dashes."""
    return re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", code)).upper()


def could_be(code: str) -> bool:
    """Whether to ask the store for it. Browsers and crawlers ask for many other names."""
    return _SHAPE.fullmatch(code) is not None
